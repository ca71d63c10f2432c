//! What the engine knows of each distinct word, and how likely the word is to be in a name.

use ngalan_text::{Case, CharClass, Kind, Shape, Span};

use super::Clues;
use super::casing::Casing;
use super::clues::WordForms;

/// Whether a token is part of a name, as far as it and its capitals tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameLike {
    Yes,
    /// It is in no list, and its case tells nothing.
    Maybe,
    No,
}

impl NameLike {
    pub const COUNT: usize = 3;

    pub fn as_str(self) -> &'static str {
        ["yes", "maybe", "no"][self as usize]
    }
}

/// How a word is written elsewhere in the document, where its case tells something.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub with_capital: bool,
    pub in_lower_case: bool,
}

/// All that depends on a word alone.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub shape: Shape,
    pub clues: Clues,
    /// The number that it shares with the same word in another case.
    pub key: u32,
    /// The part that a name keeps: `Goli` of `eGoli`, `Trabzon` of `Trabzon'dan`.
    pub core: Span,
    /// Whether it could be in a name at all, as sums of money, links, codes and lone letters cannot.
    pub is_spelled: bool,
    /// Whether it seems to have a prefix, and so can only be the first word of a name.
    pub is_prefixed: bool,
    /// Whether a sentence may begin after it.
    pub opens: bool,
}

const PEOPLE: Clues = Clues::GIVEN_NAME.union(Clues::SURNAME);
const WELL_KNOWN: Clues = Clues::COUNTRY.union(Clues::MAJOR_PLACE);
const GRAMMATICAL: Clues = Clues::FUNCTION
    .union(Clues::PERSON_MARKER)
    .union(Clues::PREPOSITION)
    .union(Clues::CONJUNCTION)
    .union(Clues::CONNECTOR);
const ORDINARY: Clues = Clues::COMMON
    .union(Clues::SAY)
    .union(Clues::DATE_WORD)
    .union(Clues::NUMBER)
    .union(Clues::TITLE)
    .union(Clues::TITLE_AFTER)
    .union(Clues::PLACE_WORD)
    .union(Clues::PLACE_WORD_AFTER)
    .union(Clues::ORG_WORD)
    .union(Clues::ORG_WORD_AFTER);

impl Word {
    pub fn new(text: &str, clues: Clues, key: u32, forms: &WordForms) -> Self {
        let shape = Shape::of(text);
        let mut classes = text.chars().map(CharClass::of);
        let is_spelled = shape.kind == Kind::Word
            && classes.next().is_some_and(|first| first.intersects(CharClass::LETTER))
            && classes
                .next()
                .map_or(shape.case == Case::Caseless, |second| !second.contains(CharClass::DIGIT))
            && (shape.case == Case::AllCaps || !text.contains(|c: char| c.is_ascii_digit()))
            && !text.contains(['/', '@']);
        let opens =
            matches!(text, ":" | "\"" | "“" | "‘" | "«" | "„" | "'" | "–" | "—" | "|" | "•");
        let core = core(&text[..forms.stem_end(text)], shape);
        let is_prefixed = core.start > 0
            || shape.case == Case::Caseless && !clues.intersects(PEOPLE) && forms.has_prefix(text);
        Self { shape, clues, key, core, is_spelled, is_prefixed, opens }
    }

    /// The value of a token's `common`: what kind of ordinary word it is.
    pub fn commonness(&self) -> &'static str {
        if self.clues.intersects(GRAMMATICAL) {
            "function"
        } else if self.clues.intersects(ORDINARY) {
            "yes"
        } else if self.clues.contains(Clues::ENGLISH) {
            "english"
        } else {
            "no"
        }
    }

    pub fn is_grammatical(&self) -> bool {
        self.clues.intersects(GRAMMATICAL)
    }

    pub fn is_ordinary(&self) -> bool {
        self.clues.intersects(GRAMMATICAL | ORDINARY | Clues::ENGLISH)
    }

    /// The value of a token's `person`.
    pub fn person(&self) -> &'static str {
        if self.clues.is_listed(Clues::GIVEN_NAME) {
            "given"
        } else if self.clues.is_listed(Clues::SURNAME) {
            "surname"
        } else if self.clues.contains(Clues::PERSON_FORM) {
            "form"
        } else if self.clues.intersects(PEOPLE.weakened(false, true)) {
            "sound"
        } else {
            "no"
        }
    }

    /// The value of a token's `place`.
    pub fn place(&self) -> &'static str {
        if self.clues.is_listed(Clues::COUNTRY) {
            "country"
        } else if self.clues.is_listed(Clues::MAJOR_PLACE) {
            "major"
        } else if self.clues.is_listed(Clues::MINOR_PLACE) {
            "minor"
        } else if self.clues.contains(Clues::PLACE_FORM) {
            "form"
        } else {
            "no"
        }
    }

    pub fn name_like(&self, casing: Casing, usage: Usage) -> NameLike {
        let is_listed = self.clues.is_listed(PEOPLE | WELL_KNOWN | Clues::ORGANIZATION);
        let is_acronym = self.shape.case == Case::AllCaps;
        match casing {
            _ if !self.is_spelled => NameLike::No,
            Casing::Lower => NameLike::No,
            Casing::Capital | Casing::Initial if is_acronym => NameLike::Yes,
            _ if self.is_grammatical() => NameLike::No,
            Casing::Capital => NameLike::Yes,
            _ if usage.with_capital && !usage.in_lower_case => NameLike::Yes,
            _ if self.is_ordinary() || usage.in_lower_case => NameLike::No,
            Casing::Initial if is_listed => NameLike::Yes,
            // Short words are in some list of names by chance.
            Casing::Blind if is_listed && self.core.len() > 3 => NameLike::Yes,
            _ if self.clues.contains(Clues::COMMON_FORM) => NameLike::No,
            _ => NameLike::Maybe,
        }
    }
}

/// The word without the lower-case letters before its first capital, unless they are the article.
fn core(text: &str, shape: Shape) -> Span {
    let mut start = 0;
    if shape.case == Case::Mixed && !shape.capitalised && !text.starts_with("al-") {
        start = text.find(char::is_uppercase).unwrap_or(0);
    }
    Span::new(start, text.len())
}
