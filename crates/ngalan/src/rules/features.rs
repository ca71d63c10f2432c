//! The features of `Token` and `Lookup` annotations, as `docs/grammar.md` describes them.

use std::sync::Arc;

use foldhash::HashMap;
use ngalan_rules::jape::{Grammar, StandIns};
use ngalan_rules::lists::List;
use ngalan_rules::store::{Features, Store, Symbol, Value};
use ngalan_text::{CharClass, Language, Shape};

use super::Clues;
use super::casing::Casing;
use super::word::{NameLike, Word};

/// The values of a lookup's `fit`.
pub const FITS: [&str; 3] = ["exact", "affixed", "sound"];

/// Makes the features of tokens, for one epoch of a store.
pub struct TokenFeatures {
    /// The names of the features that differ from word to word.
    own: [Symbol; 4],
    /// The others, which thousands of words share.
    shared: HashMap<(Shape, Clues, bool, usize), Features>,
    strings: StandIns,
    outline: String,
}

impl TokenFeatures {
    pub fn new(grammar: &Arc<Grammar>, store: &mut Store) -> Self {
        let own = ["string", "length", "shape", "category"].map(|name| store.symbol(name));
        let strings = StandIns::new(grammar.clone(), "string");
        Self { own, shared: HashMap::default(), strings, outline: String::new() }
    }

    pub fn of(
        &mut self,
        (text, category): (&str, &str),
        word: &Word,
        (casing, name): (Casing, NameLike),
        store: &mut Store,
    ) -> Features {
        let key = (word.shape, word.clues, word.is_prefixed, state(casing, name));
        let shared = *self.shared.entry(key).or_insert_with(|| {
            let entries = [
                ("kind", word.shape.kind.as_str()),
                ("orth", word.shape.case.orth().unwrap_or_default()),
                ("case", casing.as_str()),
                ("name", name.as_str()),
                ("common", word.commonness()),
                ("person", word.person()),
                ("place", word.place()),
                ("prefixed", if word.is_prefixed { "yes" } else { "" }),
            ];
            text_features(&entries, store)
        });
        outline(text, &mut self.outline);
        let length = Value::Integer(text.chars().count() as i64);
        let values =
            [self.strings.of(text, store), length, store.text(&self.outline), store.text(category)];
        store
            .with_features(shared, &std::array::from_fn::<_, 4, _>(|at| (self.own[at], values[at])))
    }
}

/// How many values [`state`] has.
pub const STATES: usize = Casing::COUNT * NameLike::COUNT;

/// A number for what the context adds to a word.
pub fn state(casing: Casing, name: NameLike) -> usize {
    casing as usize * NameLike::COUNT + name as usize
}

pub fn of_lookup(
    list: &List,
    casing: Casing,
    fit: usize,
    several: bool,
    store: &mut Store,
) -> Features {
    let language = list.language.unwrap_or(Language::UNDETERMINED).to_string();
    let entries = [
        ("list", list.name.as_str()),
        ("majorType", &list.major),
        ("minorType", &list.minor),
        ("language", &language),
        ("case", casing.as_str()),
        ("fit", FITS[fit]),
    ];
    let (features, name) = (text_features(&entries, store), store.symbol("several"));
    store.with_feature(features, name, Value::Bool(several))
}

/// The map of those entries whose values are not empty.
fn text_features(entries: &[(&str, &str)], store: &mut Store) -> Features {
    let entries = entries.iter().filter(|(_, value)| !value.is_empty());
    let entries: Vec<_> =
        entries.map(|(name, value)| (store.symbol(name), store.text(value))).collect();
    store.features(&entries)
}

/// A token's `shape`. Few words differ in it and it is nearly all ASCII, so that a grammar's
/// regular expressions are quick to compile and seldom run.
fn outline(text: &str, outline: &mut String) {
    outline.clear();
    for character in text.chars() {
        let class = CharClass::of(character);
        let (sign, is_run) = if class.contains(CharClass::UPPER) {
            ('X', outline.ends_with("XXX"))
        } else if class.contains(CharClass::LOWER) {
            ('x', true)
        } else if class.contains(CharClass::DIGIT) {
            (ascii_digit(character), false)
        } else if class.intersects(CharClass::LETTER) {
            (if class.contains(CharClass::UNSPACED) { 'u' } else { 'o' }, true)
        } else if class.intersects(CharClass::MARK | CharClass::INVISIBLE) {
            continue;
        } else {
            (if class.contains(CharClass::APOSTROPHE) { '\'' } else { character }, false)
        };
        if !(is_run && outline.ends_with(sign)) {
            outline.push(sign);
        }
    }
}

/// Unicode gives each script's digits ten code points in a row, from zero.
fn ascii_digit(digit: char) -> char {
    let earlier = ('\0'..digit).rev().take_while(|&c| CharClass::of(c).contains(CharClass::DIGIT));
    char::from(b'0' + (earlier.count() % 10) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_keep_digits_and_signs() {
        let shapes = [
            ("McCoy", "XxXx"),
            ("UNICEF", "XXX"),
            ("2020’de", "2020'x"),
            ("۱۳۹۹", "1399"),
            ("በኬንያ", "o"),
            ("ไทย", "u"),
        ];
        let mut shape = String::new();
        for (text, expected) in shapes {
            outline(text, &mut shape);
            assert_eq!(shape, expected);
        }
    }
}
