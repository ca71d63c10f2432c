//! Tests of the crate's public interface.

mod jape;
mod lexicon;
mod lists;
mod names;

use ngalan_text::{Document, Tokenizer};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

fn tokenized(language: &str, text: &str) -> Document {
    let mut document = Document::new(text);
    Tokenizer::for_language(language.parse().unwrap()).tokenize(&mut document);
    document
}

fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases: 500, rng_seed, failure_persistence: None, ..Default::default() }
}
