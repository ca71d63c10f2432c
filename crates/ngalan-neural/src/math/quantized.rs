use super::lanes::prefetch;
use super::{Matrix, Rows, vectorized};

/// The byte that stands for zero.
pub(super) const ZERO: u8 = 128;

const SCALE_BYTES: usize = size_of::<f32>();

/// The largest magnitude among `values`. Magnitudes order as their bits do, and that vectorises.
#[inline(always)]
pub(super) fn largest(values: &[f32]) -> f32 {
    f32::from_bits(values.iter().fold(0, |most, value| value.abs().to_bits().max(most)))
}

/// Writes `values` as bytes around [`ZERO`], and returns what one step is worth.
#[inline(always)]
pub(super) fn quantize(values: &[f32], bytes: &mut [u8]) -> f32 {
    // Adding 1.5 × 2²³ leaves the rounded integer in the low bits, far faster than a checked cast.
    const ROUND: f32 = 12_582_912.0 + ZERO as f32;
    let step = largest(values).max(1e-20) / 127.0;
    let per_step = step.recip();
    for (byte, value) in bytes.iter_mut().zip(values) {
        *byte = (value * per_step + ROUND).to_bits() as u8;
    }
    step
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

    /// Adds `weight` times the part of `row` that starts at `column`.
    #[inline(always)]
    pub fn add_weighted(&self, row: usize, column: usize, weight: f32, sum: &mut [f32]) {
        let row = &self.bytes.as_ref()[row * self.row_bytes()..][..self.row_bytes()];
        if let Some((bytes, scale)) = row.split_last_chunk() {
            let scale = weight * f32::from_le_bytes(*scale);
            for (sum, &byte) in sum.iter_mut().zip(&bytes[column..]) {
                *sum += scale * (i32::from(byte) - i32::from(ZERO)) as f32;
            }
        }
    }

    pub fn to_matrix(&self) -> Matrix {
        let mut matrix = Matrix::zeros(self.height(), self.columns);
        for (row, values) in matrix.rows_mut().enumerate() {
            self.add_to(row, 0, values);
        }
        matrix
    }
}

impl QuantizedRows {
    /// Appends the rows of `matrix`.
    pub fn extend(&mut self, matrix: &Matrix) {
        self.columns = matrix.columns;
        let (start, row_bytes) = (self.bytes.len(), self.row_bytes());
        self.bytes.resize(start + matrix.height() * row_bytes, 0);
        let rows = self.bytes[start..].chunks_exact_mut(row_bytes);
        vectorized(
            #[inline(always)]
            || {
                for (row, values) in rows.zip(matrix.rows()) {
                    let (bytes, scale) = row.split_at_mut(values.len());
                    scale.copy_from_slice(&quantize(values, bytes).to_le_bytes());
                }
            },
        );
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
    fn add_to(&self, row: usize, column: usize, sum: &mut [f32]) {
        self.add_weighted(row, column, 1.0, sum);
    }

    #[inline(always)]
    fn expect(&self, row: usize, column: usize, count: usize) {
        let row = &self.bytes.as_ref()[row * self.row_bytes()..][..self.row_bytes()];
        prefetch([&row[column..][..count], &row[self.columns..]]);
    }
}
