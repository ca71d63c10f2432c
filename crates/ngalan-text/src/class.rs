use std::sync::atomic::{AtomicU16, Ordering};

use icu_properties::props::{
    DefaultIgnorableCodePoint, EmojiModifier, GeneralCategory, GeneralCategoryGroup,
    SentenceTerminal,
};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::Script;

bitflags::bitflags! {
    /// What a character does in a text, from its Unicode properties, in one table look-up.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct CharClass: u16 {
        /// A capital letter.
        const UPPER = 1;
        /// A small letter of a script that has capitals.
        const LOWER = 1 << 1;
        /// A letter of a script that has spaces but no capitals.
        const CASELESS = 1 << 2;
        /// A letter of a script without spaces.
        const UNSPACED = 1 << 3;
        /// A digit or other numeral.
        const DIGIT = 1 << 4;
        /// Something that belongs to the character before it: an accent, vowel sign or skin tone.
        const MARK = 1 << 5;
        /// Something with no appearance: a soft hyphen, joiner or direction mark.
        const INVISIBLE = 1 << 6;
        /// White space, a control character, or a script's own sign for a space.
        const SPACE = 1 << 7;
        /// Punctuation.
        const PUNCTUATION = 1 << 8;
        /// Any other sign, emoji included.
        const SYMBOL = 1 << 9;
        /// Punctuation that can end a sentence.
        const TERMINAL = 1 << 10;
        /// A closing bracket or quotation mark.
        const CLOSING = 1 << 11;
        /// Any of the characters that are typed for an apostrophe.
        const APOSTROPHE = 1 << 12;
        /// A hyphen, but not a dash.
        const HYPHEN = 1 << 13;
        /// Any letter.
        const LETTER = 0b1111;
    }
}

/// The classes of the Basic Multilingual Plane, each worked out on first use. Zero means not yet.
static CLASSES: [AtomicU16; 0x1_0000] = [const { AtomicU16::new(0) }; 0x1_0000];

impl CharClass {
    /// The class of `character`. It is never empty.
    #[inline]
    pub fn of(character: char) -> Self {
        match CLASSES.get(character as usize).map(|slot| slot.load(Ordering::Relaxed)) {
            Some(bits @ 1..) => Self::from_bits_retain(bits),
            _ => Self::classify(character),
        }
    }

    /// The class of the first character of `text`, or the empty class.
    #[inline]
    pub fn of_first(text: &str) -> Self {
        text.chars().next().map_or(Self::empty(), Self::of)
    }

    /// The class of the last character of `text`, or the empty class.
    #[inline]
    pub fn of_last(text: &str) -> Self {
        text.chars().next_back().map_or(Self::empty(), Self::of)
    }

    #[cold]
    fn classify(character: char) -> Self {
        let mut class = Self::by_category(character);
        class.set(Self::APOSTROPHE, "'’‘`´ʻʼʽʹ′‛＇׳".contains(character));
        class.set(Self::HYPHEN, "-‐‑־֊".contains(character));
        // The Myanmar little section is a comma, whatever Unicode says.
        let terminal = CodePointSetData::new::<SentenceTerminal>().contains(character);
        class.set(Self::TERMINAL, terminal && character != '၊' || "…།༎".contains(character));
        if let Some(slot) = CLASSES.get(character as usize) {
            slot.store(class.bits(), Ordering::Relaxed);
        }
        class
    }

    fn by_category(character: char) -> Self {
        use GeneralCategory as Category;
        use GeneralCategoryGroup as Group;

        let category = CodePointMapData::<Category>::new().get(character);
        let script = Script::of_char(character);
        let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character);
        match category {
            // The Ethiopic wordspace and the Tibetan syllable dot.
            _ if character.is_whitespace() || "፡་".contains(character) => Self::SPACE,
            Category::Control => Self::SPACE,
            _ if Group::Mark.contains(category) && ignorable => Self::MARK | Self::INVISIBLE,
            _ if Group::Mark.contains(category) => Self::MARK,
            _ if CodePointSetData::new::<EmojiModifier>().contains(character) => Self::MARK,
            _ if ignorable || category == Category::Format => Self::INVISIBLE,
            Category::UppercaseLetter | Category::TitlecaseLetter => Self::UPPER,
            Category::LowercaseLetter if script.is_none_or(Script::has_capitals) => Self::LOWER,
            _ if character == 'ー' => Self::UNSPACED,
            _ if Group::Letter.contains(category) => match script {
                Some(script) if script.is_unspaced() => Self::UNSPACED,
                _ => Self::CASELESS,
            },
            // A superscript is a footnote's number, and no part of the word before it.
            _ if "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(character) => Self::SYMBOL,
            _ if Group::Number.contains(category) => Self::DIGIT,
            Category::ClosePunctuation | Category::FinalPunctuation => {
                Self::PUNCTUATION | Self::CLOSING
            }
            _ if Group::Punctuation.contains(category) => Self::PUNCTUATION,
            _ => Self::SYMBOL,
        }
    }
}
