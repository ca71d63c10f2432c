//! From spelling to sound.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ngalan_sound::{FEATURE_NAMES, TranscriberWorker};
use pyo3::prelude::*;

use crate::error::exception;

/// A word takes microseconds, so the interpreter lock is kept.
#[pyclass(frozen, module = "ngalan._native")]
pub struct Transcriber(Mutex<TranscriberWorker>);

impl Transcriber {
    fn worker(&self) -> MutexGuard<'_, TranscriberWorker> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Transcriber {
    #[new]
    fn new(lang: &str) -> PyResult<Self> {
        let language = lang.parse().map_err(exception)?;
        Ok(Self(Mutex::new(ngalan_sound::Transcriber::for_language(language).worker())))
    }

    fn ipa(&self, word: &str) -> String {
        self.worker().ipa(word).to_owned()
    }

    fn segments(&self, word: &str) -> Vec<(String, Vec<(&'static str, i8)>)> {
        let mut worker = self.worker();
        let segments = worker.segments(word).iter().map(|segment| {
            (segment.to_string(), FEATURE_NAMES.into_iter().zip(segment.features()).collect())
        });
        segments.collect()
    }
}
