use std::collections::BTreeSet;
use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::batch::{Noise, SentenceId};
use super::epoch::{draw_batches, length};
use super::examples::Examples;
use super::growth::{first_weights, grow_alphabets, grow_parts};
use super::optimizer::Updater;
use super::shard::{Shard, Snapshot, Tally};
use super::{Corpus, Progress, TrainingSettings};
use crate::layers::Weights;
use crate::math::{Matrix, Precision};
use crate::network::Network;
use crate::{Error, Model};

/// The CRF's work grows with the square of this.
const MOST_LABELS: usize = 256;

/// The share of training over which the learning rate rises to its peak.
const WARM_UP: f32 = 0.02;

/// Training stops when the best dev score is this share of all the epochs ago, and at least so many.
const PATIENCE: (f32, usize) = (0.4, 5);

/// The words that each thread tags at a time when scoring the dev data.
const DEV_BATCH_WORDS: usize = 2000;

pub(crate) struct Trainer<'a> {
    settings: &'a TrainingSettings,
    /// Complete but for its weights, which are `weights` and `parts`.
    model: Model,
    pub network: Network,
    pub weights: Weights,
    pub parts: Matrix,
    part_uses: Vec<f32>,
    corpora: Vec<Examples>,
    dev: Vec<Examples>,
    pub shards: Vec<Shard>,
    random: Pcg64Mcg,
}

impl<'a> Trainer<'a> {
    pub fn new(
        start: &Model,
        corpora: Vec<Corpus<'_>>,
        dev: Vec<Corpus<'_>>,
        settings: &'a TrainingSettings,
    ) -> Result<Self, Error> {
        if let Some(fault) =
            settings.fault().or(start.architecture().fault(!start.vectors().is_empty()))
        {
            return Err(Error::Settings(fault));
        }
        let mut labels: BTreeSet<&str> = corpora.iter().flat_map(Corpus::labels).collect();
        if settings.keep_labels {
            labels.extend(start.labels().iter().map(String::as_str));
        }
        match labels.len() {
            0 => return Err(Error::NoNames),
            found if found > MOST_LABELS => {
                return Err(Error::TooManyLabels { found, limit: MOST_LABELS });
            }
            _ => {}
        }
        let mut model = start.clone();
        model.manifest.labels = labels.into_iter().map(str::to_owned).collect();
        model
            .manifest
            .languages
            .extend(corpora.iter().map(|corpus| corpus.reader.language().code().to_owned()));
        model.record_training(settings);

        let [mut corpora, mut dev] = [corpora, dev].map(|corpora| {
            corpora.into_iter().map(|corpus| Examples::new(corpus, &model)).collect::<Vec<_>>()
        });
        grow_alphabets(&mut model, &corpora);
        let part_uses = grow_parts(&mut model, &corpora, settings.new_parts);
        for examples in corpora.iter_mut().chain(&mut dev) {
            examples.words.parts.filter_map(|&key| model.parts.row(key));
        }

        let mut random = Pcg64Mcg::seed_from_u64(settings.seed);
        let network = Network::new(&model);
        let values = first_weights(&network.layout, model.labels(), start, &mut random);
        Ok(Self {
            settings,
            weights: Weights::new(&network.layout, values, Precision::F32),
            parts: model.parts.rows.to_matrix(),
            shards: (0..settings.threads).map(|_| Shard::new(random.random())).collect(),
            model,
            network,
            part_uses,
            corpora,
            dev,
            random,
        })
    }

