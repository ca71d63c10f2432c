//! A key coarser than the fold, under which to look for a word whose language is not known.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{NFD, fold};
use crate::Language;

/// The loose fold of each character in the Basic Multilingual Plane, worked out on first use:
/// up to seven bytes of UTF-8, then their number plus one. Zero means not yet, or too long.
static LOOSE: [AtomicU64; 0x1_0000] = [const { AtomicU64::new(0) }; 0x1_0000];

/// What `word` is without its accents, tones and hooks, as it is often typed.
///
/// Words with the same [`fold`] in any language have the same loose fold. It goes character by
/// character, so the loose fold of a word is that of its parts, joined. It is a key, not for show.
///
/// ```
/// # use ngalan_text::loose_fold;
/// assert_eq!(loose_fold("Ọ̀yọ́ Diyarbakır Ɗanjuma"), "oyo diyarbakir danjuma");
/// ```
pub fn loose_fold(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    word.chars().for_each(|character| push_loose_fold(character, &mut folded));
    folded
}

/// Appends the [`loose_fold`] of one character.
#[inline]
pub fn push_loose_fold(character: char, folded: &mut String) {
    if character.is_ascii() && character != '`' {
        return folded.push(character.to_ascii_lowercase());
    }
    let known = LOOSE.get(character as usize).map_or(0, |slot| slot.load(Ordering::Relaxed));
    match known.to_le_bytes() {
        [.., 0] => work_out(character, folded),
        [bytes @ .., length] => {
            folded.push_str(str::from_utf8(&bytes[..usize::from(length - 1)]).unwrap_or_default());
        }
    }
}

#[cold]
fn work_out(character: char, folded: &mut String) {
    let strict = fold(character.encode_utf8(&mut [0; 4]), Language::UNDETERMINED);
    let loose: String = NFD.normalize_iter(strict.chars()).filter_map(bare_letter).collect();
    if let Some(slot) = LOOSE.get(character as usize).filter(|_| loose.len() < 8) {
        let mut bytes = [loose.len() as u8 + 1; 8];
        bytes[..loose.len()].copy_from_slice(loose.as_bytes());
        slot.store(u64::from_le_bytes(bytes), Ordering::Relaxed);
    }
    folded.push_str(&loose);
}

fn bare_letter(letter: char) -> Option<char> {
    Some(match letter {
        '\u{300}'..='\u{36F}' | '\u{1DC0}'..='\u{1DFF}' | '\u{653}'..='\u{655}' => return None,
        'ɓ' => 'b',
        'ɗ' | 'đ' | 'ɖ' | 'ð' => 'd',
        'ɛ' => 'e',
        'ħ' => 'h',
        'ı' => 'i',
        'ƙ' => 'k',
        'ł' => 'l',
        'ø' | 'ɔ' => 'o',
        'ƴ' => 'y',
        'ǝ' | 'ә' => 'ə',
        'ە' | 'ھ' => 'ه',
        _ => letter,
    })
}
