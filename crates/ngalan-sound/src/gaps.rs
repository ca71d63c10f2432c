//! The letters that tables had no sound for.

use std::fmt;

use foldhash::HashMap;

/// A letter that the table in use lacks. It displays as `ç (U+00E7, 3×)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    /// The letter, in lower case, with any accent.
    pub letter: String,
    /// How often it was met.
    pub count: u64,
    /// Whether its script's default or its usual Latin spelling gave it a sound. If not, it was
    /// left in the output as it is.
    pub guessed: bool,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let codes: Vec<_> =
            self.letter.chars().map(|c| format!("U+{:04X}", u32::from(c))).collect();
        write!(f, "{} ({}, {}×)", self.letter, codes.join(" "), self.count)
    }
}

/// Counts gaps. Its size is bounded by the number of letters in Unicode.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps(HashMap<Box<[char]>, (u64, bool)>);

impl Gaps {
    pub fn guessed(&mut self, letter: &[char]) {
        self.count(letter, true);
    }

    pub fn soundless(&mut self, letter: char) {
        self.count(&[letter], false);
    }

    fn count(&mut self, letter: &[char], guessed: bool) {
        if let Some((count, _)) = self.0.get_mut(letter) {
            *count += 1;
        } else {
            self.0.insert(letter.into(), (1, guessed));
        }
    }

    pub fn list(&self) -> Vec<Gap> {
        let mut gaps: Vec<Gap> = self
            .0
            .iter()
            .map(|(letter, &(count, guessed))| Gap {
                letter: crate::transcriber::NFC.normalize_iter(letter.iter().copied()).collect(),
                count,
                guessed,
            })
            .collect();
        gaps.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.letter.cmp(&b.letter)));
        gaps
    }
}
