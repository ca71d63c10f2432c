//! The linear-chain CRF (section 2.3), by the scaled forward-backward algorithm:
//!
//! ```text
//! P[t] = exp(E[t]) ⊙ allowed[t]                T = exp(transitions)
//! α[t] = (α[t−1] · T) ⊙ P[t] / c[t]            c[t] makes α[t] sum to one
//! β[t] = T · (P[t+1] ⊙ β[t+1]) / c[t+1]        p(tag at t) = α[t] ⊙ β[t]
//! ```
//!
//! With every tag allowed, `Σ log c` is log Z. With only the labelled tags allowed, it is the score
//! of all paths that agree with the labels. Their difference is the loss, whether a sentence is
//! labelled wholly or in part.

use rten_vecmath::Exp;

use crate::math::{Matrix, add_scaled, map, total, vectorized};
use crate::tags::Tag;

/// Rows are padded with zeros to a multiple of this, so that they fill whole registers.
const LANES: usize = 16;

/// No tag falls further behind the best, so that no allowed path underflows to zero.
const LOWEST_SCORE: f32 = -30.0;

/// `T`, with zero where IOB2 forbids a move.
///
/// The parameter has a row and a column more than there are tags: for the start and the end.
#[derive(Debug)]
pub(crate) struct Transitions {
    pub(super) tags: usize,
    /// `from[i][j]` is the move from tag `i`, or from the start, to tag `j`.
    pub(super) from: Matrix,
    /// `into[j][i]` is the move into tag `j`, or into the end, from tag `i`.
    pub(super) into: Matrix,
}

impl Transitions {
    pub fn new(scores: &[f32], tags: usize) -> Self {
        let mut from = Matrix::zeros(tags + 1, tags.next_multiple_of(LANES));
        let mut into = from.clone();
        let tag_or_edge = |index| if index < tags { Tag::from_index(index) } else { Tag::Outside };
        for (at, score) in scores.iter().enumerate() {
            let (i, j) = (at / (tags + 1), at % (tags + 1));
            if tag_or_edge(j).may_follow(tag_or_edge(i)) {
                if j < tags {
                    from.row_mut(i)[j] = score.exp();
                }
                if i < tags {
                    into.row_mut(j)[i] = score.exp();
                }
            }
        }
        Self { tags, from, into }
    }
}

/// `output = (vector · matrix) ⊙ scale`
#[inline(always)]
fn multiply(vector: &[f32], matrix: &Matrix, scale: f32, output: &mut [f32]) {
    for (chunk, output) in output.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let mut sums = [0.0; LANES];
        for (weight, row) in vector.iter().zip(matrix.values.chunks_exact(matrix.columns)) {
            let row = &row.as_chunks::<LANES>().0[chunk];
            for lane in 0..LANES {
                sums[lane] += weight * row[lane];
            }
        }
        for lane in 0..LANES {
            output[lane] = sums[lane] * scale;
        }
    }
}

/// The paths through one sentence.
#[derive(Debug, Default)]
pub(crate) struct Lattice {
    pub(super) potentials: Matrix,
    pub(super) alpha: Matrix,
    pub(super) beta: Matrix,
    /// `P[t] ⊙ β[t] / c[t]`: all that lies ahead of a move into `t`.
    pub(super) ahead: Matrix,
    /// `1 / c[t]`, and last the same for the move into the end.
    pub(super) scales: Vec<f32>,
}

impl Lattice {
    /// Sets `P` from the scores of a sentence, with every tag allowed.
    pub fn set_scores(&mut self, transitions: &Transitions, scores: &[f32]) {
        let (tags, stride) = (transitions.tags, transitions.from.columns);
        self.potentials.values.clear();
        self.potentials.values.resize(scores.len() / tags * stride, f32::NEG_INFINITY);
        self.potentials.columns = stride;
        for (row, scores) in self.potentials.rows_mut().zip(scores.chunks_exact(tags)) {
            let best = scores
                .iter()
                .fold(f32::MIN, |best, &score| if score > best { score } else { best });
            for (potential, score) in row.iter_mut().zip(scores) {
                *potential = (score - best).max(LOWEST_SCORE);
            }
        }
        map(Exp {}, &mut self.potentials.values);
    }

