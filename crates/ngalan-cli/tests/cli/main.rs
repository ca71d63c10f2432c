//! End-to-end tests: each runs the real command in a folder of its own.

mod ipa;
mod sandbox;
mod usage;
