use std::io;
use std::path::{Path, PathBuf};

use super::ListsBuilder;

/// A list that could not be loaded. It displays the place, the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{}{fault}", self.place())]
pub struct ListError {
    file: Option<PathBuf>,
    line: Option<usize>,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot be read: {0}")]
    Read(io::Error),
    #[error("`{0}` names no type; write `file:major`, or `file:major:minor:language`")]
    NoMajorType(String),
    #[error("`{0}` is not a feature; write `name=value`, or choose another separator")]
    NoFeature(String),
    #[error(
        "the entry that begins `{0}` has more than {limit} words and signs; put one name in each",
        limit = ListsBuilder::MAX_ENTRY_TOKENS
    )]
    LongEntry(String),
    #[error("there are more than {} lists; merge some", ListsBuilder::MAX_LISTS)]
    TooManyLists,
    #[error("the lists hold more than {} MB; split them", ListsBuilder::MAX_BYTES >> 20)]
    TooLarge,
    #[error("these are not lists compiled by this version; compile them again")]
    NotCompiled,
}

impl ListError {
    pub(super) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The same error, said to be in `file`.
    pub fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }

    fn place(&self) -> String {
        let file = self.file.iter().map(|file| format!("{}: ", file.display()));
        file.chain(self.line.map(|line| format!("line {line}: "))).collect()
    }
}

impl From<Fault> for ListError {
    fn from(fault: Fault) -> Self {
        Self { file: None, line: None, fault }
    }
}
