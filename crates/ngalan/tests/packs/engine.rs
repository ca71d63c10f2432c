use ngalan::pack::Pack;
use ngalan::rules::{NameTable, Rules, RulesWorker};
use ngalan_formats::NameRow;
use ngalan_text::Document;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn engine(language: &str) -> (Pack, RulesWorker) {
    let pack = Pack::shipped(language.parse().unwrap()).unwrap();
    let worker = Rules::new(&pack).unwrap().worker();
    (pack, worker)
}

fn tokenised(pack: &Pack, text: &str) -> Document {
    let mut document = Document::new(text);
    pack.tokenizer().tokenize(&mut document);
    document
}

fn described(document: &Document) -> Vec<String> {
    document.entities.iter().map(|e| format!("{} {}", e.label, document.slice(e.span))).collect()
}

fn names(language: &str, text: &str) -> Vec<String> {
    let (pack, mut worker) = engine(language);
    let mut document = tokenised(&pack, text);
    worker.tag(&mut document, None);
    described(&document)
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
    let (pack, mut worker) = engine("eng");
    let row = |name: &str, label: &str| NameRow {
        name: name.into(),
        label: label.into(),
        aliases: Vec::new(),
        code: None,
    };
    let table = NameTable::new("mine", &[row("Cebu", "LOC"), row("Peru", "SHIP")]).unwrap();
    let mut document = tokenised(&pack, "The Cebu Ports Authority searched the Peru.");
    worker.tag(&mut document, Some(&mut table.worker(&pack)));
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
                let (pack, mut worker) = engine(code);
                let mut documents: Vec<_> = texts.map(|text| tokenised(&pack, text)).collect();
                documents.iter_mut().for_each(|document| worker.tag(document, None));
                documents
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
