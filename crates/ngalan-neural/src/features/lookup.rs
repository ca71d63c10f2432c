use std::collections::BTreeMap;

use bytes::Bytes;
use fst::Map;
use fst::raw::{Node, Output};
use ngalan_text::{Language, fold};

use crate::math::{Matrix, QuantizedRows};
use crate::vectors::WordVectors;

/// Marks the start of a word, as in SentencePiece.
const WORD_START: &str = "▁";

/// In a table of whole words, a shorter beginning says too little about an unknown word.
const SHORTEST_STEM: usize = 4;

/// Fixed word vectors inside a model. Training never changes them, so aligned ones stay aligned.
///
/// Keys are folded. `▁cebu` is a word or its beginning, `ano` continues a word, and `ceb:▁cebu` is
/// for one language only. A word is cut greedily into the longest keys, and gets their mean,
/// weighted by length, then one more number that says how nearly one key covered it.
#[derive(Clone, Debug)]
pub struct VectorTable {
    pub(crate) keys: Map<Bytes>,
    pub(crate) rows: QuantizedRows<Bytes>,
}

/// A place in the automaton of keys.
type Place<'a> = (Node<'a>, Output);

impl VectorTable {
    /// Folds the words, and keeps the first vector where several fold alike.
    ///
    /// Words may be SentencePiece pieces, or start with a language as in `tur:ankara`.
    pub fn new(vectors: &WordVectors, language: Language) -> Self {
        let are_pieces = vectors.iter().any(|(word, _)| word.starts_with(WORD_START));
        let start = if are_pieces { "" } else { WORD_START };
        let mut by_key = BTreeMap::new();
        for (word, vector) in vectors.iter() {
            let own =
                word.split_once(':').filter(|(code, rest)| code.len() == 3 && !rest.is_empty());
            let key =
                match own.and_then(|(code, rest)| Some((code.parse::<Language>().ok()?, rest))) {
                    Some((own, rest)) => format!("{}:{WORD_START}{}", own.code(), fold(rest, own)),
                    None => format!("{start}{}", fold(word, language)),
                };
            by_key.entry(key).or_insert(vector);
        }
        let mut values: Vec<f32> =
            by_key.values().flat_map(|vector| vector.iter().copied()).collect();
        // Sources differ in scale a hundredfold, and the layers above expect about the same from each.
        let spread = (values.iter().map(|&v| f64::from(v * v)).sum::<f64>()
            / values.len().max(1) as f64)
            .sqrt();
        values.iter_mut().for_each(|value| *value *= 0.5 / spread.max(1e-9) as f32);
        Self {
            rows: (&Matrix { values, columns: vectors.dimensions() }).into(),
            keys: sorted_map(by_key.keys().zip(0..)),
        }
    }

    /// The numbers that it gives for each word.
    pub(crate) fn width(&self) -> usize {
        self.rows.columns + 1
    }

    /// Writes the word's numbers into `vector`, which holds zeros.
    pub(crate) fn look_up(&self, folded: &str, language: Language, vector: &mut [f32]) {
        let Some((coverage, vector)) = vector.split_last_mut() else { return };
        let root = (self.keys.as_fst().root(), Output::zero());
        let own = self.walk(root, language.code().bytes().chain(*b":").chain(WORD_START.bytes()));
        let first = [own, self.walk(root, WORD_START.bytes())].into_iter().flatten();
        let mut piece = first
            .filter_map(|start| self.longest(start, folded.as_bytes()))
            .reduce(|a, b| if b.0 > a.0 { b } else { a });
        let (mut rest, mut pieces, mut covered, mut squares) = (folded.as_bytes(), 0, 0, 0);
        piece = piece.or_else(|| self.longest(root, rest));
        while let Some((length, row)) = piece {
            self.rows.add_weighted(row, 0, length as f32, vector);
            (rest, pieces, covered, squares) =
                (&rest[length..], pieces + 1, covered + length, squares + length * length);
            piece = self.longest(root, rest);
        }
        if pieces == 1 && !rest.is_empty() && covered < SHORTEST_STEM {
            vector.fill(0.0);
        } else if covered > 0 {
            vector.iter_mut().for_each(|value| *value /= folded.len() as f32);
            *coverage = squares as f32 / (folded.len() * folded.len()) as f32;
        }
    }

    fn walk<'a>(
        &'a self,
        from: Place<'a>,
        bytes: impl IntoIterator<Item = u8>,
    ) -> Option<Place<'a>> {
        bytes.into_iter().try_fold(from, |(node, output), byte| {
            let step = node.transition(node.find_input(byte)?);
            Some((self.keys.as_fst().node(step.addr), output.cat(step.out)))
        })
    }

    /// The length and row of the longest key that goes on from `place` with the start of `bytes`.
    fn longest<'a>(&'a self, mut place: Place<'a>, bytes: &[u8]) -> Option<(usize, usize)> {
        let mut longest = None;
        for (at, &byte) in bytes.iter().enumerate() {
            let Some(next @ (node, output)) = self.walk(place, [byte]) else { break };
            place = next;
            if node.is_final() {
                longest = Some((at + 1, output.cat(node.final_output()).value() as usize));
            }
        }
        longest.filter(|&(_, row)| row < self.rows.height())
    }
}

/// The automaton of entries that are sorted and distinct.
pub(super) fn sorted_map(entries: impl Iterator<Item = (impl AsRef<[u8]>, u64)>) -> Map<Bytes> {
    Map::from_iter(entries).and_then(|map| map.map_data(Bytes::from)).expect("the keys are sorted")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_up(words: &[&str], word: &str, language: &str) -> Vec<f32> {
        let mut vectors = WordVectors::new(words.len());
        for (at, word) in words.iter().enumerate() {
            let mut one_hot = vec![0.0; words.len()];
            one_hot[at] = 1.0;
            vectors.push(word, &one_hot);
        }
        let table = VectorTable::new(&vectors, Language::UNDETERMINED);
        let mut vector = vec![0.0; table.width()];
        table.look_up(word, language.parse().unwrap(), &mut vector);
        vector.iter().map(|value| (value * 100.0).round() / 100.0).collect()
    }

    #[test]
    fn a_word_is_found_for_its_language_then_for_any_then_by_its_stem() {
        let words = ["Ankara", "tur:van", "van", "an"];
        assert_eq!(look_up(&words, "van", "tur"), [0.0, 1.0, 0.0, 0.0, 1.0]);
        assert_eq!(look_up(&words, "van", "uzb"), [0.0, 0.0, 1.0, 0.0, 1.0]);
        assert_eq!(look_up(&words, "ankarada", "tur"), [0.75, 0.0, 0.0, 0.0, 0.56]);
        assert_eq!(look_up(&words, "anne", "tur"), [0.0; 5]);
    }

    #[test]
    fn pieces_are_averaged_by_length() {
        let pieces = ["▁Ceb", "u", "▁u", "▁c"];
        assert_eq!(look_up(&pieces, "cebu", "ceb"), [0.75, 0.25, 0.0, 0.0, 0.63]);
    }
}
