//! Questions, as the page gets them.

use ngalan_text::{Document, Language, Script, Span};
use serde::Serialize;

use crate::digest::digest;
use crate::table::in_latin;

/// A speaker answers 600 cards in an hour, or marks 3,000 words.
const SECONDS_A_CARD: f32 = 6.0;
const SECONDS_A_WORD: f32 = 1.2;
const SECONDS_FOR_A_LIST: f32 = 90.0;

#[derive(Serialize)]
pub struct Question {
    /// The same in every review of the same thing.
    pub id: String,
    pub seconds: f32,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Kind {
    /// What is this, wherever it stands?
    Name {
        name: Shown,
        spellings: Vec<String>,
        mentions: usize,
        label: Option<String>,
        contexts: Vec<Quote>,
    },
    /// Which names are in this passage? A held-out one comes with none marked.
    Sentence {
        passage: Quote,
        held_out: bool,
    },
    /// Are these two one name?
    Pair {
        names: [Shown; 2],
        contexts: Vec<Quote>,
    },
    Months,
    Titles,
}

/// A name, and how to read it if it is not in Latin letters.
#[derive(Serialize)]
pub struct Shown {
    text: String,
    latin: Option<String>,
}

/// A passage, word by word.
#[derive(Serialize)]
pub struct Quote {
    /// What stands before each word, the word, and its Latin letters if it has others.
    pub words: Vec<(String, String, Option<String>)>,
    rtl: bool,
    /// The first and last word of each name, and its label.
    marks: Vec<(usize, usize, String)>,
}

impl Question {
    /// `subject` is what it is about, in a form that does not change between scans.
    pub fn new(subject: &str, kind: Kind) -> Self {
        let seconds = match &kind {
            Kind::Name { .. } | Kind::Pair { .. } => SECONDS_A_CARD,
            Kind::Sentence { passage, .. } => SECONDS_A_WORD * passage.words.len() as f32,
            Kind::Months | Kind::Titles => SECONDS_FOR_A_LIST,
        };
        Self { id: id_of(subject), seconds, kind }
    }

    pub fn quotes(&self) -> &[Quote] {
        match &self.kind {
            Kind::Name { contexts, .. } | Kind::Pair { contexts, .. } => contexts,
            Kind::Sentence { passage, .. } => std::slice::from_ref(passage),
            Kind::Months | Kind::Titles => &[],
        }
    }
}

pub fn id_of(subject: &str) -> String {
    format!("{:016x}", digest(subject))
}

impl Shown {
    pub fn new(text: &str, language: Language) -> Self {
        Self { text: text.to_owned(), latin: in_latin(text, language) }
    }
}

impl Quote {
    pub fn new<'a>(
        passage: &Document,
        marks: impl IntoIterator<Item = (Span, &'a str)>,
        language: Language,
    ) -> Self {
        let mut end = 0;
        let words = passage.tokens.iter().map(|&token| {
            let gap =
                &passage.text[std::mem::replace(&mut end, token.range().end)..token.range().start];
            let word = passage.slice(token);
            (gap.to_owned(), word.to_owned(), in_latin(word, language))
        });
        let marks = marks.into_iter().map(|(span, label)| {
            let tokens = passage.tokens_in(span);
            (tokens.start, tokens.end - 1, label.to_owned())
        });
        let rtl = Script::of_text(&passage.text).is_some_and(Script::is_right_to_left);
        Self { words: words.collect(), rtl, marks: marks.collect() }
    }
}
