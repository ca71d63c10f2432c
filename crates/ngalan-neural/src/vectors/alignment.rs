//! Several languages' vectors in one space.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use ngalan_text::{Language, fold};

use super::WordVectors;
use super::cca::Projection;
use crate::math::{dot, vectorized};

/// One dictionary word in so many is held out to measure the alignment.
const HELD_OUT_ONE_IN: usize = 10;

/// More held-out words would cost time and add little certainty.
const MOST_HELD_OUT: usize = 1000;

/// The vectors of several languages, mapped into the space of one of them by multiCCA.
///
/// Words are folded and marked with their language, as in `tur:ankara`. Vectors have length one.
#[derive(Clone, Debug)]
pub struct AlignedVectors {
    pivot_language: Language,
    pivot: WordVectors,
    others: Vec<(Language, WordVectors)>,
}

/// How well a language was aligned, measured on words held out of its dictionary.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Alignment {
    /// Distinct dictionary pairs in which both words have a vector.
    pub pairs: usize,
    /// How many words were held out, with all their translations.
    pub held_out: usize,
    /// The percentage of those whose nearest word in the pivot language is a translation.
    pub precision_at_1: f64,
    /// The percentage that have a translation among their ten nearest.
    pub precision_at_10: f64,
    /// The median place of the best translation, from 1. It still tells weak alignments apart.
    pub median_rank: usize,
    /// The pivot's words, among which translations were ranked.
    pub candidates: usize,
}

impl fmt::Display for Alignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pairs, held_out, precision_at_1, precision_at_10, median_rank, candidates } =
            self;
        write!(
            f,
            "{pairs} pairs; on {held_out} held-out words, precision is {precision_at_1:.1}% at 1 \
             and {precision_at_10:.1}% at 10, and the median rank {median_rank} of {candidates}"
        )
    }
}

/// Why a language could not be aligned.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AlignmentError {
    /// The language, perhaps in another script, is in the space already.
    #[error("`{0}` is given twice; train one set of vectors on all of its text")]
    Repeated(String),
    /// The dictionary and the vectors have too few words in common.
    #[error(
        "only {found} words of the `{language}` dictionary have a vector and a translation with \
         one, and {needed} are needed; check that it translates into `{pivot}`, in the script of \
         the vectors"
    )]
    TooFewWords {
        /// The language that was to be added.
        language: String,
        /// The pivot language.
        pivot: String,
        /// How many words could be used.
        found: usize,
        /// More than the vectors have dimensions.
        needed: usize,
    },
    /// The dictionary's words all have the same vector.
    #[error("the words of the `{0}` dictionary all have the same vector; train on more text")]
    NoVariation(String),
}

/// Folded words with their translations, all of which have vectors.
type Translations = BTreeMap<String, BTreeSet<String>>;

impl AlignedVectors {
    /// A space that holds the pivot language alone.
    pub fn new(pivot_language: Language, vectors: &WordVectors) -> Self {
        Self { pivot_language, pivot: prepared(vectors, pivot_language), others: Vec::new() }
    }

    /// Adds a language through a dictionary between it and the pivot, in either direction.
    ///
    /// The map is measured without the held-out words, and then fitted again on all.
    ///
    /// # Errors
    ///
    /// If the language is there already, or too few dictionary words have vectors.
    pub fn add(
        &mut self,
        language: Language,
        vectors: &WordVectors,
        dictionary: &[(String, String)],
    ) -> Result<Alignment, AlignmentError> {
        let code = || language.code().to_owned();
        if self.languages().any(|(other, _)| other.code() == language.code()) {
            return Err(AlignmentError::Repeated(code()));
        }
        let vectors = prepared(vectors, language);
        let forward = self.translations(language, &vectors, dictionary.iter().map(|(a, b)| (a, b)));
        let backward =
            self.translations(language, &vectors, dictionary.iter().map(|(a, b)| (b, a)));
        let translations = if backward.len() > forward.len() { backward } else { forward };
        let needed = vectors.dimensions().max(self.pivot.dimensions()) + HELD_OUT_ONE_IN;
        if translations.len() < needed {
            let (pivot, found) = (self.pivot_language.code().to_owned(), translations.len());
            return Err(AlignmentError::TooFewWords { language: code(), pivot, found, needed });
        }

        let entries: Vec<Entry> = vectors
            .iter()
            .filter_map(|(word, vector)| {
                let targets = translations.get(word)?.iter().filter_map(|to| self.pivot.get(to));
                Some(Entry { vector, targets: targets.collect() })
            })
            .collect();
        let failed = || AlignmentError::NoVariation(code());
        let alignment = self.measure(&entries).ok_or_else(failed)?;
        let projection = fit(entries.iter()).ok_or_else(failed)?;
        let mut projected = WordVectors::new(self.pivot.dimensions());
        vectors.iter().for_each(|(word, vector)| projected.push(word, &projection.apply(vector)));
        self.others.push((language, projected));
        Ok(alignment)
    }

