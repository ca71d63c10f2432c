//! Segments, and the cutting of IPA into them.

use std::fmt::{self, Write};

use crate::chart::Sound;
use crate::table::NFD;

/// The diacritics that make a new segment, in the order that they are written.
///
/// A diacritic's place here is its bit in model files, so this list must never change.
const DIACRITICS: [char; 21] = [
    '\u{32A}', '\u{33A}', '\u{33B}', '\u{33C}', '\u{318}', '\u{319}', '\u{325}', '\u{324}',
    '\u{330}', '\u{329}', '\u{32F}', '\u{303}', '˞', 'ˡ', 'ʷ', 'ʲ', 'ˠ', 'ˤ', 'ʰ', 'ʼ', 'ː',
];

const CHAR_BITS: u32 = 21;
const FIRST_DIACRITIC: u32 = 2 * CHAR_BITS;
const FEATURELESS: u64 = 1 << 63;

/// One sound: an IPA letter, or two tied, with their diacritics. Tone and stress are left out.
///
/// A character that has no sound is a segment too, one with no features.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Segment(u64);

impl Segment {
    /// The segments of a transcription in IPA.
    ///
    /// ```
    /// # use ngalan_sound::Segment;
    /// let segments: Vec<_> = Segment::split("ˈt͡ʃʰáːg").iter().map(Segment::to_string).collect();
    /// assert_eq!(segments, ["t͡ʃʰ", "aː", "ɡ"]);
    /// ```
    pub fn split(ipa: &str) -> Vec<Self> {
        let mut segments = Vec::new();
        split(NFD.normalize_iter(ipa.chars()), &mut segments);
        segments
    }

    /// A number that is the same in every release.
    ///
    /// From the lowest bit: 21 for the letter's code point, 21 for the tied letter's, 21 for
    /// diacritics, and one that is set if the segment has no sound.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`to_bits`](Self::to_bits). Other numbers give harmless, meaningless segments.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub(crate) fn featureless(c: char) -> Self {
        Self(u64::from(c) | FEATURELESS)
    }

    pub(crate) fn letter(self) -> char {
        self.char_at(0).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    pub(crate) fn second_letter(self) -> Option<char> {
        self.char_at(CHAR_BITS).filter(|&c| c != '\0')
    }

    fn char_at(self, bit: u32) -> Option<char> {
        char::from_u32((self.0 >> bit) as u32 & ((1 << CHAR_BITS) - 1))
    }

    /// How the first letter is articulated.
    pub(crate) fn sound(self) -> Option<Sound> {
        if self.0 & FEATURELESS == 0 { Sound::of(self.letter()) } else { None }
    }

    pub(crate) fn has(self, diacritic: char) -> bool {
        self.diacritics().any(|mark| mark == diacritic)
    }

    pub(crate) fn diacritics(self) -> impl Iterator<Item = char> {
        let mut bits = (self.0 & !FEATURELESS) >> FIRST_DIACRITIC;
        std::iter::from_fn(move || {
            let mark = DIACRITICS.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*mark)
        })
    }
}

/// Appends the segments of `ipa`, which is in NFD.
pub(crate) fn split(ipa: impl Iterator<Item = char>, segments: &mut Vec<Segment>) {
    let mut splitter = Splitter { start: segments.len(), segments, tied: false };
    ipa.for_each(|c| splitter.push(c));
}

struct Splitter<'a> {
    segments: &'a mut Vec<Segment>,
    start: usize,
    /// Whether the next letter joins the last segment.
    tied: bool,
}

impl Splitter<'_> {
    #[inline]
    fn push(&mut self, c: char) {
        if Sound::of(c).is_none() {
            self.push_other(c);
        } else if std::mem::take(&mut self.tied)
            && let Some(last) = self.last().filter(|last| last.second_letter().is_none())
        {
            last.0 |= u64::from(c) << CHAR_BITS;
        } else {
            self.segments.push(Segment(c.into()));
        }
    }

    fn push_other(&mut self, c: char) {
        if let Some(bit) = DIACRITICS.iter().position(|&mark| mark == c) {
            if let Some(last) = self.last() {
                last.0 |= 1 << (FIRST_DIACRITIC as usize + bit);
            }
        } else if let Some(usual) = usual_spelling(c) {
            usual.chars().for_each(|c| self.push(c));
        } else {
            match (c, self.last()) {
                ('\u{361}' | '\u{35C}', _) => self.tied = true,
                // NFD takes this one letter apart.
                ('\u{327}', Some(last)) if last.0 == 'c'.into() => last.0 = 'ç'.into(),
                ('\u{327}', Some(last)) if last.second_letter() == Some('c') => {
                    last.0 ^= u64::from(u32::from('c') ^ u32::from('ç')) << CHAR_BITS;
                }
                // Tone, stress, syllable breaks, and detail too fine for the features.
                ('\u{2B0}'..='\u{36F}' | '\u{1DC0}'..='\u{1DFF}' | '.' | 'ꜛ' | 'ꜜ', _) => {}
                _ => self.segments.push(Segment::featureless(c)),
            }
        }
    }

    fn last(&mut self) -> Option<&mut Segment> {
        self.segments[self.start..].last_mut().filter(|last| last.0 & FEATURELESS == 0)
    }
}

/// The one way that we write what has several.
fn usual_spelling(c: char) -> Option<&'static str> {
    Some(match c {
        'g' => "ɡ",
        'ǝ' => "ə",
        'ʦ' => "t͡s",
        'ʣ' => "d͡z",
        'ʧ' => "t͡ʃ",
        'ʤ' => "d͡ʒ",
        'ʨ' => "t͡ɕ",
        'ʥ' => "d͡ʑ",
        'ɫ' => "lˠ",
        'ɧ' => "ʃˠ",
        'ɚ' => "ə˞",
        'ɝ' => "ɜ˞",
        // Other scripts write the nasal of a prenasalised stop as a letter of its own.
        'ᵐ' | 'ᶬ' => "m",
        'ⁿ' | 'ᶯ' => "n",
        'ᶮ' => "ɲ",
        'ᵑ' => "ŋ",
        'ʱ' => "ʰ",
        'ˀ' => "ʼ",
        'ˁ' => "ˤ",
        'ᶣ' => "ʷʲ",
        '\u{334}' => "ˠ",
        '\u{30A}' => "\u{325}",
        _ => return None,
    })
}

impl fmt::Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())?;
        self.second_letter().map_or(Ok(()), |second| write!(f, "\u{361}{second}"))?;
        self.diacritics().try_for_each(|mark| f.write_char(mark))
    }
}

impl fmt::Debug for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "/{self}/")
    }
}
