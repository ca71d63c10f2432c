//! The IPA chart: how each base letter is articulated.

use std::sync::LazyLock;

use crate::table::ByChar;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sound {
    Consonant { manner: Manner, place: Place, voiced: bool },
    Vowel { height: Height, backness: Backness, rounded: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Manner {
    Plosive,
    Implosive,
    Click,
    LateralClick,
    Nasal,
    Trill,
    Fricative,
    Sibilant,
    LateralFricative,
    Approximant,
    Lateral,
}

/// From the front of the mouth to the back, then the double articulations.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Place {
    Bilabial,
    Labiodental,
    Dental,
    Alveolar,
    Postalveolar,
    Retroflex,
    AlveoloPalatal,
    Palatal,
    Velar,
    Uvular,
    Pharyngeal,
    Glottal,
    LabialPalatal,
    LabialVelar,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Height {
    Close,
    NearClose,
    CloseMid,
    OpenMid,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Backness {
    Front,
    Central,
    Back,
}

const PLACES: [Place; 14] = {
    use Place::*;
    [
        Bilabial,
        Labiodental,
        Dental,
        Alveolar,
        Postalveolar,
        Retroflex,
        AlveoloPalatal,
        Palatal,
        Velar,
        Uvular,
        Pharyngeal,
        Glottal,
        LabialPalatal,
        LabialVelar,
    ]
};

/// A column for each of [`PLACES`]: the voiceless letter, then the voiced. Taps stand with trills.
#[rustfmt::skip]
const CONSONANTS: [(Manner, &str); 13] = [
    (Manner::Plosive,          "pb -- -- td -- ʈɖ ȶȡ cɟ kɡ qɢ ʡ- ʔ- -- --"),
    (Manner::Implosive,        "-ɓ -- -- -ɗ -- -ᶑ -- -ʄ -ɠ -ʛ -- -- -- --"),
    (Manner::Click,            "ʘ- -- ǀ- ǃ- ǂ- -- -- -- -- -- -- -- -- --"),
    (Manner::LateralClick,     "-- -- ǁ- -- -- -- -- -- -- -- -- -- -- --"),
    (Manner::Nasal,            "-m -ɱ -- -n -- -ɳ -ȵ -ɲ -ŋ -ɴ -- -- -- --"),
    (Manner::Trill,            "-ʙ -- -- -r -- -- -- -- -- -ʀ -- -- -- --"),
    (Manner::Trill,            "-- -ⱱ -- -ɾ -- -ɽ -- -- -- -- -- -- -- --"),
    (Manner::Fricative,        "ɸβ fv θð -- -- -- -- çʝ xɣ χʁ ħʕ hɦ -- --"),
    (Manner::Sibilant,         "-- -- -- sz ʃʒ ʂʐ ɕʑ -- -- -- -- -- -- --"),
    (Manner::LateralFricative, "-- -- -- ɬɮ -- ꞎ- -- -- -- -- -- -- -- --"),
    (Manner::Approximant,      "-- -ʋ -- -ɹ -- -ɻ -- -j -ɰ -- -- -- -ɥ ʍw"),
    (Manner::Lateral,          "-- -- -- -l -- -ɭ -ʎ -- -ʟ -- -- -- -- --"),
    (Manner::Lateral,          "-- -- -- -ɺ -- -- -- -- -- -- -- -- -- --"),
];

/// Front, central and back columns: the unrounded letter, then the rounded.
#[rustfmt::skip]
const VOWELS: [(Height, &str); 7] = [
    (Height::Close,     "iy ɨʉ ɯu"),
    (Height::NearClose, "ɪʏ ᵻᵿ -ʊ"),
    (Height::CloseMid,  "eø ɘɵ ɤo"),
    (Height::OpenMid,   "-- ə- --"),
    (Height::OpenMid,   "ɛœ ɜɞ ʌɔ"),
    (Height::Open,      "æ- ɐ- --"),
    (Height::Open,      "-ɶ a- ɑɒ"),
];

static CHART: LazyLock<ByChar<Option<Sound>>> = LazyLock::new(|| {
    let mut chart = ByChar::default();
    for (manner, row) in CONSONANTS {
        for (letter, place, voiced) in cells(row, &PLACES) {
            *chart.get_mut(letter) = Some(Sound::Consonant { manner, place, voiced });
        }
    }
    let columns = [Backness::Front, Backness::Central, Backness::Back];
    for (height, row) in VOWELS {
        for (letter, backness, rounded) in cells(row, &columns) {
            *chart.get_mut(letter) = Some(Sound::Vowel { height, backness, rounded });
        }
    }
    chart
});

/// Each letter of a row, its column, and whether it is the second of its pair.
fn cells<C: Copy>(row: &str, columns: &[C]) -> impl Iterator<Item = (char, C, bool)> {
    let pairs = row.split(' ').zip(columns);
    pairs
        .flat_map(|(pair, &column)| {
            pair.chars().zip([false, true]).map(move |(c, b)| (c, column, b))
        })
        .filter(|cell| cell.0 != '-')
}

impl Sound {
    #[inline]
    pub fn of(letter: char) -> Option<Self> {
        *CHART.get(letter)
    }
}
