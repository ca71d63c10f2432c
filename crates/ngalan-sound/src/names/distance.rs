use std::sync::LazyLock;

use super::phone::{Group, Phone};
use crate::Segment;

/// The greatest [`name_distance`] at which two words are likely to be one name.
pub const SAME_NAME: f32 = 0.27;

/// Only this many segments of a name are compared, which bounds the quadratic time.
const MAX_SEGMENTS: usize = 64;

/// How unlike two names sound, from 0 to 1.
///
/// It is an edit distance over segments, divided by the longer name's weight. What transliteration
/// tends to change costs little: vowels, glides, voicing, doubled letters and punctuation. Only the
/// first 64 segments of each name count.
pub fn name_distance(a: &[Segment], b: &[Segment]) -> f32 {
    let [mut first, mut second] = <[Pronunciation; 2]>::default();
    first.set(a.iter().copied());
    second.set(b.iter().copied());
    first.distance_within(&second, 1.0).unwrap_or(1.0)
}

/// The sounds of a name, made ready to be compared with many others.
#[derive(Clone, Debug, Default)]
pub struct Pronunciation {
    units: Vec<Unit>,
    weight: f32,
}

#[derive(Clone, Copy, Debug)]
struct Unit {
    phone: Phone,
    /// Its row and column in [`COSTS`].
    kind: usize,
    /// The cost of leaving it unmatched.
    weight: f32,
}

impl Pronunciation {
    /// Replaces its sounds, keeping its memory.
    pub fn set(&mut self, segments: impl IntoIterator<Item = Segment>) {
        self.units.clear();
        self.weight = 0.0;
        let mut previous = Phone { letter: ' ', group: Group::Punctuation, features: 0 };
        for phone in segments.into_iter().take(MAX_SEGMENTS).map(Phone::of) {
            let weight = match phone.group {
                Group::Literal => 1.0,
                Group::Punctuation => 0.0,
                _ if phone.letter == previous.letter => 0.05,
                Group::Glottal => 0.1,
                // The end of a diphthong.
                Group::Vowel
                    if matches!((previous.group, phone.letter), (Group::Vowel, 'ɪ' | 'ʊ')) =>
                {
                    0.1
                }
                Group::Vowel => 0.3,
                Group::Y | Group::W => 0.45,
                Group::H => 0.6,
                _ => 1.0,
            };
            let is_schwa = phone.group == Group::Vowel && phone.letter == 'ə';
            let kind = if is_schwa { SCHWA } else { phone.group as usize };
            self.units.push(Unit { phone, kind, weight });
            self.weight += weight;
            previous = phone;
        }
    }

    /// The [`name_distance`] to `other`, unless it is more than `limit`.
    pub fn distance_within(&self, other: &Self, limit: f32) -> Option<f32> {
        let (costs, weight) = (&*COSTS, self.weight.max(other.weight).max(f32::MIN_POSITIVE));
        // No number here is NaN, for which `f32::min` would spend as long again.
        let least = |a: f32, b: f32| if a < b { a } else { b };

        // row[j] is the cheapest way to turn the part of `self` seen so far into other[..=j].
        let (mut row, mut before_row) = ([0.0; MAX_SEGMENTS], 0.0);
        let (row, mut cost) = (&mut row[..other.units.len()], 0.0);
        for (cell, y) in row.iter_mut().zip(&other.units) {
            cost += y.weight;
            *cell = cost;
        }
        for x in &self.units {
            let (costs, mut diagonal) = (&costs[x.kind], before_row);
            before_row += x.weight;
            cost = before_row;
            let mut cheapest = cost;
            for (cell, y) in row.iter_mut().zip(&other.units) {
                let substituted = diagonal + costs[y.kind].between(x.phone, y.phone);
                cost = least(least(*cell + x.weight, substituted), cost + y.weight);
                diagonal = std::mem::replace(cell, cost);
                cheapest = least(cheapest, cost);
            }
            if cheapest / weight > limit {
                return None;
            }
        }
        Some(cost / weight).filter(|&distance| distance <= limit)
    }
}

/// A schwa may be any vowel, reduced or guessed, so it is a kind of its own after the groups.
const SCHWA: usize = Group::ALL.len();

/// The cost of substitution for each pair of kinds. A table spares the inner loop its branches.
static COSTS: LazyLock<[[Cost; SCHWA + 1]; SCHWA + 1]> =
    LazyLock::new(|| std::array::from_fn(|x| std::array::from_fn(|y| Cost::of_kinds(x, y))));

#[derive(Clone, Copy, Default)]
struct Cost {
    fixed: f32,
    /// For each feature that differs, up to `most_features` of them.
    per_feature: f32,
    most_features: u32,
    if_letters_differ: f32,
}

impl Cost {
    fn of_kinds(x: usize, y: usize) -> Self {
        use Group::*;
        let by_features = |per_feature| Self { per_feature, most_features: 32, ..Self::default() };
        match [x, y].map(|kind| *Group::ALL.get(kind).unwrap_or(&Vowel)) {
            [Literal, Literal] => Self { if_letters_differ: 2.0, ..Self::default() },
            [Vowel, Vowel] if x == SCHWA || y == SCHWA => by_features(0.03),
            [Vowel, Y | W] | [Y | W, Vowel] => by_features(0.05),
            [Vowel, Vowel] => Self { most_features: 3, ..by_features(0.09) },
            [a, b] if a == b => by_features(0.09),
            [a, b] => Self { fixed: confusion(a, b).min(confusion(b, a)), ..Self::default() },
        }
    }

    #[inline]
    fn between(self, x: Phone, y: Phone) -> f32 {
        let differing = (x.features ^ y.features).count_ones().min(self.most_features);
        let letters = self.if_letters_differ * f32::from(x.letter != y.letter);
        self.fixed + self.per_feature * differing as f32 + letters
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
