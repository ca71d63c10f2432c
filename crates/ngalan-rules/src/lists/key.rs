//! The key under which an entry is filed, and under which a run of tokens is sought.
//!
//! It is the loose fold, so that one compiled list serves every language. It is also the same
//! however the text was cut into tokens: `Dar es Salaam`, `Dar-es-Salaam` and `Dar - es - Salaam`
//! all give `dar es salaam`. One space parts words; punctuation and unspaced scripts need none.

use ngalan_text::{CharClass, push_loose_fold};

/// It ends a token, but is no part of a key.
pub(super) const ZERO_WIDTH_SPACE: &str = "\u{200B}";

/// Appends the key of one token, which is empty for a hyphen or dash. Before each character,
/// `visit` is given that character, its offset in the token, and the length of the key so far.
#[inline]
pub(super) fn push_key(token: &str, key: &mut String, mut visit: impl FnMut(char, usize, usize)) {
    let start = key.len();
    let is_abbreviation = CharClass::of_first(token).intersects(CharClass::LETTER);
    for (offset, character) in token.char_indices() {
        visit(character, offset, key.len() - start);
        let is_gap = CharClass::of(character).intersects(CharClass::HYPHEN | CharClass::SPACE);
        if is_gap || character == '–' {
            if key.len() > start && !key.ends_with(' ') {
                key.push(' ');
            }
        } else if character != '.' || !is_abbreviation {
            push_loose_fold(character, key);
        }
    }
    if key[start..].ends_with(' ') {
        key.pop();
    }
}

/// Whether a space stands between the keys of two neighbouring tokens.
#[inline]
pub(super) fn are_spaced(before: &str, after: &str) -> bool {
    let is_spaced = |class: CharClass| {
        class.intersects(CharClass::LOWER | CharClass::CASELESS | CharClass::DIGIT)
            && !class.contains(CharClass::APOSTROPHE)
    };
    let mut classes = before.chars().rev().map(CharClass::of);
    is_spaced(CharClass::of_first(after))
        && classes.find(|class| !class.contains(CharClass::MARK)).is_some_and(is_spaced)
}