    /// Rules out the tags that `allowed(token, tag)` refuses.
    pub fn restrict(&mut self, allowed: impl Fn(usize, usize) -> bool) {
        for (token, row) in self.potentials.rows_mut().enumerate() {
            for (tag, potential) in row.iter_mut().enumerate() {
                if *potential > 0.0 && !allowed(token, tag) {
                    *potential = 0.0;
                }
            }
        }
    }

    /// Runs forward-backward over a sentence of at least one token.
    pub fn sum_paths(&mut self, transitions: &Transitions) {
        let Self { potentials, alpha, beta, ahead, scales } = self;
        let (length, stride, tags) = (potentials.height(), potentials.columns, transitions.tags);
        for matrix in [&mut *alpha, beta, ahead] {
            matrix.reshape(length, stride);
        }
        scales.clear();
        vectorized(
            #[inline(always)]
            || {
                alpha.row_mut(0).copy_from_slice(transitions.from.row(tags));
                for t in 0..length {
                    let (row, rest) = alpha.values[t * stride..].split_at_mut(stride);
                    scale_by(row, potentials.row(t), 1.0);
                    let scale = row.as_chunks().0.iter().copied().map(total).sum::<f32>().recip();
                    if t + 1 < length {
                        multiply(&row[..tags], &transitions.from, scale, &mut rest[..stride]);
                    }
                    row.iter_mut().for_each(|alpha| *alpha *= scale);
                    scales.push(scale);
                }
                let end = transitions.into.row(tags);
                let scale =
                    alpha.row(length - 1).iter().zip(end).map(|(a, e)| a * e).sum::<f32>().recip();
                scales.push(scale);
                beta.row_mut(length - 1)
                    .iter_mut()
                    .zip(end)
                    .for_each(|(beta, end)| *beta = end * scale);
                for t in (0..length).rev() {
                    ahead.row_mut(t).copy_from_slice(beta.row(t));
                    scale_by(ahead.row_mut(t), potentials.row(t), scales[t]);
                    if t > 0 {
                        multiply(
                            &ahead.row(t)[..tags],
                            &transitions.into,
                            1.0,
                            beta.row_mut(t - 1),
                        );
                    }
                }
            },
        );
    }

    /// The log of the summed weight of the allowed paths, less a constant for the sentence.
    pub fn log_total(&self) -> f32 {
        -self.scales.iter().map(|scale| scale.ln()).sum::<f32>()
    }

    /// The probability that `token` has `tag`.
    #[inline(always)]
    pub fn marginal(&self, token: usize, tag: usize) -> f32 {
        self.alpha.row(token)[tag] * self.beta.row(token)[tag]
    }

    /// Adds `weight` times the gradient of [`log_total`](Self::log_total): the expected counts.
    pub fn add_expectations(
        &self,
        transitions: &Transitions,
        weight: f32,
        d_scores: &mut [f32],
        d_transitions: &mut [f32],
    ) {
        let (tags, last) = (transitions.tags, self.alpha.height() - 1);
        let mut moves = Matrix::zeros(tags, self.alpha.columns);
        vectorized(
            #[inline(always)]
            || {
                for (alpha, ahead) in self.alpha.rows().zip(self.ahead.rows().skip(1)) {
                    for (&alpha, moves) in alpha.iter().zip(moves.rows_mut()) {
                        add_scaled(moves, alpha, ahead);
                    }
                }
            },
        );
        for i in 0..tags {
            for (token, d_scores) in d_scores.chunks_exact_mut(tags).enumerate() {
                d_scores[i] += weight * self.marginal(token, i);
            }
            for j in 0..tags {
                d_transitions[i * (tags + 1) + j] +=
                    weight * moves.row(i)[j] * transitions.from.row(i)[j];
            }
            d_transitions[tags * (tags + 1) + i] += weight * self.marginal(0, i);
            d_transitions[i * (tags + 1) + tags] += weight * self.marginal(last, i);
        }
    }
}

/// `values ⊙= factors * scale`
#[inline(always)]
fn scale_by(values: &mut [f32], factors: &[f32], scale: f32) {
    let chunks = values.as_chunks_mut::<LANES>().0.iter_mut().zip(factors.as_chunks::<LANES>().0);
    for (values, factors) in chunks {
        *values = std::array::from_fn(|lane| values[lane] * factors[lane] * scale);
    }
}
