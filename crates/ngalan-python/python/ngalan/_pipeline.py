"""Loading and tagging."""

import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ngalan import _native
from ngalan._document import Document
from ngalan._errors import Notice
from ngalan._snapshot import Snapshot, StrPath

# Enough to keep the tagger's matrices full, and little enough for Ctrl-C to answer at once.
_BATCH_CHARACTERS = 1 << 16
_BATCH_TEXTS = 2048
_BATCHES_AHEAD = 2


class _Origin(NamedTuple):
    """All that a pipeline was made from. Each file comes after the name of its argument."""

    lang: str
    engine: str
    files: tuple[tuple[str, Snapshot], ...]


class Pipeline:
    """Tags one language. `load` makes one. Threads can share it, and it pickles and forks."""

    def __init__(self, native: _native.Pipeline, origin: _Origin) -> None:
        self._native = native
        self._origin = origin

    def __call__(self, text: str) -> Document:
        """Tag one text."""
        return self._native.tag([_checked(text)])[0]

    def pipe(self, texts: Iterable[str], *, threads: int | None = None) -> Iterator[Document]:
        """Tag any number of texts, in order and in bounded memory, by default on every core."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; to tag one, call the pipeline itself")
        if hasattr(texts, "columns"):
            raise TypeError('pipe takes one column of a table, such as table["text"]')
        require_positive(threads=threads)
        threads = threads or _native.cores()
        batches = _batches(texts)
        if threads == 1:
            return chain.from_iterable(map(self._native.tag, batches))
        return chain.from_iterable(self._tag_ahead(batches, threads))

    def _tag_ahead(self, batches: Iterator[list[str]], threads: int) -> Iterator[list[Document]]:
        # Imported late because the command, which has no use for it, starts through this package.
        from concurrent.futures import Future, ThreadPoolExecutor

        pool = ThreadPoolExecutor(threads)
        pending: deque[Future[list[Document]]] = deque()
        try:
            for batch in batches:
                pending.append(pool.submit(self._native.tag, batch))
                if len(pending) >= threads * _BATCHES_AHEAD:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)

    def __reduce__(self) -> tuple[object, tuple[_Origin]]:
        return _restore, (self._origin,)

    def __repr__(self) -> str:
        lang, engine, files = self._origin
        chosen = "".join(f" {argument}={snapshot.name}" for argument, snapshot in files)
        return f"<ngalan.Pipeline {lang} engine={engine}{chosen}>"


def load(
    lang: str,
    *,
    model: StrPath | None = None,
    pack: StrPath | None = None,
    names: StrPath | None = None,
    engine: str = "auto",
) -> Pipeline:
    """Make the pipeline that `ngalan tag` runs with the same options.

    `lang` is ISO 639-1 or 639-3, with an optional script: `am`, `amh`, `uzb-Cyrl`.
    `model`, `pack` and `names` are your own model file, pack folder and table of names.
    `engine` is `auto`, `rules`, `neural` or `names`.
    """
    native = _native.Pipeline(lang, engine, model, pack, names)
    for notice in native.notices():
        warnings.warn(notice, Notice, stacklevel=2)
    paths = {"model": model, "names": names}
    files = {argument: Snapshot.of_file(path) for argument, path in paths.items() if path}
    if pack is not None:
        files["pack"] = Snapshot(Path(pack).resolve().name, tuple(native.pack_files()))
    return Pipeline(native, _Origin(lang, engine, tuple(files.items())))


# A pool or a cluster unpickles the same pipeline for each task, and should load it only once.
@lru_cache(maxsize=4)
def _restore(origin: _Origin) -> Pipeline:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        paths = {name: snapshot.restore(Path(folder, name)) for name, snapshot in origin.files}
        return Pipeline(_native.Pipeline(origin.lang, origin.engine, **paths), origin)


def _checked(text: object) -> str:
    if not isinstance(text, str):
        hint = "; `pipe` tags many" if isinstance(text, list) else ""
        raise TypeError(f"a text must be a str, not {type(text).__name__}{hint}")
    return text


def require_positive(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and count < 1:
            raise ValueError(f"{name} must be at least 1, not {count}")


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, characters = [], 0
    for text in texts:
        batch.append(_checked(text))
        characters += len(text)
        if characters >= _BATCH_CHARACTERS or len(batch) == _BATCH_TEXTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
