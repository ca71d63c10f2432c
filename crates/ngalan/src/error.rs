use std::io;
use std::path::PathBuf;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a pipeline could not be built or run, or a file not read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refused to read or write a file.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A code is no language's.
    #[error(transparent)]
    Language(#[from] ngalan_text::LanguageError),
    /// A text's offsets would outgrow 32 bits.
    #[error("a text of {bytes} bytes is past the limit of 4 GiB; cut it into parts")]
    TooLong {
        /// Its length.
        bytes: usize,
    },
    /// A grammar or GATE application failed on a text.
    #[error(transparent)]
    Grammar(Box<ngalan_gate::RunError>),
    /// An experiment could not be loaded or run.
    #[error(transparent)]
    Experiment(#[from] crate::experiment::ExperimentError),
    /// A pack is faulty.
    #[error(transparent)]
    Pack(#[from] crate::pack::PackError),
    /// A GATE application is faulty, or cannot be run.
    #[error(transparent)]
    Gate(#[from] ngalan_gate::LoadError),
    /// A table or a text could not be read.
    #[error(transparent)]
    Format(#[from] ngalan_formats::Error),
    /// A model could not be read or trained.
    #[error(transparent)]
    Model(#[from] ngalan_neural::Error),
    /// Word vectors could not be trained.
    #[error(transparent)]
    Vectors(#[from] ngalan_neural::vectors::SkipGramError),
    /// A table of names is past a limit.
    #[error(transparent)]
    List(#[from] ngalan_rules::lists::ListError),
}

impl From<ngalan_gate::RunError> for Error {
    fn from(failure: ngalan_gate::RunError) -> Self {
        Self::Grammar(Box::new(failure))
    }
}

impl Error {
    /// Names the file in an I/O error: `fs::read(&path).map_err(Error::io(&path))`.
    pub fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
}
