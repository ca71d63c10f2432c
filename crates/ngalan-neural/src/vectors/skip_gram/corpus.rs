//! The text as numbers.

use std::cmp::Reverse;
use std::ops::Range;

use ngalan_text::{Document, Language, WordTable, fold};

/// Rarer words are all one context: there is too little to learn of each.
const FEWEST_AS_CONTEXT: usize = 5;

/// The context beyond either end of a sentence. The words follow it, in their order.
const EDGE: u32 = 0;

pub struct Corpus {
    /// Folded, most frequent first.
    pub words: WordTable,
    /// How often each word occurs.
    pub counts: Vec<usize>,
    /// How often each context occurs.
    pub context_counts: Vec<usize>,
    /// The word of each token.
    pub tokens: Vec<u32>,
    pub sentences: Vec<Range<usize>>,
}

impl Corpus {
    pub fn new(documents: &mut dyn Iterator<Item = &Document>, language: Language) -> Self {
        let mut spellings = Tally::default();
        let (mut tokens, mut sentences) = (Vec::new(), Vec::new());
        for document in documents {
            for sentence in &document.sentences {
                sentences.push(tokens.len()..tokens.len() + sentence.len());
                tokens.extend(sentence.clone().map(|token| spellings.add(document.word(token), 1)));
            }
        }

        let mut words = Tally::default();
        let word_of: Vec<u32> = spellings
            .iter()
            .map(|(spelling, count)| {
                let folded = fold(spelling, language);
                words.add(if folded.is_empty() { spelling } else { &folded }, count)
            })
            .collect();
        let (sorted, rank_of) = words.most_frequent_first();

        let common = sorted.counts.partition_point(|&count| count >= FEWEST_AS_CONTEXT);
        let (common, rare) = sorted.counts.split_at(common);
        let context_counts = [&[sentences.len()], common, &[rare.iter().sum()]].concat();
        for token in &mut tokens {
            *token = rank_of[word_of[*token as usize] as usize];
        }
        Self { words: sorted.table, counts: sorted.counts, context_counts, tokens, sentences }
    }

    /// The context at `offset` from `token`.
    #[inline(always)]
    pub fn context(&self, token: usize, sentence: &Range<usize>, offset: isize) -> u32 {
        let neighbour = token.wrapping_add_signed(offset);
        let rare = self.context_counts.len() as u32 - 1;
        if sentence.contains(&neighbour) { rare.min(self.tokens[neighbour] + 1) } else { EDGE }
    }
}

/// Distinct strings, numbered and counted.
#[derive(Default)]
pub struct Tally {
    table: WordTable,
    pub counts: Vec<usize>,
}

impl Tally {
    /// Counts `text` so many times more, and returns its number.
    pub fn add(&mut self, text: &str, times: usize) -> u32 {
        let number = self.table.intern(text);
        self.counts.resize(self.table.len(), 0);
        self.counts[number as usize] += times;
        number
    }

    fn iter(&self) -> impl Iterator<Item = (&str, usize)> {
        self.table.words().zip(self.counts.iter().copied())
    }

    /// The same tally numbered by rank, and the rank of each present number.
    fn most_frequent_first(&self) -> (Self, Vec<u32>) {
        let mut order: Vec<usize> = (0..self.counts.len()).collect();
        order.sort_by_key(|&number| Reverse(self.counts[number]));
        let (mut sorted, mut ranks) = (Self::default(), vec![0; order.len()]);
        for number in order {
            ranks[number] = sorted.add(self.table.word(number as u32), self.counts[number]);
        }
        (sorted, ranks)
    }
}
