//! Tests of the crate's public interface.

mod fold;
mod language;
mod offsets;
mod sentences;
mod shape;
mod tokens;

use ngalan_text::{Document, Language, Tokenizer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn language(tag: &str) -> Language {
    tag.parse().unwrap()
}

fn tokenized(tag: &str, text: &str) -> Document {
    let mut document = Document::new(text);
    Tokenizer::for_language(language(tag)).tokenize(&mut document);
    document
}

fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases: 2000, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Languages that each take a different path through the fold or the tokeniser.
fn any_language() -> impl Strategy<Value = &'static str> {
    prop::sample::select(
        &["und", "eng", "tur", "uzb", "hau", "fra", "vie", "uig", "urd", "tir", "yor"][..],
    )
}

/// Text in which the characters with special treatment are common.
fn awkward_text() -> impl Strategy<Value = String> {
    let special = "[a-dgiI-Loy0-2 .,:/'’´`\"()#@&_!\r\nİıßΣάóَُـأىيكﻼﻩሀሐዓ፡።เกีำ北ー्കൻ\
                   \u{301}\u{307}\u{323}\u{AD}\u{200B}-\u{200D}\u{FE0F}😀🏽🇰-]";
    let special = prop::string::string_regex(special).unwrap();
    let piece = prop_oneof![12 => special, 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}
