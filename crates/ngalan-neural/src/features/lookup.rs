use std::collections::BTreeMap;

use bytes::Bytes;
use fst::Map;
use fst::raw::{CompiledAddr, Node, Output};
use ngalan_text::{Language, fold};

use crate::math::{Instructions, Kernel, Matrix, QuantizedRows, Rows};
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

/// Where a table's keys for a word's first piece begin: those of one language, and those of any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Starts([Option<(CompiledAddr, Output)>; 2]);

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
            rows: (&Matrix::new(values, vectors.dimensions())).into(),
            keys: sorted_map(by_key.keys().zip(0..)),
        }
    }

    /// The numbers that it gives for each word.
    pub(crate) fn width(&self) -> usize {
        self.rows.columns + 1
    }

    pub(crate) fn starts(&self, language: Language) -> Starts {
        let root = (self.keys.as_fst().root(), Output::zero());
        let starts = [&format!("{}:{WORD_START}", language.code()), WORD_START];
        Starts(starts.map(|key| self.walk(root, key.bytes()).map(|(node, out)| (node.addr(), out))))
    }

    /// Writes the word's numbers into `vector`, which holds zeros.
    pub(crate) fn look_up(&self, folded: &str, starts: Starts, vector: &mut [f32]) {
        LookUp { table: self, word: folded.as_bytes(), starts, vector }.dispatch();
    }

    /// The length and row of the piece that a word begins with.
    fn first_piece(&self, word: &[u8], starts: Starts) -> Option<(usize, usize)> {
        let starts = starts.0.into_iter().flatten();
        let starts = starts.map(|(node, output)| (self.keys.as_fst().node(node), output));
        let pieces = starts.filter_map(|start| self.longest(start, word));
        pieces.reduce(|a, b| if b.0 > a.0 { b } else { a }).or_else(|| self.next_piece(word))
    }

    fn next_piece(&self, rest: &[u8]) -> Option<(usize, usize)> {
        rest.first().and_then(|_| self.longest((self.keys.as_fst().root(), Output::zero()), rest))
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

struct LookUp<'a> {
    table: &'a VectorTable,
    word: &'a [u8],
    starts: Starts,
    vector: &'a mut [f32],
}

impl Kernel for LookUp<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let (Self { table, word, starts, vector }, isa) = (self, instructions.isa());
        let Some((coverage, vector)) = vector.split_last_mut() else { return };
        let (mut piece, mut covered, mut squares) = (table.first_piece(word, starts), 0, 0);
        while let Some((length, row)) = piece {
            // The row comes from memory while the next piece is sought.
            table.rows.expect(isa, row, 0, vector.len());
            (covered, squares) = (covered + length, squares + length * length);
            piece = table.next_piece(&word[covered..]);
            if piece.is_none() && length == covered && covered < word.len().min(SHORTEST_STEM) {
                return;
            }
            table.rows.add_weighted(isa, row, length as f32 / word.len() as f32, vector);
        }
        *coverage = squares as f32 / word.len().pow(2).max(1) as f32;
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
        table.look_up(word, table.starts(language.parse().unwrap()), &mut vector);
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
