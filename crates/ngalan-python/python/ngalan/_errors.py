"""Exceptions. A file that is missing or forbidden raises the usual `OSError` instead."""


class Error(Exception):
    """The base of this package's exceptions."""


class LanguageError(Error, ValueError):
    """A code is no language's."""


class InputError(Error, ValueError):
    """A corpus, a table of names or a text is faulty, or past a limit."""


class ModelError(Error):
    """A model is damaged, or could not be trained."""


class PackError(Error):
    """A pack is faulty."""


class GrammarError(Error):
    """A pack's grammar failed on a text."""


class Notice(UserWarning):
    """Something to know, though it is no error: that a language has no pack, for instance."""
