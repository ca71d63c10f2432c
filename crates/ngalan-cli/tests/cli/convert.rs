use crate::sandbox::Sandbox;

const CORPUS: &str =
    "-DOCSTART-\tO\n\n🙏\tO\nAna\tB-PER\nReyes\tI-PER\n\n-DOCSTART-\tO\n\nCebu\tB-LOC\n\n";

#[test]
fn eval_reads_all_that_convert_writes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.conll", CORPUS);
    for (format, path) in [
        ("jsonl", "b.jsonl"),
        ("conllu", "b.conllu"),
        ("uner", "b.iob2"),
        ("doccano", "d.jsonl"),
        ("spacy", "s.json"),
        ("label-studio", "l.json"),
        ("gate", "gate/"),
        ("bdocjs", "bdoc/"),
        ("brat", "brat/"),
    ] {
        sandbox.run(&format!("convert a.conll --to {format} -o {path}")).success();
        let report = sandbox.run(&format!("eval a.conll {path} --json")).success();
        assert!(report.starts_with(r#"{"precision":100.0,"recall":100.0"#), "{format}");
    }
}

#[test]
fn tokens_are_cut_to_fit_names_and_losses_are_told() {
    let outcome = Sandbox::new().run_on(
        "convert - --to conll --lang tur",
        r#"{"id":1,"text":"Van'da","entities":[[0,3,"LOC"]]}"#,
    );
    assert!(outcome.stderr.contains("not kept in conll: fields beside the text (1)"));
    assert_eq!(outcome.success(), "Van\tB-LOC\n'da\tO\n\n");
}

#[test]
fn one_file_takes_one_document_and_brat_spares_other_files() {
    let sandbox = Sandbox::new();
    sandbox.write("two.conll", CORPUS).write("one.txt", "Cebu B-LOC\n");
    sandbox.run("convert two.conll -o b.gate.xml").fails(1, &["give a folder"]);
    assert!(!sandbox.path("b.gate.xml").exists());
    sandbox.run("convert one.txt -o one.ann").fails(1, &["one.txt"]);
    sandbox.run("convert one.txt -o b.ann").success();
    assert_eq!(
        ["one.txt", "b.txt", "b.ann"].map(|name| sandbox.read(name)),
        ["Cebu B-LOC\n", "Cebu", "T1\tLOC 0 4\tCebu\n"]
    );
}

#[test]
fn a_legacy_encoding_is_settled_by_the_flag_that_the_message_names() {
    let sandbox = Sandbox::new();
    sandbox.write("a.conll", b"en O\nC\xF3rdoba B-LOC\n");
    sandbox.run("convert a.conll --to conll").fails(1, &["line 2", "--encoding"]);
    assert_eq!(
        sandbox.run("convert a.conll --to text --encoding latin1").success(),
        "en Córdoba\n"
    );
    sandbox.run("convert a.conll --to text --encoding klingon").fails(2, &["windows-1252"]);
    sandbox.run("convert a.conll").fails(2, &["--to"]);
}
