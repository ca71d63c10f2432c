//! Products in the floating point of training.

use rten_simd::Isa;
use rten_simd::ops::NumOps;

use super::BLOCK_ROWS;
use super::tiles::{Product, Register, Terms};
use crate::math::lanes::{Chunk, Lanes};
use crate::math::{Instructions, Kernel};

/// Examples whose gradients are summed at a time, so that they stay in cache.
const BLOCK_DEPTH: usize = 96;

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

/// `left` must have `shape`, in either order of rows and columns.
#[derive(Clone, Copy)]
pub(super) struct Floats<'a> {
    pub left: &'a [f32],
    pub shape: [usize; 2],
    pub strides: [usize; 2],
    pub right: &'a [f32],
}

impl Terms for Floats<'_> {
    type Word = f32;

    #[inline(always)]
    fn left_shape(&self) -> [usize; 2] {
        self.shape
    }

    #[inline(always)]
    unsafe fn left(&self, row: usize, k: usize) -> f32 {
        // SAFETY: the shape is that of `left`, as the type requires.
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
