//! The update rule. The dense weights and the learned word vectors are updated side by side.

use std::ops::Range;

use rayon::prelude::*;

use super::shard::Shard;
use super::{Optimizer, TrainingSettings};
use crate::math::{Matrix, add_scaled, dot, vectorized};

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.99;

/// Keeps a vector whose gradients have all been tiny from taking full-sized steps.
const FIRST_SQUARE_SUM: f32 = 1e-4;

/// The dense weights that a thread takes at a time.
const TASK_WEIGHTS: usize = 8192;

const NO_SLOT: u32 = u32::MAX;

/// What the update rule remembers between steps.
#[derive(Debug)]
pub(super) struct Updater {
    dense: Dense,
    sparse: Sparse,
}

impl Updater {
    pub fn new(weights: usize, parts: usize) -> Self {
        let (means, squares) = (vec![0.0; weights], vec![0.0; weights]);
        let sparse = Sparse {
            parts: vec![Part { square_sum: FIRST_SQUARE_SUM, slot: NO_SLOT }; parts],
            used: Vec::new(),
            gradients: Matrix::default(),
        };
        Self { dense: Dense { steps: 0, means, squares, gradient: Vec::new() }, sparse }
    }

    /// Takes one step along the shards' summed gradients, at `pace` times the learning rates.
    /// `part_columns` is where learned word vectors lie among a word's features.
    pub fn step(
        &mut self,
        settings: &TrainingSettings,
        pace: f32,
        shards: &mut [Shard],
        weights: &mut [f32],
        parts: &mut Matrix,
        part_columns: &Range<usize>,
    ) {
        let Self { dense, sparse } = self;
        std::mem::swap(&mut dense.gradient, &mut shards[0].gradient);
        let squares =
            rayon::join(|| sparse.gather(shards, part_columns), || dense.gather(&shards[1..]));
        let clipped = (settings.clip / (squares.0 + squares.1).sqrt()).min(1.0);
        let step = |rate: f32| Step { optimizer: settings.optimizer, rate: pace * rate, clipped };
        rayon::join(
            || sparse.update(step(settings.word_learning_rate), parts),
            || dense.update(step(settings.learning_rate), weights),
        );
        std::mem::swap(&mut dense.gradient, &mut shards[0].gradient);
    }
}

#[derive(Clone, Copy)]
struct Step {
    optimizer: Optimizer,
    rate: f32,
    /// What the gradient is multiplied by, to keep it within the longest that is allowed.
    clipped: f32,
}

#[derive(Debug)]
struct Dense {
    steps: i32,
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The first shard's gradient, borrowed for the step.
    gradient: Vec<f32>,
}

impl Dense {
    /// Adds the gradients of the other shards, and returns the squared length of the sum.
    fn gather(&mut self, others: &[Shard]) -> f32 {
        let tasks = self.gradient.par_chunks_mut(TASK_WEIGHTS).enumerate();
        let squares = tasks.map(|(task, sum)| {
            vectorized(
                #[inline(always)]
                || {
                    for other in others {
                        add_scaled(sum, 1.0, &other.gradient[task * TASK_WEIGHTS..]);
                    }
                    dot(sum, sum)
                },
            )
        });
        // Summed in order, so that the result does not depend on which thread took which task.
        squares.collect::<Vec<_>>().iter().sum()
    }

    fn update(&mut self, Step { optimizer, rate, clipped }: Step, weights: &mut [f32]) {
        self.steps += 1;
        let unbiased =
            (1.0 - SQUARE_MOMENTUM.powi(self.steps)).sqrt() / (1.0 - MOMENTUM.powi(self.steps));
        let tasks = (
            weights.par_chunks_mut(TASK_WEIGHTS),
            self.gradient.par_chunks(TASK_WEIGHTS),
            self.means.par_chunks_mut(TASK_WEIGHTS),
            self.squares.par_chunks_mut(TASK_WEIGHTS),
        );
        tasks.into_par_iter().for_each(|(weights, gradient, means, squares)| {
            vectorized(
                #[inline(always)]
                || match optimizer {
                    Optimizer::Sgd => add_scaled(weights, -rate * clipped, gradient),
                    Optimizer::Adam => {
                        adam(rate * unbiased, clipped, gradient, [means, squares], weights)
                    }
                },
            );
        });
    }
}

/// `w −= rate · m / (√v + ε)`
#[inline(always)]
fn adam(rate: f32, clipped: f32, gradient: &[f32], [m, v]: [&mut [f32]; 2], w: &mut [f32]) {
    for ((w, gradient), (m, v)) in w.iter_mut().zip(gradient).zip(m.iter_mut().zip(v)) {
        // The tiny term keeps an unused weight's moments from decaying into slow subnormal numbers.
        let gradient = gradient * clipped + 1e-15;
        *m = MOMENTUM * *m + (1.0 - MOMENTUM) * gradient;
        *v = SQUARE_MOMENTUM * *v + (1.0 - SQUARE_MOMENTUM) * gradient * gradient;
        *w -= rate * *m / (v.sqrt() + 1e-6);
    }
}

/// The learned word vectors, of which a batch uses few.
#[derive(Debug)]
struct Sparse {
    parts: Vec<Part>,
    /// The vectors that this batch used, each with a row of `gradients`.
    used: Vec<u32>,
    gradients: Matrix,
}

#[derive(Clone, Copy, Debug)]
struct Part {
    /// The sum of its gradients' mean squares, for Adagrad.
    square_sum: f32,
    /// Its place in [`Sparse::used`].
    slot: u32,
}

impl Sparse {
    /// Sums the gradient of each vector, and returns the squared length of them all.
    fn gather(&mut self, shards: &[Shard], columns: &Range<usize>) -> f32 {
        self.used.clear();
        self.gradients.reset(0, columns.len());
        vectorized(
            #[inline(always)]
            || {
                for Shard { batch, encoder, .. } in shards {
                    for (parts, d_row) in batch.words.parts.iter().zip(encoder.d_features.rows()) {
                        for &part in parts {
                            self.add(part, &d_row[columns.clone()]);
                        }
                    }
                }
                dot(&self.gradients.values, &self.gradients.values)
            },
        )
    }

    #[inline(always)]
    fn add(&mut self, part: u32, gradient: &[f32]) {
        let slot = &mut self.parts[part as usize].slot;
        if *slot == NO_SLOT {
            *slot = self.used.len() as u32;
            self.used.push(part);
            self.gradients.values.extend_from_slice(gradient);
        } else {
            add_scaled(self.gradients.row_mut(*slot as usize), 1.0, gradient);
        }
    }

    fn update(&mut self, Step { optimizer, rate, clipped }: Step, vectors: &mut Matrix) {
        vectorized(
            #[inline(always)]
            || {
                for (&row, gradient) in self.used.iter().zip(self.gradients.rows()) {
                    let (part, mut rate) = (&mut self.parts[row as usize], rate * clipped);
                    if optimizer == Optimizer::Adam {
                        part.square_sum +=
                            clipped * clipped * dot(gradient, gradient) / gradient.len() as f32;
                        rate /= part.square_sum.sqrt();
                    }
                    add_scaled(vectors.row_mut(row as usize), -rate, gradient);
                    part.slot = NO_SLOT;
                }
            },
        );
    }
}
