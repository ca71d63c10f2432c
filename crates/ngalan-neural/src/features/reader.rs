use ngalan_sound::{Transcriber, TranscriberWorker, sound_key};
use ngalan_text::{Language, fold_into};

use super::lookup::Starts;
use super::parts::{push_part_keys, word_key};
use super::{Traits, Words};
use crate::Model;

/// A longer word is read as this many symbols from its two ends.
const MOST_SYMBOLS: usize = 24;

/// Gives up to 64 facts that lists know of a word.
pub type Clues<'a> = dyn FnMut(&str) -> u64 + Send + 'a;

/// Turns the words of one language into features. Each thread needs its own.
pub struct WordReader {
    language: Language,
    sounds: TranscriberWorker,
    clues: Option<Box<Clues<'static>>>,
    /// For each of the model's vector tables.
    starts: Vec<Starts>,
    folded: String,
    sound_key: String,
}

impl WordReader {
    /// A reader that knows the language's sounds and no lists.
    pub fn new(language: Language, transcriber: &Transcriber) -> Self {
        let (starts, folded, sound_key) = Default::default();
        Self { language, sounds: transcriber.worker(), clues: None, starts, folded, sound_key }
    }

    /// Adds up to 64 facts that lists give about a word. A model must get the same meaning for each
    /// bit when it tags as when it was trained.
    #[must_use]
    pub fn with_clues(self, clues: impl FnMut(&str) -> u64 + Send + 'static) -> Self {
        Self { clues: Some(Box::new(clues)), ..self }
    }

    /// The language that it reads.
    pub fn language(&self) -> Language {
        self.language
    }

    /// Appends to `words` the features of `word` that `model` uses, which must be the same model
    /// each time. `clues` stand in for its own.
    pub(crate) fn read(
        &mut self,
        word: &str,
        model: &Model,
        clues: Option<&mut Clues<'_>>,
        words: &mut Words,
    ) {
        let architecture = model.architecture();
        self.folded.clear();
        fold_into(word, self.language, &mut self.folded);
        let segments = self.sounds.segments(word);

        let [sounds, letters] = &mut words.symbols;
        sounds.push(ends(segments.iter().map(|segment| segment.to_bits()), segments.len()));
        let spelled = if architecture.spelling.hidden > 0 { word } else { "" };
        letters.push(ends(spelled.chars().map(u64::from), spelled.chars().count()));

        if architecture.word_width > 0 {
            words.parts.items.push(word_key(&self.folded, self.language));
            if architecture.word_parts {
                self.sound_key.clear();
                sound_key(segments, &mut self.sound_key);
                push_part_keys(
                    &sounds[sounds.len() - 1],
                    &self.sound_key,
                    self.language,
                    &mut words.parts.items,
                );
            }
        }
        words.parts.close();

        let habits = model.habits(self.language).filter(|_| architecture.habits);
        let clues = match (clues, &mut self.clues) {
            (Some(clues), _) if architecture.lists => clues(word),
            (_, Some(own)) if architecture.lists => own(word),
            _ => 0,
        };
        words.traits.push(Traits::new(
            if architecture.shape { Traits::shape(word, segments.len()) } else { 0 },
            habits.map_or(0, |habits| habits.bits(&self.folded)),
            clues,
        ));

        words.vectors.reshape(words.len(), model.vector_width());
        let mut rest = words.vectors.row_mut(words.traits.len() - 1);
        let unmet = &model.vectors()[self.starts.len()..];
        self.starts.extend(unmet.iter().map(|table| table.starts(self.language)));
        for (table, &starts) in model.vectors().iter().zip(&self.starts) {
            let (vector, after) = rest.split_at_mut(table.width());
            table.look_up(&self.folded, starts, vector);
            rest = after;
        }
    }
}

fn ends(symbols: impl Iterator<Item = u64>, length: usize) -> impl Iterator<Item = u64> {
    let half = MOST_SYMBOLS / 2;
    symbols
        .enumerate()
        .filter(move |&(at, _)| at < half || at + half >= length)
        .map(|(_, symbol)| symbol)
}
