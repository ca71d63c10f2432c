use std::ops::ControlFlow;

use ngalan::learn::{Recipe, Training, starter};
use ngalan::pack::Pack;
use ngalan::{Engine, Pipeline, PipelineBuilder};
use ngalan_text::Document;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn engine(language: &str) -> PipelineBuilder {
    Pipeline::builder(language.parse().unwrap()).engine(Engine::Rules)
}

fn described(document: &Document) -> Vec<String> {
    document.entities.iter().map(|e| format!("{} {}", e.label, document.slice(e.span))).collect()
}

fn names(language: &str, text: &str) -> Vec<String> {
    described(&engine(language).build().unwrap().tag(text).unwrap())
}

#[test]
fn a_surname_takes_the_label_of_the_full_name() {
    assert_eq!(names("ceb", "Pairat ang midaog."), [""; 0]);
    let found = names("ceb", "Miabot si Leo Pairat. Pairat ang midaog.");
    assert_eq!(found, ["PER Leo Pairat", "PER Pairat"]);
}

#[test]
fn ordinary_words_are_not_names_in_any_case() {
    for text in ["Usa ka tawo. Kini ang balita.", "USA KA TAWO ANG NAMATAY", "usa ka tawo"] {
        assert_eq!(names("ceb", text), [""; 0], "{text}");
    }
}

#[test]
fn affixes_stay_outside_a_name() {
    assert_eq!(names("tur", "Dün Trabzon'dan geldi.")[1], "LOC Trabzon");
    assert_eq!(names("amh", "በኬንያ ይኖራል።"), ["LOC ኬንያ"]);
    assert_eq!(names("zul", "Uhlala eKenya."), ["LOC Kenya"]);
}

#[test]
fn no_name_crosses_the_end_of_a_sentence() {
    assert_eq!(
        names("eng", "We met Ana Reyes\n\nMaria Cruz left."),
        ["PER Ana Reyes", "PER Maria Cruz"]
    );
}

#[test]
fn the_users_table_wins_but_breaks_up_no_longer_name() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("mine.csv");
    std::fs::write(&table, "name,label\nCebu,LOC\nPeru,SHIP\n").unwrap();
    let pipeline = engine("eng").names(table).build().unwrap();
    let document = pipeline.tag("The Cebu Ports Authority searched the Peru.").unwrap();
    assert_eq!(described(&document), ["ORG Cebu Ports Authority", "SHIP Peru"]);
}

#[test]
fn results_are_well_formed_and_depend_on_no_earlier_document() {
    let words = "si Gov. Ana SA sa Cebu City of Office ( ) PNP , . \n Marso 5 2020 usa eGoli \
                 Trabzon'dan በኬንያ አቶ # - Lapu-Lapu กรุงเทพ \" de la J. Brgy. 's";
    let words: Vec<_> = words.split(' ').collect();
    let text = prop::collection::vec((prop::sample::select(words), " ?"), 0..24);
    let text = text.prop_map(|words| words.iter().flat_map(|(a, b)| [*a, b]).collect::<String>());
    let texts = prop::collection::vec(text, 40);
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut runner = TestRunner::new_with_rng(Config::with_cases(6), rng);
    let tested =
        runner.run(&(prop::sample::select(vec!["ceb", "amh", "tur"]), texts), |(code, texts)| {
            let tag_all = |texts: &mut dyn Iterator<Item = &String>| {
                engine(code).build().unwrap().worker().tag_texts(texts).unwrap()
            };
            let documents = tag_all(&mut texts.iter());
            prop_assert!(documents.iter().eq(tag_all(&mut texts.iter().rev()).iter().rev()));
            for document in &documents {
                prop_assert!(document.entities.iter().all(|e| !document.slice(e.span).is_empty()));
                prop_assert!(document.entities.is_sorted_by(|a, b| a.span.end <= b.span.start));
            }
            Ok(())
        });
    tested.unwrap();
}

#[test]
fn caches_that_overflow_change_nothing() {
    let syllable = |number: usize| char::from_u32(0x1208 + number as u32 % 64).unwrap();
    let line = |line: usize| {
        let word = |n: usize| String::from_iter([n, n >> 6, n >> 12, 7].map(syllable));
        format!("አቶ {} ወደ ጎንደር ሄዱ።", Vec::from_iter((line * 20..).take(20).map(word)).join(" "))
    };
    let texts = Vec::from_iter((0..1400).map(line));
    let pipeline = engine("amh").engine(Engine::Auto).build().unwrap();
    let mut cramped = pipeline.worker();
    cramped.share_memory(64);
    let documents = cramped.tag_texts(&texts).unwrap();
    assert_eq!(documents[1200..], pipeline.worker().tag_texts(&texts[1200..]).unwrap());
    assert!(documents.iter().all(|document| described(document).contains(&"LOC ጎንደር".into())));
}

#[test]
fn a_grammar_that_fails_stops_learning_too() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("grammar")).unwrap();
    let files = [
        ("pack.toml", "name = \"Slow\"\nlanguage = \"ceb\"\nextends = [\"base\"]\n"),
        (
            "grammar/main.jape",
            "Phase: P Input: Token Rule: Slow ({Token.string ==~ \"(a*)*\\\\1b\"}):m --> {}",
        ),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let (language, start) = ("ceb".parse().unwrap(), starter().unwrap());
    let mut training = Training::new(Recipe::continuing(&start)).starting_from(start);
    training.use_pack(Pack::open(folder.path(), language).unwrap());
    training.add_text(language, vec![Document::new("a".repeat(60))]).unwrap();
    let failure = training.run(|_, _| ControlFlow::Continue(())).unwrap_err();
    assert!(matches!(failure, ngalan::Error::Grammar(_)), "{failure}");
}

#[test]
fn a_first_capital_does_not_hide_names_in_lower_case() {
    assert_eq!(names("swa", "Mafuriko mombasa. Tusaidieni."), ["LOC mombasa"]);
    // This writer does use capitals for names, on this line.
    assert_eq!(
        names("eng", "We ate turkey in Paris.\nFloods in kenya."),
        ["LOC Paris", "LOC kenya"]
    );
}
