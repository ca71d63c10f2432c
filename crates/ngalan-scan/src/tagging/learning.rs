//! Making a model for one collection, from its text and from the answers.

use std::ops::ControlFlow;

use ngalan::Blend;
use ngalan::learn::{Model, Recipe, Training};
use ngalan_text::{Document, Source, Span};

use super::Tagging;
use crate::answers::leave_unknown;
use crate::passage::{excerpt, passages};
use crate::{Event, Result};

/// In less text, a tagger would only learn its own mistakes by heart.
const FEWEST_WORDS: usize = 5_000;
/// The most words that adapting learns from, repeats included. It bounds the time that a scan takes.
const WORDS_TO_ADAPT: usize = 200_000;
/// The words of its own guesses that the tagger learns from beside the answers, in each round.
/// The first has few, so that the answers can overturn habits that the second would else repeat.
const GUESSED_WORDS: [usize; 2] = [4_000, 60_000];
const EPOCHS: usize = 4;
/// How often in an epoch the tagger meets a sentence that a person labelled whole.
const REPEATS: f32 = 5.0;
/// How much the rules count for a tagger that has had answers.
const SHARE_OF_RULES: f32 = 0.4;
/// More threads than this leave each too few sentences of a batch.
const MOST_THREADS: usize = 8;

impl Tagging<'_> {
    /// Makes a model for these documents from `start`. It may change their entities.
    pub fn learn(
        &self,
        start: Model,
        documents: &mut [Document],
        observe: &mut (impl FnMut(Event) + Send),
    ) -> Result<Model> {
        let words: usize = documents.iter().map(|document| document.tokens.len()).sum();
        let is_taught = words >= FEWEST_WORDS && self.answers.can_teach();
        let mut recipe = Recipe::continuing(&start);
        recipe.settings.threads = self.threads.get().min(MOST_THREADS);
        recipe.settings.keep_labels = true;
        recipe.text_vectors.dimensions = 0;
        recipe.self_training.words = WORDS_TO_ADAPT;
        // With no round, it learns only how the collection uses capitals.
        recipe.self_training.rounds = usize::from(words >= FEWEST_WORDS && !is_taught);
        let mut adapting = self.training(&recipe, start);
        adapting.add_text(self.pack.language(), documents.to_vec())?;
        let adapted = run(adapting, observe)?;
        if !is_taught {
            return Ok(adapted);
        }

        (recipe.settings.epochs, recipe.tune_blend) = (Some(EPOCHS), false);
        let mut model = adapted.clone();
        for guessed_words in GUESSED_WORDS {
            let cleared = self.tag(Some(&model), documents)?.cleared;
            let [whole, guessed] = lessons(documents, &cleared, recipe.self_training.sure);
            if whole.iter().chain(&guessed).all(|passage| passage.entities.is_empty()) {
                break;
            }
            let share = (guessed_words as f32 / (EPOCHS * words) as f32).min(1.0);
            let mut teaching = self.training(&recipe, adapted.clone());
            for (passages, share) in [(guessed, share), (whole, REPEATS)] {
                if !passages.is_empty() {
                    teaching.add_corpus(self.pack.language(), passages, share)?;
                }
            }
            model = run(teaching, observe)?;
            Blend::heeding_rules(SHARE_OF_RULES).store(&mut model);
        }
        Ok(model)
    }

    fn training(&self, recipe: &Recipe, start: Model) -> Training {
        let mut training = Training::new(recipe.clone()).starting_from(start);
        training.use_pack(self.pack.clone());
        training
    }
}

fn run(training: Training, observe: &mut (impl FnMut(Event) + Send)) -> Result<Model> {
    Ok(training.run(|stage, progress| {
        observe(Event::Learning(stage, progress));
        ControlFlow::Continue(())
    })?)
}

/// The passages that a person labelled whole, and all the others.
///
/// The others are labelled as in self-training, with the answers laid over: a guess of at least
/// `sure` is a name, and any fainter one that nobody reviewed is unknown.
fn lessons(documents: &[Document], cleared: &[Vec<Span>], sure: f32) -> [Vec<Document>; 2] {
    let (mut whole, mut others) = (Vec::new(), Vec::new());
    for (guessed, cleared) in documents.iter().zip(cleared) {
        let mut document = guessed.clone();
        document.entities.retain(|name| name.source == Source::Input || name.score >= sure);
        leave_unknown(&mut document, cleared, |token| guessed.entity_at(token).is_some());
        for tokens in passages(&document) {
            let is_whole = cleared.contains(&document.span_of(tokens.clone()));
            if is_whole { &mut whole } else { &mut others }.push(excerpt(&document, tokens));
        }
    }
    [whole, others]
}
