//! Files that an earlier release wrote or read must go on giving what they gave.
//!
//! Never rewrite those in `tests/fixtures/`. A new version of a format gets a new folder.

use std::fs;
use std::path::Path;

use ngalan::learn::Model;

use crate::sandbox::Sandbox;

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

/// What a command prints when it is run among the fixtures, with `more` after its `arguments`.
fn run(arguments: &str, more: &[&Path]) -> String {
    let mut command = Sandbox::new().command(arguments);
    let output = command.args(more).current_dir(FORMAT_1).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_model_of_format_1_tags_as_it_did() {
    let model = Model::open(Path::new(FORMAT_1).join("tiny.model")).unwrap();
    assert_eq!(model.labels(), ["DATE", "LOC", "ORG", "PER"]);
    assert_eq!((model.architecture().hidden, model.vectors().len()), (6, 1));
    assert!(model.habits("ceb".parse().unwrap()).is_some());

    let sandbox = Sandbox::new();
    sandbox.write(
        "a.txt",
        "Miadto si Lorna Abella sa Tagbilaran kagahapon. Matod ni Leo Pairat, nagbaha sa Ormoc.",
    );
    let tag = "tag --lang ceb --engine neural --model tiny.model --to text";
    assert_eq!(
        run(tag, &[&sandbox.path("a.txt")]).trim(),
        "Miadto si [PER Lorna Abella] sa [LOC Tagbilaran] [DATE kagahapon]. \
         Matod ni [PER Leo Pairat], nagbaha sa [LOC Ormoc]."
    );
}

#[test]
fn a_pack_of_format_1_gives_its_lists_rules_and_parts_of_speech() {
    assert_eq!(run("pack check pack", &[]), "The pack loads, and 2 of 2 examples pass.\n");
    assert!(run("pack list pack", &[]).contains("lists/clues.lst\tCC0\tInvented too\n"));

    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "Miadto ang bangkang silangan ngadto sa Qwazet.");
    let tag = "tag --lang ceb --engine rules --pack pack --to xml --tokens";
    let tagged = run(tag, &[&sandbox.path("a.txt")]);
    for part in [r#""VB">bangkang<"#, r#""IN">ngadto sa<"#, "rule:Boat", r#"label="LOC""#] {
        assert!(tagged.contains(part), "{tagged}");
    }
}

#[test]
fn answers_of_version_1_all_apply() {
    let sandbox = Sandbox::new();
    let scan = "scan news.txt answers.json --lang ceb --engine rules -o";
    assert!(run(scan, &[&sandbox.path("out")]).contains("Used 8 answers, with 0 conflicts"));
    let rows = fs::read_to_string(sandbox.path("out/names.jsonl")).unwrap();
    let rows = Vec::from_iter(rows.lines().map(|line| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        ["label", "name", "date"].map(|field| row[field].as_str().unwrap_or_default()).join(" ")
    }));
    for row in [
        "LOC tanawan ",
        "PER Leo Pairat ",
        "ORG Negros Oriental ",
        "PER dodong ",
        "PER Dagohoy ",
        "PER Perla Dagohoy ",
        "DATE 5 Utarwe 2021 2021-03-05",
    ] {
        assert!(rows.iter().any(|found| found == row), "no `{row}` in {rows:?}");
    }
    assert!(!rows.iter().any(|row| row.starts_with("LOC Negros")), "{rows:?}");
}
