use std::io;
use std::path::PathBuf;

use ngalan_rules::jape::{Diagnostic, GrammarError};
use ngalan_rules::lexicon::LexiconError;
use ngalan_rules::lists::ListError;

/// Why an application could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// One of its files could not be read.
    #[error("cannot read {}: {reason}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What reading it gave.
        reason: io::Error,
    },
    /// A file has a mistake, or asks for something that cannot be run.
    #[error(transparent)]
    Faulty(#[from] Diagnostic),
    /// A gazetteer's index or list has a mistake.
    #[error(transparent)]
    List(#[from] ListError),
    /// A tagger's lexicon or rules have a mistake.
    #[error("{}, {reason}", path.display())]
    Lexicon {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: LexiconError,
    },
}

impl From<GrammarError> for LoadError {
    fn from(error: GrammarError) -> Self {
        match error {
            GrammarError::Unreadable { path, reason } => Self::Unreadable { path, reason },
            GrammarError::Faulty(diagnostic) => Self::Faulty(diagnostic),
        }
    }
}

pub(crate) type Result<T> = std::result::Result<T, LoadError>;
