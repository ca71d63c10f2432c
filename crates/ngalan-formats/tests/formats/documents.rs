//! Text, web pages and Word documents.

use std::io::{self, Read};

use ngalan_formats::{Format, ReadOptions, Reader, in_windows};
use ngalan_text::Document;

use crate::samples::*;

/// Gives its bytes a few at a time, as a slow pipe does.
struct Trickle(io::Cursor<String>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(997).read(buffer)
    }
}

#[test]
fn windows_depend_on_the_text_alone() {
    for (text, ending) in
        [("Miabot si Ana\nReyes sa Cebu.\n", ".\n"), ("Si Ana. Sa Cebu ", ". "), ("ሀ", "ሀ")]
    {
        let text = text.repeat(400_000 / text.len());
        let records = read("a.txt", &text);
        let windows = texts(&records);
        assert_eq!(windows.concat(), text);
        assert!(windows.len() > 2 && windows[0].ends_with(ending));

        let slow =
            Reader::new("a.txt", Trickle(io::Cursor::new(text.clone())), &ReadOptions::default());
        assert_eq!(texts(&slow.unwrap().records().unwrap()), windows);

        let (mut whole, mut seen) = ([Document::new(&text)], Vec::new());
        in_windows(&mut whole, |documents| seen.extend(documents.iter().map(|d| d.text.clone())));
        assert_eq!(seen, windows);
        assert_eq!(whole[0].text, text);

        for format in [Format::Jsonl, Format::Json, Format::Doccano, Format::LabelStudio] {
            assert_eq!(texts(&read("a.json", write(&records, format))), [&text]);
        }
    }
}

#[test]
fn other_encodings_need_a_mark_or_a_name() {
    let utf16 = Vec::from_iter("\u{FEFF}Córdoba".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(texts(&read("a.txt", utf16)), ["Córdoba"]);
    refused(
        "a.txt",
        b"en\nC\xF3rdoba",
        "line 2: the text is not UTF-8; save it as UTF-8, or name its encoding, as in `--encoding ",
    );
    let named = |name: &str| ReadOptions {
        encoding: Some(name.parse().unwrap()),
        ..ReadOptions::default()
    };
    assert_eq!(texts(&read_with("a.txt", b"C\xF3rdoba", &named("latin-1")).unwrap()), ["Córdoba"]);
    assert!(read_with("a.txt", b"C\xF3rdoba", &named("utf-8")).is_err());
}

#[test]
fn a_page_is_read_as_it_is_seen() {
    let page = "<!doctype html><title>Baha</title><meta property='article:published_time' content=2020-11-03>\
        <style>p { color: red }</style><script>if (a < b) write('<p>Manila')</script>\
        <nav><nav>Home</nav> Sports</nav><!-- Davao --><p>Si <b>A</b>na\n   Ni&ntilde;o &amp; <svg><text>x</text></svg>Lito<br>sa\
        <table><tr><td>Cebu<td>Bohol</table>";
    let records = read("a.HTML", page);
    assert_eq!(texts(&records), ["Baha\n\nSi Ana Niño & Lito\nsa\n\nCebu\n\nBohol"]);
    assert_eq!(records[0].date.as_deref(), Some("2020-11-03"));
    assert_eq!(texts(&read("a.html", "<div>".repeat(100_000) + "Cebu")), ["Cebu"]);
}

#[test]
fn a_word_document_is_read_with_its_changes_accepted() {
    let body = "<w:document><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Si A</w:t></w:r><w:ins><w:t>na &amp;</w:t></w:ins>\
        <w:del><w:delText>Lito</w:delText></w:del><w:instrText>PAGE</w:instrText><w:tab/><w:t>Lapu</w:t><w:noBreakHyphen/><w:t>Lapu</w:t></w:p>\
        <w:p/><w:tbl><w:tc><w:p><w:t>Cebu</w:t></w:p></w:tc></w:tbl></w:document>";
    let file = archive(&[
        ("word/document.xml", body),
        ("word/footnotes.xml", "<w:p><w:t>Bohol</w:t></w:p>"),
    ]);
    assert_eq!(texts(&read("a.docx", file)), ["Si Ana &\tLapu-Lapu\n\nCebu\n\nBohol"]);
    refused(
        "a.docx",
        archive(&[("word/document.xml", &"<w:p>".repeat(1000))]),
        "nested more than 256",
    );
    refused("a.docx", archive(&[("other.xml", "")]), "not a DOCX file");
}
