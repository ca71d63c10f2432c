//! One score of an experiment: a system, a column and a seed.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use ngalan_formats::score::evaluate;
use ngalan_neural::{
    Error, Guidance, Model, Precision, Tagger, TrainingSettings, VectorTable, train,
};
use ngalan_text::Document;
use serde::{Deserialize, Serialize};

use super::cache::{Cache, Key};
use super::corpus::{Corpus, count_of, sample};
use super::system::{System, Transfer};
use super::{Column, Experiment};

pub struct Trial<'a> {
    experiment: &'a Experiment,
    pub row: usize,
    pub column: Column,
    pub seed: u64,
    /// The tagger that has learnt from the sources alone. The trials of a system and seed share
    /// it, and it is freed with the last of them.
    source_model: Arc<Mutex<Option<Model>>>,
}

/// What a trial measured, in percent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Score {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    /// The ends of F1's 95% interval over samples of the test sentences.
    pub low: f64,
    pub high: f64,
}

/// The sentences of one corpus that a training reads.
struct Lesson<'a> {
    corpus: &'a Corpus,
    train: &'a [Document],
    dev: &'a [Document],
}

impl<'a> Trial<'a> {
    /// By system, then seed, then column. Without sources, only the target's shares above zero.
    pub fn all(experiment: &'a Experiment) -> Vec<Self> {
        let mut trials = Vec::new();
        for (row, system) in experiment.systems.iter().enumerate() {
            let mut columns = experiment.plan.columns();
            columns.retain(|&column| !system.sources.is_empty() || target_share(column) > 0.0);
            for &seed in &system.seeds {
                let shared = Arc::default();
                for &column in &columns {
                    let source_model = Arc::clone(&shared);
                    trials.push(Self { experiment, row, column, seed, source_model });
                }
            }
        }
        trials
    }

    pub fn system(&self) -> &'a System {
        &self.experiment.systems[self.row]
    }

    fn sources(&self) -> impl Iterator<Item = &'a Corpus> + use<'a> {
        let names = &self.system().sources;
        self.experiment.sources.iter().filter(|source| names.contains(&source.name))
    }

    fn tested(&self) -> &'a Corpus {
        match self.column {
            Column::Source(index) => &self.experiment.sources[index],
            Column::Share(_) => &self.experiment.target,
        }
    }

    fn fine_tunes(&self) -> bool {
        let System { transfer, sources, .. } = self.system();
        *transfer == Transfer::FineTune && !sources.is_empty() && target_share(self.column) > 0.0
    }

    /// Covers all that the score depends on and no more, so that equal trials are run once.
    pub fn key(&self) -> Key {
        let (system, share) = (self.system(), target_share(self.column));
        let fine_tuning = self.fine_tunes().then_some(&system.fine_tuning);
        let settings = (&system.architecture, &system.training, fine_tuning, system.most_words);
        Key::of((
            Key::of_settings((settings, share, self.seed)),
            self.experiment.vectors.as_ref().filter(|_| system.vectors).map(|step| step.key),
            Vec::from_iter(self.sources().map(|source| source.training_key)),
            (share > 0.0).then_some(self.experiment.target.training_key),
            self.tested().test_key,
        ))
    }

    pub fn saved(&self, cache: &Cache) -> Option<Score> {
        cache.get(self.key())
    }

    pub fn run(&self, vectors: Option<&VectorTable>) -> Result<Score, Error> {
        let (system, target) = (self.system(), &self.experiment.target);
        let mut untrained = Model::new(system.architecture.clone());
        if let Some(table) = vectors.filter(|_| system.vectors) {
            untrained.add_vectors(table.clone());
        }
        let sources = || {
            self.sources().map(|corpus| Lesson { corpus, train: &corpus.train, dev: &corpus.dev })
        };
        let source_model = || {
            let mut shared = self.source_model.lock().unwrap_or_else(PoisonError::into_inner);
            let model = match shared.take() {
                Some(model) => model,
                None => self.learn(&untrained, sources().collect(), &system.training)?,
            };
            Ok::<_, Error>(shared.insert(model).clone())
        };

        // Dev data is labelled too, so it shrinks with the share: zero-shot sees none of it.
        let share = target_share(self.column);
        let [train, dev] = [&target.train, &target.dev]
            .map(|sentences| sample(sentences, count_of(share, sentences.len()), self.seed));
        let own = Lesson { corpus: target, train: &train, dev: &dev };
        let model = if share == 0.0 {
            source_model()?
        } else if self.fine_tunes() {
            self.learn(&source_model()?, vec![own], &system.fine_tuning)?
        } else {
            // The target's dev data chooses the epoch if there is any.
            let sources =
                sources().map(|s| if dev.is_empty() { s } else { Lesson { dev: &[], ..s } });
            self.learn(&untrained, sources.chain([own]).collect(), &system.training)?
        };
        self.score(model)
    }

    fn learn(
        &self,
        start: &Model,
        lessons: Vec<Lesson<'_>>,
        settings: &TrainingSettings,
    ) -> Result<Model, Error> {
        let mut settings = TrainingSettings { seed: self.seed, ..settings.clone() };
        if let Some(most_words) = self.system().most_words {
            let sentences = lessons.iter().flat_map(|lesson| lesson.train);
            let words: usize = sentences.map(|sentence| sentence.tokens.len()).sum();
            let affordable = (most_words.get() / words.max(1)).max(1);
            settings.epochs = Some(settings.epochs.map_or(affordable, |n| n.min(affordable)));
        }
        let (mut corpora, mut dev) = (Vec::new(), Vec::new());
        for lesson in lessons {
            corpora.push(ngalan_neural::Corpus::new(lesson.corpus.reader(), lesson.train));
            if !lesson.dev.is_empty() {
                dev.push(ngalan_neural::Corpus::new(lesson.corpus.reader(), lesson.dev));
            }
        }
        train(start, corpora, dev, &settings, |_| ControlFlow::Continue(()))
    }

    fn score(&self, model: Model) -> Result<Score, Error> {
        let corpus = self.tested();
        let mut worker = Tagger::new(model, Precision::F32)?.worker(corpus.reader());
        let mut predicted = corpus.test.clone();
        predicted.iter_mut().for_each(|sentence| sentence.entities.clear());
        let found = worker.tag(&predicted, Guidance::default(), None);
        predicted.iter_mut().zip(found).for_each(|(sentence, names)| sentence.entities = names);
        let evaluation = evaluate(&corpus.test, &predicted).expect("both have the same text");
        let (scores, interval) = (evaluation.overall().strict(), evaluation.intervals(0).overall);
        Ok(Score {
            precision: scores.precision,
            recall: scores.recall,
            f1: scores.f1,
            low: interval.low,
            high: interval.high,
        })
    }
}

fn target_share(column: Column) -> f64 {
    match column {
        Column::Source(_) => 0.0,
        Column::Share(share) => share,
    }
}

impl fmt::Display for Trial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = self.experiment.heading(self.column);
        write!(f, "{} | {heading} | seed {}", self.system().name, self.seed)
    }
}
