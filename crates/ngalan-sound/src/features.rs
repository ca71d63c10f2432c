//! Articulatory features, derived from a sound's place on the chart and its diacritics.
//!
//! The features and their order are PanPhon's (Mortensen et al. 2016).

use crate::Segment;
use crate::chart::{Backness, Height, Manner, Place, Sound};

/// The number of articulatory features.
pub const FEATURE_COUNT: usize = 24;

/// PanPhon's names for the features, in the order of [`Segment::features`].
pub const FEATURE_NAMES: [&str; FEATURE_COUNT] = [
    "syl", "son", "cons", "cont", "delrel", "lat", "nas", "strid", "voi", "sg", "cg", "ant", "cor",
    "distr", "lab", "hi", "lo", "back", "round", "velaric", "tense", "long", "hitone", "hireg",
];

/// In the order of [`FEATURE_NAMES`]. The last two, for tone, are never specified.
#[derive(Clone, Copy)]
enum Feature {
    Syllabic,
    Sonorant,
    Consonantal,
    Continuant,
    DelayedRelease,
    Lateral,
    Nasal,
    Strident,
    Voice,
    SpreadGlottis,
    ConstrictedGlottis,
    Anterior,
    Coronal,
    Distributed,
    Labial,
    High,
    Low,
    Back,
    Round,
    Velaric,
    Tense,
    Long,
}

use Feature::*;

#[derive(Clone, Copy, Default)]
struct Features([i8; FEATURE_COUNT]);

impl Features {
    fn set(&mut self, values: &[(Feature, bool)]) {
        for &(feature, present) in values {
            self.0[feature as usize] = if present { 1 } else { -1 };
        }
    }

    fn has(&self, feature: Feature) -> bool {
        self.0[feature as usize] > 0
    }
}

impl Segment {
    /// The value of each of [`FEATURE_NAMES`]: 1, -1, or 0 where it does not apply.
    ///
    /// All are 0 for a digit, a punctuation mark or a letter with no sound.
    pub fn features(self) -> [i8; FEATURE_COUNT] {
        let Some(first) = self.sound() else { return [0; FEATURE_COUNT] };
        let mut features = match self.second_letter().and_then(Sound::of) {
            Some(second) => tied(first, second),
            None => plain(first),
        };
        self.diacritics().for_each(|mark| features.set(effect(mark)));
        features.0
    }
}

fn plain(sound: Sound) -> Features {
    let mut features = Features::default();
    features.set(&[DelayedRelease, Strident, SpreadGlottis, Long].map(|feature| (feature, false)));
    match sound {
        Sound::Consonant { manner, place, voiced } => {
            set_manner(&mut features, manner, place);
            set_place(&mut features, manner, place);
            features.set(&[(Syllabic, false), (Voice, voiced)]);
        }
        Sound::Vowel { height, backness, rounded } => features.set(&[
            (Syllabic, true),
            (Sonorant, true),
            (Consonantal, false),
            (Continuant, true),
            (Lateral, false),
            (Nasal, false),
            (Voice, true),
            (ConstrictedGlottis, false),
            (Coronal, false),
            (Labial, rounded && height == Height::Close),
            (High, matches!(height, Height::Close | Height::NearClose)),
            (Low, height == Height::Open),
            (Back, backness != Backness::Front),
            (Round, rounded),
            (Velaric, false),
            (Tense, !matches!(height, Height::NearClose | Height::OpenMid)),
        ]),
    }
    features
}

fn set_manner(features: &mut Features, manner: Manner, place: Place) {
    use Manner as M;
    let is_click = matches!(manner, M::Click | M::LateralClick);
    let is_stop = is_click || matches!(manner, M::Plosive | M::Implosive | M::Nasal);
    let is_noisy = matches!(place, Place::Labiodental | Place::Uvular);
    let is_glottal = place == Place::Glottal;
    features.set(&[
        (
            Sonorant,
            is_glottal || matches!(manner, M::Nasal | M::Trill | M::Approximant | M::Lateral),
        ),
        (Consonantal, manner != M::Approximant && !(is_glottal && is_stop)),
        (Continuant, !is_stop),
        (Lateral, matches!(manner, M::Lateral | M::LateralFricative | M::LateralClick)),
        (Nasal, manner == M::Nasal),
        (ConstrictedGlottis, manner == M::Implosive || is_glottal && is_stop),
        (Strident, manner == M::Sibilant || manner == M::Fricative && is_noisy),
        (Velaric, is_click),
    ]);
}

fn set_place(features: &mut Features, manner: Manner, place: Place) {
    use Place as P;
    let is_coronal = (P::Dental..=P::AlveoloPalatal).contains(&place);
    let is_rounded = place >= P::LabialPalatal;
    // A click closes at the velum too.
    let is_high = features.has(Velaric) || (P::AlveoloPalatal..=P::Velar).contains(&place);
    features.set(&[
        (Anterior, place <= P::Alveolar),
        (Coronal, is_coronal),
        (Labial, is_rounded || place <= P::Labiodental),
        (High, is_high || is_rounded),
        (Low, place == P::Pharyngeal),
        (Back, (P::Velar..=P::Glottal).contains(&place) || place == P::LabialVelar),
        (Round, is_rounded),
    ]);
    if is_coronal {
        features.set(&[(Distributed, !matches!(place, P::Alveolar | P::Retroflex))]);
    }
    if manner == Manner::LateralFricative {
        features.set(&[(DelayedRelease, true)]);
    }
}

/// An affricate is a stop at its fricative's place. Any other tied pair has both its places.
fn tied(first: Sound, second: Sound) -> Features {
    let (mut features, mut release) = (plain(first), plain(second));
    if !features.has(Continuant) && release.has(Continuant) && !release.has(Sonorant) {
        release.set(&[(Continuant, false), (DelayedRelease, true), (Voice, features.has(Voice))]);
        return release;
    }
    for feature in [Coronal, Labial, High, Back, Round] {
        features.set(&[(feature, features.has(feature) || release.has(feature))]);
    }
    features
}

fn effect(diacritic: char) -> &'static [(Feature, bool)] {
    match diacritic {
        'ː' => &[(Long, true)],
        'ʰ' | '\u{324}' => &[(SpreadGlottis, true)],
        'ʼ' | '\u{330}' => &[(ConstrictedGlottis, true)],
        'ʷ' => &[(Round, true), (Back, true), (High, true)],
        'ʲ' => &[(High, true)],
        'ˠ' => &[(High, true), (Back, true)],
        'ˤ' => &[(Low, true)],
        'ˡ' => &[(Lateral, true), (DelayedRelease, true)],
        '˞' => &[(Anterior, false), (High, true), (Round, true)],
        '\u{303}' => &[(Nasal, true)],
        '\u{325}' => &[(Voice, false)],
        '\u{329}' => &[(Syllabic, true)],
        '\u{32F}' => &[(Syllabic, false)],
        '\u{32A}' | '\u{33B}' => &[(Distributed, true)],
        '\u{33A}' => &[(Distributed, false)],
        '\u{33C}' => &[(Labial, true)],
        '\u{318}' => &[(Tense, true)],
        '\u{319}' => &[(Tense, false)],
        _ => &[],
    }
}
