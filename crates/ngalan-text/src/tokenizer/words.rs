//! How far a word or number reaches: which signs are inside it, and which belong to its edges.

use super::addresses;
use super::scanner::{Scanner, is_ethiopic};
use crate::CharClass;

const SPACED_LETTER: CharClass = CharClass::LETTER.difference(CharClass::UNSPACED);
const ALPHANUMERIC: CharClass = SPACED_LETTER.union(CharClass::DIGIT);
const IN_WORD: CharClass = ALPHANUMERIC.union(CharClass::MARK);

impl Scanner<'_> {
    /// Whether a sign begins a word: a hashtag, a user's name, or Hausa `'y` typed for `ƴ`.
    pub fn opens_word(&self, start: usize, sign: char, rest: &str) -> bool {
        let opens = match sign {
            '#' | '@' => CharClass::of_first(rest).intersects(SPACED_LETTER),
            _ => {
                matches!(self.tokenizer.language.bytes(), b"hau" | b"ful")
                    && CharClass::of(sign).contains(CharClass::APOSTROPHE)
                    && rest.starts_with(['y', 'Y'])
            }
        };
        opens && !CharClass::of_last(&self.text[..start]).intersects(IN_WORD)
    }

    /// Where the word that begins at `start` ends, given that it reaches `end` at least.
    pub fn word_end(&mut self, start: usize, mut end: usize) -> usize {
        let text = self.text;
        loop {
            let rest = text[end..].trim_start_matches(|c| CharClass::of(c).intersects(IN_WORD));
            end = text.len() - rest.len();
            let mut after = rest.chars();
            let Some(sign) = after.next().filter(|&sign| sign != ' ') else { return end };
            let (word, mut after) = (&text[start..end], after.as_str());
            if let Some(length) = addresses::remainder(word, rest) {
                return end + length;
            }
            // Of the invisible characters, only the zero-width space parts words (UAX #29).
            if sign == '\u{200B}' {
                return end;
            }
            if CharClass::of(sign).contains(CharClass::INVISIBLE) {
                after = after.trim_start_matches(|c| CharClass::of(c) == CharClass::INVISIBLE);
            }
            if !self.is_inside(word, sign, after) {
                return end + if self.is_final(word, sign, after) { sign.len_utf8() } else { 0 };
            }
            end = text.len() - after.len();
        }
    }

    /// Whether the word goes on after `sign`.
    fn is_inside(&self, word: &str, sign: char, after: &str) -> bool {
        let (class, next) = (CharClass::of(sign), CharClass::of_first(after));
        if class.contains(CharClass::INVISIBLE) {
            return next.intersects(IN_WORD | CharClass::HYPHEN | CharClass::APOSTROPHE);
        }
        if !next.intersects(ALPHANUMERIC) {
            return false;
        }
        let previous = CharClass::of_last(word);
        if (previous & next).contains(CharClass::DIGIT) && ".,:/٫٬፡".contains(sign) {
            // `5,2020` is a day and a year.
            return sign != ',' || after.bytes().take(4).take_while(u8::is_ascii_digit).count() < 4;
        }
        if class.contains(CharClass::APOSTROPHE) {
            return !self.is_possessive(after) && !self.is_elided(word);
        }
        match sign {
            '_' | '՛' | '՜' | '՞' | '״' => true,
            '.' => is_dotted_acronym(word, after),
            '&' => (previous & next).contains(CharClass::UPPER) && short_start(after).is_some(),
            '·' => word.ends_with(['l', 'L']),
            '"' => word.ends_with(is_hebrew) && after.starts_with(is_hebrew),
            // Ethiopic abbreviates with a slash: `ዶ/ር`, `ጠ/ሚኒስትር`.
            '/' => word.ends_with(is_ethiopic) && short_end(word).is_some(),
            _ => class.contains(CharClass::HYPHEN),
        }
    }

    /// Whether `sign` is the last character of the word.
    fn is_final(&mut self, word: &str, sign: char, after: &str) -> bool {
        match sign {
            '.' => {
                let abbreviations = &self.tokenizer.abbreviations;
                !after.starts_with('.') && abbreviations.holds(word, after, &mut self.folded)
            }
            // After a virama, a joiner chooses the form of the letter.
            '\u{200C}' | '\u{200D}' => CharClass::of_last(word).contains(CharClass::MARK),
            _ if CharClass::of(sign).contains(CharClass::APOSTROPHE) => {
                let next = CharClass::of_first(after);
                let closes = self.in_quotes && !next.contains(CharClass::APOSTROPHE);
                self.is_elided(word) && next.intersects(SPACED_LETTER)
                    || !closes && self.ends_in_half_a_letter(word)
            }
            _ => false,
        }
    }

    /// Whether an apostrophe would complete a letter: Uzbek `bog‘`, Luo `Ochieng'`.
    fn ends_in_half_a_letter(&self, word: &str) -> bool {
        match self.tokenizer.language.bytes() {
            b"uzb" => word.ends_with(['o', 'g', 'O', 'G']),
            b"swa" | b"luo" | b"luy" | b"kln" | b"kik" | b"kam" | b"lug" | b"nya" => {
                word.ends_with("ng") || word.ends_with("NG")
            }
            _ => false,
        }
    }

    /// English `'s`, which is a token of its own.
    fn is_possessive(&self, after: &str) -> bool {
        let ends = |rest| !CharClass::of_first(rest).intersects(IN_WORD);
        matches!(self.tokenizer.language.bytes(), b"eng" | b"pcm")
            && after.strip_prefix(['s', 'S']).is_some_and(ends)
    }

    /// An article or preposition that has lost its vowel, as in `l'Afrique`.
    fn is_elided(&self, word: &str) -> bool {
        const ELIDED: [&str; 9] = ["l", "d", "qu", "un", "all", "dall", "dell", "nell", "sull"];
        matches!(self.tokenizer.language.bytes(), b"fra" | b"ita" | b"cat" | b"oci")
            && ELIDED.iter().any(|elided| elided.eq_ignore_ascii_case(word))
    }
}

fn is_hebrew(letter: char) -> bool {
    ('א'..='ת').contains(&letter)
}

/// Whether a dot between these is inside `U.S`, `Ph.D`, `a.m` or `ዓ.ም`.
fn is_dotted_acronym(word: &str, after: &str) -> bool {
    match (short_end(word), short_start(after)) {
        (Some(2), Some(2)) => CharClass::of_first(after).contains(CharClass::CASELESS),
        (Some(1..), Some(1..)) => !CharClass::of_first(word).contains(CharClass::DIGIT),
        _ => false,
    }
}

fn short_end(word: &str) -> Option<usize> {
    few_letters(word.chars().rev())
}

fn short_start(text: &str) -> Option<usize> {
    few_letters(text.chars())
}

/// The number of letters that `characters` begins with, if at most two.
fn few_letters(characters: impl Iterator<Item = char>) -> Option<usize> {
    let classes = characters.map(CharClass::of).take(8);
    let letters = classes.take_while(|class| class.intersects(SPACED_LETTER | CharClass::MARK));
    Some(letters.filter(|class| class.intersects(SPACED_LETTER)).count()).filter(|&n| n <= 2)
}
