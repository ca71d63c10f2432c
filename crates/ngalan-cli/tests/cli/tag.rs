use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const TAG: &str = "tag --lang ceb --engine names --names names.tsv";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("names.tsv", "name\tlabel\nCebu\tLOC\nAna Reyes\tPER\n");
    sandbox
}

fn objects(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn jsonl_keeps_its_fields_and_counts_code_points() {
    let line = r#"{"id":"7","text":"🙏 Cebu","entities":["old"]}"#;
    let found = objects(&sandbox().run_on(&format!("{TAG} --tokens"), line).success()).remove(0);
    assert_eq!(
        (&found["id"], &found["tokens"], &found["sentences"]),
        (&json!("7"), &json!([[0, 1], [2, 6]]), &json!([[0, 6]]))
    );
    let entity = ["start", "end", "text", "label"].map(|key| &found["entities"][0][key]);
    assert_eq!(json!(entity), json!([2, 6, "Cebu", "LOC"]));
}

#[test]
fn a_table_with_no_names_is_pointed_out() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run_on(TAG, "Sa Cebu").stderr, "");
    sandbox.write("names.tsv", "name\tlabel\n");
    sandbox.run_on(TAG, "Sa Cebu").fails(0, &["names.tsv holds no names"]);
}

#[test]
fn the_format_follows_the_files() {
    let sandbox = sandbox();
    sandbox.write("a.conll", "Ana\nReyes\n\nCebu\n").write("a.txt", "Sa Cebu");
    assert_eq!(
        sandbox.run(&format!("{TAG} a.conll")).success(),
        "Ana\tB-PER\nReyes\tI-PER\n\nCebu\tB-LOC\n\n"
    );
    sandbox.run(&format!("{TAG} a.txt -o a.txt")).success();
    assert_eq!(sandbox.read("a.txt"), "Sa [LOC Cebu]\n");
    sandbox.run(&format!("{TAG} a.txt -o a.csv")).fails(2, &["cannot be written"]);
}

#[test]
fn a_folder_is_read_and_its_columns_are_named() {
    let sandbox = sandbox();
    sandbox
        .write("in/a.csv", "id;Message\n1;Sa Cebu\n")
        .write("in/deep/b.html", "<p>Cebu")
        .write("in/c.png", [0xFF]);
    let outcome = sandbox.run(&format!("{TAG} in"));
    assert!(outcome.stderr.contains("text from `Message`"));
    let found = objects(&outcome.success());
    assert_eq!(
        (found.len(), &found[0]["row"], &found[1]["entities"][0]["text"]),
        (2, &json!(2), &json!("Cebu"))
    );
    assert!(found[1]["file"].as_str().unwrap().ends_with("b.html"));
}

#[test]
fn results_depend_on_neither_threads_nor_format() {
    let sandbox = sandbox();
    let text = "Miabot si Ana Reyes sa Cebu 🙏.\n".repeat(15_000);
    sandbox.write("a.txt", &text).write("a.jsonl", json!({"text": text}).to_string());
    let run = |arguments| objects(&sandbox.run(&format!("{TAG} {arguments}")).success());
    let whole = run("a.txt --threads 1");
    assert_eq!(whole[0]["entities"][29_999]["end"], 31 * 15_000 - 4);
    assert!(whole == run("a.txt --threads 3") && whole == run("a.jsonl"));
    assert!(run("a.txt --from lines --threads 1") == run("a.txt --from lines --threads 3"));
}

#[test]
fn each_line_is_answered_before_the_next_comes_and_a_fault_ends_the_wait() {
    for threads in [1, 2] {
        let sandbox = sandbox();
        let mut command = sandbox.command(&format!("{TAG} --threads {threads}"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for name in ["Cebu", "Ana Reyes"] {
            writeln!(input, "{}", json!({"text": name})).unwrap();
            assert_eq!(objects(&answers.next().unwrap().unwrap())[0]["entities"][0]["text"], name);
        }
        writeln!(input, "oops").unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_failure_leaves_the_old_output() {
    let sandbox = sandbox();
    sandbox.write("a.jsonl", "{\"text\":\"Cebu\"}\n{\"text\":\n").write("out/a.jsonl", "old");
    sandbox
        .run(&format!("{TAG} a.jsonl -o out/a.jsonl"))
        .fails(1, &["a.jsonl: line 2", "invalid JSON"]);
    assert_eq!(sandbox.read("out/a.jsonl"), "old");
    assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 1);
    sandbox.run(&format!("{TAG} absent.txt")).fails(1, &["absent.txt"]);
    sandbox.run(&format!("{TAG} --threads 0")).fails(2, &["--threads"]);
}

#[test]
fn xml_with_tokens_has_parts_of_speech() {
    let xml = sandbox().run_on(&format!("{TAG} --to xml --tokens"), "sa Cebu").success();
    assert!(xml.contains(r#"<token pos="NNP">Cebu</token></entity></sentence>"#), "{xml}");
}
