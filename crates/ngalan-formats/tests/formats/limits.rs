//! Input past a limit is refused with its place. The sources are endless where the limit allows.

use std::io::{self, Read};

use ngalan_formats::{ReadOptions, Reader};

use crate::samples::*;

fn endless(name: &str, start: &'static str, byte: u8) -> String {
    let source = start.as_bytes().chain(io::repeat(byte));
    let reader = Reader::new(name, source, &ReadOptions::default());
    reader.and_then(Reader::records).unwrap_err().to_string()
}

#[test]
fn an_endless_line_or_file_is_refused() {
    let said = endless("a.jsonl", "{\"text\": \"a\"}\n", b'a');
    assert!(said.contains("line 2: the line is larger than the limit of 512 MiB"), "{said}");
    assert!(endless("a.html", "", b'a').contains("the file is larger than the limit"));
}

#[test]
fn an_endless_cell_and_a_row_wider_than_a_sheet_are_refused() {
    assert!(endless("a.csv", "id,text\n1,\"", b'\n').contains("row 2: a cell opens"));
    let row = |cells: usize| format!("id,text\n1,Cebu\n2,Ana{}\n", ",".repeat(cells - 2));
    assert_eq!(texts(&read("a.csv", row(16_384))), ["Cebu", "Ana"]);
    refused("a.csv", row(16_385), "row 3: it has more than 16384 cells");
    let header = format!("text{}\nCebu\n", ";note".repeat(16_384));
    refused("a.csv", header, "row 1: it has more than 16384 cells");
}

#[test]
fn a_workbook_cannot_have_a_sheet_read_twice_or_endless_sheets() {
    let twins = workbook(&[("News", "text\nCebu"), ("News", "text\nDavao")]);
    refused("a.xlsx", twins, "two sheets share a name or their cells");
    let names = Vec::from_iter((0..10_001).map(|number| number.to_string()));
    let sheets = Vec::from_iter(names.iter().map(|name| (name.as_str(), "")));
    refused("a.xlsx", workbook(&sheets), "it has more than 10000 sheets");
}

#[test]
fn a_sentence_of_over_a_million_tokens_is_refused() {
    let file = format!("Sa O\n\n{}", "a O\n".repeat(1_000_001));
    refused("a.conll", file, "line 3: the sentence has more than 1000000 tokens");
}

#[test]
fn deep_nesting_is_passed_over_or_refused() {
    let (open, close) = ("[".repeat(100_000), "]".repeat(100_000));
    let object = format!(r#"{{"text": "Cebu", "deep": {open}{close}}}"#);
    assert_eq!(texts(&read("a.jsonl", object)), ["Cebu"]);
    assert_eq!(texts(&read("a.html", "<div>".repeat(100_000) + "Cebu")), ["Cebu"]);
    let body = "<p>".repeat(257);
    refused("a.docx", archive(&[("word/document.xml", &body)]), "nested more than 256 deep");
}
