//! A labelled corpus as an experiment uses it: relabelled, cut into sentences and sampled.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use ngalan_formats::{Labels, fit_tokens, read_documents};
use ngalan_neural::WordReader;
use ngalan_sound::Transcriber;
use ngalan_text::{Document, Entity, Language, Span, Tokenizer};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::ExperimentError;
use super::cache::Key;
use super::plan::{CorpusFiles, Plan, locate};
use crate::Result;

/// A cap keeps the same sentences whatever the run's seed.
const CAP_SEED: u64 = 0;

/// Each document of a split is one sentence. A split that the plan does not name is empty.
pub struct Corpus {
    pub name: String,
    pub language: Language,
    pub transcriber: Transcriber,
    pub train: Vec<Document>,
    pub dev: Vec<Document>,
    pub test: Vec<Document>,
    /// Of all that training reads.
    pub training_key: Key,
    pub test_key: Key,
}

impl Corpus {
    pub fn read(files: &CorpusFiles, plan: &Plan, data: &Path) -> Result<Self> {
        let language = files.language;
        let split = |path: &Option<PathBuf>, cap: Option<NonZeroUsize>, seen: &[Document]| {
            let Some(path) = path else { return Ok(Vec::new()) };
            let path = locate(data, path)?;
            let mut sentences = read_labelled_sentences(&path, language, plan)?;
            let seen = texts(seen);
            sentences.retain(|sentence| !seen.contains(sentence.text.as_str()));
            if let Some(cap) = cap {
                sentences = sample(&sentences, cap.get(), CAP_SEED);
            }
            if names(&sentences).next().is_none() {
                return Err(ExperimentError::NoNames(path).into());
            }
            Result::<_>::Ok(sentences)
        };
        let train = split(&files.train, files.sentences.train, &[])?;
        let dev = split(&files.dev, files.sentences.dev, &[])?;
        let seen = if files.drop_overlap { &train[..] } else { &[] };
        let test = split(&files.test, files.sentences.test, seen)?;
        Ok(Self {
            name: files.name(),
            language,
            transcriber: Transcriber::for_language(language),
            training_key: Key::of((language, key(&train), key(&dev))),
            test_key: Key::of((language, key(&test))),
            train,
            dev,
            test,
        })
    }

    pub fn reader(&self) -> WordReader {
        WordReader::new(self.language, &self.transcriber)
    }
}

/// How many of `total` sentences a share is. A share above zero is at least one.
pub fn count_of(share: f64, total: usize) -> usize {
    ((share * total as f64).round() as usize).max(usize::from(share > 0.0)).min(total)
}

/// A random `count` of the sentences, in their order. With one seed, more include fewer.
pub fn sample(sentences: &[Document], count: usize, seed: u64) -> Vec<Document> {
    let mut order: Vec<usize> = (0..sentences.len()).collect();
    order.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
    order.truncate(count);
    order.sort_unstable();
    order.into_iter().map(|index| sentences[index].clone()).collect()
}

pub fn names(sentences: &[Document]) -> impl Iterator<Item = &Entity> {
    sentences.iter().flat_map(|sentence| &sentence.entities)
}

pub fn texts(sentences: &[Document]) -> HashSet<&str> {
    sentences.iter().map(|sentence| sentence.text.as_str()).collect()
}

fn key(sentences: &[Document]) -> Key {
    Key::of(Vec::from_iter(sentences.iter().map(|sentence| {
        let names = sentence.entities.iter().map(|entity| (entity.span, &entity.label));
        Key::of((&sentence.text, &sentence.tokens, Vec::from_iter(names), &sentence.unknown))
    })))
}

fn read_labelled_sentences(path: &Path, language: Language, plan: &Plan) -> Result<Vec<Document>> {
    let tokenizer = Tokenizer::for_language(language);
    let mut sentences = Vec::new();
    for mut document in read_documents(path, &Labels::Require.into())? {
        document.entities.retain_mut(|entity| {
            if let Some(label) = plan.rename.get(&*entity.label) {
                entity.label = label.as_str().into();
            }
            plan.labels.as_ref().is_none_or(|kept| kept.contains(&*entity.label))
        });
        if document.tokens.is_empty() {
            tokenizer.tokenize(&mut document);
        }
        fit_tokens(&mut document);
        sentences
            .extend(document.sentences.iter().map(|tokens| excerpt(&document, tokens.clone())));
    }
    Ok(sentences)
}

/// One sentence as a document of its own.
fn excerpt(document: &Document, tokens: Range<usize>) -> Document {
    let whole = document.span_of(tokens.clone());
    let moved = |span: Span| Span {
        start: span.start.max(whole.start) - whole.start,
        end: span.end.min(whole.end) - whole.start,
    };
    let entities = overlapping(&document.entities, whole, |entity| entity.span).iter();
    let unknown = overlapping(&document.unknown, whole, |&span| span);
    let mut sentence = Document::new(document.slice(whole));
    sentence.sentences.push(0..tokens.len());
    sentence.tokens.extend(document.tokens[tokens].iter().copied().map(moved));
    sentence
        .entities
        .extend(entities.map(|entity| Entity { span: moved(entity.span), ..entity.clone() }));
    sentence.unknown.extend(unknown.iter().copied().map(moved));
    sentence
}

/// The part of a document's layer that overlaps `whole`.
fn overlapping<T>(layer: &[T], whole: Span, span: impl Fn(&T) -> Span) -> &[T] {
    let rest = &layer[layer.partition_point(|item| span(item).end <= whole.start)..];
    &rest[..rest.partition_point(|item| span(item).start < whole.end)]
}

#[cfg(test)]
mod tests {
    use ngalan_text::Source;

    use super::*;

    #[test]
    fn a_larger_share_includes_a_smaller_one() {
        let all: Vec<_> = (0..100).map(|number| Document::new(number.to_string())).collect();
        let [few, many] = [0.05, 0.2].map(|share| sample(&all, count_of(share, all.len()), 7));
        assert_eq!((few.len(), many.len()), (5, 20));
        assert!(texts(&few).is_subset(&texts(&many)));
        assert_ne!(few, sample(&all, 5, 8));
        assert_eq!([0.0, 0.0001, 1.0].map(|share| count_of(share, 100)), [0, 1, 100]);
    }

    #[test]
    fn a_sentence_keeps_its_names_and_unknown_words() {
        let mut document = Document::default();
        document.push_sentence(["Ali", "geldi"]);
        document.push_sentence(["Dün", "Van", "soğuktu"]);
        let name = |span| Entity { span, label: "X".into(), score: 1.0, source: Source::Input };
        document.entities = vec![name(document.tokens[0]), name(document.tokens[3])];
        document.unknown = vec![document.span_of(1..3)];
        let sentence = excerpt(&document, 2..5);
        assert_eq!(sentence.word(2), "soğuktu");
        assert_eq!(sentence.entities, [name(sentence.tokens[1])]);
        assert_eq!(sentence.unknown, [sentence.tokens[0]]);
    }
}
