//! Matrix products, in floats or in bytes.

use std::cell::RefCell;

use aligned_vec::{AVec, avec};
use rten_simd::Isa;
use rten_simd::ops::{BitOps, IntOps, NumOps, ToFloat};

use super::instructions::{Instructions, Kernel, bytes_are_faster};
use super::lanes::{Chunk, Lanes};
use super::quantized::{quantize, step_for};
use super::tiles::{Product, Register, Terms};

/// Rows of the left side that are taken at a time, so that they and their sums stay in cache.
const BLOCK_ROWS: usize = 48;

/// Examples whose gradients are summed at a time, for the same reason.
const BLOCK_DEPTH: usize = 96;

/// Below this depth, quantising costs more than it saves.
const INT8_MIN_DEPTH: usize = 32;

/// AVX2 adds pairs of byte products in 16 bits, which larger weights would overflow.
const INT8_MAX_WEIGHT: f32 = 63.0;

/// The bytes in a word.
const QUAD: usize = 4;

/// The arithmetic that a tagger uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// Eight-bit integers wherever they are faster.
    #[default]
    Int8,
    /// The floating point of training, as a reference.
    F32,
}

/// `sum += inputs · weights`, where `weights` has `columns` columns.
pub(crate) fn add_product(inputs: &[f32], weights: &[f32], columns: usize, sum: &mut [f32]) {
    let depth = weights.len() / columns;
    for (left, sum) in inputs.chunks(BLOCK_ROWS * depth).zip(sum.chunks_mut(BLOCK_ROWS * columns)) {
        let (shape, strides) = ([left.len() / depth, depth], [depth, 1]);
        add_floats(Floats { left, shape, strides, right: weights }, columns, sum);
    }
}

/// `sum += inputsᵀ · outputs`: the gradient of a weight matrix with `columns` columns.
pub(crate) fn add_outer_products(inputs: &[f32], outputs: &[f32], columns: usize, sum: &mut [f32]) {
    let rows = sum.len() / columns;
    for (left, right) in
        inputs.chunks(BLOCK_DEPTH * rows).zip(outputs.chunks(BLOCK_DEPTH * columns))
    {
        let (shape, strides) = ([rows, left.len() / rows], [1, rows]);
        add_floats(Floats { left, shape, strides, right }, columns, sum);
    }
}

#[inline(never)]
fn add_floats(terms: Floats<'_>, columns: usize, sum: &mut [f32]) {
    Product { terms, columns, sum }.dispatch();
}

/// `left` has `shape`, in either order of rows and columns.
#[derive(Clone, Copy)]
struct Floats<'a> {
    left: &'a [f32],
    shape: [usize; 2],
    strides: [usize; 2],
    right: &'a [f32],
}

