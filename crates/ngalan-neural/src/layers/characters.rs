use foldhash::HashMap;
use ngalan_sound::{FEATURE_COUNT, Segment};

use super::{BiLstm, Kind, Layout, Linear, LstmTrace, Parameter, Weights};
use crate::CharacterSizes;
use crate::math::{Matrix, Ragged, add_scaled};

/// A BiLSTM over the symbols of each word: its sounds or its letters (section 2.4).
///
/// A symbol is read as a learned identity vector, which is zero if training never saw it. A sound
/// also brings its articulatory features, so an unseen one still resembles its neighbours.
#[derive(Clone, Debug)]
pub(crate) struct CharacterLayer {
    known: HashMap<u64, usize>,
    identities: Parameter,
    features: usize,
    input: Linear,
    lstm: BiLstm,
}

#[derive(Debug, Default)]
pub(crate) struct CharacterTrace {
    /// The distinct symbols of the batch, each with its row in `inputs`.
    rows: HashMap<u64, u32>,
    identities: Vec<Option<usize>>,
    words: Ragged<u32>,
    inputs: Matrix,
    gates: Matrix,
    lstm: LstmTrace,
    /// The states at every symbol of each word, for attention.
    pub states: Ragged<f32>,
    /// The gradient of `states`.
    pub d_states: Matrix,
    d_inputs: Matrix,
}

impl CharacterLayer {
    pub fn new(
        layout: &mut Layout,
        name: &str,
        sizes: CharacterSizes,
        alphabet: &[u64],
        articulated: bool,
    ) -> Self {
        let features = if articulated { FEATURE_COUNT } else { 0 };
        let lstm = BiLstm::new(layout, name, sizes.hidden);
        Self {
            known: alphabet.iter().copied().zip(0..).collect(),
            identities: layout.add(
                format!("{name}.identities"),
                Kind::Table,
                alphabet.len(),
                sizes.identity,
            ),
            features,
            input: Linear::new(
                layout,
                &format!("{name}.input"),
                features + sizes.identity,
                lstm.input_width(),
            ),
            lstm,
        }
    }

    pub fn output_width(&self) -> usize {
        self.lstm.output_width()
    }

    /// Writes each word's last forward and last backward state into `output`, from `column` on.
    pub fn forward(
        &self,
        weights: &Weights,
        words: &Ragged<u64>,
        learning: bool,
        trace: &mut CharacterTrace,
        output: &mut Matrix,
        column: usize,
    ) {
        self.read_symbols(weights, words, trace);
        self.input.forward(weights, &trace.inputs, &mut trace.gates);
        self.lstm.forward(weights, &trace.gates, &trace.words, learning, &mut trace.lstm);
        let (states, half) = (&trace.lstm.states, self.output_width() / 2);
        for (word, row) in
            words.ranges().zip(output.rows_mut()).filter(|(word, _)| !word.is_empty())
        {
            row[column..][..half].copy_from_slice(&states.row(word.end - 1)[..half]);
            row[column + half..][..half].copy_from_slice(&states.row(word.start)[half..]);
        }
        if learning {
            trace.d_states.reset(states.height(), states.columns);
        }
    }

    fn read_symbols(&self, weights: &Weights, words: &Ragged<u64>, trace: &mut CharacterTrace) {
        let CharacterTrace { rows, identities, inputs, .. } = trace;
        rows.clear();
        identities.clear();
        inputs.reset(0, self.features + self.identities.columns);
        let mut row_of = |symbol: u64| {
            *rows.entry(symbol).or_insert_with(|| {
                let identity = self.known.get(&symbol).copied();
                identities.push(identity);
                if self.features > 0 {
                    inputs
                        .values
                        .extend_from_slice(&Segment::from_bits(symbol).features().map(f32::from));
                }
                if let Some(identity) = identity {
                    inputs.values.extend_from_slice(&weights.values[self.identities.row(identity)]);
                }
                inputs.reshape(identities.len(), inputs.columns);
                identities.len() as u32 - 1
            })
        };
        trace.words.clear();
        for word in words.iter() {
            trace.words.push(word.iter().map(|&symbol| row_of(symbol)));
        }
    }

    /// Adds to `gradient`, given the gradient of what `forward` wrote and any in `trace.d_states`.
    pub fn backward(
        &self,
        weights: &Weights,
        trace: &mut CharacterTrace,
        d_output: &Matrix,
        column: usize,
        gradient: &mut [f32],
    ) {
        let CharacterTrace { words, inputs, gates, lstm, d_states, d_inputs, identities, .. } =
            trace;
        let half = self.output_width() / 2;
        for (word, d_row) in
            words.ranges().zip(d_output.rows()).filter(|(word, _)| !word.is_empty())
        {
            add_scaled(&mut d_states.row_mut(word.end - 1)[..half], 1.0, &d_row[column..]);
            add_scaled(&mut d_states.row_mut(word.start)[half..], 1.0, &d_row[column + half..]);
        }
        let d_gates = gates;
        d_gates.values.fill(0.0);
        self.lstm.backward(weights, words, lstm, d_states, d_gates, gradient);
        d_inputs.reset(inputs.height(), inputs.columns);
        self.input.backward(weights, inputs, d_gates, d_inputs, gradient);
        for (identity, d_input) in identities.iter().zip(d_inputs.rows()) {
            if let &Some(identity) = identity {
                add_scaled(
                    &mut gradient[self.identities.row(identity)],
                    1.0,
                    &d_input[self.features..],
                );
            }
        }
    }
}

impl CharacterTrace {
    /// Fills `states` from the last forward pass.
    pub fn keep_states(&mut self) {
        self.states.clear();
        for word in self.words.ranges() {
            self.states.push(self.lstm.states.block(word.start, word.len()).iter().copied());
        }
    }
}