    pub fn run(
        mut self,
        observe: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Model, Error> {
        let words: f32 =
            self.corpora.iter().map(|corpus| corpus.targets.len() as f32 * corpus.share).sum();
        let epochs = self.settings.epochs_for(words as usize);
        let patience = ((PATIENCE.0 * epochs as f32) as usize).max(PATIENCE.1);
        let mut updater = Updater::new(self.weights.values.len(), self.parts.height());
        let mut progress = Progress { epochs, ..Progress::default() };
        let (mut best, mut last_gain) = (None, None);
        for epoch in 1..=epochs {
            progress.epoch = epoch;
            let flow = self.run_epoch(&mut updater, &mut progress, observe)?;
            if let Some(f1) = self.dev_f1()
                && progress.best_f1.is_none_or(|best| f1 >= best)
            {
                if progress.best_f1.replace(f1) != Some(f1) {
                    last_gain = Some(epoch);
                }
                best = Some(self.to_model());
            }
            let is_stale = last_gain.is_some_and(|gain| epoch - gain >= patience);
            if observe(&progress).is_break() || flow.is_break() || is_stale {
                break;
            }
        }
        Ok(best.unwrap_or_else(|| self.to_model()))
    }

    fn run_epoch(
        &mut self,
        updater: &mut Updater,
        progress: &mut Progress,
        observe: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Error> {
        let batches = draw_batches(&self.corpora, self.settings.batch_words, &mut self.random);
        let (mut loss, words_before) = (0.0, progress.words);
        for (step, ids) in batches.iter().enumerate() {
            loss += f64::from(self.learn(ids));
            if !loss.is_finite() {
                return Err(Error::Diverged);
            }
            let done_by = |steps: f32| {
                ((progress.epoch - 1) as f32 + steps / batches.len() as f32)
                    / progress.epochs as f32
            };
            let middle = done_by(step as f32 + 0.5);
            let pace = (middle / WARM_UP).min(1.0 - middle);
            updater.step(
                self.settings,
                pace,
                &mut self.shards,
                &mut self.weights.values,
                &mut self.parts,
                &self.network.columns.parts,
            );

            progress.done = done_by(step as f32 + 1.0);
            progress.words += ids.iter().map(|id| length(&self.corpora, id)).sum::<usize>();
            progress.loss = (loss / (progress.words - words_before) as f64) as f32;
            if observe(progress).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Leaves the gradient of these sentences in the shards, and returns their loss.
    pub fn learn(&mut self, ids: &[SentenceId]) -> f32 {
        self.weights.transpose(&self.network.layout);
        let snapshot = &Snapshot::new(&self.network, &self.weights, &self.parts);
        let noise = Noise {
            settings: self.settings,
            part_uses: &self.part_uses,
            vectors: self.model.vectors(),
        };
        deal(ids, &mut self.shards);
        self.shards.par_iter_mut().for_each(|shard| shard.learn(snapshot, &self.corpora, noise));
        self.shards.iter().map(|shard| shard.loss).sum()
    }

    /// F1 in percent on the dev data, if it has or yields any names.
    fn dev_f1(&mut self) -> Option<f32> {
        let snapshot = &Snapshot::new(&self.network, &self.weights, &self.parts);
        let decoding = self.model.architecture().decoding;
        self.shards.iter_mut().for_each(|shard| shard.tally = Tally::default());
        for ids in draw_batches(&self.dev, DEV_BATCH_WORDS * self.shards.len(), &mut self.random) {
            deal(&ids, &mut self.shards);
            self.shards
                .par_iter_mut()
                .for_each(|shard| shard.examine(snapshot, &self.dev, decoding));
        }
        let right: usize = self.shards.iter().map(|shard| shard.tally.right).sum();
        let all: usize = self.shards.iter().map(|shard| shard.tally.labelled_or_found).sum();
        (all > 0).then(|| 200.0 * right as f32 / all as f32)
    }

    fn to_model(&self) -> Model {
        let mut model = self.model.clone();
        model.set_weights(&self.network.layout, &self.weights.values);
        model.parts.rows = (&self.parts).into();
        model
    }
}

/// Deals sentences that are sorted by length to the shards in turn, which evens out their work.
fn deal(ids: &[SentenceId], shards: &mut [Shard]) {
    let count = shards.len();
    for (first, shard) in shards.iter_mut().enumerate() {
        shard.ids.clear();
        shard.ids.extend(ids.iter().skip(first).step_by(count));
    }
}
