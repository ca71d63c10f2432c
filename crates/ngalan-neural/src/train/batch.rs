use foldhash::HashMap;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::TrainingSettings;
use super::examples::Examples;
use crate::features::{Form, Traits, VectorTable, Words};
use crate::math::Ragged;

/// A part used `n` times is dropped with chance `RARITY / (RARITY + n)`, so that the tagger does not
/// lean on what it will seldom meet again.
const RARITY: f32 = 0.6;

/// The chance that a word of a strange language is missing from the lists, or from the vectors.
const STRANGER_DROPOUT: f32 = 0.4;

/// How often text without capitals comes in a language whose habits are not known either.
const UNCASED_WITHOUT_HABITS: f32 = 0.3;

/// A sentence of one of the corpora.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SentenceId {
    pub corpus: u32,
    pub sentence: u32,
}

/// What training hides from the tagger.
#[derive(Clone, Copy)]
pub(crate) struct Noise<'a> {
    pub settings: &'a TrainingSettings,
    /// How often the training data uses each learned vector.
    pub part_uses: &'a [f32],
    pub vectors: &'a [VectorTable],
}

/// Sentences as rows of their distinct words. Dropout falls on each distinct word once.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub words: Words,
    pub sentences: Ragged<u32>,
    rows: HashMap<(u32, usize, Hidden), u32>,
    forms: Vec<Form>,
}

/// What a whole sentence is read without.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Hidden {
    habits: bool,
    language: bool,
}

impl Batch {
    pub fn fill(
        &mut self,
        corpora: &[Examples],
        ids: &[SentenceId],
        noise: Option<Noise<'_>>,
        random: &mut Pcg64Mcg,
    ) {
        self.words.clear();
        self.sentences.clear();
        self.rows.clear();
        for id in ids {
            let corpus = &corpora[id.corpus as usize];
            self.forms.clear();
            self.forms.extend(&corpus.sentences[id.sentence as usize]);
            let mut hidden = Hidden::default();
            if let Some(Noise { settings, .. }) = noise {
                hidden.language = happens(settings.stranger_share, random);
                // A stranger may have been adapted to, which gives it habits and nothing else.
                hidden.habits = hidden.language && happens(0.5, random);
                if happens(settings.uncased_share, random) {
                    corpus.vocabulary.hide_case(&mut self.forms);
                    hidden.habits |= happens(UNCASED_WITHOUT_HABITS, random);
                }
            }
            for &form in &self.forms {
                let row = self.rows.entry((id.corpus, form.index(), hidden)).or_insert_with(|| {
                    copy_word(&corpus.words, form, &mut self.words);
                    if let Some(noise) = noise {
                        noise.apply(hidden, &mut self.words, random);
                    }
                    self.words.parts.close();
                    self.words.len() as u32 - 1
                });
                self.sentences.items.push(*row);
            }
            self.sentences.close();
        }
    }
}

fn happens(chance: f32, random: &mut Pcg64Mcg) -> bool {
    random.random::<f32>() < chance
}

/// Appends a word, leaving its sequence of parts open.
fn copy_word(from: &Words, form: Form, to: &mut Words) {
    let word = form.word() as usize;
    for (to, from) in to.symbols.iter_mut().zip(&from.symbols) {
        to.push(from[word].iter().copied());
    }
    to.parts.items.extend(&from.parts[word]);
    to.traits.push(from.traits[word]);
    to.vectors.columns = from.vectors.columns;
    to.vectors.values.extend_from_slice(from.vectors.row(word));
    if form.is_case_hidden() {
        to.hide_case();
    }
}

impl Noise<'_> {
    /// Takes features away from the word that [`copy_word`] has just appended.
    fn apply(self, hidden: Hidden, words: &mut Words, random: &mut Pcg64Mcg) {
        let (last, rate) = (words.len() - 1, self.settings.word_dropout);
        let loses_all_parts = hidden.language || happens(rate, random);
        words.parts.retain_open(|&part| {
            let rarity = RARITY / (RARITY + self.part_uses[part as usize]);
            !loses_all_parts && !happens(rarity + rate, random)
        });
        // Lists and vectors know far less of a strange language than of those in training.
        let rate = if hidden.language { rate.max(STRANGER_DROPOUT) } else { rate };
        let mut rest = words.vectors.row_mut(last);
        for table in self.vectors {
            let (vector, after) = rest.split_at_mut(table.width());
            if happens(rate, random) {
                vector.fill(0.0);
            }
            rest = after;
        }
        let traits = &mut words.traits[last];
        if happens(rate, random) {
            *traits = traits.without(Traits::LISTS);
        }
        if hidden.habits {
            *traits = traits.without(Traits::HABITS);
        }
    }
}
