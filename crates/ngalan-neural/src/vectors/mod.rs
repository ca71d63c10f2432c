//! Word vectors: their text files, training on raw text, and alignment across languages.

mod text_file;
mod word_vectors;

pub use text_file::VectorFileError;
pub use word_vectors::WordVectors;
