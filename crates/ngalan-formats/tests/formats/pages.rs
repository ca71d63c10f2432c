//! Output that is for reading: pages, inline XML and terminals.

use ngalan_formats::{Format, Marks, WriteOptions};

use crate::samples::*;

#[test]
fn a_page_keeps_text_as_text_and_gives_reasons() {
    let line = r#"{"text":"<script>Ana\nReyes\nBBC: ئۈرۈمچىدە يامغۇر","entities":[{"start":8,"end":17,"label":"\"><i>","source":"rule:<b>","score":0.5}]}"#;
    let page = write(&read("<a>.jsonl", line), Format::Html);
    for markup in ["<script", "<i>", "<a>", "“<b>", "src=", "href="] {
        assert!(!page.contains(markup), "{markup}");
    }
    assert!(page.contains("dir=\"ltr\">&lt;script&gt;<mark"));
    assert!(page.contains("Found by the rule “&lt;b&gt;” · score 0.50\">Ana\nReyes</mark></p>"));
    assert!(page.contains("dir=\"rtl\">BBC: "));
    assert!(page.contains("1 name in 1 document"));
}

#[test]
fn inline_elements_nest_whatever_the_entities_do() {
    let line = r#"{"text":"J. Ali Van'da<","entities":[[0,6,"PER"],[7,10,"LOC"]],"tokens":[[0,2],[3,6],[7,13]],"sentences":[[0,2],[3,13]]}"#;
    let mut records = read("a.jsonl", line);
    records[0].document.parts_of_speech = ["NNP", "NNP", "NN"].map(Into::into).into();
    let body = |tokens| {
        let xml = write_with(
            &records,
            WriteOptions { is_tagging: true, tokens, ..WriteOptions::new(Format::Xml) },
        );
        xml.lines().nth(2).unwrap().replace(" score=\"1\" source=\"input\"", "").replace('"', "")
    };
    assert_eq!(
        body(false),
        "<document origin=a.jsonl: line 1><entity label=PER>J. Ali</entity> <entity label=LOC>Van</entity>'da&lt;</document>"
    );
    assert_eq!(
        body(true),
        "<document origin=a.jsonl: line 1><sentence><entity label=PER><token pos=NNP>J.</token> <token pos=NNP>Ali</token></entity> \
         <entity label=LOC name=Van><token pos=NN>Van'da</token></entity></sentence>&lt;</document>"
    );
}

#[test]
fn text_cannot_command_a_terminal() {
    let records = read(
        "a.jsonl",
        r#"{"text":"Cebu\u001b[2J\u009b\rx\r\n","entities":[[0,4,"LOC"]],"tokens":[[0,12]]}"#,
    );
    let on_terminal = |format| {
        write_with(
            &records,
            WriteOptions { is_terminal: true, marks: Marks::Colour, ..WriteOptions::new(format) },
        )
    };
    assert_eq!(
        on_terminal(Format::Text),
        "\x1b[0;32m[LOC \x1b[1mCebu\x1b[0;32m]\x1b[0m�[2J��x\r\n"
    );
    for format in [Format::Conll, Format::Jsonl, Format::Xml] {
        assert!(!on_terminal(format).contains(['\x1b', '\u{9b}']), "{format}");
    }
}
