//! Training: from a model, trained or not, and labelled documents, to a better model.

pub(crate) mod batch;
mod epoch;
pub(crate) mod examples;
mod growth;
mod optimizer;
mod settings;
pub(crate) mod shard;
pub(crate) mod trainer;

use std::ops::ControlFlow;

use ngalan_text::Document;

pub use settings::{Optimizer, TrainingSettings};
use trainer::Trainer;

use crate::{Error, Model, WordReader};

/// Tokenised documents of one language, wholly or partly labelled.
///
/// Its unmarked words are taken to be no name *of the labels that it uses*, so corpora with
/// different labels can be trained on together.
pub struct Corpus<'a> {
    /// The reader for its language.
    pub reader: WordReader,
    /// The documents.
    pub documents: &'a [Document],
    /// How many times an epoch draws each sentence, on average.
    pub share: f32,
}

impl<'a> Corpus<'a> {
    /// A corpus that each epoch passes over once.
    pub fn new(reader: WordReader, documents: &'a [Document]) -> Self {
        Self { reader, documents, share: 1.0 }
    }

    fn labels(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.documents.iter().flat_map(|document| &document.entities).map(|entity| &*entity.label)
    }
}

/// How far training has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The epoch under way, from 1.
    pub epoch: usize,
    /// The most epochs that there will be.
    pub epochs: usize,
    /// The share of all the work that is done, from 0 to 1.
    pub done: f32,
    /// The words learned from so far.
    pub words: usize,
    /// The mean loss for a word in this epoch.
    pub loss: f32,
    /// The best F1 on the dev data so far, in percent.
    pub best_f1: Option<f32>,
}

/// Trains `start` further, or from random weights if it is new. The result has the corpora's labels.
///
/// With `dev` data it returns the epoch that scored best there, and stops when that is long past.
/// `observe` is called after each step. If it breaks, the best model so far is returned.
///
/// # Errors
///
/// If the corpora hold no names, or the settings are impossible or make training diverge.
pub fn train(
    start: &Model,
    corpora: Vec<Corpus<'_>>,
    dev: Vec<Corpus<'_>>,
    settings: &TrainingSettings,
    mut observe: impl FnMut(&Progress) -> ControlFlow<()> + Send,
) -> Result<Model, Error> {
    let trainer = Trainer::new(start, corpora, dev, settings)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(settings.threads).build()?;
    pool.install(|| trainer.run(&mut observe))
}
