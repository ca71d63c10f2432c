use super::Group;
use crate::Segment;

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
        let classes = match Group::of(segment) {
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
            if !key[start..].ends_with(class) {
                key.push(class);
            }
        }
    }
}
