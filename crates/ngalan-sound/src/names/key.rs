use super::Group;
use crate::Segment;

/// Appends a coarse key that one name tends to keep across scripts and spellings.
///
/// The key is the name's consonants by broad class, with neighbours of one class merged. Vowels,
/// glides and *h* are left out, since abjads omit or confuse them; `A` says that the name begins
/// with one. Digits stay and punctuation goes. Many names share a key, so confirm a match with
/// [`name_distance`](crate::name_distance).
pub fn sound_key(segments: &[Segment], key: &mut String) {
    let mut previous = None;
    for &segment in segments {
        let letter = match Group::of(segment) {
            Group::Punctuation => continue,
            Group::Literal => {
                key.push(segment.letter());
                previous = Some(segment.letter());
                continue;
            }
            Group::Vowel | Group::Glottal | Group::H | Group::Y | Group::W => {
                if previous.is_some() {
                    continue;
                }
                'A'
            }
            Group::P | Group::F | Group::V => 'P',
            Group::T | Group::Th => 'T',
            Group::S | Group::J => 'S',
            Group::K | Group::Kh => 'K',
            Group::M => 'M',
            Group::N => 'N',
            Group::L => 'L',
            Group::R => 'R',
        };
        if previous.replace(letter) != Some(letter) {
            key.push(letter);
        }
    }
}
