//! Finds the places in each line that sound like its names, learning the spelling as it goes.

use foldhash::HashSet;
use ngalan_text::Case;

use super::bitext::Bitext;
use super::text::{Text, Token};
use super::transliteration::{Echo, Edits, Search, Transliteration};

/// Passes that learn how names are spelt before the one that is used.
const SPELLING_ROUNDS: usize = 2;

/// The score from which an echo teaches spelling.
const TEACHING_SCORE: f32 = 5.0;

/// The least score of a word that was copied unchanged, however short.
const COPY_SCORE: f32 = 9.0;

/// The cost of a match that runs into a function word, which may resemble a name's last vowel.
const FUNCTION_WORD_COST: f32 = 2.0;

/// The score of a token with the same digits.
const NUMBER_SCORE: f32 = 6.0;

/// Longer acronyms are said as words.
const MAX_ACRONYM: usize = 5;

/// Longer words are heard well enough alone, even where they are written together.
const MAX_JOINED_LETTERS: usize = 6;

/// No name has a longer word, and the search takes time in proportion.
const MAX_NAME_LETTERS: usize = 40;

/// Fills the echoes of every mention.
pub fn find_echoes(bitext: &mut Bitext) {
    let Bitext { source, target, mentions, .. } = bitext;
    let mut edits = Edits::default();
    for _ in 0..=SPELLING_ROUNDS {
        let mut listener = Listener {
            source,
            target,
            model: Transliteration::estimate(&edits, target),
            search: Search::default(),
            edits: Edits::default(),
            taught: HashSet::default(),
        };
        for ((mentions, source_line), line) in
            mentions.iter_mut().zip(&source.lines).zip(&target.lines)
        {
            listener.search.set_line(target, line);
            for mention in mentions {
                mention.echoes = listener.hear_name(&source_line[mention.tokens.clone()], line);
            }
        }
        edits = listener.edits;
    }
}

/// One pass over the text.
struct Listener<'a> {
    source: &'a Text,
    target: &'a Text,
    model: Transliteration,
    search: Search,
    /// The edits of the convincing echoes, for the next pass.
    edits: Edits,
    /// The source forms and target stems already counted, so that frequent names teach only once.
    taught: HashSet<(u32, u32)>,
}

impl Listener<'_> {
    fn hear_name(&mut self, name: &[Token], line: &[Token]) -> Vec<Vec<Echo>> {
        let mut echoes: Vec<_> = name.iter().map(|&token| self.hear_word(token, line)).collect();
        // Two words may be written as one: `La Paz`, `Hong Kong`.
        if let [first, second] = *name {
            let letters = [first, second].map(|token| self.source.word(token).letters.as_str());
            if letters.iter().all(|letters| (2..=MAX_JOINED_LETTERS).contains(&letters.len())) {
                let mut joined = self.search.find(&self.model, &letters.concat());
                let best_alone = echoes.iter().flatten().map(|echo| echo.score).fold(0.0, f32::max);
                joined.retain(|echo| echo.tokens.len() == 1 && echo.score > best_alone + 1.0);
                echoes.iter_mut().for_each(|echoes| echoes.extend(joined.iter().cloned()));
            }
        }
        echoes
    }

    fn hear_word(&mut self, token: Token, line: &[Token]) -> Vec<Echo> {
        let (word, target) = (self.source.word(token), self.target);
        if !word.digits.is_empty() {
            let same = (0..line.len()).filter(|&j| target.word(line[j]).digits == word.digits);
            return same.map(|j| Echo::exact(j, NUMBER_SCORE)).collect();
        }
        if !(2..=MAX_NAME_LETTERS).contains(&word.letters.len())
            || self.source.is_function_word(token)
        {
            return Vec::new();
        }

        let mut echoes = self.find(token, &word.letters, line);
        let best = echoes.iter().max_by(|a, b| a.score.total_cmp(&b.score));
        if let Some(best) = best.filter(|best| best.score >= TEACHING_SCORE) {
            let spelling = target.word(line[best.tokens.start]);
            // Names left in Latin letters say nothing about another script's habits.
            let copied = spelling.letters == word.letters && spelling.shape == word.shape;
            if !copied && self.taught.insert((word.form, spelling.stem)) {
                self.search.count(&self.model, &word.letters, best, &mut self.edits);
            }
        }
        if word.shape.case == Case::AllCaps && word.letters.len() <= MAX_ACRONYM {
            echoes.extend(self.find(token, &spelt_out(&word.letters), line));
        }
        echoes
    }

    /// The echoes of `letters`, with scores that allow for what is known about whole words.
    fn find(&mut self, token: Token, letters: &str, line: &[Token]) -> Vec<Echo> {
        let target = self.target;
        let mut echoes = self.search.find(&self.model, letters);
        for echo in &mut echoes {
            let tokens = &line[echo.tokens.clone()];
            // A word far commoner than the name resembles it by chance.
            let rarest = tokens.iter().map(|&token| target.count(token)).min().unwrap_or(1);
            echo.score -= (rarest as f32 / self.source.count(token) as f32).ln().max(0.0);
            match *tokens {
                [only] if target.word(only).letters == letters => {
                    echo.score = echo.score.max(COPY_SCORE)
                }
                [first, .., last]
                    if target.is_function_word(first) || target.is_function_word(last) =>
                {
                    echo.score -= FUNCTION_WORD_COST;
                }
                _ => {}
            }
        }
        echoes
    }
}

/// An acronym as other scripts write it, by the English names of its letters: `bibisi`.
fn spelt_out(letters: &str) -> String {
    const NAMES: [&str; 26] = [
        "e", "bi", "si", "di", "i", "ef", "ji", "ech", "ay", "je", "ke", "el", "em", "en", "o",
        "pi", "kyu", "ar", "es", "ti", "yu", "vi", "dablyu", "eks", "way", "zed",
    ];
    letters.bytes().map(|letter| NAMES[usize::from(letter - b'a')]).collect()
}