    /// One table of every language's words. The languages take turns, so that the first rows
    /// hold the most frequent words of each.
    pub fn merged(&self) -> WordVectors {
        let mut rows = Vec::new();
        for (language, vectors) in self.languages() {
            rows.extend(vectors.iter().enumerate().map(|(rank, row)| (rank, language, row)));
        }
        rows.sort_by_key(|&(rank, ..)| rank);
        let mut merged = WordVectors::new(self.pivot.dimensions());
        for (_, language, (word, vector)) in rows {
            merged.push(&format!("{}:{word}", language.code()), vector);
        }
        merged
    }

    fn languages(&self) -> impl Iterator<Item = (Language, &WordVectors)> {
        let others = self.others.iter().map(|(language, vectors)| (*language, vectors));
        [(self.pivot_language, &self.pivot)].into_iter().chain(others)
    }

    fn translations<'a>(
        &self,
        language: Language,
        vectors: &WordVectors,
        pairs: impl Iterator<Item = (&'a String, &'a String)>,
    ) -> Translations {
        let mut translations = Translations::new();
        for (word, target) in pairs {
            let (word, target) = (fold(word, language), fold(target, self.pivot_language));
            if vectors.get(&word).is_some() && self.pivot.get(&target).is_some() {
                translations.entry(word).or_default().insert(target);
            }
        }
        translations
    }

    /// `entries` are in order of frequency, so those held out span the whole range.
    fn measure(&self, entries: &[Entry]) -> Option<Alignment> {
        let step = HELD_OUT_ONE_IN.max(entries.len().div_ceil(MOST_HELD_OUT));
        let kept = entries.iter().enumerate().filter(|(index, _)| index % step != 0);
        let projection = fit(kept.map(|(_, entry)| entry))?;
        let mut ranks = self.ranks(&projection, entries.iter().step_by(step));
        ranks.sort_unstable();
        let precision_at = |count| {
            100.0 * ranks.iter().filter(|&&rank| rank < count).count() as f64 / ranks.len() as f64
        };
        Some(Alignment {
            pairs: entries.iter().map(|entry| entry.targets.len()).sum(),
            held_out: ranks.len(),
            precision_at_1: precision_at(1),
            precision_at_10: precision_at(10),
            median_rank: ranks[ranks.len() / 2] + 1,
            candidates: self.pivot.len(),
        })
    }

    /// For each entry, how many pivot words lie closer to its image than its best translation.
    fn ranks<'a>(
        &self,
        projection: &Projection,
        entries: impl Iterator<Item = &'a Entry<'a>>,
    ) -> Vec<usize> {
        let mut queries: Vec<_> = entries
            .map(|entry| {
                let image = projection.apply(entry.vector);
                let best = entry.targets.iter().map(|to| dot(&image, to)).fold(f32::MIN, f32::max);
                (image, best, 0)
            })
            .collect();
        // The pivot's table is the outer loop because it alone may outgrow the cache.
        for (_, candidate) in self.pivot.iter() {
            vectorized(
                #[inline(always)]
                || {
                    for (image, best, rank) in &mut queries {
                        *rank += usize::from(dot(image, candidate) > *best);
                    }
                },
            );
        }
        queries.into_iter().map(|(.., rank)| rank).collect()
    }
}

