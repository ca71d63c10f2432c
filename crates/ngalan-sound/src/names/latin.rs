use ngalan_text::{Language, Script};

use super::phone::NON_SYLLABIC;
use crate::chart::Sound;
use crate::table::{self, is_letter_or_mark};
use crate::{Segment, Transcriber};

/// Spells `text` in plain Latin letters, as a reader of English would expect to see its names.
///
/// Latin letters, digits and punctuation are left as they are. Other words are capitalised, unless
/// their script has capitals and they have none.
///
/// ```
/// # use ngalan_sound::readable_latin;
/// assert_eq!(readable_latin("መቐለ, Tigray", "amh".parse()?), "Mekele, Tigray");
/// # Ok::<(), ngalan_text::LanguageError>(())
/// ```
pub fn readable_latin(text: &str, language: Language) -> String {
    let mut worker = Transcriber::for_language(language).worker();
    let mut latin = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let Some(script) = Script::of_char(first).filter(|&script| script != Script::LATIN) else {
            latin.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let in_word = |c| match Script::of_char(c) {
            Some(own) => own == script && is_letter_or_mark(c),
            None => is_letter_or_mark(c) || matches!(c, '\u{200C}' | '\u{200D}' | '\u{AD}'),
        };
        let end = rest.find(|c| !in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
        let (word, after) = rest.split_at(end);
        rest = after;

        let start = latin.len();
        // Korean has an official romanisation, which is far from its sounds and better known.
        if in_word(first) && script.code() != "Hang" && table::shipped(language, script).is_some() {
            spell(worker.segments(word), script, &mut latin);
        } else {
            latin.push_str(&any_ascii::any_ascii(word).to_ascii_lowercase());
        }
        if word.chars().count() > 1 && word.chars().all(char::is_uppercase) {
            latin[start..].make_ascii_uppercase();
        } else if (first.is_uppercase() || !script.has_capitals())
            && let Some(initial) = latin.get_mut(start..start + 1)
        {
            initial.make_ascii_uppercase();
        }
    }
    latin
}

fn spell(segments: &[Segment], script: Script, latin: &mut String) {
    let is_vowel = |segment: &Segment| matches!(segment.sound(), Some(Sound::Vowel { .. }));
    for (at, &segment) in segments.iter().enumerate() {
        let next = segments.get(at + 1);
        let letters = match (segment.letter(), segment.second_letter(), script.code()) {
            ('t' | 'ʈ', Some('ʃ' | 'ɕ' | 'ʂ'), _) => "ch",
            ('d' | 'ɖ', Some('ʒ' | 'ʑ' | 'ʐ'), _) => "j",
            ('t', Some('s'), _) => "ts",
            ('d', Some('z'), _) => "dz",
            ('ə', _, "Ethi" | "Armn" | "Hebr") => "e",
            ('ɨ', _, "Cyrl") => "y",
            ('ɕ', _, "Cyrl") => "shch",
            ('ɯ', _, "Hira" | "Kana" | "Thai" | "Laoo") => "u",

            ('u', _, "Cyrl") if segment.has(NON_SYLLABIC) => "v",

            ('ɔ', _, "Beng" | "Orya") | ('ə' | 'ʌ' | 'ɐ', ..) => "a",
            ('q' | 'x', _, "Ethi") if segment.letter() == 'q' || segment.has('ʼ') => "k",
            ('c', _, "Grek") => "k",
            ('ɣ' | 'ʝ' | 'ɟ', _, "Grek") => "g",
            ('ç', _, "Grek") => "kh",
            ('ŋ', ..) if next.is_some_and(|next| matches!(next.letter(), 'k' | 'ɡ')) => "n",
            ('ɲ', ..) if next.is_some_and(|next| !is_vowel(next)) => "n",
            (letter, ..) => usual_letters(letter),
        };
        latin.push_str(letters);
        let is_consonant = segment.sound().is_some() && !is_vowel(&segment);
        for mark in segment.diacritics() {
            latin.push_str(match mark {
                'ː' if is_consonant && letters.len() == 1 => letters,
                'ʰ' if !letters.ends_with('h') && !matches!(script.code(), "Armn" | "Geor") => "h",
                'ʷ' => "w",
                'ʲ' if next.is_some_and(|next| "aɑouʊɔ".contains(next.letter())) => "y",
                '\u{303}' if !is_consonant => "n",
                _ => "",
            });
        }
    }
}

fn usual_letters(sound: char) -> &'static str {
    match sound {
        'ʔ' | 'ʕ' => "",
        'j' | 'ʝ' => "y",
        'y' | 'ʏ' | 'ʊ' | 'ʉ' => "u",
        'ɨ' | 'ɯ' | 'ɪ' => "i",
        'ø' | 'œ' | 'ɵ' | 'ɔ' | 'ɤ' => "o",
        'æ' | 'ɑ' | 'ɒ' => "a",
        'ʃ' | 'ʂ' | 'ɕ' => "sh",
        'ʒ' | 'ʐ' | 'ʑ' => "zh",
        'c' => "ch",
        'ɟ' | 'ʄ' => "j",
        'x' | 'χ' => "kh",
        'ɣ' | 'ʁ' | 'ɢ' => "gh",
        'θ' => "th",
        'ð' => "d",
        'ŋ' => "ng",
        'ɲ' => "ny",
        'ɸ' => "f",
        'β' | 'ʋ' => "v",
        other => any_ascii::any_ascii_char(other),
    }
}
