//! The output side: telling the real context at one offset from random ones.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rten_vecmath::Sigmoid;

use super::SkipGram;
use super::batch::Occurrence;
use super::corpus::Corpus;
use crate::math::{Instructions, Kernel, Matrix, Rows, dot, for_chunks, map};

/// The learning rate at the start.
const RATE: f32 = 0.06;

/// How many pairs of a word and a context are scored before any is learnt from. Their rows are
/// then fetched from memory together, and their sigmoids are computed side by side.
const PAIRS_AT_ONCE: usize = 64;

/// The output matrix of one offset.
pub struct Predictor {
    offset: isize,
    outputs: Matrix,
    /// Rows, each repeated in proportion to its chance of being drawn as noise.
    noise: Arc<[u32]>,
    negatives: usize,
    random: Pcg64Mcg,
    pairs: Vec<Pair>,
}

struct Pair {
    slot: u32,
    row: u32,
    /// One for a real context, zero for noise.
    label: f32,
}

impl Predictor {
    /// A predictor for each offset.
    pub fn all(
        settings: &SkipGram,
        corpus: &Corpus,
        random: &mut Pcg64Mcg,
    ) -> impl Iterator<Item = Self> {
        // word2vec's noise: the frequency of a context to the power of 3/4.
        let weights: Vec<f32> =
            corpus.context_counts.iter().map(|&count| (count.max(1) as f32).powf(0.75)).collect();
        let noise = noise_table(&weights);
        let offsets = (1..=settings.window as isize).flat_map(|distance| [-distance, distance]);
        offsets.map(move |offset| Self {
            offset,
            outputs: Matrix::zeros(weights.len(), settings.width()),
            noise: noise.clone(),
            negatives: settings.negatives,
            random: Pcg64Mcg::from_rng(random),
            pairs: Vec::new(),
        })
    }

    /// Trains its rows on a batch, and adds to the `gradients` of the batch's `vectors`.
    pub fn learn(
        &mut self,
        corpus: &Corpus,
        batch: &[Occurrence],
        vectors: &Matrix,
        pace: f32,
        gradients: &mut Matrix,
    ) {
        self.pairs.clear();
        for &Occurrence { token, ref sentence, slot } in batch {
            let row = corpus.context(token, sentence, self.offset);
            self.pairs.push(Pair { slot, row, label: 1.0 });
            self.pairs.extend((0..self.negatives).map(|_| {
                // Cheaper than an exactly uniform draw, and as good for noise.
                let draw = (u64::from(self.random.next_u32()) * self.noise.len() as u64) >> 32;
                Pair { slot, row: self.noise[draw as usize], label: 0.0 }
            }));
        }
        Learn { predictor: self, vectors, gradients, rate: pace * RATE }.dispatch();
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
    gradients: &'a mut Matrix,
    rate: f32,
}

impl Kernel for Learn<'_> {
    type Output = ();

    /// With `e = label − σ(h · o)`, the gradient is `e · o` for `h` and `e · h` for `o`.
    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let (Predictor { outputs, pairs, .. }, gradients) = (self.predictor, self.gradients);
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
