use std::ops::ControlFlow;

use ngalan_neural::vectors::WordVectors;
use ngalan_neural::{
    Architecture, Corpus, Decoding, Error, Model, Precision, TrainingSettings, VectorTable, train,
};
use ngalan_text::{Document, Language};

use crate::corpus::{TRAINED, corpus, f1, fit, quick, reader};

fn untrained() -> Model {
    Model::new(Architecture::default())
}

fn test_f1(model: &Model) -> f32 {
    f1(model, Precision::Int8, &corpus(9, 300))
}

#[test]
fn the_same_seed_and_threads_give_the_same_bytes() {
    let bytes = |seed, threads| {
        let settings = TrainingSettings { seed, threads, epochs: Some(2), ..quick() };
        fit(&untrained(), &corpus(1, 80), &settings).to_bytes()
    };
    assert!(bytes(1, 1) == bytes(1, 1));
    assert!(bytes(1, 3) == bytes(1, 3));
    assert!(bytes(1, 1) != bytes(2, 1));
}

#[test]
fn the_papers_network_learns_by_sgd_on_several_threads() {
    let settings = TrainingSettings {
        epochs: Some(15),
        batch_words: 30,
        threads: 2,
        ..TrainingSettings::paper()
    };
    assert!(test_f1(&fit(&Model::new(Architecture::paper()), &corpus(1, 200), &settings)) > 80.0);
}

#[test]
fn unknown_words_are_not_learned_as_ordinary() {
    let hide = |mark_unknown: bool| {
        let mut documents = corpus(1, 300);
        for (_, document) in documents.iter_mut().enumerate().filter(|(number, _)| number % 4 != 0)
        {
            let hidden = document.entities.drain(..).map(|entity| entity.span);
            document.unknown = hidden.filter(|_| mark_unknown).collect();
        }
        test_f1(&fit(&untrained(), &documents, &quick()))
    };
    assert!(hide(true) > 80.0);
    assert!(hide(false) < 50.0);
}

#[test]
fn corpora_with_different_labels_add_up() {
    let only = |seed, labels: &[&str]| {
        let mut documents = corpus(seed, 200);
        documents.iter_mut().for_each(|d| d.entities.retain(|e| labels.contains(&&*e.label)));
        documents
    };
    let parts = [only(1, &["PER"]), only(2, &["LOC", "ORG"])];
    let corpora = parts.iter().map(|documents| Corpus::new(reader(), documents)).collect();
    let model =
        train(&untrained(), corpora, vec![], &quick(), |_| ControlFlow::Continue(())).unwrap();
    assert!(test_f1(&model) > 80.0);
}

#[test]
fn a_trained_model_carries_over_to_renamed_labels_and_new_vectors() {
    let renamed = |mut documents: Vec<Document>| {
        for entity in documents.iter_mut().flat_map(|document| &mut document.entities) {
            entity.label = entity.label.replace("PER", "Person").replace("LOC", "GPE").into();
        }
        documents
    };
    let (mut start, mut vectors) = (TRAINED.clone(), WordVectors::new(2));
    start.rename_label("PER", "Person");
    start.rename_label("LOC", "GPE");
    vectors.push("miadto", &[1.0, 2.0]);
    start.add_vectors(VectorTable::new(&vectors, Language::UNDETERMINED));
    let one_step = TrainingSettings { epochs: Some(1), batch_words: 1000, ..quick() };
    let model = fit(&start, &renamed(corpus(3, 20)), &one_step);
    assert_eq!(model.labels(), ["GPE", "ORG", "Person"]);
    assert!(f1(&model, Precision::Int8, &renamed(corpus(9, 300))) > 80.0);
}

#[test]
fn dev_data_stops_training_and_picks_the_best_epoch() {
    let (documents, mut dev) = (corpus(1, 100), corpus(2, 100));
    dev.retain(|document| document.text.starts_with("miadto"));
    let settings = TrainingSettings { epochs: Some(60), ..quick() };
    let mut last = None;
    let [corpora, devs] =
        [&documents, &dev].map(|documents| vec![Corpus::new(reader(), documents)]);
    let model = train(&untrained(), corpora, devs, &settings, |progress| {
        last = Some(*progress);
        ControlFlow::Continue(())
    });
    let last = last.unwrap();
    assert!(last.epoch < 60);
    assert!((f1(&model.unwrap(), Precision::F32, &dev) - last.best_f1.unwrap()).abs() < 1.0);
}

#[test]
fn an_interrupted_training_keeps_what_it_learned() {
    let documents = corpus(1, 300);
    let settings = TrainingSettings { epochs: Some(50), ..quick() };
    let mut epoch = 0;
    let model = train(
        &untrained(),
        vec![Corpus::new(reader(), &documents)],
        vec![],
        &settings,
        |progress| {
            epoch = progress.epoch;
            if epoch < 6 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    assert_eq!(epoch, 6);
    assert!(test_f1(&model.unwrap()) > 80.0);
}

#[test]
fn impossible_requests_are_refused() {
    let attempt = |start: Model, documents: Vec<Document>, settings: TrainingSettings| {
        let corpora = vec![Corpus::new(reader(), &documents)];
        train(&start, corpora, vec![], &settings, |_| ControlFlow::Continue(())).unwrap_err()
    };
    assert!(matches!(attempt(untrained(), vec![], quick()), Error::NoNames));
    let no_lstm = Model::new(Architecture { hidden: 0, ..Architecture::default() });
    assert!(matches!(attempt(no_lstm, corpus(1, 9), quick()), Error::Settings(_)));
    let decoding = Decoding::LikelyNames { threshold: f32::INFINITY };
    let never_sure = Model::new(Architecture { decoding, ..Architecture::default() });
    assert!(matches!(attempt(never_sure, corpus(1, 9), quick()), Error::Settings(_)));
    let all_dropped = TrainingSettings { dropout: 1.0, ..quick() };
    assert!(matches!(attempt(untrained(), corpus(1, 9), all_dropped), Error::Settings(_)));
    let reckless = TrainingSettings { learning_rate: 1e9, ..quick() };
    assert!(matches!(attempt(untrained(), corpus(1, 50), reckless), Error::Diverged));
}
