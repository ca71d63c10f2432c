//! An invented corpus that a small tagger learns well, but not perfectly.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use ngalan_neural::{
    Architecture, Corpus, Guidance, Model, Precision, Tagger, TrainingSettings, WordReader, train,
};
use ngalan_sound::Transcriber;
use ngalan_text::{Document, Entity, Source};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const PATTERNS: [&str; 7] = [
    "miadto si PER sa LOC kagahapon .",
    "matod ni PER , walay baha sa LOC ug LOC .",
    "gitabangan sa grupong ORG ang mga word sa LOC .",
    "nakita nila si PER nga nagdala ug word .",
    "Word ang word sa mga tawo .",
    "walay word",
    // Nothing tells these apart, so some scores are close.
    "unya PER|LOC|ORG na usab .",
];

pub static TRAINED: LazyLock<Model> =
    LazyLock::new(|| fit(&Model::new(Architecture::default()), &corpus(1, 300), &quick()));

pub fn quick() -> TrainingSettings {
    TrainingSettings { epochs: Some(6), batch_words: 100, ..TrainingSettings::default() }
}

pub fn reader() -> WordReader {
    let language = "ceb".parse().unwrap();
    WordReader::new(language, &Transcriber::for_language(language))
}

pub fn fit(start: &Model, documents: &[Document], settings: &TrainingSettings) -> Model {
    train(start, vec![Corpus::new(reader(), documents)], vec![], settings, |_| {
        ControlFlow::Continue(())
    })
    .unwrap()
}

pub fn tag(model: &Model, precision: Precision, documents: &[Document]) -> Vec<Vec<Entity>> {
    Tagger::new(model.clone(), precision).unwrap().worker(reader()).tag(
        documents,
        Guidance::default(),
        None,
    )
}

pub fn f1(model: &Model, precision: Precision, gold: &[Document]) -> f32 {
    let (mut right, mut all) = (0, 0);
    for (gold, found) in gold.iter().zip(tag(model, precision, gold)) {
        let is_right = |name: &&Entity| {
            gold.entities.iter().any(|e| (e.span, &e.label) == (name.span, &name.label))
        };
        right += found.iter().filter(is_right).count();
        all += found.len() + gold.entities.len();
    }
    200.0 * right as f32 / all as f32
}

pub fn invent_word(random: &mut Pcg64Mcg) -> String {
    let syllables = ["ba", "ki", "lo", "man", "su", "ti", "ga", "don", "pe", "ra", "nu", "yas"];
    (0..random.random_range(2..6)).map(|_| *syllables.choose(random).unwrap()).collect()
}

/// A document for each sentence.
pub fn corpus(seed: u64, sentences: usize) -> Vec<Document> {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let capitalised = |word: String| word[..1].to_uppercase() + &word[1..];
    let sentence = |_| {
        let (mut words, mut names) = (Vec::new(), Vec::new());
        for slot in PATTERNS.choose(random).unwrap().split(' ') {
            match *slot.split('|').collect::<Vec<_>>().choose(random).unwrap() {
                "word" => words.push(invent_word(random)),
                "Word" => words.push(capitalised(invent_word(random))),
                label @ ("PER" | "LOC" | "ORG") => {
                    let length = random.random_range(1..=2);
                    names.push((words.len()..words.len() + length, label));
                    words.extend((0..length).map(|_| capitalised(invent_word(random))));
                }
                word => words.push(word.to_owned()),
            }
        }
        let mut document = Document::default();
        document.push_sentence(words.iter().map(String::as_str));
        for (tokens, label) in names {
            let span = document.span_of(tokens);
            document.entities.push(Entity {
                span,
                label: label.into(),
                score: 1.0,
                source: Source::Input,
            });
        }
        document
    };
    (0..sentences).map(sentence).collect()
}
