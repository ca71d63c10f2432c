use ngalan_text::{Language, WordTable, fold};

use crate::math::{Matrix, dot};

/// Distinct words, most frequent first, each with a vector of the same length.
///
/// ```
/// use ngalan_neural::vectors::WordVectors;
///
/// let mut vectors = WordVectors::new(2);
/// vectors.push("cebu", &[1.0, 0.0]);
/// vectors.push("gahapon", &[0.0, 1.0]);
/// vectors.push("bohol", &[0.9, 0.1]);
/// assert_eq!(vectors.get("bohol"), Some([0.9, 0.1].as_slice()));
/// assert_eq!(vectors.nearest(&[1.0, 0.0], 1, |word| word != "cebu")[0].0, "bohol");
/// ```
#[derive(Clone, Debug)]
pub struct WordVectors {
    words: WordTable,
    rows: Matrix,
}

impl WordVectors {
    /// A table with no words yet.
    ///
    /// # Panics
    ///
    /// If `dimensions` is zero.
    pub fn new(dimensions: usize) -> Self {
        assert!(dimensions > 0, "a vector needs a dimension");
        Self { words: WordTable::default(), rows: Matrix::zeros(0, dimensions) }
    }

    /// Adds a word. One that is already there keeps its vector.
    ///
    /// # Panics
    ///
    /// If `vector` has another length than [`dimensions`](Self::dimensions).
    pub fn push(&mut self, word: &str, vector: &[f32]) {
        assert_eq!(vector.len(), self.dimensions());
        let next = self.len();
        if self.words.intern(word) as usize == next {
            self.rows.values.extend_from_slice(vector);
        }
    }

    /// The length of each vector.
    pub fn dimensions(&self) -> usize {
        self.rows.columns
    }

    /// How many words it holds.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether it holds no word.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The words with their vectors, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &[f32])> {
        self.words.words().zip(self.rows.rows())
    }

    /// The vector of `word`, spelled exactly so.
    pub fn get(&self, word: &str) -> Option<&[f32]> {
        Some(self.rows.row(self.words.get(word)? as usize))
    }

    /// Scales each vector to length one.
    pub(super) fn normalize(&mut self) {
        self.rows.rows_mut().for_each(normalize);
    }

    /// The same vectors under the [`fold`] of each word. Of `The` and `the`, the first is kept.
    pub fn folded(&self, language: Language) -> Self {
        let mut folded = Self::new(self.dimensions());
        for (word, vector) in self.iter() {
            let word = fold(word, language);
            if !word.is_empty() {
                folded.push(&word, vector);
            }
        }
        folded
    }

    /// The `count` words closest to `query` among those that `wanted` accepts, with their cosines.
    pub fn nearest(
        &self,
        query: &[f32],
        count: usize,
        wanted: impl Fn(&str) -> bool,
    ) -> Vec<(&str, f32)> {
        let mut scored: Vec<_> = self
            .iter()
            .filter(|(word, _)| wanted(word))
            .map(|(word, vector)| (word, cosine(query, vector)))
            .collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        scored.truncate(count);
        scored
    }
}

impl PartialEq for WordVectors {
    fn eq(&self, other: &Self) -> bool {
        self.dimensions() == other.dimensions() && self.iter().eq(other.iter())
    }
}

/// Scales `vector` to length one, unless it is zero.
pub(super) fn normalize(vector: &mut [f32]) {
    let length = dot(vector, vector).sqrt();
    if length > 0.0 {
        vector.iter_mut().for_each(|value| *value /= length);
    }
}

/// Zero if either vector is.
fn cosine(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(f32::MIN_POSITIVE)
}
