use std::ops::Range;
use std::sync::Arc;

use crate::{Entity, Span};

/// Unaltered text, and the layers that stages of the pipeline have found in it.
///
/// Every layer is sorted, free of overlaps, and cut at character boundaries.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// The text, exactly as given.
    pub text: String,
    /// Words, numbers and punctuation. Empty until the document is tokenised.
    pub tokens: Vec<Span>,
    /// The part of speech of each token. Empty unless they were asked for.
    pub parts_of_speech: Vec<Arc<str>>,
    /// Ranges of `tokens`. None is empty, and every token is in one.
    pub sentences: Vec<Range<usize>>,
    /// Names and dates. One may end inside a token, before an affix.
    pub entities: Vec<Entity>,
    /// In partly labelled data, the stretches that nobody labelled.
    pub unknown: Vec<Span>,
    /// Sentences whose only capital is the one that a phone adds, so that the rest say nothing.
    pub uncased: Vec<Span>,
}

impl Document {
    /// A document with nothing found in it yet.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Appends a sentence that is already cut into words, joined by spaces, on a line of its own.
    pub fn push_sentence<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) {
        let first = self.tokens.len();
        for word in words {
            if !self.text.is_empty() {
                self.text.push(if self.tokens.len() == first { '\n' } else { ' ' });
            }
            self.tokens.push(Span::new(self.text.len(), self.text.len() + word.len()));
            self.text.push_str(word);
        }
        if self.tokens.len() > first {
            self.sentences.push(first..self.tokens.len());
        }
    }

    /// The text that `span` covers.
    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The text of one token.
    pub fn word(&self, token: usize) -> &str {
        self.slice(self.tokens[token])
    }

    /// The span from the first to the last of `tokens`, which must not be empty.
    pub fn span_of(&self, tokens: Range<usize>) -> Span {
        Span { start: self.tokens[tokens.start].start, end: self.tokens[tokens.end - 1].end }
    }

    /// The first entity that `span` overlaps.
    pub fn entity_at(&self, span: Span) -> Option<&Entity> {
        let next = self.entities.partition_point(|entity| entity.span.end <= span.start);
        self.entities.get(next).filter(|entity| entity.span.overlaps(span))
    }

    /// The tokens that `span` overlaps.
    pub fn tokens_in(&self, span: Span) -> Range<usize> {
        let first = self.tokens.partition_point(|token| token.end <= span.start);
        first..first + self.tokens[first..].partition_point(|token| token.start < span.end)
    }
}
