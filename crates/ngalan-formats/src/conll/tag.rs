//! Tag schemes. IOB1, IOB2, BIOES, BILOU and BMES are all read as conlleval reads them.

use std::fmt;

use ngalan_text::{Document, Entity, Source, Span};

use crate::tokens::entity_tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag<'a> {
    Outside,
    /// `?`: nobody labelled the token.
    Unknown,
    Entity {
        label: &'a str,
        opens: bool,
        closes: bool,
    },
}

impl<'a> Tag<'a> {
    pub fn parse(tag: &'a str) -> Option<Self> {
        let (opens, closes) = match tag.as_bytes() {
            b"O" => return Some(Self::Outside),
            b"?" => return Some(Self::Unknown),
            [b'B', b'-', _, ..] => (true, false),
            [b'I' | b'M', b'-', _, ..] => (false, false),
            [b'E' | b'L', b'-', _, ..] => (false, true),
            [b'S' | b'U', b'-', _, ..] => (true, true),
            _ => return None,
        };
        Some(Self::Entity { label: &tag[2..], opens, closes })
    }

    /// The IOB2 tag of each token. An entity that ends inside a token takes all of it.
    pub fn of_tokens(document: &'a Document) -> Vec<Self> {
        let mut tags = vec![Self::Outside; document.tokens.len()];
        for &span in &document.unknown {
            tags[document.tokens_in(span)].fill(Self::Unknown);
        }
        for (tokens, Entity { label, .. }) in entity_tokens(document) {
            for token in tokens.clone() {
                tags[token] = Self::Entity { label, opens: token == tokens.start, closes: false };
            }
        }
        for sentence in &document.sentences {
            if let Self::Entity { opens, .. } = &mut tags[sentence.start] {
                *opens = true;
            }
        }
        tags
    }
}

impl fmt::Display for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Outside => f.write_str("O"),
            Self::Unknown => f.write_str("?"),
            Self::Entity { label, opens, .. } => {
                write!(f, "{}-{}", if opens { 'B' } else { 'I' }, super::write::cell(label))
            }
        }
    }
}

/// Turns the tags of one sentence into entities and unknown stretches.
pub(crate) struct TagReader<'a> {
    previous: Tag<'a>,
}

impl<'a> TagReader<'a> {
    pub fn new() -> Self {
        Self { previous: Tag::Outside }
    }

    pub fn read(&mut self, tag: Tag<'a>, token: Span, document: &mut Document) {
        let continued = match (self.previous, tag) {
            (Tag::Unknown, Tag::Unknown) => document.unknown.last_mut(),
            (
                Tag::Entity { label: open, closes: false, .. },
                Tag::Entity { label, opens: false, .. },
            ) if open == label => document.entities.last_mut().map(|entity| &mut entity.span),
            _ => None,
        };
        match (continued, tag) {
            (Some(span), _) => span.end = token.end,
            (None, Tag::Outside) => {}
            (None, Tag::Unknown) => document.unknown.push(token),
            (None, Tag::Entity { label, .. }) => {
                let (label, source) = (label.into(), Source::Input);
                document.entities.push(Entity { span: token, label, score: 1.0, source });
            }
        }
        self.previous = tag;
    }
}
