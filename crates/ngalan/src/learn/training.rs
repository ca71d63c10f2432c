use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::ControlFlow;

use ngalan_neural::vectors::{SkipGram, WordVectors};
use ngalan_neural::{Corpus, Habits, Model, Progress, TrainingSettings, VectorTable, train};
use ngalan_text::{Document, Language};

use super::kinship::adopt_labels;
use super::tuning::{blend_after_adapting, blend_after_labels, tune_blend};
use super::{Recipe, word_reader};
use crate::pack::Pack;
use crate::{Blend, Result};

/// Less raw text gives vectors that are mostly noise.
const FEWEST_WORDS_FOR_VECTORS: usize = 20_000;

/// The most words that vectors are trained on, repeats included.
const MOST_WORDS_FOR_VECTORS: usize = 8_000_000;

/// In self-training, real labels are repeated until they are this share of the raw text.
const LABELLED_SHARE: f32 = 0.3;

/// What a [`Training`] is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Word vectors from raw text.
    Vectors,
    /// The labelled corpora.
    Labels,
    /// This round of self-training, from 1.
    SelfTraining(usize),
}

/// Hears of each step. If it breaks, training returns the best model so far.
pub trait Observer: FnMut(Stage, &Progress) -> ControlFlow<()> + Send {}

impl<F: FnMut(Stage, &Progress) -> ControlFlow<()> + Send> Observer for F {}

/// Tokenised documents of one language.
pub(super) struct Texts {
    pub pack: Pack,
    pub documents: Vec<Document>,
    share: f32,
}

impl Texts {
    fn corpus(&self, repeats: f32) -> Corpus<'_> {
        Corpus {
            reader: word_reader(&self.pack),
            documents: &self.documents,
            share: self.share * repeats,
        }
    }
}

fn corpora(texts: &[Texts], repeats: f32) -> Vec<Corpus<'_>> {
    texts.iter().map(|texts| texts.corpus(repeats)).collect()
}

fn documents(texts: &[Texts]) -> impl Iterator<Item = &Document> {
    texts.iter().flat_map(|texts| &texts.documents)
}

fn words<'a>(documents: impl IntoIterator<Item = &'a Document>) -> usize {
    documents.into_iter().map(|document| document.tokens.len()).sum()
}

/// The making of one model. With raw text and no corpus, it adapts a trained model to that text.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ngalan::learn::{Recipe, Training, starter};
/// use ngalan_text::Document;
///
/// let start = starter()?;
/// let mut training = Training::new(Recipe::continuing(&start)).starting_from(start);
/// training.add_text("ceb".parse()?, vec![Document::new("Miabot si Ana Lim sa Cebu.")])?;
/// let adapted = training.run(|_, _| ControlFlow::Continue(()))?;
/// assert_eq!(adapted.labels(), ["DATE", "LOC", "ORG", "PER"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Training {
    recipe: Recipe,
    model: Model,
    packs: BTreeMap<Language, Pack>,
    labelled: Vec<Texts>,
    dev: Vec<Texts>,
    raw: Vec<Texts>,
}

impl Training {
    /// Training from random weights.
    pub fn new(recipe: Recipe) -> Self {
        let (packs, labelled, dev, raw) = Default::default();
        Self { model: Model::new(recipe.architecture.clone()), recipe, packs, labelled, dev, raw }
    }

    /// Starts from this model instead.
    #[must_use]
    pub fn starting_from(self, model: Model) -> Self {
        Self { model, ..self }
    }

    /// The model to be trained, for adding vectors or credits.
    pub fn model_mut(&mut self) -> &mut Model {
        &mut self.model
    }

    /// Uses this pack for documents of its language that are added from now on.
    pub fn use_pack(&mut self, pack: Pack) {
        self.packs.insert(pack.language(), pack);
    }

    /// Adds wholly or partly labelled documents, each drawn `share` times an epoch on average.
    ///
    /// # Errors
    ///
    /// If the language's pack cannot be loaded. So too for dev data and text.
    pub fn add_corpus(
        &mut self,
        language: Language,
        documents: Vec<Document>,
        share: f32,
    ) -> Result<()> {
        self.texts(language, documents, share).map(|texts| self.labelled.push(texts))
    }

    /// Adds labelled documents that decide when to stop.
    pub fn add_dev(&mut self, language: Language, documents: Vec<Document>) -> Result<()> {
        self.texts(language, documents, 1.0).map(|texts| self.dev.push(texts))
    }

    /// Adds raw text.
    pub fn add_text(&mut self, language: Language, documents: Vec<Document>) -> Result<()> {
        self.texts(language, documents, 1.0).map(|texts| self.raw.push(texts))
    }

