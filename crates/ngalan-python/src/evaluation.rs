//! Scores for a pipeline or for a file of predictions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ngalan::stream;
use ngalan_formats::score::{Counts, Scores, evaluate_records};
use ngalan_formats::{Labels, ReadOptions, Record, read_records};
use pyo3::prelude::*;

use crate::error::{InputError, exception};
use crate::pipeline::Pipeline;

/// How many records are tagged between two looks for Ctrl-C.
const RECORDS_AT_ONCE: usize = 64;

/// Precision, recall and F1, then the numbers of gold, predicted and correct names.
type Figures = (f64, f64, f64, usize, usize, usize);

#[pyfunction]
pub fn evaluate(
    py: Python<'_>,
    gold: PathBuf,
    predicted: &Bound<'_, PyAny>,
) -> PyResult<(Figures, BTreeMap<String, Figures>)> {
    let gold = read(py, &gold, Labels::Require)?;
    let predicted = match predicted.cast::<Pipeline>() {
        Ok(pipeline) => tag(py, pipeline.get(), gold.clone())?,
        Err(_) => read(py, &predicted.extract::<PathBuf>()?, Labels::Require)?,
    };
    let evaluation = py.detach(|| evaluate_records(&gold, &predicted)).map_err(exception)?;
    let by_label = evaluation.by_label().into_iter();
    let by_label = by_label.map(|(label, counts)| (label.to_owned(), figures(counts)));
    Ok((figures(evaluation.overall()), by_label.collect()))
}

/// The records of a file or folder, which must hold some text.
pub fn read(py: Python<'_>, path: &Path, labels: Labels) -> PyResult<Vec<Record>> {
    let options = ReadOptions { labels, ..ReadOptions::default() };
    let records = py.detach(|| read_records(path, &options)).map_err(exception)?;
    if records.iter().all(|record| record.document.text.trim().is_empty()) {
        return Err(InputError::new_err(format!("{}: it holds no text", path.display())));
    }
    Ok(records)
}

fn tag(py: Python<'_>, pipeline: &Pipeline, mut records: Vec<Record>) -> PyResult<Vec<Record>> {
    for batch in records.chunks_mut(RECORDS_AT_ONCE) {
        py.check_signals()?;
        pipeline.with_worker(py, |worker| stream::tag_records(worker, batch)).map_err(exception)?;
    }
    Ok(records)
}

fn figures(counts: Counts) -> Figures {
    let Scores { precision, recall, f1 } = counts.strict();
    (precision, recall, f1, counts.gold, counts.predicted, counts.correct)
}
