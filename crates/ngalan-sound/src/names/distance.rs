use super::Group;
use crate::Segment;

/// The greatest [`name_distance`] at which two words are likely to be one name.
pub const SAME_NAME: f32 = 0.27;

/// Only this many segments of a name are compared, which bounds the quadratic time.
const MAX_SEGMENTS: usize = 64;

/// A segment, with what the alignment asks of it worked out once.
#[derive(Clone, Copy)]
struct Unit {
    letter: char,
    group: Group,
    /// A bit for each feature whose value is 1.
    features: u32,
    /// The cost of leaving it unmatched.
    weight: f32,
}

/// How unlike two names sound, from 0 to 1.
///
/// It is an edit distance over segments, divided by the longer name's weight. What transliteration
/// tends to change costs little: vowels, glides, voicing, doubled letters and punctuation. Only the
/// first 64 segments of each name count.
pub fn name_distance(a: &[Segment], b: &[Segment]) -> f32 {
    let mut storage = [[Unit::NONE; MAX_SEGMENTS]; 2];
    let [first, second] = &mut storage;
    let (a, b) = (units(a, first), units(b, second));

    // row[j] is the cheapest way to turn the part of `a` seen so far into b[..j].
    let mut row = [0.0; MAX_SEGMENTS + 1];
    for (j, unit) in b.iter().enumerate() {
        row[j + 1] = row[j] + unit.weight;
    }
    let b_weight = row[b.len()];
    for x in a {
        let mut diagonal = row[0];
        row[0] += x.weight;
        for (j, y) in b.iter().enumerate() {
            let best = f32::min(row[j + 1] + x.weight, row[j] + y.weight);
            let best = best.min(diagonal + substitution(x, y));
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    (row[b.len()] / row[0].max(b_weight).max(f32::MIN_POSITIVE)).min(1.0)
}

impl Unit {
    const NONE: Self = Self { letter: ' ', group: Group::Punctuation, features: 0, weight: 0.0 };
}

fn units<'a>(segments: &[Segment], storage: &'a mut [Unit; MAX_SEGMENTS]) -> &'a [Unit] {
    let mut previous = Unit::NONE;
    for (unit, &segment) in storage.iter_mut().zip(segments) {
        let (letter, group) = (segment.letter(), Group::of(segment));
        let weight = match group {
            Group::Literal => 1.0,
            Group::Punctuation => 0.0,
            _ if letter == previous.letter => 0.05,
            Group::Glottal => 0.1,
            // The end of a diphthong.
            Group::Vowel if previous.group == Group::Vowel && matches!(letter, 'ɪ' | 'ʊ') => 0.1,
            Group::Vowel => 0.3,
            Group::Y | Group::W => 0.45,
            Group::H => 0.6,
            _ => 1.0,
        };
        let features = segment.features().iter().fold(0, |bits, &v| bits << 1 | u32::from(v > 0));
        *unit = Unit { letter, group, features, weight };
        previous = *unit;
    }
    &storage[..segments.len().min(MAX_SEGMENTS)]
}

fn substitution(x: &Unit, y: &Unit) -> f32 {
    let differing = (x.features ^ y.features).count_ones() as f32;
    match (x.group, y.group) {
        (Group::Literal, Group::Literal) if x.letter != y.letter => 2.0,
        // A schwa may be any vowel, reduced or guessed.
        (Group::Vowel, Group::Vowel) if x.letter == 'ə' || y.letter == 'ə' => 0.03 * differing,
        (Group::Vowel, Group::Y | Group::W) | (Group::Y | Group::W, Group::Vowel) => {
            0.05 * differing
        }
        (Group::Vowel, Group::Vowel) => 0.09 * differing.min(3.0),
        (a, b) if a == b => 0.09 * differing,
        (a, b) => confusion(a, b).min(confusion(b, a)),
    }
}

/// The cost of writing a sound of one group for a sound of another.
fn confusion(a: Group, b: Group) -> f32 {
    use Group::*;
    match (a, b) {
        (Vowel, Glottal) | (V, W) | (Th, T) | (Kh, H | K) => 0.2,
        (P, F | V) | (F, V) | (Th, S) | (S, J) => 0.3,
        (J, Y | K | T) | (M, N) | (K, H) | (T, S) | (L, R) | (V, Vowel) | (H, Glottal) => 1.0,
        _ => 1.5,
    }
}
