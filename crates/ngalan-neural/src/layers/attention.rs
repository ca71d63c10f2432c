//! Attention over the symbols of a word, steered by its context (section 2.2):
//!
//! ```text
//! q = tanh(w · P + p)      α = softmax(q · mᵢ)      a = Σ αᵢ mᵢ      scores += a · U
//! ```
//!
//! `w` is the word LSTM's state at a token, and `mᵢ` the character LSTM's at its i-th symbol.

use rten_vecmath::Tanh;

use super::{Kind, Layout, Linear, Parameter, Weights};
use crate::math::{Matrix, Ragged, add_scaled, dot, map};

#[derive(Clone, Debug)]
pub(crate) struct Attention {
    query: Linear,
    output: Parameter,
}

#[derive(Debug, Default)]
pub(crate) struct AttentionTrace {
    queries: Matrix,
    shares: Ragged<f32>,
    attended: Matrix,
    d_queries: Matrix,
    d_attended: Matrix,
}

impl Attention {
    pub fn new(layout: &mut Layout, name: &str, context: usize, width: usize, tags: usize) -> Self {
        Self {
            query: Linear::new(layout, &format!("{name}.query"), context, width),
            output: layout.add(format!("output.{name}"), Kind::Factor, width, tags),
        }
    }

    /// Adds to `scores`. `memory` holds the states of each distinct word, and `tokens` points into it.
    pub fn forward(
        &self,
        weights: &Weights,
        context: &Matrix,
        memory: &Ragged<f32>,
        tokens: &[u32],
        trace: &mut AttentionTrace,
        scores: &mut Matrix,
    ) {
        let AttentionTrace { queries, shares, attended, .. } = trace;
        let width = self.output.rows;
        self.query.forward(weights, context, queries);
        map(Tanh {}, &mut queries.values);
        shares.clear();
        attended.reset(tokens.len(), width);
        for (token, (q, a)) in queries.rows().zip(attended.rows_mut()).enumerate() {
            let states = memory[tokens[token] as usize].chunks_exact(width);
            shares.push(states.clone().map(|m| dot(q, m)));
            let range = shares.range(token);
            let alphas = &mut shares.items[range];
            let highest = alphas.iter().copied().fold(f32::MIN, f32::max);
            alphas.iter_mut().for_each(|alpha| *alpha = (*alpha - highest).exp());
            let total: f32 = alphas.iter().sum();
            for (alpha, m) in alphas.iter_mut().zip(states) {
                *alpha /= total;
                add_scaled(a, *alpha, m);
            }
        }
        weights.multiply(self.output, &attended.values, &mut scores.values);
    }

    /// Adds to `gradient` and `d_memory`, and leaves the rest to [`Self::backward_to_context`].
    pub fn backward(
        &self,
        weights: &Weights,
        (memory, d_memory): (&Ragged<f32>, &mut [f32]),
        tokens: &[u32],
        trace: &mut AttentionTrace,
        d_scores: &Matrix,
        gradient: &mut [f32],
    ) {
        let AttentionTrace { queries, shares, attended, d_queries, d_attended } = trace;
        let width = self.output.rows;
        self.output.add_gradient(&attended.values, &d_scores.values, gradient);
        d_attended.reset(tokens.len(), width);
        weights.carry_back(self.output, &d_scores.values, &mut d_attended.values);
        d_queries.reset(tokens.len(), width);
        for (token, &word) in tokens.iter().enumerate() {
            let (q, d_q, d_a) =
                (queries.row(token), d_queries.row_mut(token), d_attended.row(token));
            let states = memory[word as usize].chunks_exact(width);
            let d_states = d_memory[memory.range(word as usize)].chunks_exact_mut(width);
            let expected = dot(d_a, attended.row(token));
            for (&alpha, (m, d_m)) in shares[token].iter().zip(states.zip(d_states)) {
                let d_match = alpha * (dot(d_a, m) - expected);
                add_scaled(d_q, d_match, m);
                add_scaled(d_m, d_match, q);
                add_scaled(d_m, alpha, d_a);
            }
            d_q.iter_mut().zip(q).for_each(|(d_q, q)| *d_q *= 1.0 - q * q);
        }
    }

    /// Adds to `gradient` and `d_context`.
    pub fn backward_to_context(
        &self,
        weights: &Weights,
        context: &Matrix,
        trace: &AttentionTrace,
        d_context: &mut Matrix,
        gradient: &mut [f32],
    ) {
        self.query.backward(weights, context, &trace.d_queries, d_context, gradient);
    }
}
