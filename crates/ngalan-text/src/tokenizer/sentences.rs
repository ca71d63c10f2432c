//! Which of the pauses in a text end a sentence.

use std::ops::{Range, RangeInclusive};

use super::Tokenizer;
use super::scanner::is_line_break;
use crate::{CharClass, Language, Span};

/// The widths, in characters, of a full line of text that was wrapped for a page or a mail.
const WRAP_WIDTHS: RangeInclusive<usize> = 36..=120;

/// A place where a sentence might end, by the number of tokens before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    Terminal(usize),
    LineBreak(usize),
}

struct Splitter<'a> {
    text: &'a str,
    tokens: &'a [Span],
    language: Language,
    sentences: &'a mut Vec<Range<usize>>,
    /// The first token of the open sentence.
    start: usize,
}

pub(super) fn split(
    text: &str,
    tokens: &[Span],
    pauses: &[Pause],
    language: Language,
    sentences: &mut Vec<Range<usize>>,
) {
    let mut splitter = Splitter { text, tokens, language, sentences, start: 0 };
    for &pause in pauses {
        let (Pause::Terminal(next) | Pause::LineBreak(next)) = pause;
        if next <= splitter.start || next == tokens.len() {
            continue;
        }
        match pause {
            Pause::Terminal(_) => splitter.at_terminal(next),
            Pause::LineBreak(_) if splitter.is_wrapped(next) => {}
            Pause::LineBreak(_) => splitter.close(next),
        }
    }
    splitter.close(tokens.len());
}

