//! The loops of a matrix product, written once for floats and for bytes.
//!
//! The result is cut into tiles of a few rows by three registers, and a tile's sums stay in
//! registers all through the depth. Our matrices fit the L2 cache and a step has about ten rows, so
//! nothing is repacked: a general library spends as long on that as on the product.
//!
//! Each sum takes its terms in order. So a row's result depends neither on the other rows nor on the
//! width of the registers.

use rten_simd::ops::{BitOps, GetBitOps, GetSimd};
use rten_simd::{Elem, Isa};

use crate::math::instructions::{Instructions, Kernel};
use crate::math::lanes::{Chunk, Lanes};

/// A register of the words of `T`.
pub(super) type Register<T, I> = <<T as Terms>::Word as GetSimd>::Simd<<I as Instructions>::Isa>;

/// The two sides of a product, in words of 32 bits: one float, or four bytes.
pub(super) trait Terms: Copy {
    type Word: Elem + GetBitOps;

    /// The rows of the left side, and the words in each.
    fn left_shape(&self) -> [usize; 2];

    /// # Safety
    /// `row` and `k` must be within [`left_shape`](Self::left_shape).
    unsafe fn left(&self, row: usize, k: usize) -> Self::Word;

    /// A row for each word in a row of the left side.
    fn right(&self) -> &[Self::Word];

    /// The sums before their first term, given what the result holds there.
    fn start<I: Instructions>(&self, at: Chunk<I::Isa>, held: Lanes<I::Isa>) -> Register<Self, I>;

    fn add<I: Instructions>(
        instructions: I,
        sums: Register<Self, I>,
        left: Register<Self, I>,
        right: Register<Self, I>,
    ) -> Register<Self, I>;

    /// What the result is to hold, in place of `held`.
    fn finish<I: Instructions>(
        &self,
        row: usize,
        at: Chunk<I::Isa>,
        sums: Register<Self, I>,
        held: Lanes<I::Isa>,
    ) -> Lanes<I::Isa>;
}

/// `sum += left · right`
pub(super) struct Product<'a, T> {
    pub terms: T,
    pub columns: usize,
    pub sum: &'a mut [f32],
}

impl<T: Terms> Kernel for Product<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(mut self, instructions: I) {
        let ([rows, depth], columns) = (self.terms.left_shape(), self.columns);
        assert_eq!([self.terms.right().len(), self.sum.len()], [depth * columns, rows * columns]);
        let (lanes, mut column) = (instructions.isa().f32().len(), 0);
        while column < columns {
            column += match (columns - column) / lanes {
                3.. => self.panel::<I, 3>(instructions, column),
                2 => self.panel::<I, 2>(instructions, column),
                _ => self.panel::<I, 1>(instructions, column),
            } * lanes;
        }
    }
}

impl<T: Terms> Product<'_, T> {
    /// Does `WIDE` registers of every row, and returns that number. A single one may be short.
    #[inline(always)]
    fn panel<I: Instructions, const WIDE: usize>(&mut self, with: I, column: usize) -> usize {
        let (rows, mut row) = (self.terms.left_shape()[0], 0);
        while row < rows {
            // A tile of one or two rows waits on its own sums, so the last two share their rows.
            let left = rows - row;
            let tall = if left > I::TILE_ROWS { left.div_ceil(2) } else { left }.min(I::TILE_ROWS);
            match tall {
                1 => self.tile::<I, 1, WIDE>(with, row, column),
                2 => self.tile::<I, 2, WIDE>(with, row, column),
                3 => self.tile::<I, 3, WIDE>(with, row, column),
                4 if I::TILE_ROWS >= 4 => self.tile::<I, 4, WIDE>(with, row, column),
                5 if I::TILE_ROWS >= 5 => self.tile::<I, 5, WIDE>(with, row, column),
                6 if I::TILE_ROWS >= 6 => self.tile::<I, 6, WIDE>(with, row, column),
                7 if I::TILE_ROWS >= 7 => self.tile::<I, 7, WIDE>(with, row, column),
                8 if I::TILE_ROWS >= 8 => self.tile::<I, 8, WIDE>(with, row, column),
                _ => unreachable!("no tile is taller than eight rows"),
            }
            row += tall;
        }
        WIDE
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "indexes unroll, and keep sums in registers")]
    fn tile<I: Instructions, const TALL: usize, const WIDE: usize>(
        &mut self,
        instructions: I,
        row: usize,
        column: usize,
    ) {
        // A copy, which the stores below cannot be thought to change.
        let (terms, columns, sum) = (self.terms, self.columns, &mut *self.sum);
        let (isa, [rows, depth]) = (instructions.isa(), terms.left_shape());
        let (ops, floats) = (T::Word::bit_ops(isa), isa.f32());
        let (lanes, width) = (ops.len(), (columns - column).min(WIDE * ops.len()));
        assert!(row + TALL <= rows && (WIDE == 1 || width == WIDE * lanes));
        let short = width.min(lanes);
        let (mask, float_mask) = (ops.first_n_mask(short), floats.first_n_mask(short));
        let chunk = |c: usize| Chunk::new(isa, column + c * lanes);
        let (right, sum) = (terms.right()[column..].as_ptr(), sum.as_mut_ptr());

        // SAFETY: `run` checked that `right` has `depth` rows and `sum` has `rows`, of `columns`
        // words each. The assertion above keeps the tile within them, but for a short register,
        // whose missing lanes are masked.
        unsafe {
            let place = |r: usize, c: usize| sum.add((row + r) * columns + column + c * lanes);
            macro_rules! held {
                ($r:expr, $c:expr) => {
                    chunk($c).lanes(match WIDE {
                        1 => floats.load_ptr_mask(place($r, $c), float_mask),
                        _ => floats.load_ptr(place($r, $c)),
                    })
                };
            }
            let mut sums = [[ops.zero(); WIDE]; TALL];
            for c in 0..WIDE {
                for r in 0..TALL {
                    sums[r][c] = terms.start::<I>(chunk(c), held!(r, c));
                }
            }
            for k in 0..depth {
                let mut across = [ops.zero(); WIDE];
                for c in 0..WIDE {
                    across[c] = match WIDE {
                        1 => ops.load_ptr_mask(right.add(k * columns), mask),
                        _ => ops.load_ptr(right.add(k * columns + c * lanes)),
                    };
                }
                for r in 0..TALL {
                    let left = ops.splat(terms.left(row + r, k));
                    for c in 0..WIDE {
                        sums[r][c] = T::add(instructions, sums[r][c], left, across[c]);
                    }
                }
            }
            for c in 0..WIDE {
                for r in 0..TALL {
                    let done = terms.finish::<I>(row + r, chunk(c), sums[r][c], held!(r, c)).values;
                    match WIDE {
                        1 => floats.store_ptr_mask(done, place(r, c), float_mask),
                        _ => floats.store_ptr(done, place(r, c)),
                    }
                }
            }
        }
    }
}
