//! Products in bytes, four to a word, which vector instructions multiply four times as fast.

use std::cell::RefCell;

use aligned_vec::{AVec, avec};
use rten_simd::Isa;
use rten_simd::ops::{BitOps, IntOps, NumOps, ToFloat};

use super::BLOCK_ROWS;
use super::tiles::{Product, Register, Terms};
use crate::math::instructions::{Instructions, Kernel, bytes_are_faster};
use crate::math::lanes::{Chunk, Lanes};
use crate::math::quantized::{quantize, step_for};

/// Below this depth, quantising costs more than it saves.
const INT8_MIN_DEPTH: usize = 32;

/// AVX2 adds pairs of byte products in 16 bits, which larger weights would overflow.
const INT8_MAX_WEIGHT: f32 = 63.0;

/// The bytes in a word.
const QUAD: usize = 4;

/// The right side of a product, rounded to bytes with a step for each column.
pub(crate) struct Int8Matrix {
    /// Each word holds four rows of one column.
    words: AVec<i32>,
    depth: usize,
    columns: usize,
    /// What one step of each column is worth, padded to whole registers.
    steps: Vec<f32>,
    /// The sum of each column's bytes, padded likewise.
    totals: Vec<i32>,
}

impl Int8Matrix {
    /// `None` if floats would be as fast.
    pub fn if_faster(weights: &[f32], columns: usize) -> Option<Self> {
        let is_faster = bytes_are_faster() && weights.len() / columns >= INT8_MIN_DEPTH;
        is_faster.then(|| Self::new(weights, columns))
    }

    pub(super) fn new(weights: &[f32], columns: usize) -> Self {
        let (depth, padded) = (weights.len() / columns, columns.next_multiple_of(16));
        let (mut steps, mut totals) = (vec![1e-20_f32; padded], vec![0; padded]);
        for row in weights.chunks_exact(columns) {
            for (step, weight) in steps.iter_mut().zip(row) {
                *step = step.max(weight.abs() / INT8_MAX_WEIGHT);
            }
        }
        let mut words = avec![0; depth.div_ceil(QUAD) * columns];
        for (k, row) in weights.chunks_exact(columns).enumerate() {
            let words = words[k / QUAD * columns..].iter_mut().zip(&mut totals);
            for ((word, total), (weight, step)) in words.zip(row.iter().zip(&steps)) {
                let byte = (weight / step + 0.5_f32.copysign(*weight)) as i8;
                *word |= i32::from(byte as u8) << (8 * (k % QUAD));
                *total += i32::from(byte);
            }
        }
        Self { words, depth, columns, steps, totals }
    }

    /// `sum += inputs · self`. Each row of `inputs` is rounded by a step of its own, so its result
    /// does not depend on the others.
    pub fn add_product(&self, inputs: &[f32], sum: &mut [f32]) {
        thread_local! {
            static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
        }
        BYTES.with_borrow_mut(|bytes| {
            let sums = sum.chunks_mut(BLOCK_ROWS * self.columns);
            for (inputs, sum) in inputs.chunks(BLOCK_ROWS * self.depth).zip(sums) {
                Int8Product { matrix: self, inputs, bytes, sum }.dispatch();
            }
        });
    }
}

pub(super) struct Int8Product<'a> {
    pub matrix: &'a Int8Matrix,
    pub inputs: &'a [f32],
    pub bytes: &'a mut Vec<u8>,
    pub sum: &'a mut [f32],
}

impl Kernel for Int8Product<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) {
        let Self { matrix, inputs, bytes, sum } = self;
        let shape = [inputs.len() / matrix.depth, matrix.depth.div_ceil(QUAD)];
        // Whatever is left in the padding meets weights of zero.
        bytes.resize(bytes.len().max(shape[0] * shape[1] * QUAD), 0);
        let (isa, mut steps) = (instructions.isa(), [0.0; BLOCK_ROWS]);
        let rows = inputs.chunks_exact(matrix.depth);
        // In a loop of their own, the rows' steps are worked out side by side.
        for (step, row) in steps.iter_mut().zip(rows.clone()) {
            *step = step_for(isa, row);
        }
        for ((row, step), bytes) in rows.zip(steps).zip(bytes.chunks_exact_mut(shape[1] * QUAD)) {
            quantize(isa, row, step, I::UNSIGNED_INPUTS, bytes);
        }
        let terms = Bytes {
            left: bytes.as_chunks().0,
            shape,
            row_steps: &steps,
            right: &matrix.words,
            column_steps: &matrix.steps,
            totals: &matrix.totals,
        };
        Product { terms, columns: matrix.columns, sum }.run(instructions);
    }
}

#[derive(Clone, Copy)]
struct Bytes<'a> {
    left: &'a [[u8; QUAD]],
    shape: [usize; 2],
    row_steps: &'a [f32; BLOCK_ROWS],
    right: &'a [i32],
    column_steps: &'a [f32],
    totals: &'a [i32],
}

impl Terms for Bytes<'_> {
    type Word = i32;

    #[inline(always)]
    fn left_shape(&self) -> [usize; 2] {
        self.shape
    }

    #[inline(always)]
    unsafe fn left(&self, row: usize, k: usize) -> i32 {
        // SAFETY: `Int8Product` made room for the whole shape.
        i32::from_le_bytes(unsafe { *self.left.get_unchecked(row * self.shape[1] + k) })
    }

    #[inline(always)]
    fn right(&self) -> &[i32] {
        self.right
    }

    /// Unsigned inputs are each 128 too high, which adds 128 times the column's total.
    #[inline(always)]
    fn start<I: Instructions>(&self, at: Chunk<I::Isa>, _: Lanes<I::Isa>) -> Register<Self, I> {
        let ops = at.isa.i32();
        match I::UNSIGNED_INPUTS {
            true => ops.sub(ops.zero(), ops.shift_left::<7>(ops.load(&self.totals[at.start..]))),
            false => ops.zero(),
        }
    }

    #[inline(always)]
    fn add<I: Instructions>(
        instructions: I,
        sums: Register<Self, I>,
        left: Register<Self, I>,
        right: Register<Self, I>,
    ) -> Register<Self, I> {
        instructions.add_byte_products(sums, left, right)
    }

    #[inline(always)]
    fn finish<I: Instructions>(
        &self,
        row: usize,
        at: Chunk<I::Isa>,
        sums: Register<Self, I>,
        held: Lanes<I::Isa>,
    ) -> Lanes<I::Isa> {
        let column_steps = at.lanes(at.isa.f32().load(&self.column_steps[at.start..]));
        let sums = at.lanes(at.isa.i32().to_float(sums)) * column_steps;
        sums.mul_add(sums.constant(self.row_steps[row]), held)
    }
}
