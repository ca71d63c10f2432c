use super::{EncoderTrace, Network};
use crate::layers::{AttentionTrace, Dropout, LstmTrace, Weights};
use crate::math::{Matrix, Ragged, Rows};

/// The tag scores of a batch of sentences, and what their backward pass needs.
#[derive(Debug, Default)]
pub(crate) struct ContextTrace {
    lstm: LstmTrace,
    attention: [AttentionTrace; 2],
    /// The paper's `E`: a row for each token, a column for each tag.
    pub scores: Matrix,
    /// The gradient of `scores`, for the loss to fill.
    pub d_scores: Matrix,
    d_states: Matrix,
}

impl Network {
    /// Fills `trace.scores`. Sentences are row numbers in `gates` and in the character states
    /// `memories`. A `dropout` means that a backward pass will follow.
    pub fn score(
        &self,
        weights: &Weights,
        gates: &impl Rows,
        memories: [&Ragged<f32>; 2],
        sentences: &Ragged<u32>,
        dropout: Option<Dropout>,
        trace: &mut ContextTrace,
    ) {
        self.lstm.forward(weights, gates, sentences, dropout.is_some(), &mut trace.lstm);
        let states = &mut trace.lstm.states;
        dropout.unwrap_or_default().apply(&mut states.values);
        self.output.forward(weights, states, &mut trace.scores);
        for (kind, attention) in self.attention() {
            attention.forward(
                weights,
                states,
                memories[kind],
                &sentences.items,
                &mut trace.attention[kind],
                &mut trace.scores,
            );
        }
    }

    /// Carries `trace.d_scores` back into `gradient` and into the words' encodings.
    pub fn score_backward(
        &self,
        weights: &Weights,
        sentences: &Ragged<u32>,
        dropout: Dropout,
        trace: &mut ContextTrace,
        words: &mut EncoderTrace,
        gradient: &mut [f32],
    ) {
        let ContextTrace { lstm, d_scores, d_states, .. } = trace;
        d_states.reset(lstm.states.height(), lstm.states.columns);
        self.output.backward(weights, &lstm.states, d_scores, d_states, gradient);
        for (kind, attention) in self.attention() {
            let (characters, trace) = (&mut words.characters[kind], &mut trace.attention[kind]);
            let memory = (&characters.states, &mut characters.d_states.values[..]);
            attention.backward(weights, memory, &sentences.items, trace, d_scores, gradient);
            attention.backward_to_context(weights, &lstm.states, trace, d_states, gradient);
        }
        dropout.apply(&mut d_states.values);
        words.d_gates.reset(words.gates.height(), words.gates.columns);
        self.lstm.backward(weights, sentences, lstm, d_states, &mut words.d_gates, gradient);
    }
}
