//! How this translation spells foreign names: an edit distance whose costs are learnt from it.
//!
//! Both sides are in Latin letters. A score is the log of how much likelier some letters are as a
//! spelling of the name than as running text. Fixed costs would not do: Arabic drops vowels,
//! Japanese adds them, and Tamil has one letter for `k`, `g` and `h`.

use std::ops::Range;

use super::text::{Text, Token, Word};

const LETTERS: usize = 26;

/// As an outcome, a letter left out; as a context, the end of the word.
const NOTHING: usize = LETTERS;

/// Letters that often stand for one another. They are only where learning starts.
const ALIKE: [&str; 12] =
    ["aeiouy", "bpfv", "vwuo", "ckgq", "khx", "dt", "szcx", "jgzy", "jcd", "lr", "mn", "ts"];

/// How many observations a coarser estimate is worth to the finer one that backs off to it.
const PRIOR_WEIGHT: f32 = 6.0;

/// The most that one letter can prove, however rare it is in the text.
const MAX_LETTER_SCORE: f32 = 3.2;

const SPACE_COST: f32 = 3.5;
const PUNCTUATION_COST: f32 = 1.5;

/// For each source letter and the letter after it, something about each outcome.
type Table = Vec<[f32; LETTERS + 1]>;

fn index(letter: u8) -> usize {
    usize::from(letter - b'a')
}

fn context(name: &[u8], position: usize) -> usize {
    index(name[position]) * (LETTERS + 1) + name.get(position + 1).map_or(NOTHING, |&l| index(l))
}

fn is_vowel(letter: usize) -> bool {
    b"aeiouy".contains(&(b'a' + letter as u8))
}

/// The edits seen in spellings that were found.
pub struct Edits {
    outcomes: Table,
    insertions: [f32; LETTERS],
}

impl Default for Edits {
    fn default() -> Self {
        Self {
            outcomes: vec![[0.0; LETTERS + 1]; LETTERS * (LETTERS + 1)],
            insertions: [0.0; LETTERS],
        }
    }
}

pub struct Transliteration {
    outcomes: Table,
    insertions: [f32; LETTERS],
}

impl Transliteration {
    pub fn estimate(edits: &Edits, target: &Text) -> Self {
        let mut background = [20.0_f32; LETTERS];
        for letter in target.words.iter().flat_map(|word| word.letters.bytes()) {
            background[index(letter)] += 1.0;
        }
        let total: f32 = background.iter().sum();
        let score = |outcome: usize, probability: f32| {
            let chance = background.get(outcome).map_or(1.0, |count| count / total);
            (probability / chance).ln().min(MAX_LETTER_SCORE)
        };

        let mut outcomes = Table::new();
        for (letter, contexts) in edits.outcomes.chunks(LETTERS + 1).enumerate() {
            let pooled = std::array::from_fn(|outcome| contexts.iter().map(|c| c[outcome]).sum());
            let general = smoothed(&pooled, &first_guess(letter));
            for (next, counts) in contexts.iter().enumerate() {
                let mut prior = general;
                if next == letter {
                    prior[NOTHING] += 1.0;
                }
                let probabilities = smoothed(counts, &prior);
                outcomes.push(std::array::from_fn(|o| score(o, probabilities[o])));
            }
        }

        let steps: f32 = edits.outcomes.iter().flatten().sum();
        let insertions = std::array::from_fn(|letter| {
            let prior = if is_vowel(letter) { 3.0 } else { 0.2 };
            score(letter, (edits.insertions[letter] + prior) / (steps + 100.0)).min(-0.2)
        });
        Self { outcomes, insertions }
    }
}

fn first_guess(letter: usize) -> [f32; LETTERS + 1] {
    let mut weights = [0.002; LETTERS + 1];
    for group in ALIKE.iter().filter(|group| group.bytes().any(|l| index(l) == letter)) {
        group.bytes().for_each(|other| weights[index(other)] = 0.07);
    }
    weights[letter] = 0.65;
    weights[NOTHING] = if is_vowel(letter) || letter == index(b'h') { 0.3 } else { 0.04 };
    weights
}

fn smoothed(counts: &[f32; LETTERS + 1], prior: &[f32; LETTERS + 1]) -> [f32; LETTERS + 1] {
    let scale = PRIOR_WEIGHT / prior.iter().sum::<f32>();
    let total = counts.iter().sum::<f32>() + PRIOR_WEIGHT;
    std::array::from_fn(|outcome| (counts[outcome] + scale * prior[outcome]) / total)
}

/// Tokens that sound like a word.
#[derive(Clone, Debug)]
pub struct Echo {
    pub tokens: Range<usize>,
    pub score: f32,
    /// Where the match ends in the line's letters, before any suffix.
    end: usize,
}

impl Echo {
    /// A token that was matched by other means than its letters.
    pub fn exact(token: usize, score: f32) -> Self {
        Self { tokens: token..token + 1, score, end: 0 }
    }
}

/// A letter of the line being searched.
struct Letter {
    index: usize,
    token: usize,
    /// The cost of carrying a match on into this letter from the token before.
    crossing: f32,
    /// The score of starting here: a prefix costs, and a token's start refunds its crossing.
    start: f32,
    /// The cost of the suffix, if the match ends with this letter.
    suffix: f32,
}

