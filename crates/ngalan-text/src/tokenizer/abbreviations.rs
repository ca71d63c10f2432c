//! Whether a dot belongs to the word before it.

use crate::{CharClass, Language, WordTable, fold, fold_into};

const UNIVERSAL: &str = include_str!("../../data/abbreviations.txt");

/// The abbreviations of one language, folded and without their last dot.
#[derive(Clone, Debug)]
pub(super) struct Abbreviations {
    language: Language,
    any_case: WordTable,
    capitalised: WordTable,
    /// The most characters in any, so that most words need no folding.
    longest: usize,
}

impl Abbreviations {
    pub fn new(language: Language, listed: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let (any_case, capitalised) = Default::default();
        let mut abbreviations = Self { language, any_case, capitalised, longest: 0 };
        UNIVERSAL.split_whitespace().for_each(|word| abbreviations.add(word));
        listed.into_iter().for_each(|word| abbreviations.add(word.as_ref()));
        abbreviations
    }

    fn add(&mut self, word: &str) {
        let word = word.trim().trim_end_matches('.');
        let table = if is_capitalised(word) { &mut self.capitalised } else { &mut self.any_case };
        table.intern(&fold(word, self.language));
        self.longest = self.longest.max(word.chars().count());
    }

    /// Whether `word`, which a dot and then `after` follow, is listed or looks abbreviated.
    pub fn holds(&self, word: &str, after: &str, folded: &mut String) -> bool {
        if word.contains('.') {
            return CharClass::of_first(word).intersects(CharClass::LETTER);
        }
        // `Lt.-Col.` and `Vice-Gov.` are judged by their last part, but `Plan-B.` is no initial.
        let last = word.rsplit('-').next().filter(|last| last.len() > 1).unwrap_or(word);
        if last.chars().nth(self.longest).is_some() {
            return false;
        }
        folded.clear();
        fold_into(last, self.language, folded);
        self.any_case.get(folded).is_some()
            || is_capitalised(last) && self.capitalised.get(folded).is_some()
            || looks_abbreviated(last, after)
    }
}

fn is_capitalised(word: &str) -> bool {
    CharClass::of_first(word).contains(CharClass::UPPER)
}

fn looks_abbreviated(word: &str, after: &str) -> bool {
    let mut rest = word.chars();
    let first = rest.next().map_or(CharClass::empty(), CharClass::of);
    if !first.contains(CharClass::UPPER) {
        // A lone letter of a script without capitals is an initial, unless it ends the line.
        let is_lone_letter = first.contains(CharClass::CASELESS) && rest.next().is_none();
        return is_lone_letter && after.starts_with(' ');
    }
    let is_initial = rest.clone().all(|mark| CharClass::of(mark).contains(CharClass::MARK));
    let is_consonant = |letter: char| letter.is_ascii_lowercase() && !"aeiou".contains(letter);
    // `Dr`, `Mrs` and `Brgy`, but not `Ayr` or `Lynn`.
    let has_no_vowel = word.starts_with(|first: char| is_consonant(first.to_ascii_lowercase()))
        && !rest.as_str().starts_with('y')
        && rest.all(is_consonant);
    // `No. 5` and `Jan. 9`.
    let is_before_number = word.len() <= 3
        && word.ends_with(char::is_lowercase)
        && after
            .strip_prefix(' ')
            .is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit()));
    is_initial || has_no_vowel || is_before_number || word.len() <= 4 && after.starts_with(',')
}
