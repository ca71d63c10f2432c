//! A pipeline that Python's threads share.

use std::path::PathBuf;

use ngalan::{Engine, Worker};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::columns::{Buffers, Columns};
use crate::documents::{documents, utf8};
use crate::error::exception;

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

    fn tag<'py>(
        &self,
        py: Python<'py>,
        texts: Vec<Bound<'py, PyString>>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let copies = texts.iter().map(utf8).collect::<PyResult<Vec<_>>>()?;
        let tagged = self.with_worker(py, |worker| worker.tag_texts(copies).map_err(exception))?;
        documents(py, &texts, &tagged)
    }
}