/// Searches one line for names. A match may skip affixes and run over several tokens, since a
/// segmenter cuts the names that it does not know into syllables.
#[derive(Default)]
pub struct Search {
    letters: Vec<Letter>,
    /// Row `i`, column `c`: the best score for `i` letters of the name ending before letter `c`.
    scores: Vec<f32>,
}

impl Search {
    pub fn set_line(&mut self, text: &Text, line: &[Token]) {
        self.letters.clear();
        let (mut crossing, mut previous_length) = (0.0, 0);
        for (position, &token) in line.iter().enumerate() {
            let word = text.word(token);
            let length = word.letters.len();
            // Some scripts put a space after each syllable of a name, or letter of an acronym.
            let syllables = length.max(std::mem::replace(&mut previous_length, length)) <= 3;
            crossing += match (token.spaced, syllables) {
                (false, _) => 0.2,
                (true, true) => SPACE_COST / 2.0,
                (true, false) => SPACE_COST,
            };
            if length == 0 {
                crossing += PUNCTUATION_COST;
            }
            for (offset, letter) in word.letters.bytes().enumerate() {
                let after = length - offset - 1;
                self.letters.push(Letter {
                    index: index(letter),
                    token: position,
                    crossing,
                    start: if offset == 0 { crossing } else { -prefix_cost(word, offset) },
                    suffix: if after == 0 { 0.0 } else { 0.8 + 0.3 * after as f32 },
                });
                crossing = 0.0;
            }
        }
    }

    /// For each token, the best match for `name` that ends in it, if that beats chance.
    pub fn find(&mut self, model: &Transliteration, name: &str) -> Vec<Echo> {
        let name = name.as_bytes();
        let width = self.letters.len() + 1;
        self.scores.clear();
        self.scores.extend(self.letters.iter().map(|letter| letter.start));
        self.scores.resize(width * (name.len() + 1), f32::NEG_INFINITY);
        for position in 0..name.len() {
            let outcomes = &model.outcomes[context(name, position)];
            let (above, row) = self.scores[position * width..].split_at_mut(width);
            let mut left = above[0] + outcomes[NOTHING];
            row[0] = left;
            for ((letter, above), cell) in
                self.letters.iter().zip(above.windows(2)).zip(&mut row[1..])
            {
                let written = above[0] + outcomes[letter.index] - letter.crossing;
                let inserted = left + (model.insertions[letter.index] - letter.crossing);
                left = written.max(above[1] + outcomes[NOTHING]).max(inserted);
                *cell = left;
            }
        }

        let mut echoes = Vec::new();
        let mut first = 0;
        for token in self.letters.chunk_by(|a, b| a.token == b.token) {
            let ends = token.iter().zip(first + 1..);
            let scored =
                ends.map(|(l, end)| (self.scores[name.len() * width + end] - l.suffix, end));
            if let Some((score @ 0.0.., end)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
                let start = self.trace(model, name, end, |_, _| ());
                if start < end {
                    let tokens = self.letters[start].token..token[0].token + 1;
                    echoes.push(Echo { tokens, score, end });
                }
            }
            first += token.len();
        }
        echoes
    }

    /// Counts the edits of an echo that the latest [`find`](Self::find) returned.
    pub fn count(&self, model: &Transliteration, name: &str, echo: &Echo, edits: &mut Edits) {
        self.trace(model, name.as_bytes(), echo.end, |context, outcome| match context {
            Some(context) => edits.outcomes[context][outcome] += 1.0,
            None => edits.insertions[outcome] += 1.0,
        });
    }

    /// Reports the edits on the best path that ends at `column`, and returns where it starts.
    fn trace(
        &self,
        model: &Transliteration,
        name: &[u8],
        mut column: usize,
        mut edit: impl FnMut(Option<usize>, usize),
    ) -> usize {
        let at = |row: usize, column: usize| self.scores[row * (self.letters.len() + 1) + column];
        let mut row = name.len();
        while row > 0 {
            let context = context(name, row - 1);
            let outcomes = &model.outcomes[context];
            if column == 0 || at(row, column) == at(row - 1, column) + outcomes[NOTHING] {
                edit(Some(context), NOTHING);
                row -= 1;
                continue;
            }
            let letter = &self.letters[column - 1];
            if at(row, column) == at(row - 1, column - 1) + outcomes[letter.index] - letter.crossing
            {
                edit(Some(context), letter.index);
                row -= 1;
            } else {
                edit(None, letter.index);
            }
            column -= 1;
        }
        column
    }
}

fn prefix_cost(word: &Word, length: usize) -> f32 {
    // A capital inside the word, as in Zulu `eLondon`, vouches for a prefix; so does the vocabulary.
    let factor = if word.has_capital() && !word.shape.capitalised {
        0.2
    } else if length < 8 && word.prefix_lengths >> length & 1 == 1 {
        0.4
    } else {
        1.0
    };
    factor * (1.2 + 0.45 * length as f32)
}
