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
use crate::math::{Instructions, Kernel, Matrix, Rows, add_scaled, dot, for_chunks, prefetch};

/// In characters. fastText starts at three, but two of a syllabary's signs are already an affix.
const PIECE_LENGTHS: RangeInclusive<usize> = 2..=5;

/// Each step shrinks a piece by this share of its rate, or scarce text is learnt by heart.
const DECAY: f32 = 0.07;

/// Letters past these are in no piece, which bounds the cost of a link or a run of symbols.
const LONGEST_WORD: usize = 40;

/// Pieces are dealt into this many runs of numbers, so that each run has as much work.
const RUNS: usize = 240;

/// How many pieces ahead a row is asked for, since the table outgrows the caches.
const AHEAD: usize = 16;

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
    /// Also returns a number above that of every piece.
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
        let mut count = 0_usize;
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
        // Each thread owns a run of numbers. Common pieces came first, so they are dealt out.
        let run = count.div_ceil(RUNS) as u32;
        pieces
            .iter_mut()
            .for_each(|piece| *piece = *piece % RUNS as u32 * run + *piece / RUNS as u32);
        (Self { pieces, starts }, run as usize * RUNS)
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
        let rows = vectors.values.par_chunks_mut(WORDS_PER_TASK * columns);
        rows.zip(words.par_chunks(WORDS_PER_TASK))
            .for_each(|(rows, words)| Compose { pieces: self, words, rows }.dispatch());
    }

    /// Moves the pieces of each of `words` along that word's gradient, by AdaGrad.
    pub fn learn(&mut self, words: &[u32], gradients: &Matrix, rate: f32) {
        let Self { spellings, vectors, squares } = self;
        let size = squares.len().div_ceil(rayon::current_num_threads());
        let rows = vectors.values.par_chunks_mut(size * gradients.columns);
        rows.zip(squares.par_chunks_mut(size)).enumerate().for_each(|(at, (rows, squares))| {
            Learn { spellings, words, gradients, rate, first: at * size, rows, squares }.dispatch();
        });
    }
}

struct Compose<'a> {
    pieces: &'a Pieces,
    words: &'a [u32],
    rows: &'a mut [f32],
}

impl Kernel for Compose<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let Pieces { spellings, vectors, .. } = self.pieces;
        for (at, row) in self.rows.chunks_exact_mut(vectors.columns).enumerate() {
            if let Some(&later) = self.words.get(at + 3) {
                prefetch(instructions.isa(), spellings.of(later).0);
            }
            for &piece in self.words.get(at + 1).map_or(&[][..], |&next| spellings.of(next).0) {
                vectors.expect(instructions.isa(), piece as usize, 0, vectors.columns);
            }
            let (pieces, weight) = spellings.of(self.words[at]);
            for &piece in pieces {
                add_scaled(row, weight, vectors.row(piece as usize));
            }
        }
    }
}

/// One thread's part of [`Pieces::learn`]. It owns the pieces from `first` on, as many as `squares` has.
struct Learn<'a> {
    spellings: &'a Spellings,
    words: &'a [u32],
    gradients: &'a Matrix,
    rate: f32,
    first: usize,
    rows: &'a mut [f32],
    squares: &'a mut [f32],
}

impl Kernel for Learn<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let Self { spellings, words, gradients, rate, first, rows, squares } = self;
        let (isa, width) = (instructions.isa(), gradients.columns);
        // Each owned piece with the slot of its word, and for each slot a weight and a square.
        let (mut owned, mut by_slot) = (Vec::new(), Vec::with_capacity(words.len()));
        for (slot, &word) in (0_u32..).zip(words) {
            let ((pieces, weight), gradient) = (spellings.of(word), gradients.row(slot as usize));
            by_slot.push((weight, weight * weight * dot(gradient, gradient)));
            let mut count = owned.len();
            owned.resize(count + pieces.len(), (0, slot));
            for piece in pieces {
                // Whose piece it is cannot be predicted, so no branch depends on it.
                owned[count].0 = piece.wrapping_sub(first as u32);
                count += usize::from((owned[count].0 as usize) < squares.len());
            }
            owned.truncate(count);
        }
        for (at, &(piece, slot)) in owned.iter().enumerate() {
            if let Some(&(later, _)) = owned.get(at + AHEAD) {
                prefetch(isa, &rows[later as usize * width..][..width]);
                prefetch(isa, &squares[later as usize..][..1]);
            }
            let (piece, (weight, square)) = (piece as usize, by_slot[slot as usize]);
            squares[piece] += square;
            let rate = rate / squares[piece].sqrt();
            let (row, gradient) =
                (&mut rows[piece * width..][..width], gradients.row(slot as usize));
            for_chunks!(at in isa, width, {
                let kept = at.load(row) * at.splat(1.0 - rate * DECAY);
                at.store(at.load(gradient).mul_add(at.splat(rate * weight), kept), row);
            });
        }
    }
}
