use std::ops::Range;

use super::shard::Shard;
use super::{Optimizer, TrainingSettings};
use crate::math::{Matrix, add_scaled, dot, vectorized};

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.99;

/// Keeps a vector whose gradients have all been tiny from taking full-sized steps.
const FIRST_SQUARE_SUM: f32 = 1e-4;

const NO_SLOT: u32 = u32::MAX;

/// What the update rule remembers between steps.
#[derive(Debug)]
pub(super) struct Updater {
    steps: i32,
    means: Vec<f32>,
    squares: Vec<f32>,
    /// For each learned word vector, the sum of its gradients' mean squares.
    part_squares: Vec<f32>,
    /// The vectors that this batch used, each with a row of `part_gradients`.
    used_parts: Vec<u32>,
    slot_of_part: Vec<u32>,
    part_gradients: Matrix,
}

impl Updater {
    pub fn new(weights: usize, parts: usize) -> Self {
        Self {
            steps: 0,
            means: vec![0.0; weights],
            squares: vec![0.0; weights],
            part_squares: vec![FIRST_SQUARE_SUM; parts],
            used_parts: Vec::new(),
            slot_of_part: vec![NO_SLOT; parts],
            part_gradients: Matrix::default(),
        }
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
        self.steps += 1;
        vectorized(
            #[inline(always)]
            || {
                self.gather_parts(shards, part_columns);
                let Some((first, others)) = shards.split_first_mut() else { return };
                for other in others {
                    add_scaled(&mut first.gradient, 1.0, &other.gradient);
                }
                let (dense, sparse) = (&first.gradient, &self.part_gradients.values);
                let clipped =
                    (settings.clip / (dot(dense, dense) + dot(sparse, sparse)).sqrt()).min(1.0);
                match settings.optimizer {
                    Optimizer::Sgd => {
                        add_scaled(weights, -pace * settings.learning_rate * clipped, dense)
                    }
                    Optimizer::Adam => {
                        self.adam(pace * settings.learning_rate, clipped, dense, weights)
                    }
                }
                for (&part, gradient) in self.used_parts.iter().zip(self.part_gradients.rows()) {
                    let mut rate = pace * settings.word_learning_rate * clipped;
                    if settings.optimizer == Optimizer::Adam {
                        let squares = &mut self.part_squares[part as usize];
                        *squares +=
                            clipped * clipped * dot(gradient, gradient) / gradient.len() as f32;
                        rate /= squares.sqrt();
                    }
                    add_scaled(parts.row_mut(part as usize), -rate, gradient);
                    self.slot_of_part[part as usize] = NO_SLOT;
                }
            },
        );
    }

    #[inline(always)]
    fn gather_parts(&mut self, shards: &[Shard], columns: &Range<usize>) {
        self.used_parts.clear();
        self.part_gradients.reset(0, columns.len());
        for shard in shards {
            for (parts, d_features) in
                shard.batch.words.parts.iter().zip(shard.encoder.d_features.rows())
            {
                for &part in parts {
                    let slot = &mut self.slot_of_part[part as usize];
                    if *slot == NO_SLOT {
                        *slot = self.used_parts.len() as u32;
                        self.used_parts.push(part);
                        self.part_gradients.values.extend(&d_features[columns.clone()]);
                    } else {
                        add_scaled(
                            self.part_gradients.row_mut(*slot as usize),
                            1.0,
                            &d_features[columns.clone()],
                        );
                    }
                }
            }
        }
    }

    /// `w −= rate · m̂ / (√v̂ + ε)`
    #[inline(always)]
    fn adam(&mut self, rate: f32, clipped: f32, gradient: &[f32], weights: &mut [f32]) {
        let rate = rate * (1.0 - SQUARE_MOMENTUM.powi(self.steps)).sqrt()
            / (1.0 - MOMENTUM.powi(self.steps));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            // The tiny term keeps an unused weight's moments from decaying into slow subnormal numbers.
            let gradient = gradient * clipped + 1e-15;
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient;
            *square = SQUARE_MOMENTUM * *square + (1.0 - SQUARE_MOMENTUM) * gradient * gradient;
            *weight -= rate * *mean / (square.sqrt() + 1e-6);
        }
    }
}
