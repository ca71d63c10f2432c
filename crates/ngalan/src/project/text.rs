//! One side of a parallel text, with what depends on a word alone worked out once.

use std::ops::Range;

use ngalan_sound::readable_latin;
use ngalan_text::{Case, Document, Kind, Language, Shape, WordTable, fold};

use super::stems::Stemmer;

/// A stem that makes up more of the text than this is taken for a function word.
const FUNCTION_WORD_SHARE: f32 = 0.002;

/// No stem is a function word with fewer occurrences, however short the text.
const FUNCTION_WORD_COUNT: u32 = 20;

/// A distinct spelling.
pub struct Word {
    /// The word in the letters `a` to `z`, whatever its script. Empty for punctuation and numbers.
    pub letters: String,
    /// Its first run of digits, in ASCII.
    pub digits: String,
    /// The number of its fold.
    pub form: u32,
    /// The number of its stem.
    pub stem: u32,
    /// See [`Stemmer::prefix_lengths`].
    pub prefix_lengths: u8,
    pub shape: Shape,
}

impl Word {
    pub fn has_capital(&self) -> bool {
        !matches!(self.shape.case, Case::Lower | Case::Caseless)
    }

    pub fn is_punctuation(&self) -> bool {
        matches!(self.shape.kind, Kind::Punctuation | Kind::Symbol)
    }
}

/// An occurrence of a word.
#[derive(Clone, Copy)]
pub struct Token {
    pub word: u32,
    /// Whether a space stands before it.
    pub spaced: bool,
    /// Whether it opens a sentence or a quotation, where a capital says nothing.
    pub opens: bool,
}

/// A sentence of a document, or a blank line.
pub type Sentence<'a> = (&'a Document, Range<usize>);

pub struct Text {
    pub lines: Vec<Vec<Token>>,
    pub words: Vec<Word>,
    pub forms: WordTable,
    pub stems: WordTable,
    /// Occurrences of each stem.
    pub counts: Vec<u32>,
    pub token_count: usize,
}

impl Text {
    pub fn new(sentences: &[Sentence], language: Language) -> Self {
        let mut spellings = WordTable::default();
        let lines: Vec<_> = sentences.iter().map(|line| tokens(line, &mut spellings)).collect();

        let mut forms = WordTable::default();
        let mut words: Vec<_> = spellings
            .words()
            .map(|spelling| {
                let folded = fold(spelling, language);
                let mut runs = folded.split(|c: char| !c.is_ascii_digit());
                Word {
                    letters: latin_letters(spelling, language),
                    digits: runs.find(|run| !run.is_empty()).unwrap_or_default().to_owned(),
                    form: forms.intern(&folded),
                    stem: 0,
                    prefix_lengths: 0,
                    shape: Shape::of(spelling),
                }
            })
            .collect();

        let stemmer = Stemmer::learn(words.iter().map(|word| word.letters.as_str()));
        let mut stems = WordTable::default();
        for word in &mut words {
            // Latin letters lose tones and other distinctions that short words cannot spare.
            let short = word.letters.len() < Stemmer::MIN_STEM;
            let stem = if short { forms.word(word.form) } else { stemmer.stem(&word.letters) };
            word.stem = stems.intern(stem);
            word.prefix_lengths = stemmer.prefix_lengths(&word.letters);
        }

        let mut counts = vec![0; stems.len()];
        for token in lines.iter().flatten() {
            counts[words[token.word as usize].stem as usize] += 1;
        }
        let token_count = lines.iter().map(Vec::len).sum();
        Self { lines, words, forms, stems, counts, token_count }
    }

    pub fn word(&self, token: Token) -> &Word {
        &self.words[token.word as usize]
    }

    pub fn stems_of(&self, line: usize, tokens: Range<usize>) -> Vec<u32> {
        self.lines[line][tokens].iter().map(|&token| self.word(token).stem).collect()
    }

    /// How often the token's stem occurs.
    pub fn count(&self, token: Token) -> u32 {
        self.counts[self.word(token).stem as usize]
    }

    pub fn is_function_word(&self, token: Token) -> bool {
        let count = self.count(token);
        !self.word(token).has_capital()
            && count >= FUNCTION_WORD_COUNT
            && count as f32 > FUNCTION_WORD_SHARE * self.token_count as f32
    }

    /// Whether the token has a capital that its position does not explain.
    pub fn is_marked(&self, token: Token) -> bool {
        let word = self.word(token);
        word.has_capital() && (!token.opens || word.shape.case == Case::Mixed)
    }
}

pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

fn tokens((document, range): &Sentence, spellings: &mut WordTable) -> Vec<Token> {
    let token = |index: usize| {
        let before = (index > range.start).then(|| index - 1);
        let ends_before = |before: usize| document.tokens[before].end;
        Token {
            word: spellings.intern(document.word(index)),
            spaced: before.is_none_or(|before| ends_before(before) < document.tokens[index].start),
            opens: before.is_none_or(|before| {
                document.word(before).starts_with(['.', '!', '?', ':', '"', '“', '„', '«', '¿'])
            }),
        }
    };
    range.clone().map(token).collect()
}

fn latin_letters(spelling: &str, language: Language) -> String {
    let latin = any_ascii::any_ascii(&readable_latin(spelling, language));
    latin.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}
