use super::phone::{Group, Phone};
use crate::{FEATURE_NAMES, Segment};

/// Appends a coarse key that one name tends to keep across scripts and spellings.
///
/// The key is the name's consonants by broad class, with neighbours of one class merged. Vowels,
/// glides, *v* and an inner *h* are left out, since abjads omit them and borrowers confuse them;
/// `A` says that the name begins with a vowel or glide. Digits stay and punctuation goes. Many
/// names share a key, so confirm a match with [`name_distance`](crate::name_distance).
pub fn sound_key(segments: &[Segment], key: &mut String) {
    let start = key.len();
    for &segment in segments {
        let is_first = key.len() == start;
        let classes = match Phone::of(segment).group {
            Group::Literal => {
                key.push(segment.letter());
                continue;
            }
            // Russian and Greek write a foreign h with the letter that English writes kh.
            Group::H if is_first => "K",
            Group::Vowel | Group::Glottal | Group::Y | Group::W | Group::V if is_first => "A",
            Group::Vowel | Group::Glottal | Group::Y | Group::W | Group::V | Group::H => continue,
            Group::Punctuation => continue,
            Group::P | Group::F => "P",
            Group::T | Group::Th => "T",
            Group::S | Group::J => "S",
            Group::K | Group::Kh => "K",
            Group::M => "M",
            Group::N if segment.letter() == 'ŋ' => "NK",
            Group::N => "N",
            Group::L => "L",
            Group::R => "R",
        };
        for class in classes.chars() {
            if key.as_bytes()[start..].last() != Some(&(class as u8)) {
                key.push(class);
            }
        }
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
/// It records what the [`sound_key`] leaves out: vowels, glides, voicing and manner.
pub fn sound_sketch(segments: &[Segment]) -> u64 {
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
        let features = Phone::of(segment).features;
        let [vowel, consonant, high, low, round, voiced, continuant, front] =
            USED.map(|feature| features >> feature & 1);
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
