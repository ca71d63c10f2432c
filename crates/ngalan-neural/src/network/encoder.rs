use super::Network;
use crate::features::Words;
use crate::layers::{CharacterTrace, Dropout, Weights};
use crate::math::{Instructions, Kernel, Matrix, Rows, add, add_scaled, copy};

/// The encodings of a batch of distinct words, and what their backward pass needs.
#[derive(Debug, Default)]
pub(crate) struct EncoderTrace {
    pub characters: [CharacterTrace; 2],
    features: Matrix,
    /// The word LSTM's input, a row for each word.
    pub gates: Matrix,
    pub(super) d_gates: Matrix,
    /// The gradient of each word's features, from which the trainer takes that of its parts.
    pub d_features: Matrix,
}

impl Network {
    /// Fills `trace.gates`. A `dropout` means that a backward pass will follow.
    pub fn encode(
        &self,
        weights: &Weights,
        parts: &impl Rows,
        words: &Words,
        dropout: Option<Dropout>,
        trace: &mut EncoderTrace,
    ) {
        let EncoderTrace { characters, features, gates, .. } = trace;
        let columns = &self.columns;
        features.reset(words.len(), columns.vectors.end);
        for (kind, trace) in characters.iter_mut().enumerate() {
            let Some(layer) = &self.characters[kind] else { continue };
            layer.forward(
                weights,
                &words.symbols[kind],
                dropout.is_some(),
                trace,
                features,
                columns.characters[kind].start,
            );
            if self.attention[kind].is_some() {
                trace.keep_states();
            }
        }
        Gather { network: self, weights, parts, words, features }.dispatch();
        dropout.unwrap_or_default().apply(&mut features.values);
        self.input.forward(weights, features, gates);
    }

    /// Adds to `gradient`, after [`score_backward`](Self::score_backward).
    pub fn encode_backward(
        &self,
        weights: &Weights,
        words: &Words,
        dropout: Dropout,
        trace: &mut EncoderTrace,
        gradient: &mut [f32],
    ) {
        let EncoderTrace { characters, features, d_gates, d_features, .. } = trace;
        d_features.reset(words.len(), features.columns);
        self.input.backward(weights, features, d_gates, d_features, gradient);
        dropout.apply(&mut d_features.values);
        if let Some(traits) = self.traits {
            for (word, d_row) in words.traits.iter().zip(d_features.rows()) {
                for bit in word.iter() {
                    add_scaled(
                        &mut gradient[traits.row(bit)],
                        1.0,
                        &d_row[self.columns.traits.clone()],
                    );
                }
            }
        }
        for (kind, trace) in characters.iter_mut().enumerate() {
            if let Some(layer) = &self.characters[kind] {
                layer.backward(
                    weights,
                    trace,
                    d_features,
                    self.columns.characters[kind].start,
                    gradient,
                );
            }
        }
    }
}

/// Fills the columns of each word's features that are looked up.
struct Gather<'a, R> {
    network: &'a Network,
    weights: &'a Weights,
    parts: &'a R,
    words: &'a Words,
    features: &'a mut Matrix,
}

impl<R: Rows> Kernel for Gather<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        /// How many parts ahead their rows are asked for, since the table outgrows the caches.
        const AHEAD: usize = 24;
        let Self { network, weights, parts, words, features } = self;
        let (isa, columns) = (instructions.isa(), &network.columns);
        for (word, row) in features.rows_mut().enumerate() {
            for at in words.parts.range(word) {
                if let Some(&part) = words.parts.items.get(at + AHEAD) {
                    parts.expect(isa, part as usize, 0, columns.parts.len());
                }
                parts.add_to(isa, words.parts.items[at] as usize, &mut row[columns.parts.clone()]);
            }
            if let Some(traits) = network.traits {
                for bit in words.traits[word].iter() {
                    add(isa, &weights.values[traits.row(bit)], &mut row[columns.traits.clone()]);
                }
            }
            copy(isa, words.vectors.row(word), &mut row[columns.vectors.clone()]);
        }
    }
}
