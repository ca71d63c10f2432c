use std::path::PathBuf;

use ngalan_neural::vectors::{AlignmentError, SkipGramError, VectorFileError};

/// Why an experiment could not be loaded or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExperimentError {
    /// The file is not TOML, has an unknown key or a wrong value, or contradicts itself.
    #[error("{}: {reason}", path.display())]
    Plan {
        /// The experiment's file.
        path: PathBuf,
        /// What is wrong, and where.
        reason: String,
    },
    /// A file that the experiment names is not there.
    #[error("{}: there is no such file; paths in an experiment start from the data folder (--data)", .0.display())]
    Missing(PathBuf),
    /// A corpus is useless for training or scoring.
    #[error("{}: it holds no names to use; check `labels`, `rename` and `sentences`", .0.display())]
    NoNames(PathBuf),
    /// A tagger could not be trained.
    #[error("{trial}: {cause}")]
    Training {
        /// The system, column and seed.
        trial: String,
        /// What the trainer said.
        cause: ngalan_neural::Error,
    },
    /// A file of word vectors could not be read.
    #[error(transparent)]
    VectorFile(#[from] VectorFileError),
    /// Word vectors could not be trained.
    #[error(transparent)]
    SkipGram(#[from] SkipGramError),
    /// Word vectors could not be aligned.
    #[error(transparent)]
    Alignment(#[from] AlignmentError),
}
