//! Affixes: what is left of a word when the name of a place is taken away, for many places.

use foldhash::{HashMap, HashSet};

use super::words::Counts;
use super::{Draft, Reading};
use crate::rules::{Clues, Rules, WordClues};

/// Shorter names are inside other words by chance.
const MIN_STEM_BYTES: usize = 5;
const MAX_AFFIX_LETTERS: usize = 6;
/// An affix goes with at least this many places, and this share of all that were found.
const MIN_STEMS: usize = 4;
const MIN_SHARE: f32 = 0.03;

pub fn mine(text: &[Reading], counts: &Counts, clues: &mut WordClues, draft: &mut Draft) {
    let mut places = HashSet::default();
    for Reading { document, .. } in text {
        let sure =
            document.entities.iter().filter(|e| &*e.label == "LOC" && e.score >= Rules::SURE);
        let names = sure.map(|entity| document.slice(entity.span).to_lowercase());
        places.extend(names.filter(|name| name.len() >= MIN_STEM_BYTES && !name.contains(' ')));
    }
    let mut stems = HashMap::<(&str, &str), usize>::default();
    for (word, _) in
        counts.words().filter(|(word, count)| count.lower == 0 && !places.contains(*word))
    {
        // `Kenyan` is a word of its own.
        if clues.of(word).contains(Clues::DEMONYM) {
            continue;
        }
        let cuts = || word.char_indices().skip(1).map(|(at, _)| word.split_at(at));
        let prefixes = cuts().take(MAX_AFFIX_LETTERS).map(|(affix, stem)| ("prefix", affix, stem));
        let ends =
            word.char_indices().rev().take(MAX_AFFIX_LETTERS).map(|(at, _)| word.split_at(at));
        let suffixes = ends.map(|(stem, affix)| ("suffix", affix, stem));
        for (list, affix, _) in prefixes.chain(suffixes).filter(|cut| places.contains(cut.2)) {
            *stems.entry((list, affix.trim_matches(['-', '\'', '’']))).or_default() += 1;
        }
    }
    let enough = MIN_STEMS.max((places.len() as f32 * MIN_SHARE) as usize);
    for ((list, affix), count) in stems.into_iter().filter(|&(_, count)| count >= enough) {
        draft.add(list, affix, count as u32);
    }
}