/// The vector of a dictionary's word, and those of its translations.
struct Entry<'a> {
    vector: &'a [f32],
    targets: Vec<&'a [f32]>,
}

fn fit<'a>(entries: impl Iterator<Item = &'a Entry<'a>>) -> Option<Projection> {
    let pairs = entries.flat_map(|entry| entry.targets.iter().map(|&to| (entry.vector, to)));
    Projection::fit(&pairs.collect::<Vec<_>>())
}

/// Folded words with vectors of length one, so that products are cosines.
fn prepared(vectors: &WordVectors, language: Language) -> WordVectors {
    let mut folded = vectors.folded(language);
    folded.normalize();
    folded
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    fn random_vectors(seed: u64, word: &str) -> WordVectors {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut vectors = WordVectors::new(8);
        for number in 0..300 {
            let vector: [f32; 8] = std::array::from_fn(|_| random.random_range(-1.0..1.0));
            vectors.push(&format!("{word}{number}"), &vector);
        }
        vectors
    }

    /// The Turkish vectors turned, stretched and given a ninth dimension.
    fn distorted() -> WordVectors {
        let mut vectors = WordVectors::new(9);
        for (word, v) in random_vectors(1, "Uz").iter() {
            vectors
                .push(word, &[v[1], -v[0], 2.0 * v[3], v[2] + v[3], v[7], v[4], v[5], v[6], 0.0]);
        }
        vectors
    }

    /// Aligns Uzbek through the first `count` words.
    fn align(
        uzbek: &WordVectors,
        count: usize,
        reversed: bool,
    ) -> Result<(Alignment, WordVectors), AlignmentError> {
        let pairs = (0..count).map(|n| (format!("UZ{n}"), format!("tr{n}")));
        let pairs = pairs.map(|(a, b)| if reversed { (b, a) } else { (a, b) });
        let mut space = AlignedVectors::new("tur".parse().unwrap(), &random_vectors(1, "tr"));
        let alignment = space.add("uzb".parse().unwrap(), uzbek, &pairs.collect::<Vec<_>>())?;
        Ok((alignment, space.merged()))
    }

    #[test]
    fn a_linear_distortion_is_undone_for_words_outside_the_dictionary() {
        let (alignment, merged) = align(&distorted(), 200, false).unwrap();
        assert_eq!((alignment.pairs, alignment.held_out), (200, 20));
        assert_eq!(alignment.precision_at_1, 100.0);
        let query = merged.get("uzb:uz250").unwrap();
        let (word, cosine) = merged.nearest(query, 1, |word| word.starts_with("tur:"))[0];
        assert_eq!(word, "tur:tr250");
        assert!(cosine > 0.99);
        let first: Vec<_> = merged.iter().take(3).map(|(word, _)| word).collect();
        assert_eq!(first, ["tur:tr0", "uzb:uz0", "tur:tr1"]);
    }

    #[test]
    fn a_dictionary_works_in_either_direction() {
        let align = |reversed| align(&distorted(), 200, reversed).unwrap();
        assert_eq!(align(true), align(false));
    }

    #[test]
    fn unrelated_vectors_score_by_chance() {
        let (alignment, _) = align(&random_vectors(2, "uz"), 300, false).unwrap();
        assert!(alignment.precision_at_10 < 20.0, "{alignment:?}");
    }

    #[test]
    fn a_small_dictionary_and_identical_vectors_are_refused() {
        let error = align(&distorted(), 5, false).unwrap_err();
        assert!(matches!(error, AlignmentError::TooFewWords { found: 5, needed: 19, .. }));
        let mut zeros = WordVectors::new(2);
        (0..50).for_each(|number| zeros.push(&format!("uz{number}"), &[0.0, 0.0]));
        assert!(matches!(align(&zeros, 50, false), Err(AlignmentError::NoVariation(_))));
    }
}
