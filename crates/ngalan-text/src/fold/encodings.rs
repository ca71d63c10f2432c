//! The first stage of the fold: different characters for the very same letter.

use crate::{CharClass, Language};

/// Whether the language pairs `I` with `ı` and `İ` with `i`.
fn has_dotless_i(language: Language) -> bool {
    matches!(language.bytes(), b"tur" | b"aze" | b"crh" | b"gag" | b"tat" | b"zza")
}

/// Whether an ASCII character needs more than ASCII lower-casing.
#[inline]
pub(super) fn is_special(byte: u8, language: Language) -> bool {
    byte == b'`' || byte == b'I' && has_dotless_i(language)
}

/// Replaces a character whose meaning NFKC would lose.
pub(super) fn shield(character: char, language: Language) -> char {
    match (character, language.bytes()) {
        // NFKC makes this a space and an accent.
        ('´', _) => '\'',
        // Two Uyghur letters share the presentation forms of the Arabic heh.
        ('\u{FEE9}' | '\u{FEEA}', b"uig") => 'ە',
        ('\u{FEEB}' | '\u{FEEC}', b"uig") => 'ھ',
        _ => character,
    }
}

/// Appends what stands for `character` to the word that begins at `start`.
pub(super) fn push(character: char, language: Language, normal: &mut String, start: usize) {
    let class = CharClass::of(character);
    match character {
        _ if class.contains(CharClass::INVISIBLE) => {}
        'ـ' => {}
        // What lower-casing `İ` without a locale leaves behind.
        '\u{307}' if normal[start..].ends_with('i') => {}
        'İ' => normal.push('i'),
        'I' if has_dotless_i(language) => normal.push('ı'),
        _ if class.contains(CharClass::APOSTROPHE) => normal.push('\''),
        _ if class.contains(CharClass::HYPHEN) => normal.push('-'),
        _ if class.contains(CharClass::UPPER) => {
            normal.extend(character.to_lowercase().map(|small| own_letter(small, language)));
        }
        _ => normal.push(own_letter(character, language)),
    }
}

/// The language's own letter for one that only looks like it.
fn own_letter(letter: char, language: Language) -> char {
    match (letter, language.bytes()) {
        ('ς', _) => 'σ',
        ('ي' | 'ى', b"fas" | b"urd" | b"pnb" | b"ckb") => 'ی',
        ('ك', b"fas" | b"urd" | b"pnb" | b"ckb" | b"pus") => 'ک',
        ('ه', b"urd" | b"pnb") => 'ہ',
        ('ی', b"ara") => 'ي',
        ('ی', b"uig") => 'ى',
        ('ک', b"ara" | b"uig") => 'ك',
        ('ş', b"ron") => 'ș',
        ('ţ', b"ron") => 'ț',
        ('ș', b"tur" | b"aze") => 'ş',
        ('ǝ' | 'ә', b"aze") if language.script() != Some("Cyrl") => 'ə',
        ('\u{329}', b"yor" | b"ibo") => '\u{323}',
        _ => letter,
    }
}
