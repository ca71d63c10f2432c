//! The short way from a string to its names.

use ngalan_formats::in_windows;
use ngalan_text::Document;

use super::{Pipeline, Worker};
use crate::{Error, Result};

/// The default pipeline for a language: ISO 639-1 or 639-3, with an optional script.
///
/// [`Pipeline::builder`] offers the other choices.
///
/// # Errors
///
/// [`Error::Language`] if the code is no language's.
pub fn load(language: &str) -> Result<Pipeline> {
    Pipeline::builder(language.parse()?).build()
}

impl Pipeline {
    /// Tags one text. Many at once are faster: see [`Worker::tag_texts`].
    ///
    /// # Errors
    ///
    /// As [`Worker::tag_texts`].
    pub fn tag(&self, text: impl Into<String>) -> Result<Document> {
        Ok(self.with_worker(|worker| worker.tag_texts([text]))?.remove(0))
    }
}

impl Worker {
    /// Tags each text as the command line does, and returns a document for each, in order.
    ///
    /// # Errors
    ///
    /// [`Error::TooLong`] for a text of 4 GiB or more, and [`Error::Grammar`] if a user's grammar
    /// or GATE application fails on one. The worker can still be used.
    pub fn tag_texts(
        &mut self,
        texts: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Vec<Document>> {
        let mut documents = Vec::from_iter(texts.into_iter().map(Document::new));
        let mut lengths = documents.iter().map(|document| document.text.len());
        if let Some(bytes) = lengths.find(|&bytes| u32::try_from(bytes).is_err()) {
            return Err(Error::TooLong { bytes });
        }
        for batch in batches(&mut documents) {
            in_windows(batch, |documents| self.tag(documents));
            if let Some(failure) = self.take_failure() {
                return Err(Error::Grammar(Box::new(failure)));
            }
        }
        Ok(documents)
    }
}

/// The tagger's buffers grow with the text that it is given at once, and are kept.
const BATCH_BYTES: usize = 64 << 10;

fn batches(documents: &mut [Document]) -> impl Iterator<Item = &mut [Document]> {
    let mut bytes = 0;
    documents.split_inclusive_mut(move |document| {
        bytes += document.text.len();
        let is_full = bytes >= BATCH_BYTES;
        if is_full {
            bytes = 0;
        }
        is_full
    })
}
