//! The parts of a word that could be a name: all of it, and what is left without its affixes.

use std::ops::Range;

use ngalan_text::{CharClass, Language, Script, Span};

use super::key::push_key;
use super::{Affixes, Edge};

/// A longer word is only taken whole.
const MAX_CUT_BYTES: usize = 128;
/// The most places at which a name is tried to start within one word, and likewise to end.
const MAX_CUTS: usize = 8;

/// One way to read a word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    /// Its key, in [`Forms::keys`].
    pub key: Span,
    /// The bytes of the word that it covers.
    pub span: Span,
    pub start: Edge,
    pub end: Edge,
    /// Whether the key is that of a listed word which sounds like this part.
    pub by_sound: bool,
    /// Whether that likeness could well be chance, and so counts only as part of a phrase.
    pub is_faint: bool,
}

impl Form {
    pub fn is_whole(&self) -> bool {
        (self.start, self.end) == (Edge::Whole, Edge::Whole)
    }
}

/// The forms of any number of words, end to end. The first of each word is the whole of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forms {
    pub keys: String,
    pub all: Vec<Form>,
}

impl Forms {
    pub fn key(&self, form: &Form) -> &str {
        &self.keys[form.key.range()]
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.all.clear();
    }
}

/// A place in a word, as an offset into it and into its key.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    byte: usize,
    key: usize,
}

/// A character that is not a mark: a word can be cut before it.
#[derive(Clone, Copy, Debug)]
struct Letter {
    place: Place,
    character: char,
    class: CharClass,
}

/// Cuts the words of one language into their forms.
#[derive(Clone, Debug)]
pub(crate) struct Cutter {
    affixes: Affixes,
    /// Whether whatever follows an apostrophe is a suffix, as in Turkish `Trabzon'dan`.
    apostrophe_ends_name: bool,
    letters: Vec<Letter>,
    starts: Vec<(Place, Edge)>,
    ends: Vec<(Place, Edge)>,
}

impl Cutter {
    pub fn new(language: Language, affixes: Affixes) -> Self {
        let apostrophe_ends_name =
            ["tur", "aze", "tuk", "crh", "gag", "kur"].contains(&language.code());
        let (letters, starts, ends) = Default::default();
        Self { affixes, apostrophe_ends_name, letters, starts, ends }
    }

    /// Appends the forms of `word`, and returns where they are.
    pub fn cut(&mut self, word: &str, forms: &mut Forms) -> Range<usize> {
        let (first, base) = (forms.all.len(), forms.keys.len());
        self.letters.clear();
        push_key(word, &mut forms.keys, |character, byte, key| {
            let class = CharClass::of(character);
            if word.len() <= MAX_CUT_BYTES
                && !class.intersects(CharClass::MARK | CharClass::INVISIBLE)
            {
                self.letters.push(Letter { place: Place { byte, key }, character, class });
            }
        });
        self.find_cuts(word, &forms.keys[base..]);
        for &(from, start) in self.starts.iter().take(MAX_CUTS) {
            for &(to, end) in self.ends.iter().rev().take(MAX_CUTS) {
                if from.key < to.key || (start, end) == (Edge::Whole, Edge::Whole) {
                    let key = Span::new(base + from.key, base + to.key);
                    let span = Span::new(from.byte, to.byte);
                    forms.all.push(Form {
                        key,
                        span,
                        start,
                        end,
                        by_sound: false,
                        is_faint: false,
                    });
                }
            }
        }
        first..forms.all.len()
    }

    fn find_cuts(&mut self, word: &str, key: &str) {
        self.starts.clear();
        self.ends.clear();
        self.starts.push((Place::default(), Edge::Whole));
        let mut has_capital = false;
        for &[before, after] in self.letters.array_windows() {
            let Some((prefix, suffix)) = key.split_at_checked(after.place.key) else { break };
            has_capital |= before.class.contains(CharClass::UPPER);
            let unspaced = (before.class & after.class).contains(CharClass::UNSPACED)
                && can_part(before.character, after.character);

            // `taga-Cebu`, `#Kilifi`, `eGoli`, `l'Afrique`.
            let is_joined = before.class.contains(CharClass::HYPHEN)
                || matches!(before.character, '#' | '_')
                || after.class.contains(CharClass::UPPER)
                    && !has_capital
                    && before.character != '@';
            if self.affixes.prefixes.contains(prefix) && !is_joined {
                self.starts.push((after.place, Edge::Affix));
            } else if is_joined || unspaced {
                self.starts.push((after.place, Edge::Joined));
            }

            // `Cebu-based`, `#Kenya2022`, `Trabzon'dan`.
            let is_joined = after.class.contains(CharClass::HYPHEN)
                || before.class.contains(CharClass::LOWER)
                    && after.class.contains(CharClass::DIGIT)
                || suffix.strip_prefix('\'').is_some_and(|ending| {
                    self.apostrophe_ends_name
                        || ending == "s"
                        || self.affixes.suffixes.contains(ending)
                });
            if self.affixes.suffixes.contains(suffix) && !is_joined {
                self.ends.push((after.place, Edge::Affix));
            } else if is_joined || unspaced {
                self.ends.push((after.place, Edge::Joined));
            }
        }
        self.ends.push((Place { byte: word.len(), key: key.len() }, Edge::Whole));
    }
}

/// Whether a syllable can end between two letters of a script without spaces: not after a vowel
/// that Thai and Lao write before its consonant, nor before one that follows it.
fn can_part(before: char, after: char) -> bool {
    !matches!(before, 'เ'..='ไ' | 'ເ'..='ໄ') && !matches!(after, 'ะ'..='ำ' | 'ະ'..='ຳ' | 'ー')
}

/// Whether `stem`, cut out of a word at these edges, is too long to be there by chance.
pub(crate) fn is_telling(stem: &str, start: Edge, end: Edge) -> bool {
    if (start, end) == (Edge::Whole, Edge::Whole) {
        return true;
    }
    let script = Script::of_word(stem);
    let fewest = match script.as_ref().map(Script::code) {
        Some("Hani" | "Hang" | "Ethi") => 2,
        _ if script.is_some_and(Script::is_unspaced) => 4,
        _ if start == Edge::Affix || end == Edge::Affix => 3,
        _ => 2,
    };
    stem.chars().nth(fewest - 1).is_some()
}
