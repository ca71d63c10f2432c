use std::ops::Range;

use ngalan_text::Document;

use super::Corpus;
use crate::Model;
use crate::features::{Form, Vocabulary, Words, windows};
use crate::math::Ragged;
use crate::tags::Tag;

/// What the labels say about one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// Nobody labelled it.
    Unknown,
    /// It is in no name of the kinds that its corpus labels.
    Outside,
    /// It starts a name with this label.
    Begin(u16),
    /// It continues one.
    Inside(u16),
    /// It is in one that may have begun among the unknown tokens before it.
    Within(u16),
}

/// A corpus in the form that batches are drawn from.
#[derive(Debug, Default)]
pub(crate) struct Examples {
    pub vocabulary: Vocabulary,
    /// The features of each word of the vocabulary.
    pub words: Words,
    pub sentences: Ragged<Form>,
    /// One for each item of `sentences`.
    pub targets: Vec<Target>,
    /// For each of the model's labels, whether this corpus marks it.
    pub marks: Vec<bool>,
    pub share: f32,
}

impl Examples {
    pub fn new(mut corpus: Corpus<'_>, model: &Model) -> Self {
        let marks =
            model.labels().iter().map(|label| corpus.labels().any(|own| own == label)).collect();
        let mut examples = Self { marks, share: corpus.share, ..Self::default() };
        for document in corpus.documents {
            let targets = targets(document, model.labels());
            for tokens in windows(document) {
                examples.add(
                    document,
                    tokens.clone(),
                    &targets[tokens],
                    model.architecture().shape,
                );
            }
        }
        for word in examples.vocabulary.words.words() {
            corpus.reader.read(word, model, None, &mut examples.words);
        }
        examples
    }

    fn add(
        &mut self,
        document: &Document,
        tokens: Range<usize>,
        targets: &[Target],
        judge_case: bool,
    ) {
        if targets.iter().all(|&target| target == Target::Unknown) {
            return;
        }
        self.vocabulary.read(document, tokens, judge_case, &mut self.sentences.items);
        self.sentences.close();
        let first = self.targets.len();
        self.targets.extend(targets);
        // A name may run over a sentence's end, but no sentence can open inside one.
        if let Target::Inside(label) = targets[0] {
            self.targets[first] = Target::Begin(label);
        }
    }

    /// How often each word of the vocabulary occurs.
    pub fn word_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.words.len()];
        self.sentences.items.iter().for_each(|form| counts[form.word() as usize] += 1);
        counts
    }

    /// Whether the labels leave `tag` possible. A corpus without dates, say, does not claim that
    /// its unmarked words are not dates.
    pub fn allows(&self, target: Target, tag: Tag) -> bool {
        match target {
            Target::Unknown => true,
            Target::Outside => tag.label().is_none_or(|label| !self.marks[label]),
            Target::Begin(label) => tag == Tag::Begin(label.into()),
            Target::Inside(label) => tag == Tag::Inside(label.into()),
            Target::Within(label) => tag.label() == Some(label.into()),
        }
    }
}

fn targets(document: &Document, labels: &[String]) -> Vec<Target> {
    let mut targets = vec![Target::Outside; document.tokens.len()];
    for &span in &document.unknown {
        targets[document.tokens_in(span)].fill(Target::Unknown);
    }
    for entity in &document.entities {
        let tokens = document.tokens_in(entity.span);
        let Some(label) = labels.iter().position(|label| **label == *entity.label) else {
            targets[tokens].fill(Target::Unknown);
            continue;
        };
        let label = label as u16;
        let follows_unknown = tokens.start > 0 && targets[tokens.start - 1] == Target::Unknown;
        if let Some((first, rest)) = targets[tokens].split_first_mut() {
            *first = if follows_unknown { Target::Within(label) } else { Target::Begin(label) };
            rest.fill(Target::Inside(label));
        }
    }
    targets
}
