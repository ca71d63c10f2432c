//! Each optimisation against the plain way.

use ngalan_neural::{Architecture, CharacterSizes, Guidance, Model, Precision, Tagger};
use ngalan_text::Document;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::corpus::{TRAINED, corpus, f1, fit, invent_word, quick, reader, tag};

#[test]
fn a_batch_and_a_warm_cache_give_exactly_what_a_fresh_worker_gives_one_document() {
    let spelling = CharacterSizes { hidden: 25, identity: 25, attention: true };
    let attentive = fit(
        &Model::new(Architecture { spelling, ..Architecture::paper() }),
        &corpus(1, 200),
        &quick(),
    );
    let documents = corpus(2, 2500);
    for model in [&*TRAINED, &attentive] {
        for precision in [Precision::Int8, Precision::F32] {
            let batched = tag(model, precision, &documents);
            assert!(batched.iter().flatten().count() > 1000);
            let tagger = Tagger::new(model.clone(), precision).unwrap();
            for (document, batched) in documents.chunks(1).zip(&batched).step_by(100) {
                assert_eq!(
                    &tagger.worker(reader()).tag(document, Guidance::default(), None)[0],
                    batched
                );
            }
        }
    }
}

#[test]
fn a_cache_that_overflows_changes_nothing() {
    let random = &mut Pcg64Mcg::seed_from_u64(3);
    let mut flood = Document::default();
    for _ in 0..3000 {
        let words: Vec<String> =
            (0..10).map(|_| invent_word(random) + &invent_word(random)).collect();
        flood.push_sentence(words.iter().map(String::as_str));
    }
    let documents = corpus(2, 50);
    let flooded = [&documents[..], &[flood], &documents[..]].concat();
    // Rows of f32 are four times the size, so these words are enough to fill it.
    let found = tag(&TRAINED, Precision::F32, &flooded);
    assert_eq!(found[..50], found[51..]);
}

#[test]
fn int8_scores_within_a_fifth_of_a_point_of_f32() {
    let test = corpus(4, 8000);
    let (int8, f32) = (f1(&TRAINED, Precision::Int8, &test), f1(&TRAINED, Precision::F32, &test));
    assert!((85.0..99.0).contains(&f32), "F1 {f32}");
    assert!((int8 - f32).abs() <= 0.2, "F1 {int8} against {f32}");
}

#[test]
fn a_sentence_without_end_is_tagged_in_windows() {
    let mut document = Document::default();
    document.push_sentence("miadto si Baki sa Loman kagahapon .".split(' ').cycle().take(7 * 400));
    let found = tag(&TRAINED, Precision::Int8, &[document]).remove(0);
    assert!(found.len() > 700 && found.is_sorted_by(|a, b| a.span.end <= b.span.start));
}

#[test]
fn evidence_tips_a_doubtful_name() {
    let doubtful = corpus(5, 100).into_iter().filter(|document| document.text.starts_with("unya"));
    let documents: Vec<Document> = doubtful.collect();
    let mut worker = Tagger::new(TRAINED.clone(), Precision::Int8).unwrap().worker(reader());
    let mut right = |evidence| {
        let found = worker.tag(&documents, Guidance { evidence, ..Guidance::default() }, None);
        let pairs = documents.iter().zip(found);
        pairs
            .filter(|(gold, found)| found.iter().any(|name| name.label == gold.entities[0].label))
            .count()
    };
    assert!(right(0.0) < documents.len());
    assert_eq!(right(5.0), documents.len());
}
