//! The layers of the network. Each has a `forward`, and a `backward` that adds to a gradient.
//!
//! A layer holds only the places of its weights. The numbers are in one [`Weights`] buffer, so that
//! gradients, optimiser state and running averages are plain slices of the same shape.

mod attention;
mod cell;
mod characters;
mod crf;
#[cfg(test)]
mod crf_tests;
mod decode;
mod dropout;
mod linear;
mod lstm;
mod schedule;
mod weights;

pub(crate) use attention::{Attention, AttentionTrace};
pub(crate) use characters::{CharacterLayer, CharacterTrace};
pub(crate) use crf::{Lattice, Transitions};
pub(crate) use decode::Found;
pub(crate) use dropout::Dropout;
pub(crate) use linear::Linear;
pub(crate) use lstm::{BiLstm, LstmTrace};
pub(crate) use weights::{Kind, Layout, Parameter, Weights};
