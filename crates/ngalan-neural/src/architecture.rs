use serde::{Deserialize, Serialize};

/// The shape of a tagger. Each part of the ablation in Bharadwaj et al. is a switch here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Architecture {
    /// The BiLSTM over a word's sounds: "phono chars".
    pub sounds: CharacterSizes,
    /// The BiLSTM over a word's letters: "ortho chars".
    pub spelling: CharacterSizes,
    /// The width of the word vectors that the tagger learns itself, or 0 for none.
    pub word_width: usize,
    /// Whether a learned word vector also sums vectors for the word's beginning, end and inner
    /// sounds, which serve for words that training never saw.
    pub word_parts: bool,
    /// Capitals and character categories: "cap+cat".
    pub shape: bool,
    /// What the language pack's lists say about a word.
    pub lists: bool,
    /// How often the language's text uses a word, and how often with a capital.
    pub habits: bool,
    /// The width of the vector that sums up shape, lists and habits.
    pub trait_width: usize,
    /// The width of the word LSTM in each direction.
    pub hidden: usize,
    /// How names are read from the CRF.
    pub decoding: Decoding,
}

/// The sizes of a BiLSTM over the sounds or the letters of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharacterSizes {
    /// The width in each direction, or 0 to switch the layer off.
    pub hidden: usize,
    /// The width of a symbol's learned identity.
    pub identity: usize,
    /// Whether the context attends over the layer's states.
    pub attention: bool,
}

/// How names are read from the CRF.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decoding {
    /// The names on the single likeliest path, as in the paper.
    BestPath,
    /// Every name whose probability over all paths passes a threshold, which suits F1 better.
    LikelyNames {
        /// Between 0 and 1. Lower finds more.
        threshold: f32,
    },
}

impl Default for Architecture {
    fn default() -> Self {
        Self {
            sounds: CharacterSizes { hidden: 32, identity: 16, attention: false },
            spelling: CharacterSizes { hidden: 0, identity: 25, attention: false },
            word_width: 48,
            word_parts: true,
            shape: true,
            lists: true,
            habits: true,
            trait_width: 48,
            hidden: 96,
            decoding: Decoding::LikelyNames { threshold: 0.45 },
        }
    }
}

impl Architecture {
    /// No layer may be wider, so that a damaged file cannot ask for all of memory.
    pub const MAX_WIDTH: usize = 2048;

    /// The paper's best Spanish configuration, with its sizes.
    pub fn paper() -> Self {
        Self {
            sounds: CharacterSizes { hidden: 15, identity: 25, attention: true },
            spelling: CharacterSizes { hidden: 0, identity: 25, attention: false },
            word_width: 100,
            word_parts: false,
            shape: true,
            lists: false,
            habits: false,
            trait_width: 10,
            hidden: 100,
            decoding: Decoding::BestPath,
        }
    }

    pub(crate) fn has_traits(&self) -> bool {
        self.shape || self.lists || self.habits
    }

    /// What makes it impossible to build, if anything does.
    pub(crate) fn fault(&self, has_vectors: bool) -> Option<&'static str> {
        let Self { sounds, spelling, word_width, trait_width, hidden, .. } = *self;
        let widths = [sounds.hidden, sounds.identity, spelling.hidden, spelling.identity];
        if widths
            .into_iter()
            .chain([word_width, trait_width, hidden])
            .any(|width| width > Self::MAX_WIDTH)
        {
            Some("a layer is wider than 2048")
        } else if hidden == 0 {
            Some("`hidden` is 0")
        } else if let Decoding::LikelyNames { threshold } = self.decoding
            && !(0.0..=1.0).contains(&threshold)
        {
            Some("the `threshold` is not between 0 and 1")
        } else if self.has_traits() && trait_width == 0 {
            Some("shape, lists and habits need a `trait_width`")
        } else if spelling.hidden > 0 && spelling.identity == 0 {
            Some("the spelling layer needs an `identity` width")
        } else if [sounds, spelling].iter().any(|layer| layer.attention && layer.hidden == 0) {
            Some("attention is on for a character layer that is off")
        } else if sounds.hidden + spelling.hidden + word_width == 0
            && !self.has_traits()
            && !has_vectors
        {
            Some("every input is switched off")
        } else {
            None
        }
    }
}
