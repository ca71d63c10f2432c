//! Recognising and showing one name across scripts and spellings.

mod distance;
mod key;
mod latin;

pub use distance::{SAME_NAME, name_distance};
pub use key::sound_key;
pub use latin::readable_latin;

use crate::Segment;
use crate::chart::{Manner, Place, Sound};

const NON_SYLLABIC: char = '\u{32F}';

/// The groups of sounds that transliteration seldom keeps apart.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Group {
    Vowel,
    /// The glottal stop, and the pharyngeal that other languages hear as one.
    Glottal,
    H,
    Y,
    W,
    V,
    F,
    P,
    Th,
    T,
    S,
    /// Postalveolar and palatal obstruents, as in *ship*, *chip* and *gem*.
    J,
    K,
    /// Velar and uvular fricatives, written *kh*, *h*, *gh* or *g* in Latin letters.
    Kh,
    M,
    N,
    L,
    R,
    /// A digit, or a letter with no sound: equal only to itself.
    Literal,
    Punctuation,
}

impl Group {
    fn of(segment: Segment) -> Self {
        use {Manner as M, Place as P};
        let (manner, place) = match segment.second_letter().and_then(Sound::of).or(segment.sound())
        {
            Some(Sound::Consonant { manner, place, .. }) => (manner, place),
            Some(Sound::Vowel { rounded: true, .. }) if segment.has(NON_SYLLABIC) => {
                return Self::W;
            }
            Some(Sound::Vowel { .. }) => return Self::Vowel,
            None if segment.letter().is_alphanumeric() => return Self::Literal,
            None => return Self::Punctuation,
        };
        match (manner, place) {
            (M::Nasal, P::Bilabial | P::Labiodental) => Self::M,
            (M::Nasal, _) => Self::N,
            (M::Lateral | M::LateralFricative, _) => Self::L,
            (M::Trill, _) | (M::Approximant, P::Alveolar | P::Retroflex) => Self::R,
            (M::Approximant, P::Labiodental) => Self::V,
            (M::Approximant, P::LabialVelar) => Self::W,
            (M::Approximant, _) => Self::Y,
            (M::Click | M::LateralClick, _) => Self::K,
            (_, P::Pharyngeal | P::Glottal) => {
                if matches!(segment.letter(), 'h' | 'ɦ' | 'ħ') {
                    Self::H
                } else {
                    Self::Glottal
                }
            }
            (M::Fricative, P::Bilabial | P::Labiodental) => {
                if matches!(segment.letter(), 'v' | 'β') { Self::V } else { Self::F }
            }
            (M::Fricative, P::Dental) => Self::Th,
            (M::Fricative, P::Velar | P::Uvular) => Self::Kh,
            (M::Fricative, _) => Self::Y,
            (M::Sibilant, P::Alveolar) => Self::S,
            (M::Sibilant, _) => Self::J,
            (_, P::Bilabial | P::Labiodental) => Self::P,
            (_, P::Dental | P::Alveolar | P::Postalveolar | P::Retroflex) => Self::T,
            (_, P::AlveoloPalatal | P::Palatal) => Self::J,
            _ => Self::K,
        }
    }
}
