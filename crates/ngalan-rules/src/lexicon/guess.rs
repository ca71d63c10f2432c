//! Tags for words that are not in the lexicon.

use ngalan_text::{Kind, Shape};

/// Every tag that a guess can give.
pub(super) const GUESSES: [&str; 10] =
    ["NN", "NNP", "NNS", "JJ", "CD", "RB", "VBG", ".", ",", "SYM"];

const ADJECTIVE_ENDINGS: [&str; 9] = ["ed", "us", "ic", "ble", "ive", "ary", "ful", "ical", "less"];

/// The Hepple tagger's guess, which was made for English.
pub(super) fn english(word: &str) -> &'static str {
    let mut inner = word.chars();
    let (first, _last) = (inner.next(), inner.next_back());
    if first.is_some_and(|first| first.is_ascii_uppercase()) {
        "NNP"
    } else if inner.as_str().contains('-') {
        "JJ"
    } else if word.contains(|digit: char| digit.is_ascii_digit()) {
        "CD"
    } else if ADJECTIVE_ENDINGS.iter().any(|ending| word.ends_with(ending)) {
        "JJ"
    } else if word.ends_with('s') {
        "NNS"
    } else if word.ends_with("ly") {
        "RB"
    } else if word.ends_with("ing") {
        "VBG"
    } else {
        "NN"
    }
}

/// The same guess, but aware of every script's capitals, digits and punctuation.
pub(super) fn any_script(word: &str) -> &'static str {
    let shape = Shape::of(word);
    match shape.kind {
        Kind::Word if shape.capitalised => "NNP",
        Kind::Word => english(word),
        Kind::Number => "CD",
        Kind::Punctuation if word.starts_with([',', '،', '፣', '，', '、']) => ",",
        Kind::Punctuation => ".",
        Kind::Symbol => "SYM",
    }
}
