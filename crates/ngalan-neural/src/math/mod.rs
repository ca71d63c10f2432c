//! Arithmetic that knows nothing about language.

mod core;
mod lanes;
mod matrix;
mod product;
mod quantized;
mod ragged;

pub(crate) use self::core::Core;
pub(crate) use lanes::{add_scaled, chunks, dot, vectorized};
pub(crate) use matrix::{Matrix, Rows};
pub use product::Precision;
pub(crate) use product::{Packed, add_outer_products};
pub(crate) use quantized::QuantizedRows;
pub(crate) use ragged::Ragged;
