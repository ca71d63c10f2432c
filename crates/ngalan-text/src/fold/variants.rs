//! The second stage of the fold: different letters that writers use for the same word.

use super::NFD;
use crate::{CharClass, Language};

/// Merges the variants in the normalised word that begins at `start`. Returns whether it had any.
pub(super) fn merge(word: &mut String, start: usize, language: Language) -> bool {
    let end = word.len();
    let mut at = start;
    let mut previous = ' ';
    // The result is written after the word, which saves a buffer.
    while let Some(letter) = word[at..end].chars().next() {
        at += letter.len_utf8();
        match letter {
            'ß' => word.push_str("ss"),
            // Letters that were once typed as a consonant, a virama and a joiner.
            'ৎ' => word.push_str("ত্"),
            'ൺ'..='ൿ' => {
                word.extend("ണനരലളക".chars().nth(letter as usize - 'ൺ' as usize));
                word.push('്');
            }
            // Stress marks on Greek and Cyrillic letters.
            '\u{300}' | '\u{301}' if ('ά'..='ї').contains(&previous) => continue,
            _ => word.extend(merged_letter(letter, language)),
        }
        previous = letter;
    }
    if language.bytes() == b"vie" {
        move_vietnamese_tones(word, end);
    }
    let changed = word[start..end] != word[end..];
    word.drain(start..end);
    changed
}

fn merged_letter(letter: char, language: Language) -> Option<char> {
    Some(match letter {
        ..'ά' => letter,
        // Greek capitals are written without their accents.
        'ά' | 'έ' | 'ή' | 'ί' | 'ό' | 'ύ' | 'ώ' => {
            NFD.normalize_iter([letter].into_iter()).next()?
        }
        'ё' if language.bytes() == b"rus" => 'е',
        // Optional Hebrew and Arabic vowel marks, and the Armenian marks of intonation.
        '\u{591}'..='\u{6FF}' if CharClass::of(letter).contains(CharClass::MARK) => return None,
        '՛' | '՜' | '՞' | '\u{135D}'..='\u{135F}' => return None,
        'أ' | 'إ' | 'آ' | 'ٱ' => 'ا',
        'ک' => 'ك',
        'ى' if matches!(language.bytes(), b"uig" | b"kaz" | b"kir") => letter,
        'ی' | 'ى' => 'ي',
        'ة' | 'ۃ' | 'ہ' | 'ۀ' | 'ۂ' => 'ه',
        'ሀ'..='ፚ' => ethiopic_homophone(letter, language),
        _ if CharClass::of(letter).contains(CharClass::DIGIT) => ascii_digit(letter),
        _ => letter,
    })
}

/// The letters of the syllabary come in rows of eight: one consonant with each vowel.
fn ethiopic_homophone(letter: char, language: Language) -> char {
    let keeps_gutturals = matches!(language.bytes(), b"tir" | b"tig" | b"gez" | b"byn");
    let (row, vowel) = (char::from_u32(letter as u32 & !7).unwrap_or(letter), letter as u32 & 7);
    let row = match row {
        'ሠ' => 'ሰ',
        'ፀ' => 'ጸ',
        'ኀ' => 'ሀ',
        'ሐ' if !keeps_gutturals => 'ሀ',
        'ዐ' if !keeps_gutturals => 'አ',
        _ => row,
    };
    // After a guttural, the first and fourth vowels are both /a/.
    let vowel = if vowel == 3 && matches!(row, 'ሀ' | 'አ') { 0 } else { vowel };
    char::from_u32(row as u32 + vowel).unwrap_or(letter)
}

fn ascii_digit(digit: char) -> char {
    let code = digit as u32;
    let value = match code {
        // The scripts of India, from Devanagari to Sinhala, have their zero at the same place.
        0x966..=0xDEF => (code & 0x7F).wrapping_sub(0x66),
        0x660..=0x7C9 | 0xE50..=0xF29 | 0x1040..=0x1099 | 0x17E0..=0x17E9 => code & 0xF,
        _ => return digit,
    };
    char::from_digit(value, 10).unwrap_or(digit)
}

/// Puts the tone of `oa`, `oe` and `uy` on the second vowel, as the newer convention does.
fn move_vietnamese_tones(word: &mut String, start: usize) {
    let mut letters: Vec<char> = NFD.normalize_iter(word[start..].chars()).collect();
    for at in 2..letters.len() {
        let is_tone = "\u{300}\u{301}\u{303}\u{309}\u{323}".contains(letters[at - 1]);
        if is_tone && matches!((letters[at - 2], letters[at]), ('o', 'a' | 'e') | ('u', 'y')) {
            letters.swap(at - 1, at);
        }
    }
    word.truncate(start);
    word.extend(letters);
}
