//! The shipped packs and the rule engine, through the library.

mod engine;
mod shipped;
