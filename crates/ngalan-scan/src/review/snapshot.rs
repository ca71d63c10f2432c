//! What a scan leaves for `review`: each distinct passage, with every guess, however faint.

use std::collections::HashSet;

use ngalan::pack::Pack;
use ngalan_text::{Document, Entity, Source, Span};
use serde::{Deserialize, Serialize};

use crate::collection::Collection;
use crate::passage::{excerpt, passages};

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub language: String,
    pub has_pack: bool,
    /// The score at which a guess is in the table.
    pub threshold: f32,
    /// Pairs of names that may be one.
    pub doubts: Vec<[String; 2]>,
    passages: Vec<Stored>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    text: String,
    /// The bytes of each token.
    tokens: Vec<(u32, u32)>,
    /// The first token, the one after the last, the label, and the score unless a person gave it.
    guesses: Vec<(usize, usize, String, Option<f32>)>,
}

impl Snapshot {
    pub fn new(collection: &Collection, pack: &Pack, threshold: f32) -> Self {
        let (mut seen, mut stored) = (HashSet::new(), Vec::new());
        for document in &collection.documents {
            let distinct = passages(document)
                .filter(|tokens| seen.insert(document.slice(document.span_of(tokens.clone()))));
            stored.extend(distinct.map(|tokens| Stored::new(excerpt(document, tokens))));
        }
        let (language, has_pack) = (pack.language().to_string(), !pack.is_fallback());
        Self { language, has_pack, threshold, doubts: Vec::new(), passages: stored }
    }

    /// Each passage as a document of one sentence.
    pub fn documents(&self) -> Vec<Document> {
        self.passages.iter().filter_map(Stored::document).collect()
    }
}

impl Stored {
    fn new(passage: Document) -> Self {
        let guesses = passage.entities.iter().map(|guess| {
            let (tokens, is_guess) = (passage.tokens_in(guess.span), guess.source != Source::Input);
            (tokens.start, tokens.end, guess.label.to_string(), is_guess.then_some(guess.score))
        });
        let tokens = passage.tokens.iter().map(|token| (token.start, token.end)).collect();
        Self { guesses: guesses.collect(), tokens, text: passage.text }
    }

    /// Nothing, if someone has edited the file so that its parts no longer fit.
    fn document(&self) -> Option<Document> {
        let mut document = Document::new(&self.text);
        for &(start, end) in &self.tokens {
            self.text.get(start as usize..end as usize)?;
            document.tokens.push(Span { start, end });
        }
        document.tokens.is_sorted_by(|a, b| a.end <= b.start).then_some(())?;
        document.sentences.push(0..document.tokens.len());
        for (first, end, label, score) in &self.guesses {
            document.tokens.get(*first..*end)?.first()?;
            document.entities.push(Entity {
                span: document.span_of(*first..*end),
                label: label.as_str().into(),
                score: score.unwrap_or(1.0),
                source: if score.is_some() { Source::Model } else { Source::Input },
            });
        }
        Some(document)
    }
}
