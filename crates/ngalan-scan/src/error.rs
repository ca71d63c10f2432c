use std::io;
use std::path::PathBuf;

use ngalan_text::Language;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a scan or a review failed, or why a scan passed over a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A pack, a model or a table of names is faulty, or the system refused a file.
    #[error(transparent)]
    Pipeline(#[from] ngalan::Error),
    /// A file could not be read.
    #[error(transparent)]
    Format(#[from] ngalan_formats::Error),
    /// A folder holds a file whose extension is of no known format.
    #[error("{}: not a known format; if it is text, rename it to .txt", .0.display())]
    UnknownFormat(PathBuf),
    /// None of the files held any text.
    #[error(
        "there is no text to scan; name all the text each time, and give the results a folder of their own"
    )]
    NoText,
    /// A file of answers cannot be used.
    #[error("{}: these answers cannot be used: {cause}", path.display())]
    Answers {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: crate::answers::Fault,
    },
    /// The folder holds the scan of another language.
    #[error("{} holds a scan in `{held}`; give `{given}` a folder of its own", folder.display())]
    OtherLanguage {
        /// The folder.
        folder: PathBuf,
        /// The language that it holds.
        held: String,
        /// The language of this scan.
        given: Language,
    },
    /// The folder holds no scan to review.
    #[error("{}: no scan is here; run `ngalan scan` with this folder as `-o` first", .0.display())]
    NotScanned(PathBuf),
    /// A file that an earlier scan left cannot be understood.
    #[error("{} is damaged ({cause}); delete it and scan again", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: serde_json::Error,
    },
    /// A result could not be written. The file that was there is as it was.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}