impl<'a> Splitter<'a> {
    fn word(&self, token: usize) -> &'a str {
        &self.text[self.tokens[token].range()]
    }

    fn class(&self, token: usize) -> CharClass {
        CharClass::of_first(self.word(token))
    }

    /// What lies between `token` and the one before it.
    fn gap(&self, token: usize) -> &'a str {
        &self.text[self.tokens[token - 1].end as usize..self.tokens[token].start as usize]
    }

    /// Ends the open sentence before the token `end`, in several parts if it is too long.
    fn close(&mut self, end: usize) {
        while self.start < end {
            let limit = self.start + Tokenizer::MAX_SENTENCE_TOKENS;
            let cut = if end <= limit { end } else { self.gentlest_cut(limit) };
            self.sentences.push(self.start..cut);
            self.start = cut;
        }
    }

    /// The last place before `limit` that is unlikely to be inside a name.
    fn gentlest_cut(&self, limit: usize) -> usize {
        let places = || (limit - Tokenizer::MAX_SENTENCE_TOKENS / 2..=limit).rev();
        let after_comma =
            |&at: &usize| [",", ";", "،", "፣", "፤", "，"].contains(&self.word(at - 1));
        let outside_capitals = |&at: &usize| {
            let capitals = (self.class(at - 1) | self.class(at)).contains(CharClass::UPPER);
            !capitals && !self.gap(at).is_empty()
        };
        places().find(after_comma).or_else(|| places().find(outside_capitals)).unwrap_or(limit)
    }

    /// Whether the sentence goes on with a small letter at `next`. In a text that is all in lower
    /// case, a small letter says nothing.
    fn goes_on_in_lower_case(&self, next: usize) -> bool {
        let opening = self.start..next.min(self.start + 3);
        self.class(next).contains(CharClass::LOWER)
            && opening.into_iter().any(|token| self.class(token).contains(CharClass::UPPER))
    }

    fn at_terminal(&mut self, after: usize) {
        let mut next = after;
        while next < self.tokens.len() && self.closes(next) {
            next += 1;
        }
        let goes_on = next < self.tokens.len()
            && (self.class(next).contains(CharClass::TERMINAL)
                || self.word(next).starts_with([',', ';', ':', '،', '፣'])
                || self.goes_on_in_lower_case(next) && !self.gap(next).contains(is_line_break)
                || self.word(after - 1) == "." && self.is_inner_dot(after - 1, next));
        if !goes_on {
            self.close(next);
        }
    }

    /// Whether the token is a bracket or quotation mark that closes the sentence before it.
    fn closes(&self, token: usize) -> bool {
        let is_quote = self.word(token).starts_with(['"', '\'', '“', '‘', '«']);
        let after = CharClass::of_first(&self.text[self.tokens[token].end as usize..]);
        let opens = after.intersects(CharClass::LETTER);
        match self.gap(token) {
            "" if is_quote => !opens,
            "" => self.class(token).contains(CharClass::CLOSING),
            " " => self.class(token).contains(CharClass::CLOSING) && !opens,
            _ => false,
        }
    }

    /// Whether a dot follows an ordinal or a list item's number, or has a word glued to it.
    fn is_inner_dot(&self, dot: usize, next: usize) -> bool {
        if self.gap(next).is_empty() && !self.class(next).contains(CharClass::UPPER) {
            return true;
        }
        let has_ordinal_dots = matches!(
            self.language.bytes(),
            b"deu" | b"tur" | b"dan" | b"nob" | b"nor" | b"fin" | b"est" | b"hun" | b"ces" | b"slk"
        );
        let is_small_number = |word: &str| word.len() <= 2 && word.parse::<u8>().is_ok();
        dot > self.start
            && is_small_number(self.word(dot - 1))
            && (dot - 1 == self.start || has_ordinal_dots)
    }

    /// Whether the line break before `next` is only there because the line was full. After a
    /// headline or a list item it ends the sentence.
    fn is_wrapped(&self, next: usize) -> bool {
        let gap = self.gap(next);
        if gap.matches(is_line_break).count() - gap.matches("\r\n").count() > 1 {
            return false;
        }
        if self.goes_on_in_lower_case(next) || self.word(next - 1) == "," {
            return true;
        }
        let before = &self.text[..self.tokens[next - 1].end as usize];
        let after = &self.text[self.tokens[next].start as usize..];
        let (Some(line), Some(following)) = (Line::ending(before), Line::beginning(after)) else {
            return false;
        };
        let first_word = following.text.chars().take_while(|&c| c != ' ').count();
        let was_full = line.width + first_word + line.width / 8 >= following.width;
        let is_headline = line.text.chars().any(char::is_uppercase)
            && !line.text.chars().any(char::is_lowercase)
            && following.text.chars().any(char::is_lowercase);
        // Lines of a list or of headlines can be alike in width too, but they have no stops.
        let is_prose = || line.has_stop() || following.has_stop() || following.runs_on(after);
        WRAP_WIDTHS.contains(&line.width)
            && was_full
            && !is_headline
            && self.class(next).intersects(CharClass::LETTER | CharClass::DIGIT)
            && is_prose()
    }
}

/// A line that is short enough to have been wrapped.
struct Line<'a> {
    text: &'a str,
    width: usize,
}

impl<'a> Line<'a> {
    fn ending(text: &'a str) -> Option<Self> {
        let (bytes, width) = Self::measure(text.chars().rev())?;
        Some(Self { text: &text[text.len() - bytes..], width })
    }

    fn beginning(text: &'a str) -> Option<Self> {
        let (bytes, width) = Self::measure(text.chars())?;
        Some(Self { text: &text[..bytes], width })
    }

    fn measure(characters: impl Iterator<Item = char>) -> Option<(usize, usize)> {
        let line = characters.take_while(|&c| !is_line_break(c)).take(WRAP_WIDTHS.end() + 1);
        let size = line.fold((0, 0), |(bytes, width), c| (bytes + c.len_utf8(), width + 1));
        (size.1 <= *WRAP_WIDTHS.end()).then_some(size)
    }

    fn has_stop(&self) -> bool {
        self.text.contains(|c| CharClass::of(c).contains(CharClass::TERMINAL))
            || self.text.contains("፡፡")
    }

    /// Whether the line, which `text` begins with, is followed by one that starts in lower case.
    fn runs_on(&self, text: &str) -> bool {
        let capitalised = CharClass::of_first(text).contains(CharClass::UPPER);
        let after = text[self.text.len()..].trim_start_matches(['\r', '\n']);
        capitalised && CharClass::of_first(after).contains(CharClass::LOWER)
    }
}
