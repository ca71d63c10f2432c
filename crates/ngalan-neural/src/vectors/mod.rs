//! Word vectors: their text files, training on raw text, and alignment across languages.

mod alignment;
mod cca;
mod skip_gram;
mod text_file;
mod word_vectors;

pub use alignment::{AlignedVectors, Alignment, AlignmentError};
pub use skip_gram::{SkipGram, SkipGramError};
pub use text_file::VectorFileError;
pub use word_vectors::WordVectors;
