//! A loaded application, and the running of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ngalan_rules::jape::{Diagnostic, RunError};
use ngalan_rules::store::{Features, Store, Value};
use ngalan_text::Document;

use crate::entities::Labeller;
use crate::resources::{self, Processor, Resource, Subject};
use crate::{LoadError, saved};

/// A GATE application, compiled. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Application {
    steps: Arc<[Step]>,
    warnings: Arc<[Diagnostic]>,
}

struct Step {
    resource: Arc<dyn Resource>,
    /// The name and value of each feature that the document must have for it to run.
    conditions: Vec<(String, String)>,
}

impl Application {
    /// Loads a saved application (`.gapp` or `.xgapp`) and everything that it names.
    ///
    /// Plugins are looked for in and under `plugin_folders`, and then around the file itself.
    ///
    /// # Errors
    /// If a file is missing or faulty, or a resource, parameter or piece of Java cannot be run.
    pub fn load(path: &Path, plugin_folders: &[PathBuf]) -> Result<Self, LoadError> {
        let (mut steps, mut warnings) = (Vec::new(), Vec::new());
        saved::read(path, plugin_folders, |parameters, conditions| {
            for resource in resources::build(parameters)? {
                warnings.extend(resource.warnings());
                steps.push(Step { resource, conditions: conditions.to_vec() });
            }
            Ok(())
        })?;
        Ok(Self { steps: steps.into(), warnings: warnings.into() })
    }

    /// One JAPE grammar as an application, for [`Runner::annotate`] to run on given annotations.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn from_grammar(path: &Path) -> Result<Self, LoadError> {
        let resource = resources::grammar(path)?;
        let warnings = resource.warnings().into();
        Ok(Self { steps: [Step { resource, conditions: Vec::new() }].into(), warnings })
    }

    /// What is legal but may not do what its author meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The buffers and caches for one thread.
    pub fn runner(&self) -> Runner {
        let mut store = Store::default();
        let start = |step: &Step| step.resource.clone().start(&mut store);
        let processors = self.steps.iter().map(start).collect();
        Runner { application: self.clone(), processors, labeller: Labeller::new(&mut store), store }
    }
}

/// Runs an [`Application`] on one thread. Keep it: it gets faster as it meets words again.
pub struct Runner {
    application: Application,
    store: Store,
    /// One for each step, holding handles into `store`.
    processors: Vec<Processor>,
    labeller: Labeller,
}

impl Runner {
    /// Replaces the entities of a document with the application's Person, Location, Organization
    /// and Date annotations. Of two that overlap, the longer wins.
    ///
    /// # Errors
    /// If an action throws an exception, or a rule or action goes past its limit on work.
    pub fn tag(&mut self, document: &mut Document) -> Result<(), RunError> {
        self.annotate(&document.text, |_| {})?;
        document.entities = self.labeller.entities(&self.store);
        Ok(())
    }

    /// Runs the application on `text`, and returns all the annotations that it leaves.
    ///
    /// `prepare` may add those that the document comes with, at character boundaries of `text`.
    ///
    /// # Errors
    /// As for [`tag`](Self::tag).
    pub fn annotate(
        &mut self,
        text: &str,
        prepare: impl FnOnce(&mut Store),
    ) -> Result<&Store, RunError> {
        if self.store.is_full() {
            *self = self.application.runner();
        }
        self.store.clear();
        prepare(&mut self.store);
        let mut subject = Subject { text, store: &mut self.store, features: Features::NONE };
        for (step, process) in self.application.steps.iter().zip(&mut self.processors) {
            if step.conditions.iter().all(|(name, value)| has_feature(&mut subject, name, value)) {
                process(&mut subject)?;
            }
        }
        Ok(&self.store)
    }
}

fn has_feature(subject: &mut Subject, name: &str, wanted: &str) -> bool {
    let name = subject.store.symbol(name);
    match subject.store.feature(subject.features, name) {
        Some(Value::Text(text)) => subject.store.name(text).eq_ignore_ascii_case(wanted),
        Some(Value::Bool(truth)) => truth.to_string().eq_ignore_ascii_case(wanted),
        Some(Value::Integer(number)) => number.to_string() == wanted,
        Some(Value::Float(number)) => format!("{number:?}") == wanted,
        None => wanted.is_empty(),
    }
}
