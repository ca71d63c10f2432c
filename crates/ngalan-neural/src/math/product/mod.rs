//! Matrix products, in floats or in bytes.

mod bytes;
mod floats;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use bytes::Int8Matrix;
pub(crate) use floats::{add_outer_products, add_product};

/// Rows of the left side that are taken at a time, so that they and their sums stay in cache.
const BLOCK_ROWS: usize = 48;

/// The arithmetic that a tagger uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// Eight-bit integers wherever they are faster.
    #[default]
    Int8,
    /// The floating point of training, as a reference.
    F32,
}