impl Terms for Floats<'_> {
    type Word = f32;

    #[inline(always)]
    fn left_shape(&self) -> [usize; 2] {
        self.shape
    }

    #[inline(always)]
    unsafe fn left(&self, row: usize, k: usize) -> f32 {
        // SAFETY: both callers above derive the shape from the length of `left`.
        unsafe { *self.left.get_unchecked(row * self.strides[0] + k * self.strides[1]) }
    }

    #[inline(always)]
    fn right(&self) -> &[f32] {
        self.right
    }

    #[inline(always)]
    fn start<I: Instructions>(&self, _: Chunk<I::Isa>, held: Lanes<I::Isa>) -> Register<Self, I> {
        held.values
    }

    #[inline(always)]
    fn add<I: Instructions>(
        instructions: I,
        sums: Register<Self, I>,
        left: Register<Self, I>,
        right: Register<Self, I>,
    ) -> Register<Self, I> {
        instructions.isa().f32().mul_add(left, right, sums)
    }

    #[inline(always)]
    fn finish<I: Instructions>(
        &self,
        _: usize,
        at: Chunk<I::Isa>,
        sums: Register<Self, I>,
        _: Lanes<I::Isa>,
    ) -> Lanes<I::Isa> {
        at.lanes(sums)
    }
}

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

    fn new(weights: &[f32], columns: usize) -> Self {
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

struct Int8Product<'a> {
    matrix: &'a Int8Matrix,
    inputs: &'a [f32],
    bytes: &'a mut Vec<u8>,
    sum: &'a mut [f32],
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

#[cfg(test)]
mod tests {
    use super::super::instructions::Choice;
    use super::*;

    fn wave(count: usize, pitch: f32) -> Vec<f32> {
        (0..count).map(|at| (at as f32 * pitch).sin()).collect()
    }

    fn assert_near(got: &[f32], wanted: &[f32], tolerance: f32, what: &str) {
        let worst = got.iter().zip(wanted).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(got.len() == wanted.len() && worst < tolerance, "{what} is off by {worst}");
    }

    /// Ones, plus the product.
    fn plain(left: &[f32], right: &[f32], columns: usize) -> Vec<f32> {
        let term = |row: &[f32], column: usize| {
            row.iter().zip(right[column..].iter().step_by(columns)).map(|(a, b)| a * b).sum::<f32>()
        };
        let rows = left.chunks(right.len() / columns);
        rows.flat_map(|row| (0..columns).map(move |column| 1.0 + term(row, column))).collect()
    }

    #[test]
    fn every_shape_matches_the_plain_product_with_every_set_of_instructions() {
        let shapes =
            (1..=19).flat_map(|rows| [1, 9, 16, 37, 48, 83].map(|columns| (rows, columns)));
        for (rows, columns) in shapes {
            let depth = 32 + rows;
            let (left, right) = (&wave(rows * depth, 0.7), &wave(depth * columns, 1.3));
            let (wanted, matrix) = (plain(left, right, columns), Int8Matrix::new(right, columns));
            let mut first = None;
            for (name, choice) in Choice::available() {
                let [mut floats, mut bytes] = [(); 2].map(|()| vec![1.0; rows * columns]);
                let terms = Floats { left, shape: [rows, depth], strides: [depth, 1], right };
                choice.run(Product { terms, columns, sum: &mut floats });
                let (matrix, sum) = (&matrix, &mut bytes[..]);
                choice.run(Int8Product { matrix, inputs: left, bytes: &mut Vec::new(), sum });
                assert_near(&floats, &wanted, 1e-4, name);
                assert_near(&bytes, &wanted, 0.15, name);
                // The portable instructions round once more, having no fused multiply-add.
                if name != "portable" {
                    let results = (floats, bytes);
                    assert_eq!(*first.get_or_insert(results.clone()), results, "{name}");
                }
            }
        }
    }

    #[test]
    fn a_row_does_not_depend_on_its_batch() {
        let (rows, depth, columns) = (70, 100, 37);
        let (inputs, weights) = (wave(rows * depth, 0.7), wave(depth * columns, 1.3));
        let matrix = Int8Matrix::new(&weights, columns);
        let products = |inputs: &[f32]| {
            let mut sums = [(); 2].map(|()| vec![1.0; inputs.len() / depth * columns]);
            add_product(inputs, &weights, columns, &mut sums[0]);
            matrix.add_product(inputs, &mut sums[1]);
            sums
        };
        let batched = products(&inputs);
        for (row, input) in inputs.chunks(depth).enumerate() {
            assert_eq!(
                products(input),
                batched.each_ref().map(|all| &all[row * columns..][..columns])
            );
        }
    }

    #[test]
    fn outer_products_are_the_product_of_the_transpose() {
        let (examples, rows, columns) = (200, 11, 21);
        let (inputs, outputs) = (wave(examples * rows, 0.7), wave(examples * columns, 1.3));
        let transposed: Vec<f32> =
            (0..rows).flat_map(|row| inputs[row..].iter().step_by(rows).copied()).collect();
        let mut sum = vec![1.0; rows * columns];
        add_outer_products(&inputs, &outputs, columns, &mut sum);
        assert_near(&sum, &plain(&transposed, &outputs, columns), 1e-4, "the gradient");
    }
}
