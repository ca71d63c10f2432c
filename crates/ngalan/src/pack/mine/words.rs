//! Ordinary words and abbreviations, from how each word is written.

use std::cmp::Reverse;

use foldhash::HashMap;
use ngalan_text::{Case, Shape};

use super::{Draft, Reading};
use crate::rules::{Casing, Clues, WordClues};

/// The commonest words of any language are its function words.
const FUNCTION_WORDS: usize = 50;
const MAX_FUNCTION_LETTERS: usize = 5;
/// Without capitals only frequency tells an ordinary word, and it takes this many uses.
const CASELESS_USES: u32 = 3;
const ABBREVIATION_USES: u32 = 3;
const MAX_ABBREVIATION_LETTERS: usize = 5;

/// How a word is written in the text.
#[derive(Clone, Copy, Default)]
pub struct Count {
    pub all: u32,
    /// With a capital that it need not have.
    pub capital: u32,
    /// In lower case where it could have had a capital.
    pub lower: u32,
    /// With a capital and a dot, before another word.
    dotted: u32,
}

/// The counts of each word, by its lower-case spelling.
pub struct Counts(HashMap<String, Count>);

impl Counts {
    pub fn of(text: &[Reading]) -> Self {
        let mut counts = HashMap::<String, Count>::default();
        for reading in text {
            let document = &reading.document;
            for (token, &casing) in reading.casings.iter().enumerate() {
                let Some(word) = reading.word(token) else { continue };
                let after = &document.text[document.tokens[token].end as usize..];
                let is_dotted = after.trim_start_matches(' ').starts_with(". ");
                let count = counts.entry(word.to_lowercase()).or_default();
                count.all += 1;
                count.capital += u32::from(casing == Casing::Capital);
                count.lower += u32::from(casing == Casing::Lower);
                count.dotted += u32::from(is_dotted && Shape::of(word).case == Case::UpperInitial);
            }
        }
        Self(counts)
    }

    pub fn get(&self, word: &str) -> Count {
        self.0.get(&word.to_lowercase()).copied().unwrap_or_default()
    }

    pub fn words(&self) -> impl Iterator<Item = (&str, Count)> {
        self.0.iter().map(|(word, &count)| (word.as_str(), count))
    }

    pub fn mine(&self, clues: &mut WordClues, draft: &mut Draft) {
        let mut words: Vec<_> = self.words().collect();
        words.sort_by_key(|&(word, count)| (Reverse(count.all), word));
        for (rank, (word, count)) in words.into_iter().enumerate() {
            let letters = word.chars().count();
            let is_ordinary = match Shape::of(word).case {
                Case::Caseless => count.all >= CASELESS_USES && !may_be_name(clues.of(word)),
                _ => count.lower > count.capital,
            };
            // A short text has few words that are frequent enough to judge.
            let is_frequent = rank < FUNCTION_WORDS && count.all as usize >= FUNCTION_WORDS;
            if is_ordinary && is_frequent && letters <= MAX_FUNCTION_LETTERS {
                draft.add("function", word, count.all);
            } else if is_ordinary {
                draft.add("common", word, count.all);
            }
            let always_dotted =
                count.dotted >= ABBREVIATION_USES && count.dotted * 5 >= count.all * 4;
            if always_dotted && (2..=MAX_ABBREVIATION_LETTERS).contains(&letters) {
                let mut letters = word.chars();
                let capital = letters.next().into_iter().flat_map(char::to_uppercase);
                draft.add("abbreviation", &capital.chain(letters).collect::<String>(), count.all);
            }
        }
    }
}

fn may_be_name(clues: Clues) -> bool {
    let known = Clues::COUNTRY | Clues::MAJOR_PLACE | Clues::ORGANIZATION;
    let names = known | Clues::GIVEN_NAME | Clues::SURNAME;
    clues.is_listed(names) || clues.intersects(known.weakened(false, true))
}
