//! Raw text to learn from.

use std::path::PathBuf;

use ngalan_formats::{ReadOptions, read_documents};
use ngalan_text::{Document, Language};

use crate::Result;
use crate::pack::Pack;

/// The documents of files and folders in any format, cut into tokens and sentences.
///
/// # Errors
///
/// If a file cannot be read.
pub fn read_sentences(
    paths: &[PathBuf],
    options: &ReadOptions,
    language: Language,
) -> Result<Vec<Document>> {
    let mut documents = Vec::new();
    for path in paths {
        documents.extend(read_documents(path, options)?);
    }
    let pack = Pack::shipped(language)?;
    for document in documents.iter_mut().filter(|document| document.tokens.is_empty()) {
        pack.tokenizer().tokenize(document);
    }
    Ok(documents)
}