    fn texts(
        &mut self,
        language: Language,
        mut documents: Vec<Document>,
        share: f32,
    ) -> Result<Texts> {
        let pack = match self.packs.entry(language) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(Pack::shipped(language)?).clone(),
        };
        for document in documents.iter_mut().filter(|document| document.tokens.is_empty()) {
            pack.tokenizer().tokenize(document);
        }
        Ok(Texts { pack, documents, share })
    }

    /// Makes the model.
    ///
    /// # Errors
    ///
    /// If there is nothing to learn from, or the recipe is impossible.
    pub fn run(mut self, mut observer: impl Observer) -> Result<Model> {
        let mut is_stopped = false;
        let mut observe = |stage: Stage, progress: &Progress| {
            is_stopped = is_stopped || observer(stage, progress).is_break();
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.learn_habits();
        let Recipe { settings, self_training, .. } = self.recipe.clone();
        // A fixed number of epochs is a promise of exactly so many passes over the labels.
        let rounds =
            if self.raw.is_empty() || settings.epochs.is_some() { 0 } else { self_training.rounds };
        let is_adapting = self.labelled.is_empty() && !self.model.labels().is_empty();
        if self.recipe.tune_blend && !is_adapting {
            adopt_labels(&mut self.model, &self.labelled)?;
        }
        let mut model = self.model.clone();
        if rounds > 0 || !is_adapting {
            self.learn_vectors(&mut observe)?;
        }
        if !is_adapting {
            let (labelled, dev) = (corpora(&self.labelled, 1.0), corpora(&self.dev, 1.0));
            model = train(&self.model, labelled, dev, &settings, |progress| {
                observe(Stage::Labels, progress)
            })?;
            if self.recipe.tune_blend {
                let names = documents(&self.labelled).map(|document| document.entities.len());
                blend_after_labels(names.sum()).store(&mut model);
            }
        }
        for round in 1..=rounds {
            if observe(Stage::SelfTraining(round), &Progress::default()).is_break() {
                break;
            }
            model =
                self.self_train(model, |progress| observe(Stage::SelfTraining(round), progress))?;
        }
        if self.recipe.tune_blend && !self.dev.is_empty() {
            tune_blend(&mut model, &self.dev)?;
        } else if self.recipe.tune_blend && is_adapting && rounds > 0 {
            blend_after_adapting(Blend::of(&model)).store(&mut model);
        }
        Ok(model)
    }

    fn learn_habits(&mut self) {
        if !self.model.architecture().habits {
            return;
        }
        let mut by_language: BTreeMap<Language, Vec<&Document>> = BTreeMap::new();
        for texts in self.labelled.iter().chain(&self.raw) {
            by_language
                .entry(texts.pack.language().without_script())
                .or_default()
                .extend(&texts.documents);
        }
        for (language, documents) in by_language {
            let habits = Habits::learn(documents, language, self.model.habits(language));
            self.model.set_habits(language, habits);
        }
    }

    /// Adds one table with vectors for each language that has enough raw text.
    fn learn_vectors(&mut self, observe: &mut impl Observer) -> Result<()> {
        let Recipe { text_vectors, settings, .. } = &self.recipe;
        if text_vectors.dimensions == 0 {
            return Ok(());
        }
        let mut vectors = WordVectors::new(text_vectors.dimensions);
        for &language in self.packs.keys() {
            let own = self.raw.iter().filter(|texts| texts.pack.language() == language);
            let text: Vec<&Document> = own.flat_map(|texts| &texts.documents).collect();
            let words = words(text.iter().copied());
            if words < FEWEST_WORDS_FOR_VECTORS {
                continue;
            }
            let epochs = text_vectors.epochs.min(MOST_WORDS_FOR_VECTORS.div_ceil(words));
            let skip_gram = SkipGram {
                epochs,
                seed: settings.seed,
                threads: settings.threads,
                ..text_vectors.clone()
            };
            let own = skip_gram.train(text, language, |done| {
                let _ = observe(Stage::Vectors, &Progress { done, ..Progress::default() });
            })?;
            own.iter().for_each(|(word, vector)| {
                vectors.push(&format!("{}:{word}", language.code()), vector)
            });
        }
        if !vectors.is_empty() {
            self.model.add_vectors(VectorTable::new(&vectors, Language::UNDETERMINED));
        }
        Ok(())
    }

    /// Lets `teacher` label the raw text, and trains the starting model on that and on the corpora.
    fn self_train(
        &mut self,
        teacher: Model,
        observe: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<Model> {
        let plan = self.recipe.self_training;
        for texts in &mut self.raw {
            plan.label(&teacher, &texts.pack, &mut texts.documents)?;
        }
        if documents(&self.raw).all(|document| document.entities.is_empty()) {
            return Ok(teacher);
        }
        let (raw_words, labelled_words) =
            (words(documents(&self.raw)), words(documents(&self.labelled)));
        let share = (plan.words as f32 / raw_words as f32).min(1.0);
        let repeats =
            (LABELLED_SHARE * share * raw_words as f32 / labelled_words.max(1) as f32).max(1.0);
        let mut all = corpora(&self.raw, share);
        all.extend(corpora(&self.labelled, repeats));
        let settings = TrainingSettings {
            epochs: Some((plan.words / raw_words).clamp(1, plan.epochs.max(1))),
            keep_labels: self.labelled.is_empty(),
            word_dropout: plan.word_dropout,
            ..self.recipe.settings.clone()
        };
        let mut student = train(&self.model, all, corpora(&self.dev, 1.0), &settings, observe)?;
        Blend::of(&teacher).store(&mut student);
        Ok(student)
    }
}
