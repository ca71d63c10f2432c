//! How a collection writes each word, which exposes ordinary words that were taken for names.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use ngalan::rules::{Clues, WordClues};
use ngalan_text::{Document, Entity, Source};

use crate::DATE;

use crate::spelling::{is_in_capitals, key};

/// The most tokens in a line that only signs an article, such as `(SCG/HBL)`.
const LONGEST_BYLINE: usize = 7;

/// How often a word occurs.
#[derive(Clone, Copy, Default)]
struct Uses {
    all: usize,
    small: usize,
    /// With a capital that the writer chose.
    capital: usize,
    /// In a guess.
    guessed: usize,
}

pub struct Habits {
    /// By the word's key.
    uses: HashMap<String, Uses>,
    /// The keys of the names of several words that occur in running text.
    phrases: HashSet<String>,
}

impl Habits {
    pub fn of(documents: &[Document]) -> Self {
        let (mut written, mut phrases) = (HashMap::<&str, Uses>::default(), HashSet::default());
        for document in documents {
            for (token, &span) in document.tokens.iter().enumerate() {
                let word = document.slice(span);
                let (uses, has_capital) = (written.entry(word).or_default(), has_capital(word));
                uses.all += 1;
                uses.small += usize::from(!has_capital && word.contains(char::is_lowercase));
                uses.capital += usize::from(has_capital && !is_forced(document, token));
                uses.guessed += usize::from(document.entity_at(span).is_some());
            }
            for name in &document.entities {
                let tokens = document.tokens_in(name.span);
                if tokens.len() > 1 && !are_forced(document, tokens) {
                    phrases.insert(key(document.slice(name.span)));
                }
            }
        }
        let mut uses = HashMap::<String, Uses>::default();
        for (word, own) in written {
            let sum = uses.entry(key(word)).or_default();
            sum.all += own.all;
            sum.small += own.small;
            sum.capital += own.capital;
            sum.guessed += own.guessed;
        }
        Self { uses, phrases }
    }

    fn uses(&self, word: &str) -> Uses {
        self.uses.get(&key(word)).copied().unwrap_or_default()
    }

    /// Whether they speak against a guess. The user's own names are beyond doubt.
    pub fn expose(&self, document: &Document, name: &Entity, clues: &mut WordClues) -> bool {
        let (text, tokens) = (document.slice(name.span), document.tokens_in(name.span));
        if matches!(name.source, Source::List(_)) || tokens.is_empty() {
            return false;
        }
        let (word, is_date) = (document.word(tokens.start), &*name.label == DATE);
        let is_lone_hunch = tokens.len() == 1 && name.source == Source::Model;
        if is_date {
            // The rules know the words that are a date by themselves.
            return is_lone_hunch && !word.contains(char::is_numeric);
        }
        if !has_capital(text) {
            let (uses, ordinary) = (self.uses(word), Clues::COMMON | Clues::FUNCTION);
            return is_lone_hunch
                && (uses.all > 3 * uses.guessed || clues.of(word).intersects(ordinary));
        }
        let is_mostly_small = |token| {
            let uses = self.uses(document.word(token));
            uses.small >= 2 && uses.small > 3 * uses.capital
        };
        let is_initial = key(text).chars().count() == 1;
        is_initial
            || is_lone_hunch && clues.of(word).contains(Clues::OTHER)
            || is_byline(document, tokens.start)
            || are_forced(document, tokens.clone())
                && tokens.into_iter().any(is_mostly_small)
                && !self.phrases.contains(&key(text))
    }
}

fn has_capital(text: &str) -> bool {
    text.contains(char::is_uppercase)
}

fn sentence_of(document: &Document, token: usize) -> Range<usize> {
    document.sentences[document.sentences.partition_point(|own| own.end <= token)].clone()
}

/// Whether a capital at this token says nothing: it opens a sentence or stands in a headline.
fn is_forced(document: &Document, token: usize) -> bool {
    let sentence = sentence_of(document, token);
    let is_word = |word: &&str| word.contains(char::is_alphabetic);
    let before = (sentence.start..token).rev().take(4).map(|at| document.word(at)).find(is_word);
    let after = (token + 1..sentence.end).take(4).map(|at| document.word(at)).find(is_word);
    let is_in_headline = [before, after].into_iter().flatten().any(is_in_capitals);
    before.is_none() || is_in_headline && is_in_capitals(document.word(token))
}

/// Whether each of the words has a capital, and each capital is forced.
fn are_forced(document: &Document, tokens: Range<usize>) -> bool {
    let mut words = tokens.filter(|&token| document.word(token).contains(char::is_alphabetic));
    words.all(|token| has_capital(document.word(token)) && is_forced(document, token))
}

/// Whether the token is among a writer's initials, alone after the last sentence of a text.
fn is_byline(document: &Document, token: usize) -> bool {
    let sentence = sentence_of(document, token);
    let is_initials = |word: &str| word.len() <= 4 && !word.contains(char::is_lowercase);
    sentence.start > 0
        && sentence.len() <= LONGEST_BYLINE
        && sentence.clone().all(|at| is_initials(document.word(at)))
        && sentence.into_iter().any(|at| matches!(document.word(at), "(" | "/"))
}
