//! The output side: telling the real context at one offset from random ones.

use std::ops::Range;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use rten_vecmath::Sigmoid;

use super::SkipGram;
use super::corpus::Corpus;
use crate::math::{Instructions, Kernel, Matrix, Rows, dot, for_chunks, map};

/// The learning rate at the start.
const RATE: f32 = 0.06;

/// How many pairs of a word and a context are scored before any is learnt from. Their rows are
/// then fetched from memory together, and their sigmoids are computed side by side.
const PAIRS_AT_ONCE: usize = 64;

/// A token to train on.
pub struct Occurrence {
    pub token: usize,
    pub sentence: Range<usize>,
    /// The row of its word among the batch's vectors.
    pub slot: u32,
}

/// The output matrix of one offset or, with more threads than offsets, a shard of its rows.
pub struct Predictor {
    offset: isize,
    /// It owns context `c` if `c % shards == shard`, as row `c / shards`.
    shard: u32,
    shards: u32,
    outputs: Matrix,
    /// Rows, each repeated in proportion to its chance of being drawn as noise.
    noise: Arc<[u32]>,
    /// The shard's part of the negative samples for one token.
    negatives: f32,
    random: Pcg64Mcg,
    pairs: Vec<Pair>,
    /// What the last batch asks of each word's vector, by slot.
    gradients: Matrix,
}

struct Pair {
    slot: u32,
    row: u32,
    /// One for a real context, zero for noise.
    label: f32,
}

impl Predictor {
    /// Predictors that between them own every output row, at least one for each thread.
    pub fn all(
        settings: &SkipGram,
        corpus: &Corpus,
        threads: usize,
        random: &mut Pcg64Mcg,
    ) -> Vec<Self> {
        // word2vec's noise: the frequency of a context to the power of 3/4.
        let weights: Vec<f32> =
            corpus.context_counts.iter().map(|&count| (count.max(1) as f32).powf(0.75)).collect();
        let total: f32 = weights.iter().sum();
        let shards = threads.div_ceil(2 * settings.window).min(weights.len());
        let mut predictors = Vec::new();
        for shard in 0..shards {
            let weights: Vec<f32> = weights[shard..].iter().step_by(shards).copied().collect();
            let noise = noise_table(&weights);
            for offset in (1..=settings.window as isize).flat_map(|distance| [-distance, distance])
            {
                predictors.push(Self {
                    offset,
                    shard: shard as u32,
                    shards: shards as u32,
                    outputs: Matrix::zeros(weights.len(), settings.width()),
                    noise: noise.clone(),
                    negatives: settings.negatives as f32 * weights.iter().sum::<f32>() / total,
                    random: Pcg64Mcg::from_rng(random),
                    pairs: Vec::new(),
                    gradients: Matrix::default(),
                });
            }
        }
        predictors
    }

    /// Trains its rows on a batch, and notes the gradients for `vectors`.
    pub fn learn(&mut self, corpus: &Corpus, batch: &[Occurrence], vectors: &Matrix, pace: f32) {
        self.draw_pairs(corpus, batch);
        self.gradients.reset(vectors.height(), vectors.columns);
        Learn { predictor: self, vectors, rate: pace * RATE }.dispatch();
    }

    fn draw_pairs(&mut self, corpus: &Corpus, batch: &[Occurrence]) {
        self.pairs.clear();
        let mut negatives_due = 0.0;
        for &Occurrence { token, ref sentence, slot } in batch {
            let context = corpus.context(token, sentence, self.offset);
            if self.shards == 1 {
                // The usual case, which is spared a division.
                self.pairs.push(Pair { slot, row: context, label: 1.0 });
            } else if context % self.shards == self.shard {
                self.pairs.push(Pair { slot, row: context / self.shards, label: 1.0 });
            }
            negatives_due += self.negatives;
            while negatives_due >= 1.0 {
                negatives_due -= 1.0;
                // Cheaper than an exactly uniform draw, and as good for noise.
                let draw = (u64::from(self.random.next_u32()) * self.noise.len() as u64) >> 32;
                self.pairs.push(Pair { slot, row: self.noise[draw as usize], label: 0.0 });
            }
        }
    }

    /// Overwrites each slot of `sums` with the sum of the predictors' gradients for it.
    pub fn sum_gradients(predictors: &[Self], sums: &mut Matrix) {
        const VALUES_PER_TASK: usize = 4096;
        sums.values.par_chunks_mut(VALUES_PER_TASK).enumerate().for_each(|(task, sums)| {
            sums.fill(0.0);
            for predictor in predictors {
                let gradients = &predictor.gradients.values[task * VALUES_PER_TASK..];
                sums.iter_mut().zip(gradients).for_each(|(sum, gradient)| *sum += gradient);
            }
        });
    }
}

/// Each index of `weights`, repeated in proportion to its weight: eight times on average.
fn noise_table(weights: &[f32]) -> Arc<[u32]> {
    let repeats = 8.0 * weights.len() as f32 / weights.iter().sum::<f32>();
    let rows = (0..).zip(weights);
    rows.flat_map(|(row, weight)| std::iter::repeat_n(row, (weight * repeats).ceil() as usize))
        .collect()
}

/// Most of the training time is spent here, so it names its vector instructions.
struct Learn<'a> {
    predictor: &'a mut Predictor,
    vectors: &'a Matrix,
    rate: f32,
}

impl Kernel for Learn<'_> {
    type Output = ();

    /// With `e = label − σ(h · o)`, the gradient is `e · o` for `h` and `e · h` for `o`.
    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let Predictor { outputs, pairs, gradients, .. } = self.predictor;
        let (isa, width, mut chances) = (instructions.isa(), outputs.columns, [0.0; PAIRS_AT_ONCE]);
        for (first, block) in (0..).step_by(PAIRS_AT_ONCE).zip(pairs.chunks(PAIRS_AT_ONCE)) {
            for (chance, pair) in chances.iter_mut().zip(block) {
                *chance = dot(self.vectors.row(pair.slot as usize), outputs.row(pair.row as usize));
            }
            map(Sigmoid {}, &mut chances);
            for (at, (chance, pair)) in chances.iter().zip(block).enumerate() {
                if let Some(later) = pairs.get(first + PAIRS_AT_ONCE + at) {
                    outputs.expect(isa, later.row as usize, 0, width);
                }
                let (slot, e) = (pair.slot as usize, pair.label - chance);
                let (h, gradient) =
                    (&self.vectors.row(slot)[..width], &mut gradients.row_mut(slot)[..width]);
                let o = &mut outputs.row_mut(pair.row as usize)[..width];
                for_chunks!(at in isa, width, {
                    let old = at.load(o);
                    at.store(at.splat(e).mul_add(old, at.load(gradient)), gradient);
                    at.store(at.splat(self.rate * e).mul_add(at.load(h), old), o);
                });
            }
        }
    }
}
