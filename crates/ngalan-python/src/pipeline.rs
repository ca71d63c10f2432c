//! A pipeline that Python's threads share.

use std::path::PathBuf;

use ngalan::{Document, Engine, Offsets, Unit, Worker};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::columns::{Buffers, Columns};
use crate::error::exception;

/// An entity's start and end in code points, label, score and source.
type Found = (usize, usize, String, f64, String);

#[pyclass(frozen, module = "ngalan._native")]
pub struct Pipeline {
    pipeline: ngalan::Pipeline,
}

impl Pipeline {
    /// Does `work` without the interpreter lock, on a worker that no other thread has.
    pub fn with_worker<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Worker) -> T + Send,
    ) -> T {
        py.detach(|| self.pipeline.with_worker(work))
    }
}

#[pymethods]
impl Pipeline {
    #[new]
    #[pyo3(signature = (lang, engine, model=None, pack=None, names=None))]
    fn new(
        py: Python<'_>,
        lang: &str,
        engine: &str,
        model: Option<PathBuf>,
        pack: Option<PathBuf>,
        names: Option<PathBuf>,
    ) -> PyResult<Self> {
        let engine =
            engine.parse::<Engine>().map_err(|error| PyValueError::new_err(error.to_string()))?;
        let mut builder =
            ngalan::Pipeline::builder(lang.parse().map_err(exception)?).engine(engine);
        if let Some(file) = model {
            builder = builder.model(file);
        }
        if let Some(folder) = pack {
            builder = builder.pack(folder);
        }
        if let Some(file) = names {
            builder = builder.names(file);
        }
        let pipeline = py.detach(|| builder.build()).map_err(exception)?;
        Ok(Self { pipeline })
    }

    fn notices(&self) -> Vec<String> {
        self.pipeline.notices().iter().map(ToString::to_string).collect()
    }

    fn pack_files(&self) -> PyResult<Vec<(String, Vec<u8>)>> {
        self.pipeline.pack().portable_files().map_err(exception)
    }

    fn tag_rows(
        &self,
        py: Python<'_>,
        rows: Vec<Option<Bound<'_, PyBytes>>>,
        max_bytes: usize,
    ) -> PyResult<Buffers> {
        let rows = Vec::from_iter(rows.iter().map(|row| row.as_ref().map(|row| row.as_bytes())));
        self.with_worker(py, |worker| Columns::tag(worker, &rows, max_bytes)).into_buffers()
    }

    fn tag(&self, py: Python<'_>, texts: Vec<String>) -> PyResult<Vec<Vec<Found>>> {
        self.with_worker(py, |worker| {
            Ok(worker.tag_texts(texts).map_err(exception)?.iter().map(entities).collect())
        })
    }
}

fn entities(document: &Document) -> Vec<Found> {
    let mut offsets = Offsets::new(&document.text, Unit::CodePoint);
    let found = document.entities.iter().map(|entity| {
        let (start, end) = offsets.range_of(entity.span);
        let score = ngalan_formats::rounded_score(entity.score);
        (start, end, entity.label.to_string(), score, entity.source.to_string())
    });
    found.collect()
}
