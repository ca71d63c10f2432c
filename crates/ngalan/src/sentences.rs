//! Raw text to learn from.

use std::path::PathBuf;

use ngalan_formats::read_texts;
use ngalan_text::{Document, Language};

use crate::Result;
use crate::pack::Pack;

/// The documents of files and folders in any format, cut into tokens and sentences, without labels.
///
/// # Errors
///
/// If a file cannot be read.
pub fn read_sentences(paths: &[PathBuf], language: Language) -> Result<Vec<Document>> {
    let mut documents = Vec::new();
    for path in paths {
        documents.extend(read_texts(path)?);
    }
    let pack = Pack::shipped(language)?;
    for document in documents.iter_mut().filter(|document| document.tokens.is_empty()) {
        pack.tokenizer().tokenize(document);
    }
    Ok(documents)
}
