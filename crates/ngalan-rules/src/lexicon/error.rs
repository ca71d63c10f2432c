/// A faulty line of a lexicon or of its rules. It displays the line's number, cause and remedy.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct LexiconError {
    pub(super) line: usize,
    pub(super) fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(
        "`{word}` has no tag; write the word, `{separator}` and its tags: `{word}{separator}NN`"
    )]
    NoTag { word: String, separator: char },
    #[error("a rule is two tags, a template and its arguments, such as `NN VB PREVTAG TO`")]
    ShortRule,
    #[error("`{name}` is not a template; use one of {choices}")]
    Template { name: String, choices: String },
    #[error("`{template}` takes {expected} argument(s), but has {found}")]
    Arguments { template: String, expected: usize, found: usize },
}
