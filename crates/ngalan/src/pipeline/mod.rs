//! The one pipeline that every front end calls.

mod blend;
mod builder;
mod engine;
mod pool;
mod single;
mod worker;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use ngalan_gate::Application;
use ngalan_neural::Tagger;
use ngalan_text::Language;

pub use blend::Blend;
pub(crate) use blend::RuleLabels;
pub use builder::PipelineBuilder;
pub use engine::{Engine, EngineError};
pub use single::load;
pub use worker::Worker;

use self::pool::Pool;
use crate::pack::Pack;
use crate::rules::{NameTable, Rules};

/// Something that the user should be told once, though it is no error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// No pack ships for this language, so its script's defaults are used.
    NoPack(Language),
    /// A model was given to an engine that runs no tagger.
    ModelUnused(Engine),
    /// The table of names in this file has no entries.
    NoNames(PathBuf),
    /// Something in a GATE application is legal, but may not do what its author meant.
    Application(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPack(language) => write!(
                f,
                "no pack for `{language}`, so its script's defaults are used; \
                 `ngalan pack new` starts one from raw text"
            ),
            Self::ModelUnused(engine) => write!(f, "the `{engine}` engine does not use the model"),
            Self::NoNames(file) => write!(f, "{} holds no names", file.display()),
            Self::Application(warning) => f.write_str(warning),
        }
    }
}

/// Everything needed to tag one language. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Pipeline {
    stages: Arc<Stages>,
    pool: Arc<Pool>,
}

struct Stages {
    pack: Pack,
    engine: Engine,
    application: Option<Application>,
    rules: Option<Rules>,
    tagger: Option<Tagger>,
    blend: Blend,
    rule_labels: RuleLabels,
    names: Option<NameTable>,
    parts_of_speech: bool,
    notices: Vec<Notice>,
}

impl Pipeline {
    fn of(stages: Arc<Stages>) -> Self {
        Self { stages, pool: Arc::new(Pool::new()) }
    }

    /// Starts a pipeline for `language`.
    pub fn builder(language: Language) -> PipelineBuilder {
        PipelineBuilder::new(language)
    }

    /// The language that it tags.
    pub fn language(&self) -> Language {
        self.stages.pack.language()
    }

    /// What it knows of that language.
    pub fn pack(&self) -> &Pack {
        &self.stages.pack
    }

    /// The user's table of names, if it was given one.
    pub fn names(&self) -> Option<&NameTable> {
        self.stages.names.as_ref()
    }

    /// The engine that it runs.
    pub fn engine(&self) -> Engine {
        self.stages.engine
    }

    /// What a front end should tell the user, a line each.
    pub fn notices(&self) -> &[Notice] {
        &self.stages.notices
    }

    /// The buffers and caches for one thread. Keep it: it gets faster as it meets words again.
    pub fn worker(&self) -> Worker {
        // The worker's own pipeline has a pool of its own, or they would keep each other alive.
        Worker::new(Self::of(self.stages.clone()))
    }

    /// Lends `job` a worker that no other thread has, and keeps it for the next call.
    pub fn with_worker<T>(&self, job: impl FnOnce(&mut Worker) -> T) -> T {
        self.pool.lend(|| self.worker(), job)
    }
}
