//! The short way from a string to its names.

use ngalan_text::Document;

use super::Pipeline;
use crate::Result;

/// The default pipeline for a language: ISO 639-1 or 639-3, with an optional script.
///
/// [`Pipeline::builder`] offers the other choices.
///
/// # Errors
///
/// [`Error::Language`](crate::Error::Language) if the code is no language's.
pub fn load(language: &str) -> Result<Pipeline> {
    Pipeline::builder(language.parse()?).build()
}

impl Pipeline {
    /// Tags one text. Many at once are faster: see [`Worker::tag_texts`](super::Worker::tag_texts).
    ///
    /// # Errors
    ///
    /// As [`Worker::tag`](super::Worker::tag).
    pub fn tag(&self, text: impl Into<String>) -> Result<Document> {
        Ok(self.with_worker(|worker| worker.tag_texts([text]))?.remove(0))
    }
}
