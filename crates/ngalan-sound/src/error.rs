use std::io;
use std::path::{Path, PathBuf};

/// A sound table that could not be loaded. It displays the file, the line and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {fault}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct TableError {
    path: PathBuf,
    line: Option<usize>,
    fault: Fault,
}

impl TableError {
    pub(crate) fn new(path: &Path, line: Option<usize>, fault: Fault) -> Self {
        Self { path: path.to_owned(), line, fault }
    }
}

/// A fault, and its line counted from 1.
pub(crate) type FaultAt = (usize, Fault);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}; give the path of a table's map, such as tur-Latn.csv")]
    Unreadable(io::Error),
    #[error("the file is larger than {0} MB, which no sound table is")]
    TooLarge(u64),
    #[error("the text is not UTF-8; save the file as UTF-8")]
    NotUtf8,
    #[error("a map must begin with the header `Orth,Phon`")]
    Header,
    #[error("the row has {0} field(s); write a spelling, a comma and its sound")]
    Fields(usize),
    #[error("the row has a sound and no spelling; to insert a sound, write a rule")]
    NoSpelling,
    #[error("a quoted field runs over the end of the line; close the quotation mark")]
    OpenQuote,
    #[error("`{spelling}` already has a sound on line {first}; keep one, and choose with a rule")]
    Repeated { spelling: String, first: usize },
    #[error("{0} is not defined; put `{0} = ...` above this line")]
    UndefinedSymbol(String),
    #[error("this is not a rule; write `target -> replacement / left _ right`")]
    NotARule,
    #[error("`{pattern}` is not a valid regular expression: {reason}")]
    Pattern { pattern: String, reason: String },
    #[error("the rule is too large; shorten its symbols and repetitions, or split it")]
    RuleTooLarge,
}
