//! Sounds as names are compared by them.

use std::cell::Cell;

use crate::Segment;
use crate::chart::{Manner, Place, Sound};

pub(super) const NON_SYLLABIC: char = '\u{32F}';

/// What comparing names asks of a segment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Phone {
    pub letter: char,
    pub group: Group,
    /// A bit for each feature whose value is 1, in the order of `FEATURE_NAMES`.
    pub features: u32,
}

impl Phone {
    /// A language has a few dozen segments, so each thread remembers those that it has met.
    #[inline]
    pub fn of(segment: Segment) -> Self {
        const SLOT_BITS: u32 = 9;
        type Slot = Cell<Option<(Segment, Phone)>>;
        thread_local! {
            static MET: [Slot; 1 << SLOT_BITS] = const { [const { Cell::new(None) }; _] };
        }
        let slot = segment.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOT_BITS);
        MET.with(|met| match met[slot as usize].get() {
            Some((known, phone)) if known == segment => phone,
            _ => {
                let phone = Self::work_out(segment);
                met[slot as usize].set(Some((segment, phone)));
                phone
            }
        })
    }

    #[cold]
    fn work_out(segment: Segment) -> Self {
        let features = segment.features().iter().rfold(0, |bits, &v| bits << 1 | u32::from(v > 0));
        Self { letter: segment.letter(), group: Group::of(segment), features }
    }
}

/// The groups of sounds that transliteration seldom keeps apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Group {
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
    /// Every group, in the order of their numbers.
    pub const ALL: [Self; 20] = {
        use Group::*;
        [Vowel, Glottal, H, Y, W, V, F, P, Th, T, S, J, K, Kh, M, N, L, R, Literal, Punctuation]
    };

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
