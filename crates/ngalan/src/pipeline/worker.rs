use ngalan_gate::{Application, RunError, Runner};
use ngalan_neural::{Guidance, TaggerWorker};
use ngalan_text::{Document, WordTable};

use super::Pipeline;
use crate::learn::word_reader;
use crate::rules::{NameTableWorker, Rules, RulesWorker};

/// Runs a [`Pipeline`] on one thread.
pub struct Worker {
    pipeline: Pipeline,
    application: Option<Runner>,
    failure: Option<RunError>,
    rules: Option<RulesWorker>,
    tagger: Option<TaggerWorker>,
    names: Option<NameTableWorker>,
}

impl Worker {
    pub(super) fn new(pipeline: Pipeline) -> Self {
        let (stages, pack) = (&pipeline.stages, pipeline.pack());
        Self {
            application: stages.application.as_ref().map(Application::runner),
            failure: None,
            rules: stages.rules.as_ref().map(Rules::worker),
            tagger: stages.tagger.as_ref().map(|tagger| tagger.worker(word_reader(pack))),
            names: stages.names.as_ref().map(|names| names.worker(pack)),
            pipeline,
        }
    }

    /// Shrinks its caches to one share of those of a lone worker, which take about 65 MB, so that
    /// so many `workers` take little more between them. No result changes.
    pub fn share_memory(&mut self, workers: usize) {
        /// With fewer words a worker would spend most of its time meeting them again.
        const FEWEST_WORDS: usize = 25_000;
        let words = (WordTable::CACHED_WORDS / workers.max(1)).max(FEWEST_WORDS);
        self.rules.iter_mut().for_each(|rules| rules.limit_cache(words));
        self.tagger.iter_mut().for_each(|tagger| tagger.limit_cache(words));
        self.names.iter_mut().for_each(|names| names.limit_cache(words));
    }

    /// The pipeline that it runs.
    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    /// The first failure of a grammar or GATE application since the last call. From the document
    /// that failed until this call, the application tags nothing.
    pub fn take_failure(&mut self) -> Option<RunError> {
        self.failure.take().or_else(|| self.rules.as_mut()?.take_failure())
    }

    /// Tokenises the documents that have no tokens, and replaces the entities of all.
    ///
    /// A document's result depends on that document alone. Many at once are much faster.
    pub fn tag(&mut self, documents: &mut [Document]) {
        self.find_all(documents);
        let stages = &self.pipeline.stages;
        let threshold = match (&self.rules, &self.tagger) {
            (Some(_), Some(_)) => stages.blend.threshold,
            (Some(_), None) => Rules::WORTH_REPORTING,
            (None, _) => 0.0,
        };
        for document in documents {
            document.entities.retain(|entity| entity.score >= threshold);
            if stages.parts_of_speech {
                stages.pack.add_parts_of_speech(document);
            }
        }
    }

    /// As [`tag`](Self::tag), but it keeps the guesses that are too unlikely to report.
    pub fn find_all(&mut self, documents: &mut [Document]) {
        let stages = &self.pipeline.stages;
        for document in &mut *documents {
            document.entities.clear();
            if document.tokens.is_empty() {
                stages.pack.tokenizer().tokenize(document);
            }
            // An endless loop takes a second to stop, so the rest wait for the failure to be taken.
            if let Some(application) = &mut self.application
                && self.failure.is_none()
            {
                self.failure = application.tag(document).err();
            }
        }
        match (&mut self.rules, &mut self.tagger) {
            (Some(rules), Some(tagger)) => {
                stages.blend.weigh(&stages.rule_labels, rules, tagger, documents)
            }
            (Some(rules), None) => {
                documents.iter_mut().for_each(|document| rules.propose(document))
            }
            (None, Some(tagger)) => {
                let found = tagger.tag(documents, Guidance::default(), None);
                for (document, found) in documents.iter_mut().zip(found) {
                    document.entities = found;
                }
            }
            (None, None) => {}
        }
        for document in documents {
            if let Some(names) = &mut self.names {
                names.overlay(document);
            }
            if let Some(rules) = &mut self.rules {
                rules.match_names(document);
            }
        }
    }
}
