use std::fmt;

use icu_properties::{CodePointMapData, PropertyNamesShort, PropertyParser, props};

/// ISO 15924 codes for variants and mixtures, which no character has as its script.
const MIXTURES: [&[u8; 4]; 5] = [b"Aran", b"Hans", b"Hant", b"Jpan", b"Kore"];

/// A writing system, by its ISO 15924 code.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Script([u8; 4]);

impl Script {
    /// `Latn`.
    pub const LATIN: Self = Self(*b"Latn");

    /// The script that has this code, in any letter case.
    pub fn from_code(code: &str) -> Option<Self> {
        let mut code: [u8; 4] = code.as_bytes().try_into().ok()?;
        code.make_ascii_lowercase();
        code[0].make_ascii_uppercase();
        let parser = PropertyParser::<props::Script>::new();
        (MIXTURES.contains(&&code) || parser.get_strict_utf8(&code).is_some()).then_some(Self(code))
    }

    /// The script of a character. Digits, punctuation and marks that scripts share have none.
    pub fn of_char(character: char) -> Option<Self> {
        if character.is_ascii() {
            return character.is_ascii_alphabetic().then_some(Self::LATIN);
        }
        match CodePointMapData::<props::Script>::new().get(character) {
            props::Script::Common | props::Script::Inherited | props::Script::Unknown => None,
            script => PropertyNamesShort::new().get(script)?.as_bytes().try_into().ok().map(Self),
        }
    }

    /// The script of the first character that has one.
    pub fn of_word(word: &str) -> Option<Self> {
        word.chars().find_map(Self::of_char)
    }

    /// The commonest script among the first thousand letters of `text`.
    pub fn of_text(text: &str) -> Option<Self> {
        let mut scripts: Vec<Self> = text.chars().filter_map(Self::of_char).take(1000).collect();
        scripts.sort_unstable();
        scripts.chunk_by(Self::eq).max_by_key(|run| run.len()).map(|run| run[0])
    }

    /// The ISO 15924 code, such as `Ethi`.
    pub fn code(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }

    /// Whether lines run from right to left.
    pub fn is_right_to_left(self) -> bool {
        self.is_among("Adlm Arab Aran Gara Hebr Mand Mend Nkoo Rohg Samr Syrc Thaa Yezi")
    }

    /// Whether names begin with a capital. Georgian has capitals, but only for headings.
    pub fn has_capitals(self) -> bool {
        self.is_among("Latn Cyrl Grek Armn Adlm Copt Dsrt Gara Glag Medf Osge Vith Wara")
    }

    /// Whether words are written with no spaces between them, and found by dictionary.
    pub fn is_unspaced(self) -> bool {
        self.is_among("Thai Laoo Khmr Mymr Hani Hans Hant Hira Kana Jpan")
    }

    fn is_among(self, codes: &str) -> bool {
        codes.as_bytes().chunks(5).any(|code| code.starts_with(&self.0))
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
