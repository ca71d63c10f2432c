use std::fmt;

use ngalan_text::{Document, Span, WordTable};

use super::LexiconError;
use super::error::Fault;
use crate::lists::numbered_lines;

/// A part of speech. [`PosTagger::name`](super::PosTagger::name) gives its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tag(pub(super) u32);

/// Words and phrases with their possible tags, the default first. Look-up is case-sensitive.
///
/// It displays as a file with the separator `#`.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    pub(super) tag_names: WordTable,
    words: WordTable,
    /// The part of `tags` that belongs to each word.
    ranges: Vec<Span>,
    tags: Vec<Tag>,
    /// The first word of each phrase, its first two words, and so on short of the whole.
    openings: WordTable,
}

/// The most words that are joined into one token, which bounds the work at each word of a text.
const MAX_PHRASE_WORDS: usize = 16;

impl Lexicon {
    /// Reads lines of a word, `separator`, and tags. A repeated word replaces the earlier line.
    /// With a separator other than a space, such as `#`, a word may be a phrase.
    ///
    /// # Errors
    /// If a line has no tag.
    pub fn parse(source: &str, separator: char) -> Result<Self, LexiconError> {
        let mut lexicon = Self::default();
        for (number, line) in numbered_lines(source) {
            // The search starts after the first character, which may be the word `#`.
            let line = line.trim();
            let separates = |c: char| c == separator || separator == ' ' && c == '\t';
            let at = line.match_indices(separates).find(|&(at, _)| at > 0);
            let (word, tags) =
                at.map_or((line, ""), |(at, sign)| (&line[..at], &line[at + sign.len()..]));
            if tags.is_empty() {
                let fault = Fault::NoTag { word: word.to_owned(), separator };
                return Err(LexiconError { line: number, fault });
            }
            lexicon.insert(word.trim_end(), tags.split_whitespace());
        }
        Ok(lexicon)
    }

    pub(super) fn insert<'a>(&mut self, word: &str, tags: impl Iterator<Item = &'a str>) {
        let first = self.tags.len();
        self.tags.extend(tags.map(|tag| Tag(self.tag_names.intern(tag))));
        let number = self.words.intern(word) as usize;
        self.ranges.resize(self.words.len(), Span::default());
        self.ranges[number] = Span::new(first, self.tags.len());
        for (space, _) in word.match_indices(' ').take(MAX_PHRASE_WORDS - 1) {
            self.openings.intern(&word[..space]);
        }
    }

    /// The tags of `word`, none if it is not listed. Any white space in it stands for a space.
    pub(super) fn tags(&self, word: &str) -> &[Tag] {
        let respaced = || {
            let words = word.contains(char::is_whitespace).then(|| word.split_whitespace())?;
            self.words.get(&words.collect::<Vec<_>>().join(" "))
        };
        let number = self.words.get(word).or_else(respaced);
        number.map_or(&[], |number| &self.tags[self.ranges[number as usize].range()])
    }

    /// How many words and phrases it holds.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub(super) fn join_phrases(&self, document: &mut Document) {
        if self.openings.is_empty() {
            return;
        }
        let Document { text, tokens, sentences, .. } = document;
        let (mut kept, mut phrase) = (0, String::new());
        for sentence in sentences {
            let (mut next, first) = (sentence.start, kept);
            while next < sentence.end {
                let length = self.phrase_length(text, &tokens[next..sentence.end], &mut phrase);
                tokens[kept] =
                    Span { start: tokens[next].start, end: tokens[next + length - 1].end };
                (next, kept) = (next + length, kept + 1);
            }
            *sentence = first..kept;
        }
        tokens.truncate(kept);
    }

    /// How many of `tokens` the longest phrase at their start has, or 1.
    fn phrase_length(&self, text: &str, tokens: &[Span], phrase: &mut String) -> usize {
        let mut longest = 1;
        phrase.clear();
        for (length, token) in (1..).zip(tokens) {
            phrase.push_str(&text[token.range()]);
            if length > 1 && self.words.get(phrase).is_some() {
                longest = length;
            }
            if self.openings.get(phrase).is_none() {
                break;
            }
            phrase.push(' ');
        }
        longest
    }
}

impl fmt::Display for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (word, range) in self.words.words().zip(&self.ranges) {
            let tags = self.tags[range.range()].iter().map(|tag| self.tag_names.word(tag.0));
            writeln!(f, "{word}#{}", tags.collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}
