use ngalan_formats::{in_windows, runs_of};
use ngalan_gate::{Application, RunError, Runner};
use ngalan_neural::{Guidance, TaggerWorker};
use ngalan_text::{Document, WordTable};

use super::Pipeline;
use crate::learn::word_reader;
use crate::rules::{NameTableWorker, Rules, RulesWorker};
use crate::{Error, Result};

/// About how much text goes through the stages together. What the rules have just looked up is then
/// still at hand for the tagger.
const BATCH_BYTES: usize = 64 << 10;

/// Runs a [`Pipeline`] on one thread.
pub struct Worker {
    pipeline: Pipeline,
    application: Option<Runner>,
    rules: Option<RulesWorker>,
    tagger: Option<TaggerWorker>,
    names: Option<NameTableWorker>,
}

impl Worker {
    pub(super) fn new(pipeline: Pipeline) -> Self {
        let (stages, pack) = (&pipeline.stages, pipeline.pack());
        Self {
            application: stages.application.as_ref().map(Application::runner),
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

    /// Tags each text as the command line does, and returns a document for each, in order.
    ///
    /// # Errors
    ///
    /// As [`tag`](Self::tag).
    pub fn tag_texts(
        &mut self,
        texts: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Vec<Document>> {
        let mut documents = Vec::from_iter(texts.into_iter().map(Document::new));
        self.tag(&mut documents)?;
        Ok(documents)
    }

    /// Tokenises the documents that have no tokens, and replaces the entities of all.
    ///
    /// A document's result depends on that document alone. Many at once are much faster.
    ///
    /// # Errors
    ///
    /// [`Error::TooLong`] for a text of 4 GiB or more, and [`Error::Grammar`] if a user's grammar
    /// or GATE application fails on one. No entities can then be trusted, but the worker can.
    pub fn tag(&mut self, documents: &mut [Document]) -> Result<()> {
        self.find_all(documents)?;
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
        Ok(())
    }

    /// As [`tag`](Self::tag), but it keeps the guesses that are too unlikely to report.
    pub fn find_all(&mut self, documents: &mut [Document]) -> Result<()> {
        let mut lengths = documents.iter().map(|document| document.text.len());
        if let Some(bytes) = lengths.find(|&bytes| u32::try_from(bytes).is_err()) {
            return Err(Error::TooLong { bytes });
        }
        let mut failure = None;
        for batch in runs_of(documents, BATCH_BYTES) {
            in_windows(batch, |documents| {
                // An endless loop takes a second to stop, so nothing is tried after a failure.
                if failure.is_none() {
                    failure = self.run_stages(documents).err();
                }
            });
        }
        failure.map_or(Ok(()), |failure| Err(failure.into()))
    }

    fn run_stages(&mut self, documents: &mut [Document]) -> Result<(), RunError> {
        let stages = &self.pipeline.stages;
        for document in &mut *documents {
            document.entities.clear();
            document.uncased.clear();
            if document.tokens.is_empty() {
                stages.pack.tokenizer().tokenize(document);
            }
            if let Some(application) = &mut self.application {
                application.tag(document)?;
            }
        }
        match (&mut self.rules, &mut self.tagger) {
            (Some(rules), Some(tagger)) => {
                stages.blend.weigh(&stages.rule_labels, rules, tagger, documents)?;
            }
            (Some(rules), None) => {
                documents.iter_mut().try_for_each(|document| rules.propose(document))?;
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
        Ok(())
    }
}
