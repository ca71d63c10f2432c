//! The tokens that one step learns from.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::corpus::Corpus;

/// A token to train on.
pub struct Occurrence {
    pub token: usize,
    pub sentence: Range<usize>,
    /// The place of its word in [`Batch::words`].
    pub slot: u32,
}

#[derive(Default)]
pub struct Batch {
    pub occurrences: Vec<Occurrence>,
    /// Its distinct words.
    pub words: Vec<u32>,
    /// By word.
    slots: Vec<Option<u32>>,
}

impl Batch {
    /// Takes each token of `sentences` with the chance that its word has.
    pub fn draw(
        &mut self,
        corpus: &Corpus,
        sentences: &[Range<usize>],
        chances: &[f32],
        seed: u64,
    ) {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        self.occurrences.clear();
        self.slots.resize(chances.len(), None);
        for word in self.words.drain(..) {
            self.slots[word as usize] = None;
        }
        for sentence in sentences {
            for token in sentence.clone() {
                let word = corpus.tokens[token];
                if random.random::<f32>() < chances[word as usize] {
                    let slot = *self.slots[word as usize].get_or_insert_with(|| {
                        self.words.push(word);
                        self.words.len() as u32 - 1
                    });
                    self.occurrences.push(Occurrence { token, sentence: sentence.clone(), slot });
                }
            }
        }
    }
}
