//! How the sound of a word is filed and sought.
//!
//! Listed words are filed under their [`sound_key`]. Hundreds can share one, so each also has a
//! sketch of its sounds in 64 bits, and only those with the nearest sketches are compared in full.

use std::collections::HashMap;

use ngalan_sound::{FEATURE_NAMES, Segment, Transcriber, TranscriberWorker, sound_key};
use ngalan_text::{Language, Script};

/// A word with fewer segments sounds like too many others; one with more is no name.
const SEGMENTS: std::ops::RangeInclusive<usize> = 3..=32;

/// How a word sounds, in the two forms that are searched.
#[derive(Clone, Debug)]
pub(super) struct Heard {
    /// Its sound key, after a prefix that no key of a spelling has.
    pub key: String,
    pub sketch: u64,
}

impl Heard {
    /// The bytes of the key's prefix: a control character and the code of a script.
    const PREFIX_BYTES: usize = 5;

    pub fn new() -> Self {
        Self { key: "\u{1}Zzzz".to_owned(), sketch: 0 }
    }

    /// Takes the sounds of a word, and returns whether it can be sought by them.
    pub fn set(&mut self, segments: &[Segment]) -> bool {
        self.key.truncate(Self::PREFIX_BYTES);
        if SEGMENTS.contains(&segments.len()) {
            sound_key(segments, &mut self.key);
            self.sketch = sketch(segments);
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
        self.key.replace_range(1..Self::PREFIX_BYTES, script.code());
        &self.key
    }
}

const fn feature(name: &str) -> usize {
    let mut index = 0;
    while !FEATURE_NAMES[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    index
}

/// A bit for each sound, chosen by its rough kind and by how many consonants have come before.
/// It records what the sound key leaves out: vowels, glides, voicing and manner.
fn sketch(segments: &[Segment]) -> u64 {
    const USED: [usize; 8] = [
        feature("syl"),
        feature("cons"),
        feature("hi"),
        feature("lo"),
        feature("round"),
        feature("voi"),
        feature("cont"),
        feature("ant"),
    ];
    let (mut sketch, mut consonants, mut previous) = (0, 0, None);
    for &segment in segments {
        let features = segment.features();
        let [vowel, consonant, high, low, round, voiced, continuant, front] =
            USED.map(|feature| u32::from(features[feature] > 0));
        let kind = if vowel == 1 || consonant == 0 && high == 1 {
            if low == 1 { 4 } else { high * 2 + round }
        } else if consonant == 0 {
            5 + continuant
        } else {
            consonants += u32::from(previous != Some(segment));
            8 + voiced * 4 + continuant * 2 + front
        };
        sketch |= 1 << (consonants % 4 * 16 + kind);
        previous = Some(segment);
    }
    sketch
}

/// A transcriber for each language that lists are spelt in, made when first needed.
#[derive(Clone, Debug, Default)]
pub(super) struct Readers(
    HashMap<Option<Language>, TranscriberWorker, foldhash::fast::RandomState>,
);

impl Readers {
    pub fn segments(&mut self, word: &str, language: Option<Language>) -> &[Segment] {
        let reader =
            || Transcriber::for_language(language.unwrap_or(Language::UNDETERMINED)).worker();
        self.0.entry(language).or_insert_with(reader).segments(word)
    }
}
