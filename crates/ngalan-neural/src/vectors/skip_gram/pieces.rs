//! The input side: a word's vector is made of its pieces' vectors.
//!
//! The pieces of `ang` are `<a`, `an`, `ng`, `g>`, `<an` and so on up to `<ang>`, as far as other
//! words have them too, and the word itself unless it occurs only once.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::SkipGram;
use super::corpus::{Corpus, Tally};
use crate::math::{Matrix, add_scaled, dot, vectorized};

/// In characters. fastText starts at three, but two of a syllabary's signs are already an affix.
const PIECE_LENGTHS: RangeInclusive<usize> = 2..=5;

/// Each step shrinks a piece by this share of its rate, or scarce text is learnt by heart.
const DECAY: f32 = 0.07;

/// Letters past these are in no piece, which bounds the cost of a link or a run of symbols.
const LONGEST_WORD: usize = 40;

/// How many words a thread composes at a time.
const WORDS_PER_TASK: usize = 64;

pub struct Pieces {
    spellings: Spellings,
    vectors: Matrix,
    /// For AdaGrad: the sum of the squares of each piece's gradients.
    squares: Vec<f32>,
}

/// The pieces of every word.
struct Spellings {
    pieces: Vec<u32>,
    /// Where each word's pieces start, and where the last one's end.
    starts: Vec<usize>,
}

impl Spellings {
    /// Also returns the number of distinct pieces.
    fn new(corpus: &Corpus, subwords: bool) -> (Self, usize) {
        let mut sequences = Tally::default();
        let (mut found, mut ends) = (Vec::new(), Vec::new());
        let (mut marked, mut bounds) = (String::new(), Vec::new());
        for word in corpus.words.words() {
            if subwords {
                marked.clear();
                marked
                    .extend(['<'].into_iter().chain(word.chars().take(LONGEST_WORD)).chain(['>']));
                bounds.clear();
                bounds.extend(marked.char_indices().map(|(at, _)| at).chain([marked.len()]));
                for window in PIECE_LENGTHS.flat_map(|length| bounds.windows(length + 1)) {
                    found.push(sequences.add(&marked[window[0]..window[window.len() - 1]], 1));
                }
            }
            ends.push(found.len());
        }

        let mut numbers = vec![None; sequences.counts.len()];
        let mut count = 0;
        let mut next_number = || {
            count += 1;
            count as u32 - 1
        };
        let (mut pieces, mut starts, mut start) = (Vec::new(), vec![0], 0);
        for (end, &occurrences) in ends.into_iter().zip(&corpus.counts) {
            let before = pieces.len();
            for &sequence in &found[start..end] {
                if sequences.counts[sequence as usize] > 1 {
                    pieces.push(*numbers[sequence as usize].get_or_insert_with(&mut next_number));
                }
            }
            if occurrences > 1 || pieces.len() == before {
                pieces.push(next_number());
            }
            starts.push(pieces.len());
            start = end;
        }
        (Self { pieces, starts }, count)
    }

    /// A word's pieces, and the weight that each has in its vector.
    #[inline(always)]
    fn of(&self, word: u32) -> (&[u32], f32) {
        let pieces = &self.pieces[self.starts[word as usize]..self.starts[word as usize + 1]];
        (pieces, (pieces.len() as f32).sqrt().recip())
    }
}

impl Pieces {
    pub fn new(settings: &SkipGram, corpus: &Corpus, random: &mut Pcg64Mcg) -> Self {
        let (spellings, count) = Spellings::new(corpus, settings.subwords);
        let mut vectors = Matrix::zeros(count, settings.width());
        let spread = 0.3 / (settings.dimensions as f32).sqrt();
        for row in vectors.rows_mut() {
            row[..settings.dimensions].fill_with(|| random.random_range(-spread..spread));
        }
        Self { spellings, vectors, squares: vec![1.0; count] }
    }

    /// Fills `vectors` with a row for each of `words`.
    pub fn compose(&self, words: &[u32], vectors: &mut Matrix) {
        let columns = self.vectors.columns;
        vectors.reset(words.len(), columns);
        let rows = vectors.values.par_chunks_mut(columns).with_min_len(WORDS_PER_TASK);
        rows.zip(words).for_each(|(row, &word)| {
            let (pieces, weight) = self.spellings.of(word);
            vectorized(
                #[inline(always)]
                || {
                    for &piece in pieces {
                        add_scaled(row, weight, self.vectors.row(piece as usize));
                    }
                },
            );
        });
    }

    /// Moves the pieces of each of `words` along that word's gradient, by AdaGrad.
    pub fn learn(&mut self, words: &[u32], gradients: &Matrix, rate: f32) {
        let size = self.squares.len().div_ceil(rayon::current_num_threads());
        let rows = self.vectors.values.par_chunks_mut(size * gradients.columns);
        rows.zip(self.squares.par_chunks_mut(size)).enumerate().for_each(
            |(at, (rows, squares))| {
                let mut share = Share { first: at * size, rows, squares };
                vectorized(
                    #[inline(always)]
                    || {
                        for (slot, &word) in words.iter().enumerate() {
                            let (pieces, weight) = self.spellings.of(word);
                            share.learn(pieces, weight, gradients.row(slot), rate);
                        }
                    },
                );
            },
        );
    }
}

/// The pieces that one thread owns: from `first` on, as many as `squares` has.
struct Share<'a> {
    first: usize,
    rows: &'a mut [f32],
    squares: &'a mut [f32],
}

impl Share<'_> {
    #[inline(always)]
    fn learn(&mut self, pieces: &[u32], weight: f32, gradient: &[f32], rate: f32) {
        let square = weight * weight * dot(gradient, gradient);
        for &piece in pieces {
            let piece = (piece as usize).wrapping_sub(self.first);
            let Some(squares) = self.squares.get_mut(piece) else { continue };
            *squares += square;
            let rate = rate / squares.sqrt();
            let row = &mut self.rows[piece * gradient.len()..][..gradient.len()];
            for (value, gradient) in row.iter_mut().zip(gradient) {
                *value += rate * (weight * gradient - DECAY * *value);
            }
        }
    }
}
