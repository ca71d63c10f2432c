use std::slice::{ChunksExact, ChunksExactMut};

use aligned_vec::{AVec, avec};
use rten_simd::Isa;
use rten_simd::ops::BitOps;

use super::{add, copy};

const CACHE_LINE: usize = 64;

/// Starts to bring `items` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(isa: impl Isa, items: &[T]) {
    let start = items.as_ptr().cast::<u8>();
    let before = start.addr() % CACHE_LINE;
    for line in 0..(before + size_of_val(items)).div_ceil(CACHE_LINE) {
        isa.u8().prefetch(start.wrapping_sub(before).wrapping_add(line * CACHE_LINE));
    }
}

/// A table whose rows can be read as numbers, however they are stored.
pub(crate) trait Rows {
    /// Adds `row` to the start of `sum`.
    fn add_to(&self, isa: impl Isa, row: usize, sum: &mut [f32]);

    /// Fills `values` with the part of `row` that starts at `column`.
    fn copy_to(&self, isa: impl Isa, row: usize, column: usize, values: &mut [f32]);

    /// Says that `count` numbers of `row` will soon be read. It helps a table that outgrows the caches.
    fn expect(&self, isa: impl Isa, row: usize, column: usize, count: usize);
}

/// A row-major matrix that keeps its memory between batches.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrix {
    /// They start a cache line, so that a register of a row does not straddle two.
    pub values: AVec<f32>,
    pub columns: usize,
}

impl Default for Matrix {
    fn default() -> Self {
        Self::zeros(0, 0)
    }
}

impl Matrix {
    pub fn new(values: impl IntoIterator<Item = f32>, columns: usize) -> Self {
        Self { values: AVec::from_iter(0, values), columns }
    }

    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { values: avec![0.0; rows * columns], columns }
    }

    /// Makes it a matrix of zeros of this shape.
    pub fn reset(&mut self, rows: usize, columns: usize) {
        self.values.clear();
        self.reshape(rows, columns);
    }

    /// Gives it this shape without clearing it, for a caller that will write every value.
    pub fn reshape(&mut self, rows: usize, columns: usize) {
        self.values.resize(rows * columns, 0.0);
        self.columns = columns;
    }

    pub fn height(&self) -> usize {
        self.values.len().checked_div(self.columns).unwrap_or(0)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub fn rows(&self) -> ChunksExact<'_, f32> {
        self.values.chunks_exact(self.columns.max(1))
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.columns.max(1))
    }

    /// The values of `count` rows from `first` on.
    pub fn block(&self, first: usize, count: usize) -> &[f32] {
        &self.values[first * self.columns..][..count * self.columns]
    }

    pub fn block_mut(&mut self, first: usize, count: usize) -> &mut [f32] {
        &mut self.values[first * self.columns..][..count * self.columns]
    }
}

impl Rows for Matrix {
    #[inline(always)]
    fn add_to(&self, isa: impl Isa, row: usize, sum: &mut [f32]) {
        add(isa, self.row(row), sum);
    }

    #[inline(always)]
    fn copy_to(&self, isa: impl Isa, row: usize, column: usize, values: &mut [f32]) {
        copy(isa, &self.row(row)[column..][..values.len()], values);
    }

    #[inline(always)]
    fn expect(&self, isa: impl Isa, row: usize, column: usize, count: usize) {
        prefetch(isa, &self.row(row)[column..][..count]);
    }
}
