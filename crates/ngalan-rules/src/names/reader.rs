//! Preparing a name for comparison.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;
use ngalan_text::{Case, CharClass, Language, Shape, WordTable, loose_fold};

use super::name::{Key, Name, Word};
use crate::lists::{Affixes, Cutter, Edge, Forms, is_telling};

/// A longer mention is compared whole, never by its parts.
const MAX_WORDS: usize = 16;
/// Each connector can be in an acronym or not, which doubles the possibilities, up to this many.
const MAX_OPTIONAL_LETTERS: u32 = 4;

/// The words of a language that are in a name without telling which name it is. Cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct NameWords {
    titles: Arc<WordTable>,
    connectors: Arc<WordTable>,
    kinds: Arc<WordTable>,
}

impl NameWords {
    /// `titles` are set aside before a name (`Gov.`). `connectors` may be left out of an acronym
    /// (`of`, `ya`). `kinds` may be left off either end of a name (`Inc.`, `City`, `Mount`).
    pub fn new(
        titles: impl IntoIterator<Item = impl AsRef<str>>,
        connectors: impl IntoIterator<Item = impl AsRef<str>>,
        kinds: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        Self { titles: table(titles), connectors: table(connectors), kinds: table(kinds) }
    }
}

fn table(words: impl IntoIterator<Item = impl AsRef<str>>) -> Arc<WordTable> {
    Arc::new(
        words.into_iter().map(|word| loose_fold(word.as_ref().trim_end_matches('.'))).collect(),
    )
}

#[derive(Clone, Debug)]
pub(super) struct Reader {
    words: NameWords,
    cutter: Cutter,
    forms: Forms,
}

/// A word of the name being read: its text, and its key as written and then without affixes.
struct Spelling<'a> {
    text: &'a str,
    stems: Vec<&'a str>,
}

impl Spelling<'_> {
    fn key(&self) -> &str {
        self.stems[0]
    }

    fn is_in(&self, table: &WordTable) -> bool {
        table.get(self.key()).is_some()
    }

    fn is_number(&self) -> bool {
        CharClass::of_first(self.text).contains(CharClass::DIGIT)
    }

    fn is_initial(&self) -> bool {
        CharClass::of_first(self.text).intersects(CharClass::LETTER)
            && self.key().chars().count() == 1
    }
}

impl Reader {
    pub fn new(language: Language, affixes: Affixes, words: NameWords) -> Self {
        Self { words, cutter: Cutter::new(language, affixes), forms: Forms::default() }
    }

    pub fn read(&mut self, text: &str) -> Name {
        let in_word = CharClass::LETTER | CharClass::DIGIT | CharClass::MARK;
        let inside = in_word | CharClass::INVISIBLE | CharClass::APOSTROPHE;
        let words = text.split(|character| !CharClass::of(character).intersects(inside));
        let words = words.filter(|word| word.contains(|c| CharClass::of(c).intersects(in_word)));
        self.forms.clear();
        let words: Vec<_> =
            words.map(|word| (word, self.cutter.cut(word, &mut self.forms))).collect();
        let spellings: Vec<_> =
            words.into_iter().map(|(text, forms)| self.spelling(text, forms)).collect();

        // In `King Street` the title is half of the name, but in `Dr Reyes` it is none of it.
        let is_title = |word: &&Spelling| word.is_in(&self.words.titles);
        let titles = spellings.iter().take_while(is_title).count();
        let rest = &spellings[titles..];
        let keeps_titles =
            rest.iter().all(|word| word.is_in(&self.words.kinds) || word.is_number());
        self.describe(if keeps_titles { &spellings } else { rest })
    }

    fn spelling<'a>(&'a self, text: &'a str, forms: std::ops::Range<usize>) -> Spelling<'a> {
        // Where there are no spaces, any syllable could be cut off; only listed affixes count here.
        let is_unspaced = CharClass::of_first(text).contains(CharClass::UNSPACED);
        let stems = self.forms.all[forms].iter().filter(|form| {
            is_telling(&text[form.span.range()], form.start, form.end)
                && !(is_unspaced && [form.start, form.end].contains(&Edge::Joined))
        });
        Spelling { text, stems: stems.map(|form| self.forms.key(form)).collect() }
    }

