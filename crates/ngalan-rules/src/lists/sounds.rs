//! How the sound of a word is filed and sought.
//!
//! Listed words are filed under their [`sound_key`]. Hundreds can share one, so each also has a
//! sketch of its sounds in 64 bits, and only those with the nearest sketches are compared in full.

use ngalan_sound::{Segment, sound_key, sound_sketch};
use ngalan_text::Script;

/// A word with fewer segments sounds like too many others; one with more is no name.
const SEGMENTS: std::ops::RangeInclusive<usize> = 3..=32;

/// How a word sounds, in the two forms that are searched.
#[derive(Clone, Debug)]
pub(super) struct Heard {
    /// Its sound key, after a prefix that no key of a spelling has.
    pub key: String,
    pub sketch: u64,
}

impl Default for Heard {
    fn default() -> Self {
        Self { key: "\u{1}Zzzz".to_owned(), sketch: 0 }
    }
}

impl Heard {
    /// The bytes of the key's prefix: a control character and the code of a script.
    const PREFIX_BYTES: usize = 5;

    /// Takes the sounds of a word, and returns whether it can be sought by them.
    pub fn set(&mut self, segments: &[Segment]) -> bool {
        self.key.truncate(Self::PREFIX_BYTES);
        if SEGMENTS.contains(&segments.len()) {
            sound_key(segments, &mut self.key);
            self.sketch = sound_sketch(segments);
        }
        self.key.len() > Self::PREFIX_BYTES
    }

    /// The greatest distance at which this word by itself is taken for one of `listed` words. The
    /// more of those there are, and the fewer consonants it has, the likelier a chance likeness.
    pub fn tolerance(&self, listed: usize) -> f32 {
        let consonants = self.key[Self::PREFIX_BYTES..].trim_start_matches('A').len();
        0.06 * consonants as f32 - 0.04 * (listed as f32 / 100.0).log10().max(0.0)
    }

    /// The key among the words of one script.
    pub fn key_in(&mut self, script: Script) -> &str {
        if &self.key[1..Self::PREFIX_BYTES] != script.code() {
            self.key.replace_range(1..Self::PREFIX_BYTES, script.code());
        }
        &self.key
    }
}
