use std::io;
use std::path::PathBuf;

/// Why a model could not be read, trained or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The model file could not be read.
    #[error("{}: cannot read the model: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is cut short, damaged or not a model.
    #[error("{}: {reason}; copy the model again, or make one with `ngalan train`", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A later release wrote the file.
    #[error("{}: the model has format {found} and this release reads up to {newest}; upgrade ngalan", path.display())]
    TooNew {
        /// The file.
        path: PathBuf,
        /// Its format number.
        found: u32,
        /// The newest format that this release reads.
        newest: u32,
    },
    /// The architecture or the training settings make no sense.
    #[error("the tagger's settings are impossible: {0}")]
    Settings(&'static str),
    /// The training data holds no labelled name.
    #[error(
        "the training data holds no labelled names; check that its last column has tags such as B-PER"
    )]
    NoNames,
    /// The training data has more labels than a CRF can handle.
    #[error(
        "the training data has {found} labels and the limit is {limit}; check that its last column holds name tags"
    )]
    TooManyLabels {
        /// How many it has.
        found: usize,
        /// How many it may have.
        limit: usize,
    },
    /// The loss stopped being a number.
    #[error("training diverged; lower the learning rate")]
    Diverged,
    /// The system refused to start threads.
    #[error("cannot start threads; ask for fewer")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// The model has no weights yet.
    #[error("the model has not been trained")]
    Untrained,
}
