//! The input side: a word's vector is made of its pieces' vectors.
//!
//! The pieces of `ang` are `<a`, `an`, `ng`, `g>`, `<an` and so on up to `<ang>`, as far as other
//! words have them too, and the word itself unless it occurs only once.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::SkipGram;
use super::corpus::{Corpus, Tally};
use crate::math::{Instructions, Kernel, Matrix, add_scaled, dot, for_chunks, prefetch};

/// In characters. fastText starts at three, but two of a syllabary's signs are already an affix.
const PIECE_LENGTHS: RangeInclusive<usize> = 2..=5;

/// Each step shrinks a piece by this share of its rate, or scarce text is learnt by heart.
const DECAY: f32 = 0.07;

/// Letters past these are in no piece, which bounds the cost of a link or a run of symbols.
const LONGEST_WORD: usize = 40;

/// How many pieces ahead a row is asked for, since the table outgrows the caches.
const AHEAD: usize = 16;

/// The pieces of every word.
pub struct Spellings {
    pieces: Vec<u32>,
    /// Where each word's pieces start, and where the last one's end.
    starts: Vec<usize>,
    /// How many distinct pieces there are.
    count: usize,
}

impl Spellings {
    pub fn new(corpus: &Corpus, subwords: bool) -> Self {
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
        Self { pieces, starts, count }
    }

    /// A word's pieces, and the weight that each has in its vector.
    #[inline(always)]
    fn of(&self, word: u32) -> (&[u32], f32) {
        let pieces = &self.pieces[self.starts[word as usize]..self.starts[word as usize + 1]];
        (pieces, (pieces.len() as f32).sqrt().recip())
    }
}

/// The vectors that one thread owns: piece `p` is row `p / owners` of owner `p % owners`.
pub struct Pieces {
    /// For each piece, its row here, or a number past the last row if it is another's.
    row_of: Vec<u32>,
    vectors: Matrix,
    /// For AdaGrad: the sum of the squares of each piece's gradients.
    squares: Vec<f32>,
    /// The rows that the last words use, each with the slot of its word.
    used: Vec<(u32, u32)>,
    /// By slot: the weight of each piece in the word, and then the square of its gradient.
    words: Vec<(f32, f32)>,
}

impl Pieces {
    /// Random vectors, dealt out in turn so that each owner has its share of the common pieces.
    pub fn dealt(
        settings: &SkipGram,
        spellings: &Spellings,
        owners: usize,
        random: &mut Pcg64Mcg,
    ) -> Vec<Self> {
        let height = spellings.count.div_ceil(owners);
        let mut shares = Vec::from_iter((0..owners).map(|_| Self {
            row_of: vec![u32::MAX; spellings.count],
            vectors: Matrix::zeros(height, settings.width()),
            squares: vec![1.0; height],
            used: Vec::new(),
            words: Vec::new(),
        }));
        let spread = 0.3 / (settings.dimensions as f32).sqrt();
        for piece in 0..spellings.count {
            let (share, row) = (&mut shares[piece % owners], piece / owners);
            share.row_of[piece] = row as u32;
            share.vectors.row_mut(row)[..settings.dimensions]
                .fill_with(|| random.random_range(-spread..spread));
        }
        shares
    }

    /// Fills `sums` with a row for each of `words`: what these pieces add to its vector.
    pub fn compose(&mut self, spellings: &Spellings, words: &[u32], sums: &mut Matrix) {
        self.used.clear();
        self.words.clear();
        for (slot, &word) in (0..).zip(words) {
            let ((pieces, weight), mut count) = (spellings.of(word), self.used.len());
            self.words.push((weight, 0.0));
            self.used.resize(count + pieces.len(), (0, slot));
            for &piece in pieces {
                // Whose piece it is cannot be predicted, so no branch depends on it.
                self.used[count].0 = self.row_of[piece as usize];
                count += usize::from(self.used[count].0 != u32::MAX);
            }
            self.used.truncate(count);
        }
        sums.reset(words.len(), self.vectors.columns);
        Compose { pieces: self, sums }.dispatch();
    }

    /// Moves the pieces of the last words along each one's gradient, by AdaGrad.
    pub fn learn(&mut self, gradients: &Matrix, rate: f32) {
        Learn { pieces: self, gradients, rate }.dispatch();
    }
}

struct Compose<'a> {
    pieces: &'a Pieces,
    sums: &'a mut Matrix,
}

impl Kernel for Compose<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let Pieces { vectors, used, words, .. } = self.pieces;
        for (at, &(row, slot)) in used.iter().enumerate() {
            if let Some(&(later, _)) = used.get(at + AHEAD) {
                prefetch(instructions.isa(), vectors.row(later as usize));
            }
            let slot = slot as usize;
            add_scaled(self.sums.row_mut(slot), words[slot].0, vectors.row(row as usize));
        }
    }
}

struct Learn<'a> {
    pieces: &'a mut Pieces,
    gradients: &'a Matrix,
    rate: f32,
}

impl Kernel for Learn<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let Self { pieces: Pieces { vectors, squares, used, words, .. }, gradients, rate } = self;
        let (isa, width) = (instructions.isa(), gradients.columns);
        for ((weight, square), gradient) in words.iter_mut().zip(gradients.rows()) {
            *square = *weight * *weight * dot(gradient, gradient);
        }
        for (at, &(row, slot)) in used.iter().enumerate() {
            if let Some(&(later, _)) = used.get(at + AHEAD) {
                prefetch(isa, vectors.row(later as usize));
            }
            let (row, (weight, square)) = (row as usize, words[slot as usize]);
            squares[row] += square;
            let rate = rate / squares[row].sqrt();
            let (row, gradient) =
                (&mut vectors.row_mut(row)[..width], gradients.row(slot as usize));
            for_chunks!(at in isa, width, {
                let kept = at.load(row) * at.splat(1.0 - rate * DECAY);
                at.store(at.load(gradient).mul_add(at.splat(rate * weight), kept), row);
            });
        }
    }
}
