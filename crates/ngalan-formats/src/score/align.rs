//! Lays two copies of a text side by side.
//!
//! A position is the number of visible characters before it, counted across all the documents. So
//! files compare whatever their formats did to spacing, windows and documents.

use std::ops::Range;

use ngalan_text::{CharClass, Document, Span};

use crate::error::{Problem, Quote};
use crate::{Error, Origin, Record};

/// The index of a document, and a byte of its text.
type Spot = (usize, usize);

/// The first place at which two copies of a text differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the predicted documents do not have the gold documents' text")]
pub struct Misalignment {
    /// The document and the byte in the gold data, unless it has ended.
    pub gold: Option<(usize, usize)>,
    /// The same in the predictions.
    pub predicted: Option<(usize, usize)>,
}

fn is_visible(character: char) -> bool {
    !CharClass::of(character).intersects(CharClass::SPACE | CharClass::INVISIBLE)
}

/// Converts the bytes of one document to positions. Each must be no earlier than the last.
pub(super) struct Positions<'a> {
    text: &'a str,
    byte: usize,
    position: usize,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str, start: usize) -> Self {
        Self { text, byte: 0, position: start }
    }

    pub fn at(&mut self, byte: usize) -> usize {
        self.position += self.text[self.byte.min(byte)..byte].matches(is_visible).count();
        self.byte = self.byte.max(byte);
        self.position
    }

    /// The span's positions. One over white space alone is given a width, so that it can overlap.
    pub fn of(&mut self, span: Span) -> Range<usize> {
        let start = self.at(span.range().start);
        start..self.at(span.range().end).max(start + 1)
    }
}

pub(super) fn check_text(gold: &[&Document], predicted: &[&Document]) -> Result<(), Misalignment> {
    fn characters(documents: &[&Document]) -> impl Iterator<Item = (char, Spot)> {
        documents.iter().enumerate().flat_map(|(index, document)| {
            let visible = document.text.char_indices().filter(|&(_, c)| is_visible(c));
            visible.map(move |(byte, character)| (character, (index, byte)))
        })
    }
    first_difference(characters(gold), characters(predicted))
}

/// Two CoNLL files must agree on every token and sentence too, or one has been damaged.
pub(super) fn check_tokens(
    gold: &[&Document],
    predicted: &[&Document],
) -> Result<(), Misalignment> {
    fn tokens<'a>(documents: &[&'a Document]) -> impl Iterator<Item = ((&'a str, bool), Spot)> {
        documents.iter().enumerate().flat_map(|(index, &document)| {
            document.sentences.iter().flat_map(move |sentence| {
                sentence.clone().map(move |token| {
                    let spot = (index, document.tokens[token].range().start);
                    ((document.word(token), token == sentence.start), spot)
                })
            })
        })
    }
    first_difference(tokens(gold), tokens(predicted))
}

fn first_difference<T: PartialEq>(
    mut gold: impl Iterator<Item = (T, Spot)>,
    mut predicted: impl Iterator<Item = (T, Spot)>,
) -> Result<(), Misalignment> {
    loop {
        let ((ours, gold), (theirs, predicted)) = (gold.next().unzip(), predicted.next().unzip());
        if ours != theirs {
            return Err(Misalignment { gold, predicted });
        } else if ours.is_none() {
            return Ok(());
        }
    }
}

impl Misalignment {
    /// The error that names the line in each file, and what stands there.
    pub(super) fn in_files(self, gold: &[Record], predicted: &[Record]) -> Error {
        let (gold, expected) = describe(gold, self.gold, "the gold file");
        let (origin, found) = describe(predicted, self.predicted, "the predictions");
        Problem::Misaligned { found, expected, gold }.at(origin)
    }
}

fn describe(records: &[Record], spot: Option<Spot>, name: &str) -> (Origin, String) {
    let Some((index, byte)) = spot else {
        let origin = records.last().map(|last| last.origin_of(last.document.text.len()));
        return (origin.unwrap_or_else(|| Origin::new(name)), "the end".to_owned());
    };
    let (record, document) = (&records[index], &records[index].document);
    let described = if record.conll.is_some() {
        let token = document.tokens_in(Span::new(byte, byte + 1)).start;
        let is_first = document.sentences.iter().any(|sentence| sentence.start == token);
        let opening = if is_first { "a new sentence with " } else { "" };
        format!("{opening}{}", Quote::from(document.word(token)))
    } else {
        Quote::from(&document.text[byte..]).to_string()
    };
    (record.origin_of(byte), described)
}
