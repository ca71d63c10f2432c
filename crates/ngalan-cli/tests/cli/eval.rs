use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gold.conll", "Ana B-PER\nReyes I-PER\nsa O\nCebu B-LOC\n");
    sandbox.write("found.conll", "Ana B-PER\nReyes O\nsa O\nCebu I-LOC\n");
    sandbox
}

#[test]
fn json_has_the_figures_for_all_and_for_each_label() {
    let report: Value =
        sandbox().run("eval gold.conll found.conll --json").success().parse().unwrap();
    assert_eq!(
        json!([report["precision"], report["recall"], report["f1"]]),
        json!([50.0, 50.0, 50.0])
    );
    assert_eq!(json!([report["partial"], report["average"]["f1"]]), json!([1, 75.0]));
    assert_eq!(report["labels"]["LOC"]["f1_interval"], json!([100.0, 100.0]));
}

#[test]
fn the_table_comes_with_a_warning_and_a_page() {
    let sandbox = sandbox();
    let outcome =
        sandbox.run_on("eval gold.conll - --differences d.html", sandbox.read("found.conll"));
    assert!(outcome.stderr.contains("few names (2)"));
    let table = outcome.success();
    let row = table.lines().find(|line| line.starts_with("all")).unwrap();
    assert_eq!(
        Vec::from_iter(row.split_whitespace()),
        ["all", "50.00", "50.00", "50.00", "50.0-50.0", "2", "2"]
    );
    assert!(sandbox.read("d.html").contains("<b>Partial</b>"));
}

#[test]
fn files_that_cannot_be_compared_are_refused() {
    let sandbox = sandbox();
    sandbox
        .write("short.conll", "Ana B-PER\nsa O\n")
        .write("empty.conll", "")
        .write("a.html", "Ana");
    sandbox
        .run("eval gold.conll short.conll")
        .fails(1, &["short.conll: line 2", "gold.conll: line 2"]);
    sandbox.run("eval empty.conll empty.conll").fails(1, &["empty.conll: it is empty"]);
    sandbox.run("eval gold.conll a.html").fails(1, &["holds no labels"]);
}
