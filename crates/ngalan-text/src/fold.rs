use icu_normalizer::ComposingNormalizerBorrowed;

use crate::Language;

/// The form of `word` that its spelling variants share: lower case and composed.
pub fn fold(word: &str, language: Language) -> String {
    let mut folded = String::with_capacity(word.len());
    fold_into(word, language, &mut folded);
    folded
}

/// Appends the [`fold`] of `word` to `folded`.
pub fn fold_into(word: &str, _language: Language, folded: &mut String) {
    folded.push_str(&ComposingNormalizerBorrowed::new_nfkc().normalize(word).to_lowercase());
}
