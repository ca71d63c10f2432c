//! The one fold, in two stages. The first undoes what keyboards, fonts and letter case did to a
//! word and leaves its sound alone. The second also merges spellings that writers use alike.

mod encodings;
mod loose;
mod variants;

use std::borrow::Cow;

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
pub use loose::{loose_fold, push_loose_fold};

use crate::Language;

const NFD: DecomposingNormalizerBorrowed<'static> = DecomposingNormalizerBorrowed::new_nfd();
const NFKC: ComposingNormalizerBorrowed<'static> = ComposingNormalizerBorrowed::new_nfkc();

/// The form of `word` that its spelling variants share.
///
/// It is [`normalize`], and then: no Arabic or Hebrew vowel marks; one yeh, kaf and alef; one of
/// each set of Ethiopic letters that sound alike; one place for Vietnamese tones; ASCII digits.
///
/// ```
/// # use ngalan_text::fold;
/// assert_eq!(fold("DİYARBAKIR", "tr".parse()?), "diyarbakır");
/// assert_eq!(fold("دِمَشْقَ", "ar".parse()?), "دمشق");
/// # Ok::<(), ngalan_text::LanguageError>(())
/// ```
pub fn fold(word: &str, language: Language) -> String {
    let mut folded = String::with_capacity(word.len());
    fold_into(word, language, &mut folded);
    folded
}

/// Appends the [`fold`] of `word` to `folded`.
pub fn fold_into(word: &str, language: Language, folded: &mut String) {
    let start = folded.len();
    normalize_into(word, language, folded);
    if !word.is_ascii() && variants::merge(folded, start, language) {
        compose(folded, start);
    }
}

/// The first stage of the [`fold`], which keeps everything that bears on how `word` sounds.
///
/// The result is in NFKC and in the language's own lower case. Every apostrophe is `'` and every
/// hyphen `-`. Invisible characters and tatweel are gone, and letters typed on a neighbouring
/// language's keyboard are replaced by the language's own.
pub fn normalize(word: &str, language: Language) -> String {
    let mut normal = String::with_capacity(word.len());
    normalize_into(word, language, &mut normal);
    normal
}

/// Appends the result of [`normalize`] to `normal`.
pub fn normalize_into(word: &str, language: Language, normal: &mut String) {
    let start = normal.len();
    if word.is_ascii() && !word.bytes().any(|byte| encodings::is_special(byte, language)) {
        normal.push_str(word);
        normal[start..].make_ascii_lowercase();
        return;
    }
    let mut word = Cow::Borrowed(word);
    if !NFKC.is_normalized(&word) {
        let kept = word.chars().map(|character| encodings::shield(character, language));
        word = Cow::Owned(NFKC.normalize_iter(kept).collect());
    }
    for character in word.chars() {
        encodings::push(character, language, normal, start);
    }
    if normal[start..] != *word {
        compose(normal, start);
    }
}

/// Restores the normal form, since a changed or dropped character can let its neighbours combine.
fn compose(text: &mut String, start: usize) {
    if let Cow::Owned(composed) = NFKC.normalize(&text[start..]) {
        text.replace_range(start.., &composed);
    }
}
