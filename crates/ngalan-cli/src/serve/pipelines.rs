//! The languages in memory: the most recently used.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use ngalan::{Document, Language, Pipeline};

use crate::arguments::{self, PipelineArguments};

pub struct Pipelines {
    choices: PipelineArguments,
    capacity: NonZeroUsize,
    /// How many may tag at once, and so share a language's memory for words.
    threads: usize,
    /// The least recently used comes first.
    loaded: Mutex<Vec<Loaded>>,
}

struct Loaded {
    language: Language,
    pipeline: Pipeline,
}

impl Pipelines {
    /// Loads the default language, so that a faulty file stops the service from starting.
    pub fn new(choices: PipelineArguments, capacity: NonZeroUsize, threads: usize) -> Result<Self> {
        let pipelines = Self { choices, capacity, threads, loaded: Mutex::default() };
        match pipelines.default_language() {
            Some(language) => drop(pipelines.tag(language, Vec::new())?),
            None => drop(pipelines.choices.builder_for(pipelines.choices.lang).build()?),
        }
        Ok(pipelines)
    }

    pub(super) fn default_language(&self) -> Option<Language> {
        Some(self.choices.lang).filter(|&language| language != Language::UNDETERMINED)
    }

    pub(super) fn own_pack(&self) -> Option<&Path> {
        self.choices.pack.as_deref()
    }

    pub(super) fn count(&self) -> usize {
        self.loaded().len()
    }

    /// Tags on the calling thread, after loading the language if need be.
    pub(super) fn tag(&self, language: Language, texts: Vec<String>) -> Result<Vec<Document>> {
        let pipeline = self.find(language).map_or_else(|| self.load(language), Ok)?;
        pipeline.with_worker(|worker| {
            worker.share_memory(self.threads);
            Ok(worker.tag_texts(texts)?)
        })
    }

    fn find(&self, language: Language) -> Option<Pipeline> {
        let mut loaded = self.loaded();
        let index = loaded.iter().position(|entry| entry.language == language)?;
        loaded[index..].rotate_left(1);
        loaded.last().map(|entry| entry.pipeline.clone())
    }

    /// Loads without the lock, so that other languages do not wait.
    fn load(&self, language: Language) -> Result<Pipeline> {
        let pipeline = arguments::build(self.choices.builder_for(language))?;
        let mut loaded = self.loaded();
        if let Some(rival) = loaded.iter().find(|entry| entry.language == language) {
            return Ok(rival.pipeline.clone());
        }
        if loaded.len() == self.capacity.get() {
            loaded.remove(0);
        }
        loaded.push(Loaded { language, pipeline: pipeline.clone() });
        Ok(pipeline)
    }

    fn loaded(&self) -> MutexGuard<'_, Vec<Loaded>> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
