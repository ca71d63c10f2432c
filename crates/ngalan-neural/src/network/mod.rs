//! The layers put together, for training and tagging alike.
//!
//! The network is split where context begins. [`Network::encode`] does all that depends on a word
//! alone, up to its product with the word LSTM's input weights, once for each distinct word.
//! [`Network::score`] does the rest, once for each token.

mod context;
mod encoder;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use context::ContextTrace;
pub(crate) use encoder::EncoderTrace;

use crate::Model;
use crate::features::Traits;
use crate::layers::{
    Attention, BiLstm, CharacterLayer, Kind, Layout, Linear, Parameter, Transitions, Weights,
};
use crate::tags::Tag;

/// The names of parameters whose columns are tags start with this.
pub(crate) const OUTPUT: &str = "output";

/// The name of the CRF's parameter, whose rows and columns are tags.
pub(crate) const TRANSITIONS: &str = "transitions";

/// The layers of a [`Model`], without their numbers.
#[derive(Debug)]
pub(crate) struct Network {
    pub layout: Layout,
    pub tags: usize,
    pub columns: Columns,
    /// Over sounds, then over letters, as everywhere that they come in pairs.
    characters: [Option<CharacterLayer>; 2],
    traits: Option<Parameter>,
    input: Linear,
    lstm: BiLstm,
    attention: [Option<Attention>; 2],
    output: Linear,
    pub transitions: Parameter,
}

/// Where each kind of feature lies in a word's vector. Fixed vectors come last, so that adding a
/// table to a trained model only adds rows to the layer above.
#[derive(Debug)]
pub(crate) struct Columns {
    characters: [Range<usize>; 2],
    pub parts: Range<usize>,
    traits: Range<usize>,
    vectors: Range<usize>,
}

impl Network {
    pub fn new(model: &Model) -> Self {
        let architecture = model.architecture();
        let tags = Tag::count(model.labels().len());
        let mut layout = Layout::default();
        let kinds = [("sounds", architecture.sounds), ("spelling", architecture.spelling)];
        let characters = [0, 1].map(|kind| {
            let ((name, sizes), alphabet) = (kinds[kind], &model.manifest.alphabets[kind]);
            (sizes.hidden > 0)
                .then(|| CharacterLayer::new(&mut layout, name, sizes, alphabet, kind == 0))
        });
        let traits = architecture.has_traits().then(|| {
            layout.add("traits".into(), Kind::Table, Traits::COUNT, architecture.trait_width)
        });

        let mut width = 0;
        let mut next = |columns: usize| {
            width += columns;
            width - columns..width
        };
        let columns = Columns {
            characters: kinds.map(|(_, sizes)| next(2 * sizes.hidden)),
            parts: next(architecture.word_width),
            traits: next(traits.map_or(0, |traits| traits.columns)),
            vectors: next(model.vector_width()),
        };

        let lstm = BiLstm::new(&mut layout, "words", architecture.hidden);
        let input = Linear::new(&mut layout, "words.input", width, lstm.input_width());
        let attention = kinds.map(|(name, sizes)| {
            sizes.attention.then(|| {
                Attention::new(&mut layout, name, lstm.output_width(), 2 * sizes.hidden, tags)
            })
        });
        let output = Linear::new(&mut layout, OUTPUT, lstm.output_width(), tags);
        let transitions = layout.add(TRANSITIONS.into(), Kind::Offset, tags + 1, tags + 1);
        Self {
            layout,
            tags,
            columns,
            characters,
            traits,
            input,
            lstm,
            attention,
            output,
            transitions,
        }
    }

    fn attention(&self) -> impl Iterator<Item = (usize, &Attention)> {
        self.attention.iter().enumerate().filter_map(|(kind, layer)| Some((kind, layer.as_ref()?)))
    }

    pub fn crf(&self, weights: &Weights) -> Transitions {
        Transitions::new(weights.get(self.transitions), self.tags)
    }
}
