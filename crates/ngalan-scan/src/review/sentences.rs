//! Whole sentences, which find the names that no card could ask about.

use std::collections::BinaryHeap;
use std::iter;
use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};
use ngalan::rules::{Clues, WordClues};
use ngalan_text::{Document, Source};

use super::cards::SKIPPED_WEIGHT;
use super::question::{Kind, Question, Quote, id_of};
use super::{Order, Picker, doubt};
use crate::digest::digest;

/// One passage in this many may be held out. None of those is ever taught, and which they are
/// depends on their text alone, so that they stay a random sample however the collection grows.
const HELD_OUT_ONE_IN: u64 = 8;
/// The tokens in a passage that is worth teaching: it has context, and fits on a phone.
const LENGTHS: RangeInclusive<usize> = 5..=45;
/// The chance that a word which looks like a name, but has no guess, is one.
const UNSEEN_DOUBT: f32 = 0.08;

impl Picker<'_> {
    fn open_passages(&self, held_out: bool) -> impl Iterator<Item = &Document> {
        self.passages.iter().filter(move |passage| {
            digest(&passage.text).is_multiple_of(HELD_OUT_ONE_IN) == held_out
                && passage.text.contains(char::is_alphabetic)
                && !self.answers.has_sentence(&passage.text)
        })
    }

    /// Random passages, without suggestions, by which to measure the table.
    pub(super) fn held_out(&self) -> impl Iterator<Item = Question> {
        let mut passages = Vec::from_iter(self.open_passages(true));
        passages.sort_by_cached_key(|passage| digest(&passage.text));
        passages.into_iter().map(|passage| self.sentence(passage, true))
    }

    /// Passages, each the one with the most doubt for its length in words that are not yet `covered`.
    pub(super) fn sentences(&self, mut covered: HashSet<String>) -> impl Iterator<Item = Question> {
        let passages = Vec::from_iter(
            self.open_passages(false).filter(|own| LENGTHS.contains(&own.tokens.len())),
        );
        let weights = self.word_weights();
        let rank = move |passage: &Document, covered: &HashSet<String>| {
            let words = HashSet::from_iter(words(passage).filter(|&word| !covered.contains(word)));
            let worth: u32 = words.into_iter().filter_map(|word| weights.get(word)).sum();
            let is_skipped = self.answers.asked.contains_key(&id_of(&passage.text));
            let worth = worth as f32 * if is_skipped { SKIPPED_WEIGHT } else { 1.0 };
            // The bits of floats that are not negative sort as the floats do.
            self.rank(&passage.text, worth / (passage.tokens.len() + LENGTHS.start()) as f32)
                .to_bits()
        };
        let mut queue = BinaryHeap::from_iter(
            passages.iter().enumerate().map(|(at, own)| (rank(own, &covered), at)),
        );
        // A passage's worth only falls as words are covered, so one that kept its worth is the best.
        iter::from_fn(move || {
            loop {
                let (earlier, at) = queue.pop()?;
                let now = rank(passages[at], &covered);
                if now == earlier || self.order == Order::Random {
                    covered.extend(words(passages[at]).map(str::to_owned));
                    return Some(self.sentence(passages[at], false));
                }
                queue.push((now, at));
            }
        })
    }

    /// For each word, in thousandths, what there is to learn from one labelled use of it.
    fn word_weights(&self) -> HashMap<&str, u32> {
        let (mut clues, mut doubts) = (WordClues::new(self.pack), HashMap::default());
        for passage in self.passages {
            for (word, &token) in words(passage).zip(&passage.tokens) {
                let (unseen, sum, count) = doubts.entry(word).or_insert_with(|| {
                    (if could_be_a_name(word, &mut clues) { UNSEEN_DOUBT } else { 0.0 }, 0.0, 0.0)
                });
                *sum += match passage.entity_at(token) {
                    Some(name) if name.source == Source::Input => 0.0,
                    Some(guess) => doubt(guess),
                    None => *unseen,
                };
                *count += 1.0;
            }
        }
        let weight = |sum: f32, count: f32| (1000.0 * sum / count * (1.0 + count.ln())) as u32;
        doubts.into_iter().map(|(word, (_, sum, count))| (word, weight(sum, count))).collect()
    }

    fn sentence(&self, passage: &Document, held_out: bool) -> Question {
        let shown =
            passage.entities.iter().filter(|guess| !held_out && guess.score >= self.threshold);
        let quote =
            Quote::new(passage, shown.map(|guess| (guess.span, &*guess.label)), self.language());
        Question::new(&passage.text, Kind::Sentence { passage: quote, held_out })
    }
}

fn words(passage: &Document) -> impl Iterator<Item = &str> {
    passage.tokens.iter().map(|&token| passage.slice(token))
}

/// Whether a word has a capital, or is of a script without them, and is not listed as ordinary.
fn could_be_a_name(word: &str, clues: &mut WordClues) -> bool {
    let is_small = word.contains(char::is_lowercase) && !word.contains(char::is_uppercase);
    word.contains(char::is_alphabetic)
        && !is_small
        && !clues.of(word).intersects(Clues::COMMON | Clues::FUNCTION | Clues::COMMON_FORM)
}
