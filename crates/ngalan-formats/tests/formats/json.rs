use ngalan_formats::{Format, Labels, ReadOptions};

use crate::samples::*;

#[test]
fn other_fields_are_kept_as_written() {
    let line =
        r#"{"id":12345678901234567890123,"text":"\ud83d\ude4f Cebu","x":{"b": 1.50, "a": []}"#;
    let records = read("a.jsonl", format!("\u{FEFF}{line}}}\r\n\n"));
    assert_eq!(texts(&records), ["🙏 Cebu"]);
    assert_eq!(write(&records, Format::Jsonl), format!("{line},\"entities\":[]}}\n"));
}

#[test]
fn half_an_emoji_keeps_the_offsets_after_it() {
    let records = read("a.jsonl", r#"{"text":"\ud83d Cebu","entities":[[2,6,"LOC"]]}"#);
    assert_eq!(texts(&records), ["\u{FFFD} Cebu"]);
    assert_eq!(entities(&records), ["LOC Cebu"]);
}

#[test]
fn each_tools_spans_are_read_in_its_unit() {
    for object in [
        r#"{"text":"🙏🙏 sa Cebu karon","entities":[{"start":6,"end":10,"label":"LOC"}]}"#,
        r#"{"text":"🙏🙏 sa Cebu karon","ents":[{"start":6,"end":10,"label":"LOC"}],"tokens":[{"id":0,"start":0,"end":2}]}"#,
        r#"{"text":"🙏🙏 sa Cebu karon","label":"news","spans":[{"start":6,"end":10,"label":"LOC"}]}"#,
        r#"["🙏🙏 sa Cebu karon",{"entities":[[6,10,"LOC"]]}]"#,
        r#"{"text":"🙏🙏 sa Cebu karon","label":[[8,12,"LOC"]]}"#,
        r#"{"text":"🙏🙏 sa Cebu karon","label":[[6,10,"LOC"]]}"#,
        r#"{"text":"🙏🙏 sa Cebu karon","entities":[{"id":7,"start_offset":8,"end_offset":12,"label":"LOC"}]}"#,
        r#"{"text":"🙏🙏 sa Cebu karon","label":[{"start":8,"end":12,"text":"Cebu","labels":["LOC"]}]}"#,
        r#"{"tokens":["sa","Cebu"],"ner_tags":["O","B-LOC"]}"#,
        r#"{"text":"🙏🙏 sa Cebu karon","offset_type":"j","annotation_sets":{"":{"annotations":[{"type":"Location","start":8,"end":12,"id":0}]}}}"#,
    ] {
        for (name, file) in [("a.jsonl", object.to_owned()), ("a.json", format!("[{object}]"))] {
            assert_eq!(entities(&read(name, file)), ["LOC Cebu"], "{object}");
        }
    }
}

#[test]
fn faults_name_their_line() {
    let second = |line: &str, phrase: &str| {
        refused("a.jsonl", format!("{{\"text\":\"\"}}\n{line}\n"), &format!("line 2: {phrase}"));
    };
    second(r#"{"text":"a""#, "invalid JSON");
    second("[1]", "it should be a JSON object");
    second(r#"{"body":"a"}"#, "there is no `text` field");
    second(r#"{"text":5}"#, "`text` should be a string");
    second(r#"{"text":"a","entities":[[0,2,"X"]]}"#, "offsets 0 to 2 do not fit");
    second(r#"{"text":"ab","entities":[[2,1,"X"]]}"#, "offsets 2 to 1 do not fit");
    second(
        r#"{"text":"ab","entities":[{"start":0,"end":1,"text":"b","label":"X"}]}"#,
        "offsets 0 to 1 hold `a`, not `b`",
    );
    second(r#"{"text":"a","entities":["a"]}"#, "`entities` should be a list");
    second(r#"{"text":"a","unknown":[[0]]}"#, "`unknown` should be a list");
    refused("a.json", "[\n{\"text\": \"a\"},\n]", "line 3: invalid JSON");
    refused("a.json", "[".repeat(100_000), "invalid JSON");
}

#[test]
fn a_line_with_no_entities_is_not_taken_for_one_with_no_names() {
    let error = read_with("a.jsonl", r#"{"text":"Cebu"}"#, &Labels::Require.into()).unwrap_err();
    assert!(error.to_string().contains("no `entities` field"));
}

#[test]
fn the_text_and_date_of_an_export_are_found() {
    let export = r#"{"status": "ok", "data": {"items": [
        {"id": 1, "createdAt": "2020-11-03T08:00:00Z", "tags": [
            "a"
        ], "msg": "Miabot si Ana sa Cebu kagahapon sa buntag"},
        {"id": 2, "createdAt": "2020-11-04T08:00:00Z"}]}}"#;
    let records = read("a.json", export);
    assert_eq!(texts(&records), ["Miabot si Ana sa Cebu kagahapon sa buntag", ""]);
    assert_eq!(records[1].date.as_deref(), Some("2020-11-04T08:00:00Z"));
    assert_eq!(records[1].origin.to_string(), "a.json: item 2");
    assert_eq!(write(&records, Format::Jsonl).lines().count(), 2);
}

#[test]
fn offsets_always_refer_to_the_field_called_text() {
    let options =
        ReadOptions { text_columns: vec!["title".into(), "text".into()], ..ReadOptions::default() };
    let records = read_with("a.jsonl", r#"{"title":"Baha","text":"Sa Cebu"}"#, &options).unwrap();
    let expected =
        r#"{"title":"Baha","input_text":"Sa Cebu","text":"Baha\n\nSa Cebu","entities":[]}"#;
    assert_eq!(write(&records, Format::Jsonl).trim(), expected);
}