    fn describe(&self, words: &[Spelling]) -> Name {
        let mut name = Name { forms: forms(words), ..Name::default() };
        if words.len() > MAX_WORDS {
            return name;
        }
        let is_connector = |word: &Spelling| word.is_in(&self.words.connectors);
        name.words.extend(words.iter().map(|word| Word {
            stems: word.stems.iter().map(|stem| key_of([*stem])).collect(),
            first_letter: word.key().chars().next().unwrap_or_default(),
            is_initial: word.is_initial(),
            is_distinctive: !(word.is_initial() || word.is_number() || is_connector(word)),
        }));
        let is_kind =
            |word: &Spelling| word.stems.iter().any(|s| self.words.kinds.get(s).is_some());
        let core = match words {
            [core @ .., last] if is_kind(last) => core,
            // `Jimbo la Kano`, `Province of Cebu`.
            [first, second, core @ ..] if is_kind(first) && is_connector(second) => core,
            [first, core @ ..] if is_kind(first) => core,
            _ => &[],
        };
        if core.iter().any(|word| !(word.is_number() || word.is_initial() || is_kind(word))) {
            name.core = Some(key_of(core.iter().map(Spelling::key)));
        }
        name.letters = letters(words);
        if words.iter().filter(|word| !word.is_number() && !word.is_initial()).count() > 1 {
            name.acronyms = acronyms(words, |word| {
                is_connector(word) || Shape::of(word.text).case == Case::Lower
            });
            name.acronyms.extend(name.core.iter().flat_map(|_| acronyms(core, is_connector)));
        }
        name
    }
}

fn key_of<'a>(words: impl IntoIterator<Item = &'a str>) -> Key {
    words.into_iter().fold(0, |key, word| FixedState::default().hash_one((key, word)))
}

/// The keys of the words together. Only the first and last can have lost an affix.
fn forms(words: &[Spelling]) -> Vec<Key> {
    match words {
        [] => Vec::new(),
        [word] => word.stems.iter().map(|stem| key_of([*stem])).collect(),
        _ if words.iter().all(Spelling::is_initial) => {
            vec![key_of([words.iter().map(Spelling::key).collect::<String>().as_str()])]
        }
        [first, middle @ .., last] => {
            let ends = first.stems.iter().flat_map(|&a| last.stems.iter().map(move |&z| (a, z)));
            let middle = || middle.iter().map(Spelling::key);
            ends.map(|(a, z)| key_of([a].into_iter().chain(middle()).chain([z]))).collect()
        }
    }
}

/// Acronyms have keys of their own, so that `US` is not sought among the words `us`.
fn acronym_key(letters: &str) -> Key {
    key_of(["", letters])
}

/// The keys of a name that is written as an acronym: `DOH`, `D.O.H.`, `DoH`, `PRO-7`, `TBMM'nin`.
fn letters(words: &[Spelling]) -> Vec<Key> {
    let (letters, numbers) = words.split_at(words.iter().take_while(|w| !w.is_number()).count());
    let numbers: String = numbers.iter().map(Spelling::key).collect();
    let key = |letters: &str| acronym_key(&format!("{letters}{numbers}"));
    match letters {
        [word] if word.text.chars().filter(|letter| letter.is_uppercase()).count() > 1 => {
            word.stems.iter().map(|stem| key(stem)).collect()
        }
        [_, _, ..] if letters.iter().all(Spelling::is_initial) => {
            vec![key(&letters.iter().map(Spelling::key).collect::<String>())]
        }
        _ => Vec::new(),
    }
}

/// The keys of the words' first letters, with each choice of the optional ones. Numbers stay whole.
fn acronyms(words: &[Spelling], is_optional: impl Fn(&Spelling) -> bool) -> Vec<Key> {
    let optional: Vec<bool> = words.iter().map(is_optional).collect();
    let choices = optional.iter().filter(|&&optional| optional).count() as u32;
    let mut letters = String::new();
    let acronym = |mut chosen: u32| {
        letters.clear();
        for (word, &optional) in words.iter().zip(&optional) {
            if !optional || chosen & 1 == 1 {
                letters.extend(word.key().chars().take(if word.is_number() {
                    usize::MAX
                } else {
                    1
                }));
            }
            chosen >>= u32::from(optional);
        }
        (letters.chars().count() > 1).then(|| acronym_key(&letters))
    };
    (0..1 << choices.min(MAX_OPTIONAL_LETTERS)).filter_map(acronym).collect()
}
