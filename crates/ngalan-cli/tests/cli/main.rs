//! End-to-end tests: each runs the real command in a folder of its own.

mod convert;
mod credits;
mod eval;
mod experiment;
mod failures;
mod fixtures;
mod gapp;
mod ipa;
mod legacy;
mod pack;
mod project;
mod sandbox;
mod scan;
mod serve;
mod tag;
mod train;
mod usage;
mod vectors;
