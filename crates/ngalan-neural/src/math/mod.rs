//! Arithmetic that knows nothing about language.

mod instructions;
mod lanes;
mod matrix;
mod product;
mod quantized;
mod ragged;

pub(crate) use instructions::{Instructions, Kernel};
pub(crate) use lanes::{
    Chunk, add, add_scaled, copy, dot, for_chunks, lanes_of, map, total, vectorized,
};
pub(crate) use matrix::{Matrix, Rows, prefetch};
pub use product::Precision;
pub(crate) use product::{Int8Matrix, add_outer_products, add_product};
pub(crate) use quantized::QuantizedRows;
pub(crate) use ragged::Ragged;
