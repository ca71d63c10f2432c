//! `train` and `adapt`, and tagging with what they make.

use std::fs;

use crate::sandbox::Sandbox;

const CORPUS: &str = include_str!("../../../../examples/labelled.conll");

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("train.conll", CORPUS);
    sandbox
}

fn tagged(sandbox: &Sandbox, options: &str, text: &str) -> String {
    sandbox.run_on(&format!("tag --to text {options}"), text).success()
}

#[test]
fn a_model_from_random_weights_tags_raw_text() {
    let sandbox = sandbox();
    sandbox
        .run("train ceb=train.conll --dev ceb=train.conll --init none --threads 1 -o m")
        .success();
    for engine in ["neural", "auto"] {
        let options = format!("--lang ceb --model m --engine {engine}");
        assert_eq!(
            tagged(&sandbox, &options, "Miadto si Rosa Tan sa Ormoc.\n"),
            "Miadto si [PER Rosa Tan] sa [LOC Ormoc].\n"
        );
    }
}

#[test]
fn a_model_from_the_starter_has_the_corpus_labels_and_no_others() {
    let sandbox = sandbox();
    let without_dates = CORPUS.replace("B-DATE", "O").replace("I-DATE", "O");
    sandbox.write("own.conll", without_dates.replace("-PER", "-TAWO").replace("-LOC", "-GPE"));
    sandbox.run("train ceb=own.conll --epochs 40 --threads 1 -o m").success();
    assert_eq!(
        tagged(&sandbox, "--lang ceb --model m", "Miadto si Rosa Tan sa Ormoc niadtong Lunes.\n"),
        "Miadto si [TAWO Rosa Tan] sa [GPE Ormoc] niadtong Lunes.\n"
    );
}

#[test]
fn the_starter_needs_no_training_in_any_script_or_case() {
    let sandbox = Sandbox::new();
    for (language, text, name) in [
        ("swa", "Rais Neema Kimaro alifika Dodoma.", "[PER Neema Kimaro]"),
        ("swa", "rais juma kimaro alifika dodoma jana", "[LOC dodoma]"),
        ("ceb", "Miabot si juan dela cruz sa cebu.", "[PER juan dela cruz] sa [LOC cebu]"),
        ("hau", "AMBALIYA TA KASHE MUTANE A KANO", "[LOC KANO]"),
        ("amh", "አቶ አበበ ከበደ ወደ ጎንደር ሄዱ።", "[PER አበበ ከበደ]"),
        ("amh", "አቶ ታደሰ ወርቁ ተናገሩ።", "[PER ታደሰ ወርቁ]"),
        ("tpi", "Praim Minista John Kaupa i go long Madang.", "[LOC Madang]"),
    ] {
        let found = tagged(&sandbox, &format!("--lang {language}"), text);
        assert!(found.contains(name), "{found}");
    }
}

#[test]
fn the_starter_finds_names_without_the_rules() {
    for (language, text, name) in [
        ("swa", "rais neema kimaro alifika dodoma jana", "[LOC dodoma]"),
        ("amh", "አቶ አበበ ወደ ጎንደር ሄዱ።", "[LOC ጎንደር]"),
        ("tpi", "Praim Minista John Kaupa i go long Madang.", "[PER John Kaupa]"),
    ] {
        let found = tagged(&Sandbox::new(), &format!("--lang {language} --engine neural"), text);
        assert!(found.contains(name), "{found}");
    }
}

#[test]
fn an_ordinary_word_that_opens_a_sentence_is_no_name() {
    let found = tagged(
        &Sandbox::new(),
        "--lang ceb",
        "Usa ka barko ang niabot. Gisirad-an sa Bohol ang dalan.\n",
    );
    assert_eq!(found, "Usa ka barko ang niabot. Gisirad-an sa [LOC Bohol] ang dalan.\n");
}

#[test]
fn dates_that_only_the_pack_knows_are_kept() {
    let found = tagged(
        &Sandbox::new(),
        "--lang ceb",
        "Gidala kini sa Cebu City kagahapon gikan sa bukid.\n",
    );
    assert!(found.contains("[DATE kagahapon]"), "{found}");
}

#[test]
fn adapting_is_repeatable_and_keeps_every_label() {
    let sandbox = Sandbox::new();
    sandbox.write("news.txt", "Miabot si Rosa Tan sa Ormoc.\nWalay baha sa Ormoc.\n");
    for name in ["a", "b"] {
        let outcome = sandbox.run(&format!("adapt news.txt --lang ceb --threads 2 -o {name}"));
        assert!(outcome.stderr.contains("DATE LOC ORG PER"), "{outcome:?}");
    }
    assert!(fs::read(sandbox.path("a")).unwrap() == fs::read(sandbox.path("b")).unwrap());
    assert!(tagged(&sandbox, "--lang ceb --model a", "Didto sa Ormoc.").contains("[LOC Ormoc]"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_model_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let sandbox = sandbox();
    let mut command = sandbox.command("train ceb=train.conll --init none --epochs 1000000 -o m");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.contains("epoch ") && !line.contains("epoch 1 "));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(lines.last().unwrap().starts_with("Stopped early"));
    assert!(child.wait().unwrap().success());
    sandbox.run_on("tag --lang ceb --model m", "Cebu").success();
}

#[test]
fn bad_input_names_the_file_and_leaves_the_old_model() {
    let sandbox = sandbox();
    sandbox.write("m", "precious").write("empty.conll", "\n").write("plain.conll", "walay O\n");
    sandbox
        .write("bad.conll", "Ana B-PER\nLim X-PER\n")
        .write("latin.conll", b"en O\nC\xf3rdoba B-LOC\n");
    sandbox.run("train ceb=empty.conll -o m").fails(1, &["empty.conll"]);
    sandbox.run("train ceb=plain.conll -o m").fails(1, &["plain.conll", "no labelled names"]);
    sandbox.run("train ceb=bad.conll -o m").fails(1, &["bad.conll: line 2", "X-PER"]);
    sandbox.run("train spa=latin.conll -o m").fails(1, &["latin.conll: line 2", "UTF-8"]);
    sandbox.run("train ceb=train.conll -o nowhere/m").fails(1, &["cannot write nowhere/m"]);
    sandbox.run("adapt empty.conll --lang ceb -o m").fails(1, &["empty.conll"]);
    sandbox.run_on("tag --lang ceb --model m", "Cebu").fails(1, &["m: ", "not a model"]);
    assert_eq!(sandbox.read("m"), "precious");
}

#[test]
fn wrong_calls_say_what_to_type() {
    let sandbox = sandbox();
    sandbox.run("train train.conll -o m").fails(2, &["=train.conll"]);
    sandbox.run("train ceb:0=train.conll -o m").fails(2, &["share"]);
    sandbox
        .run("train ceb=train.conll --set droput=0.1 -o m")
        .fails(2, &["droput", "sounds.attention"]);
    sandbox.run("train ceb=train.conll --set dropout=lots -o m").fails(2, &["dropout", "lots"]);
    sandbox.run("train ceb=train.conll --set hidden=10 -o m").fails(2, &["--init none"]);
    sandbox.run("train ceb=train.conll --preset paper --init starter -o m").fails(2, &["--init"]);
}
