//! Training and adapting, which Ctrl-C stops.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{panic, thread};

use ngalan::learn::{Model, Recipe, Training, starter};
use ngalan::pack::Pack;
use ngalan::{Document, Error, Language};
use ngalan_formats::{Labels, PendingFile, write_by_rename};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::exception;
use crate::evaluation::read;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Files or folders, each after its language.
type Files = Vec<(String, PathBuf)>;

/// The fields of `_learning.Plan`.
#[derive(FromPyObject)]
pub struct Plan {
    corpora: Files,
    dev: Files,
    text: Files,
    packs: Files,
    init: Option<PathBuf>,
    epochs: Option<NonZeroUsize>,
    seed: u64,
    threads: NonZeroUsize,
    settings: Vec<(String, String)>,
}

#[pyfunction]
pub fn train(py: Python<'_>, plan: Plan, output: PathBuf) -> PyResult<()> {
    // Better to fail now than after the training.
    drop(PendingFile::create(&output).map_err(Error::io(&output)).map_err(exception)?);
    let training = plan.prepare(py)?;
    let model = py.detach(|| run_until_signal(training))?;
    write_by_rename(&output, model.to_bytes()).map_err(Error::io(&output)).map_err(exception)
}

impl Plan {
    fn prepare(&self, py: Python<'_>) -> PyResult<Training> {
        let start = self.init.as_deref().map(open_model).transpose().map_err(exception)?;
        let mut training = Training::new(self.recipe(start.as_ref())?);
        if let Some(start) = start {
            training = training.starting_from(start);
        }
        for (lang, folder) in &self.packs {
            training.use_pack(Pack::open(folder, language(lang)?).map_err(exception)?);
        }
        for (lang, path) in &self.corpora {
            let documents = documents(py, path, Labels::Require)?;
            training.add_corpus(language(lang)?, documents, 1.0).map_err(exception)?;
        }
        for (lang, path) in &self.dev {
            let documents = documents(py, path, Labels::Require)?;
            training.add_dev(language(lang)?, documents).map_err(exception)?;
        }
        for (lang, path) in &self.text {
            let documents = documents(py, path, Labels::Ignore)?;
            training.add_text(language(lang)?, documents).map_err(exception)?;
        }
        Ok(training)
    }

    fn recipe(&self, start: Option<&Model>) -> PyResult<Recipe> {
        let mut recipe = start.map_or_else(Recipe::default, Recipe::continuing);
        recipe.settings.epochs = self.epochs.map(usize::from);
        recipe.settings.seed = self.seed;
        recipe.settings.threads = self.threads.get();
        for (name, value) in &self.settings {
            recipe.set(name, value).map_err(|error| PyValueError::new_err(error.to_string()))?;
        }
        if start.is_some_and(|start| *start.architecture() != recipe.architecture) {
            return Err(PyValueError::new_err(
                "a trained model keeps its layers; to change them, train with init=None",
            ));
        }
        Ok(recipe)
    }
}

fn language(code: &str) -> PyResult<Language> {
    code.parse().map_err(exception)
}

fn open_model(path: &Path) -> ngalan::Result<Model> {
    if path == "starter" { starter() } else { Ok(Model::open(path)?) }
}

fn documents(py: Python<'_>, path: &Path, labels: Labels) -> PyResult<Vec<Document>> {
    Ok(read(py, path, labels)?.into_iter().map(|record| record.document).collect())
}

/// Python runs signal handlers on its main thread alone, so the caller watches and another trains.
fn run_until_signal(training: Training) -> PyResult<Model> {
    let is_stopped = AtomicBool::new(false);
    thread::scope(|scope| {
        let trainer = scope.spawn(|| {
            training.run(|_, _: &_| match is_stopped.load(Ordering::Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            })
        });
        while !trainer.is_finished() {
            thread::sleep(SIGNAL_INTERVAL);
            Python::attach(|py| py.check_signals())
                .inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?;
        }
        trainer.join().unwrap_or_else(|payload| panic::resume_unwind(payload)).map_err(exception)
    })
}
