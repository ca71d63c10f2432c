//! The steps of training, shared among the threads of the current pool.
//!
//! word2vec lets its threads race on shared weights. Here every weight has one owner for good, so
//! training needs no locks, can be repeated exactly, and moves no weight between cores' caches.
//! For each batch, every thread:
//!
//! 1. sums, for each distinct word, the [`Pieces`] that it owns;
//! 2. adds up all threads' sums to get `h`, and trains its own [`Predictor`]s on that;
//! 3. adds up all threads' gradients for `h`, and moves its own pieces along them.

use std::sync::Mutex;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::SkipGram;
use super::batch::Batch;
use super::corpus::Corpus;
use super::pieces::{Pieces, Spellings};
use super::predictor::Predictor;
use crate::math::{Matrix, add_scaled, vectorized};

/// About how many tokens a step learns from. Far fewer leave threads waiting for each other.
const BATCH_TOKENS: usize = 4096;

/// A batch is at most one such part of the text, so that a short text still gets many steps.
const TEXT_PARTS: usize = 50;

/// As in word2vec, a word that makes up more of the text is trained on only some occurrences.
const COMMON_SHARE: f32 = 2e-4;

/// However short the text, a word needs this many occurrences to be common.
const COMMON_COUNT: f32 = 50.0;

pub struct Training<'a> {
    corpus: &'a Corpus,
    spellings: Spellings,
    random: Pcg64Mcg,
    /// These three have an item for each thread.
    owners: Vec<Owner>,
    sums: Vec<Matrix>,
    gradients: Vec<Matrix>,
}

struct Owner {
    pieces: Pieces,
    predictors: Vec<Predictor>,
    /// The total of all threads' sums, and then of their gradients.
    total: Matrix,
}

impl<'a> Training<'a> {
    pub fn new(settings: &SkipGram, corpus: &'a Corpus) -> Self {
        let (mut random, threads) =
            (Pcg64Mcg::seed_from_u64(settings.seed), rayon::current_num_threads());
        let spellings = Spellings::new(corpus, settings.subwords);
        let pieces = Pieces::dealt(settings, &spellings, threads, &mut random).into_iter();
        let mut owners: Vec<_> = pieces
            .map(|pieces| Owner { pieces, predictors: Vec::new(), total: Matrix::default() })
            .collect();
        for (at, predictor) in Predictor::all(settings, corpus, &mut random).enumerate() {
            owners[at % threads].predictors.push(predictor);
        }
        let matrices = vec![Matrix::default(); threads];
        Self { corpus, spellings, random, owners, sums: matrices.clone(), gradients: matrices }
    }

    pub fn run(&mut self, epochs: usize, progress: &mut dyn FnMut(f32)) {
        let (corpus, tokens) = (self.corpus, self.corpus.tokens.len());
        let common = (COMMON_SHARE * tokens as f32).max(COMMON_COUNT);
        let chances: Vec<f32> =
            corpus.counts.iter().map(|&count| (common / count as f32).sqrt().min(1.0)).collect();
        let kept: f64 =
            chances.iter().zip(&corpus.counts).map(|(&p, &n)| f64::from(p) * n as f64).sum();
        let wanted = tokens.div_ceil(TEXT_PARTS).min(BATCH_TOKENS);
        let batch_tokens = (wanted as f64 * tokens as f64 / kept) as usize;

        let mut sentences = corpus.sentences.clone();
        let mut batches = Vec::from_iter(self.owners.iter().map(|_| Batch::default()));
        for epoch in 0..epochs {
            sentences.shuffle(&mut self.random);
            let mut length = 0;
            let runs = sentences.split_inclusive(|sentence| {
                let before = length / batch_tokens;
                length += sentence.len();
                length / batch_tokens > before
            });
            let runs: Vec<_> = runs.map(|run| (run, self.random.random())).collect();
            let done_by = |steps: f32| (epoch as f32 + steps / runs.len() as f32) / epochs as f32;
            // Each thread draws a batch, and then all of them learn from each.
            for (first, round) in (0..).step_by(batches.len()).zip(runs.chunks(batches.len())) {
                on_own_threads(batches.iter_mut().zip(round), |(batch, &(run, seed))| {
                    batch.draw(corpus, run, &chances, seed);
                });
                for (step, batch) in (first..).zip(&batches[..round.len()]) {
                    self.learn(batch, 1.0 - done_by(step as f32 + 0.5));
                    progress(done_by(step as f32 + 1.0));
                }
            }
        }
    }

    /// `pace` scales the learning rates, and falls from one to zero.
    fn learn(&mut self, batch: &Batch, pace: f32) {
        self.compose(&batch.words);
        let Self { corpus, owners, sums, gradients, .. } = self;
        on_own_threads(owners.iter_mut().zip(&mut *gradients), |(owner, gradient)| {
            add_up(sums, &mut owner.total);
            gradient.reset(owner.total.height(), owner.total.columns);
            for predictor in &mut owner.predictors {
                predictor.learn(corpus, &batch.occurrences, &owner.total, pace, gradient);
            }
        });
        on_own_threads(owners.iter_mut(), |owner| {
            add_up(gradients, &mut owner.total);
            owner.pieces.learn(&owner.total, pace);
        });
    }

    fn compose(&mut self, words: &[u32]) {
        on_own_threads(self.owners.iter_mut().zip(&mut self.sums), |(owner, sum)| {
            owner.pieces.compose(&self.spellings, words, sum);
        });
    }

    /// Gives `take` the vector of each word below `count`, in order.
    pub fn each_vector(&mut self, count: usize, mut take: impl FnMut(u32, &[f32])) {
        let mut vectors = Matrix::default();
        for words in Vec::from_iter(0..count as u32).chunks(BATCH_TOKENS) {
            self.compose(words);
            add_up(&self.sums, &mut vectors);
            words.iter().zip(vectors.rows()).for_each(|(&word, vector)| take(word, vector));
        }
    }
}

/// Runs `job` on the first item in the pool's first thread, and so on, all at once.
fn on_own_threads<T: Send>(items: impl Iterator<Item = T>, job: impl Fn(T) + Sync) {
    let items: Vec<_> = items.map(|item| Mutex::new(Some(item))).collect();
    rayon::broadcast(|thread| items.get(thread.index())?.lock().ok()?.take().map(&job));
}

fn add_up(matrices: &[Matrix], total: &mut Matrix) {
    total.reshape(matrices[0].height(), matrices[0].columns);
    total.values.copy_from_slice(&matrices[0].values);
    for matrix in &matrices[1..] {
        vectorized(
            #[inline(always)]
            || add_scaled(&mut total.values, 1.0, &matrix.values),
        );
    }
}
