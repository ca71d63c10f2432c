use std::slice::{ChunksExact, ChunksExactMut};

use super::add_scaled;

/// A table whose rows can be read as numbers, however they are stored.
pub(crate) trait Rows {
    /// Adds to `sum` the part of `row` that starts at `column`.
    fn add_to(&self, row: usize, column: usize, sum: &mut [f32]);

    /// Says that `count` numbers of `row` will soon be read. It helps a table that outgrows the caches.
    #[inline(always)]
    fn expect(&self, _row: usize, _column: usize, _count: usize) {}
}

/// A row-major matrix that keeps its memory between batches.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Matrix {
    pub values: Vec<f32>,
    pub columns: usize,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { values: vec![0.0; rows * columns], columns }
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
    fn add_to(&self, row: usize, column: usize, sum: &mut [f32]) {
        add_scaled(sum, 1.0, &self.row(row)[column..]);
    }
}
