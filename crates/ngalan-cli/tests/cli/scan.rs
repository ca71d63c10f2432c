//! The analyst's loop. Tests that assert names use the rules, which no training changes.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const SCAN: &str = "scan inbox --lang ceb --engine rules -o out";
const NEWS: &str =
    "Miabot si Gov. Perla Dagohoy sa Negros Oriental. Matod ni Dagohoy, luwas ang tanan.";

fn inbox(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("inbox/news.txt", text);
    sandbox
}

fn lines(sandbox: &Sandbox, file: &str) -> Vec<Value> {
    sandbox.read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The row that has this name, or `null`.
fn row(sandbox: &Sandbox, name: &str) -> Value {
    lines(sandbox, "out/names.jsonl")
        .into_iter()
        .find(|row| row["name"] == name)
        .unwrap_or_default()
}

/// A file of answers, each to a question of its own.
fn answers(reviewer: &str, time: u64, bodies: Value) -> String {
    let mut bodies = bodies.as_array().unwrap().clone();
    for (number, body) in bodies.iter_mut().enumerate() {
        (body["question"], body["time"]) = (number.to_string().into(), time.into());
    }
    let head = r#""format": "ngalan-answers", "version": 1, "language": "ceb""#;
    format!(r#"{{{head}, "reviewer": "{reviewer}", "answers": {}}}"#, Value::from(bodies))
}

fn card(spelling: &str, label: Option<&str>) -> Value {
    json!({"kind": "name", "spellings": [spelling], "label": label})
}

fn questions(sandbox: &Sandbox) -> Vec<Value> {
    let page = sandbox.read("out/review.html");
    let data = page.split_once(r#"id="data">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str::<Value>(data).unwrap()["questions"].as_array().unwrap().clone()
}

#[test]
fn a_mixed_folder_becomes_a_table_with_evidence() {
    let sandbox = inbox(NEWS);
    let messages = "date;message\n2031-03-04;🙏 Naa si Nonoy Salipada diri kagahapon.\n2031-03-05;🙏 Naa si  Nonoy Salipada diri kagahapon.\n";
    sandbox.write("inbox/sms/march.csv", messages);
    let outcome = sandbox.run(SCAN);
    assert!(outcome.stderr.contains("text from `message`, dates from `date`"), "{outcome:?}");
    let summary = outcome.success();
    assert!(summary.contains("Read 2 items from 2 files, and left out 1 duplicate"), "{summary}");
    assert!(summary.contains("Accuracy: unknown"));

    assert_eq!(row(&sandbox, "Perla Dagohoy")["variants"], json!(["Dagohoy", "Perla Dagohoy"]));
    assert_eq!(row(&sandbox, "kagahapon")["date"], "2031-03-03");
    let mentions = lines(&sandbox, "out/mentions.jsonl");
    let mention = mentions.iter().find(|mention| mention["text"] == "Nonoy Salipada").unwrap();
    assert_eq!((&mention["row"], &mention["start"]), (&json!(2), &json!(9)));
    assert!(
        sandbox.read("out/names.csv").starts_with("\u{FEFF}id,label,name,latin,variants,mentions,")
    );
    let workbook = sandbox.run("convert out/names.xlsx --text-column name --to jsonl").success();
    assert!(workbook.contains("Nonoy Salipada"));
}

#[test]
fn the_example_inbox_is_scanned_and_reviewed_with_the_tagger() {
    let sandbox = Sandbox::new();
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/inbox");
    assert!(
        sandbox.command("scan --lang ceb -o out").arg(example).output().unwrap().status.success()
    );
    assert_eq!(row(&sandbox, "Perla Dagohoy")["label"], "PER");
    assert!(sandbox.run("review out").success().contains("It quotes"));
    assert_eq!(questions(&sandbox)[0]["kind"], "name");
    sandbox.run("tag --lang ceb --model out/tagger.model").success();
}

#[test]
fn unreadable_files_are_named_and_the_rest_go_on() {
    let sandbox = inbox(NEWS);
    sandbox.write("inbox/broken.xlsx", "not a workbook").write("inbox/scan.pdf", "%PDF");
    sandbox.write("inbox/notes.log", "Si Ana Lim.");
    sandbox.run(SCAN).fails(1, &["broken.xlsx", "scan.pdf", "save it as DOCX", "notes.log"]);
    assert_eq!(row(&sandbox, "Perla Dagohoy")["mentions"], 2);

    inbox(" \n").run(SCAN).fails(1, &["no text"]);
    sandbox.run("scan inbox --lang amh -o out").fails(1, &["holds a scan in `ceb`"]);
    sandbox.run("review inbox").fails(1, &["no scan is here"]);
}

#[test]
fn the_users_codes_are_kept_and_homonyms_listed() {
    let sandbox = inbox("ትናንት በመቐለ ከተማ ዝናብ ጣለ። San Jose");
    let places = "name,label,code\nMekelle,LOC,072217\nSan Jose,LOC,01\nSan Jose,LOC,02\n";
    sandbox.write("inbox/places.csv", places);
    sandbox.run("scan inbox --lang amh --engine names --names inbox/places.csv -o out").success();
    let (mekelle, homonym) = (row(&sandbox, "መቐለ"), row(&sandbox, "San Jose"));
    assert_eq!((&mekelle["code"], &mekelle["latin"]), (&json!("072217"), &json!("Mekele")));
    assert_eq!((&homonym["code"], &homonym["mentions"]), (&json!(""), &json!(1)));
    assert_eq!(homonym["listed_as"], "San Jose (01); San Jose (02)");
}

#[test]
fn answers_win_and_outlive_their_file() {
    let sandbox = inbox(&format!("{NEWS} Nindot ang tanawan. Nindot ang Negros Oriental."));
    sandbox.run(SCAN).success();
    let before = row(&sandbox, "Perla Dagohoy");
    let only_here = json!({"kind": "mention", "text": "Nindot ang Negros Oriental.", "start": 11, "end": 26, "label": "ORG"});
    let apart = json!({"kind": "pair", "names": ["Dagohoy", "Perla Dagohoy"], "same": false});
    let bodies =
        json!([card("Negros Oriental", None), card("tanawan", Some("LOC")), only_here, apart]);
    let file = answers("Ana", 1, bodies);
    let sorted = serde_json::from_str::<Value>(&file).unwrap().to_string();
    sandbox.write("inbox/a.json", &file).write("inbox/a (1).json", sorted);
    assert!(sandbox.run(SCAN).success().contains("New since the last scan: 0 items, 4 answers"));

    for file in ["inbox/a.json", "inbox/a (1).json"] {
        fs::remove_file(sandbox.path(file)).unwrap();
    }
    assert!(sandbox.run(SCAN).success().contains("Used 4 answers, with 0 conflicts"));
    assert_eq!(row(&sandbox, "tanawan")["reason"], "confirmed by Ana");
    let once = row(&sandbox, "Negros Oriental");
    assert_eq!((&once["label"], &once["mentions"]), (&json!("ORG"), &json!(1)));
    assert_eq!(row(&sandbox, "Perla Dagohoy")["id"], before["id"]);
    assert_ne!(row(&sandbox, "Dagohoy")["id"], before["id"]);
    let corpus = sandbox.read("out/answers.conll");
    assert!(
        corpus.contains("Negros\tO\nOriental\tO\n") && corpus.contains("ang\t?\ntanawan\tB-LOC\n"),
        "{corpus}"
    );
}

#[test]
fn a_wrong_boundary_is_mended_everywhere() {
    let sandbox = inbox("Miabot si Leo Pairat Gwapo. Milakaw si Leo Pairat Gwapo.");
    let mut answer = card("Leo Pairat Gwapo", Some("PER"));
    answer["corrected"] = "Leo Pairat".into();
    sandbox.write("inbox/a.json", answers("Ana", 1, json!([answer]))).run(SCAN).success();
    assert_eq!(row(&sandbox, "Leo Pairat")["mentions"], 2);
    assert_eq!(lines(&sandbox, "out/names.jsonl").len(), 1);
}

#[test]
fn conflicts_are_shown_until_one_reviewer_withdraws() {
    let sandbox = inbox(NEWS);
    sandbox.write("inbox/a.json", answers("Ana", 1, json!([card("Negros Oriental", Some("LOC"))])));
    sandbox.write("inbox/b.json", answers("Ben", 2, json!([card("Negros Oriental", Some("ORG"))])));
    assert!(sandbox.run(SCAN).success().contains("Negros Oriental: Ana says LOC; Ben says ORG"));
    assert_eq!(row(&sandbox, "Negros Oriental")["status"], "disputed");

    sandbox.write("inbox/b.json", answers("Ben", 3, json!([{"kind": "skip"}]))).run(SCAN).success();
    let settled = row(&sandbox, "Negros Oriental");
    assert_eq!((&settled["status"], &settled["label"]), (&json!("confirmed"), &json!("LOC")));
    sandbox.run("review out").success();
    assert!(questions(&sandbox).iter().all(|own| own["name"]["text"] != "Negros Oriental"));
}

#[test]
fn accuracy_is_measured_before_the_held_out_answers_apply() {
    let texts = Vec::from_iter(
        (10..20).map(|day| format!("Miabot si Leo Pairat sa tanawan uban ang {day} ka bata.")),
    );
    let names =
        json!([{"start": 10, "end": 20, "label": "PER"}, {"start": 24, "end": 31, "label": "LOC"}]);
    let bodies = texts
        .iter()
        .map(|text| json!({"kind": "sentence", "text": text, "names": names, "held_out": true}));
    let sandbox = inbox(&texts.join("\n"));
    let summary =
        sandbox.write("inbox/a.json", answers("Ana", 1, bodies.collect())).run(SCAN).success();
    assert!(summary.contains("precision 100, recall 50), from 20 names in 10"), "{summary}");
    assert_eq!(row(&sandbox, "tanawan")["mentions"], 10);
}

#[test]
fn the_tagger_learns_from_answers_to_find_names_that_were_not_asked_about() {
    let name = |number: usize| {
        let syllable = |at: usize| ["bo", "ki", "lu", "me", "sa", "tu", "we", "zo"][at % 8];
        format!("{}{}{}x", syllable(number), syllable(number / 8), syllable(number / 64))
    };
    let sentence = |number| {
        format!("Ang mga tawo miadto sa bukid nga {} aron mangita og tubig.", name(number))
    };
    let sandbox = inbox(&Vec::from_iter((0..450).map(sentence)).join("\n"));
    let names = json!([{"start": 33, "end": 40, "label": "LOC"}]);
    let bodies = (0..450).step_by(9).map(
        |at| json!({"kind": "sentence", "text": sentence(at), "names": names, "held_out": false}),
    );
    sandbox.write("inbox/a.json", answers("Ana", 1, bodies.collect()));
    sandbox.run("scan inbox --lang ceb -o out --threads 1").success();
    assert_eq!(row(&sandbox, &name(100))["label"], "LOC");
}

#[test]
fn a_language_without_a_pack_is_asked_for_months_and_titles() {
    let sandbox = inbox("Tor Akaazua va sha 5 Utarwe 2021.");
    let scan = "scan inbox --lang tiv --engine rules -o out";
    sandbox.run(scan).success();
    sandbox.run("review out").success();
    assert_eq!(
        Vec::from_iter(questions(&sandbox)[..2].iter().map(|own| own["kind"].clone())),
        ["months", "titles"]
    );

    let bodies = json!([{"kind": "months", "months": ["", "", "Utarwe"]}, {"kind": "titles", "titles": "Tor, [x"}]);
    sandbox
        .write("inbox/a.json", answers("Ana", 1, bodies).replace("ceb", "tiv"))
        .run(scan)
        .success();
    assert_eq!(row(&sandbox, "5 Utarwe 2021")["date"], "2021-03-05");
    assert_eq!(row(&sandbox, "Akaazua")["label"], "PER");
}

#[test]
fn faulty_answers_are_refused_with_their_cause() {
    let sound = answers("Ana", 1, json!([card("Dagohoy", None)]));
    let outside =
        json!([{"kind": "mention", "text": "Cebu", "start": 2, "end": 9, "label": "LOC"}]);
    let marks =
        Value::from_iter((0..257).map(|at| json!({"start": at, "end": at + 1, "label": "X"})));
    let crowded =
        json!([{"kind": "sentence", "text": "a".repeat(257), "names": marks, "held_out": false}]);
    for (file, cause) in [
        (answers("Ana", 1, crowded), "over 256 names"),
        (sound.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        (sound.replace("ceb", "amh"), "about `amh`"),
        (sound[..sound.len() - 9].to_owned(), "download them"),
        (answers("Ana", 1, outside), "answer 1"),
        (sound.replace("label", "lable"), "missing field `label`"),
    ] {
        inbox(NEWS).write("inbox/a.json", file).run(SCAN).fails(1, &["a.json", cause]);
    }
    let utf16 =
        Vec::from_iter(format!("\u{FEFF}{sound}").encode_utf16().flat_map(u16::to_le_bytes));
    inbox(NEWS).write("inbox/a.json", utf16).run(SCAN).fails(1, &["a.json", "not UTF-8"]);
}

#[test]
fn answers_are_kept_though_the_results_cannot_be_written() {
    let sandbox = inbox(NEWS);
    sandbox.write("inbox/a.json", answers("Ana", 1, json!([card("Dagohoy", None)])));
    sandbox
        .write("out/names.csv/in-the-way", "")
        .run(SCAN)
        .fails(1, &["cannot write", "names.csv"]);
    fs::remove_dir_all(sandbox.path("out/names.csv")).unwrap();
    fs::remove_file(sandbox.path("inbox/a.json")).unwrap();
    assert!(sandbox.run(SCAN).success().contains("Used 1 answer,"));
}

#[test]
fn results_inside_the_inbox_are_not_read_as_text() {
    let sandbox = inbox(NEWS);
    let scan = "scan inbox --lang ceb --engine rules -o inbox/out";
    sandbox.run(scan).success();
    assert!(sandbox.run(scan).success().contains("Read 1 item from 1 file."));
    inbox(NEWS).run("scan inbox --lang ceb --engine rules -o .").success();
}

#[test]
fn the_user_chooses_between_two_columns_of_dates() {
    let sandbox = Sandbox::new();
    sandbox.write("inbox/a.csv", "date,seen,text\n2031-03-04,2031-05-06,Miabot siya kagahapon.\n");
    sandbox.run(&format!("{SCAN} --date-column seen")).success();
    assert_eq!(row(&sandbox, "kagahapon")["date"], "2031-05-05");
}
