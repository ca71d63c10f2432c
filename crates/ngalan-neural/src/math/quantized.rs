use rten_simd::isa::GenericIsa;
use rten_simd::ops::{BitOps, FloatOps, NarrowSaturate, NumOps, ToFloat};
use rten_simd::{Isa, Simd};

use super::lanes::{Chunk, Lanes, MOST_LANES};
use super::{Instructions, Kernel, Matrix, Rows, for_chunks, lanes_of, prefetch};

/// The byte that stands for zero in a table.
const ZERO: u8 = 128;

const SCALE_BYTES: usize = size_of::<f32>();

/// What one step of a byte is worth, if the largest of `values` is to be 127 steps.
#[inline(always)]
pub(super) fn step_for(isa: impl Isa, values: &[f32]) -> f32 {
    let ops = isa.f32();
    let mut largest = ops.splat(1e-20);
    for_chunks!(at in isa, values.len(), {
        largest = ops.max(largest, ops.abs(at.load(values).values));
    });
    // Magnitudes order as their bits do, and a maximum of integers vectorises.
    let largest = largest.to_array().into_iter().map(f32::to_bits).fold(0, u32::max);
    f32::from_bits(largest) * (1.0 / 127.0)
}

/// Writes `values` as so many steps: from [`ZERO`] if `unsigned`, or else as signed bytes.
#[inline(always)]
pub(super) fn quantize(isa: impl Isa, values: &[f32], step: f32, unsigned: bool, bytes: &mut [u8]) {
    let (bytes, per_step, lanes) = (&mut bytes[..values.len()], step.recip(), lanes_of(isa));
    let flip = isa.u8().splat(if unsigned { 0 } else { ZERO });
    for_chunks!(at in isa, values.len(), {
        let words = isa.f32().to_int_round((at.load(values) * at.splat(per_step)).values);
        let words = isa.i32().add(words, isa.i32().splat(ZERO.into()));
        let halves = isa.i32().narrow_saturate(words, words);
        let narrow = isa.u8().xor(isa.i16().narrow_saturate(halves, halves), flip).to_array();
        let count = if at.is_whole(values.len()) { lanes } else { values.len() - at.start };
        bytes[at.start..][..count].copy_from_slice(&narrow.as_ref()[..count]);
    });
}

/// A table with one byte a number. Each row is its bytes, then its scale as a little-endian `f32`,
/// so reading a row touches one place in memory and a stored table is used where it lies.
#[derive(Clone, Debug, Default)]
pub(crate) struct QuantizedRows<B = Vec<u8>> {
    pub bytes: B,
    pub columns: usize,
}

impl<B: AsRef<[u8]>> QuantizedRows<B> {
    /// The table whose rows take `row_bytes` each, if they are long enough to hold a scale.
    pub fn from_bytes(bytes: B, row_bytes: usize) -> Option<Self> {
        Some(Self { bytes, columns: row_bytes.checked_sub(SCALE_BYTES)? })
    }

    #[inline(always)]
    pub fn row_bytes(&self) -> usize {
        self.columns + SCALE_BYTES
    }

    pub fn height(&self) -> usize {
        self.bytes.as_ref().len() / self.row_bytes()
    }

    /// The bytes of `row`, and what one step of them is worth.
    #[inline(always)]
    fn row(&self, row: usize) -> (&[u8], f32) {
        let row = &self.bytes.as_ref()[row * self.row_bytes()..][..self.row_bytes()];
        row.split_last_chunk()
            .map_or((&[], 0.0), |(bytes, scale)| (bytes, f32::from_le_bytes(*scale)))
    }

    /// Adds `weight` times `row` to `sum`.
    #[inline(always)]
    pub fn add_weighted(&self, isa: impl Isa, row: usize, weight: f32, sum: &mut [f32]) {
        let (bytes, scale) = self.row(row);
        let sum = &mut sum[..bytes.len()];
        for_chunks!(at in isa, bytes.len(), {
            at.store(widen(at, bytes).mul_add(at.splat(weight * scale), at.load(sum)), sum);
        });
    }

    pub fn to_matrix(&self) -> Matrix {
        let (mut matrix, isa) = (Matrix::zeros(self.height(), self.columns), GenericIsa::new());
        for (row, values) in matrix.rows_mut().enumerate() {
            self.copy_to(isa, row, 0, values);
        }
        matrix
    }
}

/// The steps from [`ZERO`] of one chunk of `bytes`.
#[inline(always)]
fn widen<I: Isa>(at: Chunk<I>, bytes: &[u8]) -> Lanes<I> {
    let ops = at.isa.i32();
    let widen = |bytes: &[u8]| {
        let mut words = [0; MOST_LANES];
        words.iter_mut().zip(bytes).for_each(|(word, &byte)| *word = i32::from(byte));
        words
    };
    let words = match at.is_whole(bytes.len()) {
        true => ops.load(&widen(&bytes[at.start..][..ops.len()])),
        false => ops.load(&widen(&bytes[at.start..])),
    };
    at.lanes(ops.to_float(ops.sub(words, ops.splat(ZERO.into()))))
}

impl QuantizedRows {
    /// Appends the rows of `matrix`.
    pub fn extend(&mut self, matrix: &Matrix) {
        struct Fill<'a>(&'a mut [u8], &'a Matrix);

        impl Kernel for Fill<'_> {
            type Output = ();

            #[inline(always)]
            fn run<I: Instructions>(self, instructions: I) {
                let rows = self.0.chunks_exact_mut(self.1.columns + SCALE_BYTES);
                for (row, values) in rows.zip(self.1.rows()) {
                    let (bytes, scale) = row.split_at_mut(values.len());
                    let step = step_for(instructions.isa(), values);
                    quantize(instructions.isa(), values, step, true, bytes);
                    scale.copy_from_slice(&step.to_le_bytes());
                }
            }
        }

        self.columns = matrix.columns;
        let start = self.bytes.len();
        self.bytes.resize(start + matrix.height() * self.row_bytes(), 0);
        Fill(&mut self.bytes[start..], matrix).dispatch();
    }
}

impl From<&Matrix> for QuantizedRows<bytes::Bytes> {
    fn from(matrix: &Matrix) -> Self {
        let mut table = QuantizedRows::default();
        table.extend(matrix);
        Self { bytes: Vec::into(table.bytes), columns: matrix.columns }
    }
}

impl<B: AsRef<[u8]>> Rows for QuantizedRows<B> {
    #[inline(always)]
    fn add_to(&self, isa: impl Isa, row: usize, sum: &mut [f32]) {
        self.add_weighted(isa, row, 1.0, sum);
    }

    #[inline(always)]
    fn copy_to(&self, isa: impl Isa, row: usize, column: usize, values: &mut [f32]) {
        let (bytes, scale) = self.row(row);
        let bytes = &bytes[column..][..values.len()];
        for_chunks!(at in isa, values.len(), {
            at.store(widen(at, bytes) * at.splat(scale), values);
        });
    }

    #[inline(always)]
    fn expect(&self, isa: impl Isa, row: usize, column: usize, count: usize) {
        let row = &self.bytes.as_ref()[row * self.row_bytes()..][..self.row_bytes()];
        prefetch(isa, &row[column..][..count]);
        prefetch(isa, &row[self.columns..]);
    }
}
