//! The pass over the text that finds tokens.

use super::sentences::Pause;
use super::{Tokenizer, unspaced};
use crate::{CharClass, Span};

/// The state of one pass. How far a word reaches is decided in [`super::words`].
pub(super) struct Scanner<'a> {
    pub tokenizer: &'a Tokenizer,
    pub text: &'a str,
    tokens: &'a mut Vec<Span>,
    pauses: Vec<Pause>,
    /// Whether a single quotation mark has opened on this line, so that the next one closes it.
    pub in_quotes: bool,
    pub folded: String,
}

impl<'a> Scanner<'a> {
    pub fn new(tokenizer: &'a Tokenizer, text: &'a str, tokens: &'a mut Vec<Span>) -> Self {
        let (pauses, folded) = Default::default();
        Self { tokenizer, text, tokens, pauses, in_quotes: false, folded }
    }

    /// Appends every token, and returns the places where a sentence might end.
    pub fn scan(mut self) -> Vec<Pause> {
        let bytes = self.text.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if byte.is_ascii_alphabetic() {
                // Nearly all of Latin text: ASCII letters, then one space.
                let end = at + ascii_letters(&bytes[at..]);
                if bytes.get(end) == Some(&b' ') {
                    self.tokens.push(Span::new(at, end));
                    at = end + 1;
                } else {
                    at = self.word(at, end);
                }
            } else if byte == b' ' {
                at += 1;
            } else {
                at = self.step(at);
            }
        }
        self.pauses
    }

    /// Consumes the token or space at `start`, and returns where it ends.
    fn step(&mut self, start: usize) -> usize {
        let mut rest = self.text[start..].chars();
        let Some(first) = rest.next() else { return self.text.len() };
        let (class, next) = (CharClass::of(first), start + first.len_utf8());
        if class.intersects(CharClass::UNSPACED) {
            unspaced::segment(self.text, start, self.tokens)
        } else if class.intersects(CharClass::LETTER | CharClass::DIGIT) {
            self.word(start, next)
        } else if first == '፡' && rest.as_str().starts_with('፡') {
            self.sign(start, first, CharClass::TERMINAL)
        } else if class.intersects(CharClass::SPACE | CharClass::INVISIBLE) {
            if is_line_break(first) {
                self.in_quotes = false;
                self.pause(Pause::LineBreak(self.tokens.len()));
            }
            next
        } else if self.opens_word(start, first, rest.as_str()) {
            self.word(start, next)
        } else {
            self.sign(start, first, class)
        }
    }

    fn word(&mut self, start: usize, read: usize) -> usize {
        let end = self.word_end(start, read);
        self.tokens.push(Span::new(start, end));
        end
    }

    /// Consumes punctuation, a symbol or an emoji.
    fn sign(&mut self, start: usize, sign: char, class: CharClass) -> usize {
        let mut rest = &self.text[start + sign.len_utf8()..];
        if class.contains(CharClass::TERMINAL) || matches!(sign, '-' | '_' | '*' | '=' | ':') {
            rest = rest.trim_start_matches(sign);
        } else if is_flag_half(sign) {
            rest = rest.strip_prefix(is_flag_half).unwrap_or(rest);
        }
        let end = self.text.len() - after_cluster(rest).len();
        if class.contains(CharClass::APOSTROPHE) {
            self.in_quotes = CharClass::of_first(rest).intersects(CharClass::LETTER);
        }
        self.tokens.push(Span::new(start, end));
        // Two colons stand in for the Ethiopic full stop.
        let before = self.text[..start].trim_end_matches(' ');
        let colons = &self.text[start..end] == "::" && before.ends_with(is_ethiopic);
        if class.contains(CharClass::TERMINAL) || colons {
            self.pause(Pause::Terminal(self.tokens.len()));
        }
        end
    }

    fn pause(&mut self, pause: Pause) {
        if self.pauses.last() != Some(&pause) {
            self.pauses.push(pause);
        }
    }
}

/// How many ASCII letters `bytes` begins with. Testing eight at once spares the branch that a
/// loop over bytes mispredicts at the end of every word.
#[inline]
fn ascii_letters(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (chunks, tail) = bytes.as_chunks::<8>();
    for (index, chunk) in chunks.iter().enumerate() {
        let chunk = u64::from_le_bytes(*chunk);
        let small = (chunk | (0x20 * ONES)) & (0x7F * ONES);
        // Adding carries into a byte's top bit if the byte is at least `a`, or past `z`.
        let from_a = small + (0x80 - b'a' as u64) * ONES;
        let past_z = small + (0x7F - b'z' as u64) * ONES;
        let others = (chunk | !from_a | past_z) & (0x80 * ONES);
        if others != 0 {
            return index * 8 + others.trailing_zeros() as usize / 8;
        }
    }
    chunks.len() * 8 + tail.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()
}

/// Skips what belongs to the sign before `rest`: marks, a flag's tags, and joined emoji.
fn after_cluster(mut rest: &str) -> &str {
    let is_tag = |character| ('\u{E0020}'..='\u{E007F}').contains(&character);
    let is_symbol = |character| CharClass::of(character).contains(CharClass::SYMBOL);
    loop {
        rest = rest.trim_start_matches(|c| CharClass::of(c).contains(CharClass::MARK) || is_tag(c));
        match rest.strip_prefix('\u{200D}').and_then(|joined| joined.strip_prefix(is_symbol)) {
            Some(after) => rest = after,
            None => return rest,
        }
    }
}

fn is_flag_half(character: char) -> bool {
    ('🇦'..='🇿').contains(&character)
}

pub(super) fn is_ethiopic(character: char) -> bool {
    ('ሀ'..='ፚ').contains(&character)
}

pub(super) fn is_line_break(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
