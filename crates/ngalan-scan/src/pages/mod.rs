//! The two pages. Each is one file that loads nothing, and gets the user's text only as JSON.

use std::collections::BTreeSet;
use std::io::{self, Write};

use ngalan_text::{Language, Script};
use serde::Serialize;
use serde_json::json;

use crate::digest::digest;
use crate::review::Question;
use crate::spelling::{key, tidy};
use crate::table::{Occurrence, Row};
use crate::{ReviewSummary, Summary};

/// The most contexts of one name on the page. `mentions.jsonl` has them all.
const MOST_CONTEXTS: usize = 30;
/// The labels that a reviewer is always offered, in the order of their keys.
const LABELS: [&str; 4] = ["PER", "LOC", "ORG", "DATE"];

/// The words before, the name, the words after, the source, its date, and whether it is right-to-left.
type Context<'a> = (&'a str, String, &'a str, &'a str, &'a Option<String>, bool);

struct Page {
    title: &'static str,
    style: &'static str,
    script: &'static str,
}

/// Writes the page for searching the table.
pub fn write_names(
    out: &mut impl Write,
    rows: &[Row],
    language: Language,
    summary: &Summary,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Entry<'a> {
        #[serde(flatten)]
        row: &'a Row,
        /// The variants that a person could make a row of their own.
        separable: Vec<&'a String>,
        contexts: Vec<Context<'a>>,
    }
    #[derive(Serialize)]
    struct Data<'a> {
        language: String,
        language_name: &'a str,
        summary: String,
        rows: Vec<Entry<'a>>,
    }
    let rows = rows.iter().map(|row| {
        // Contexts from all over the collection say more than its first few.
        let spread = row.occurrences.iter().step_by(row.occurrences.len().div_ceil(MOST_CONTEXTS));
        let contexts =
            spread.map(|own @ Occurrence { before, text, after, source, item_date, .. }| {
                let rtl = Script::of_text(&own.context()).is_some_and(Script::is_right_to_left);
                (&**before, tidy(text), &**after, &**source, item_date, rtl)
            });
        let is_separable =
            |variant: &&String| row.label != crate::DATE && key(variant) != key(&row.name);
        Entry {
            row,
            separable: row.variants.iter().filter(is_separable).collect(),
            contexts: contexts.collect(),
        }
    });
    let data = Data {
        language: language.to_string(),
        language_name: language.name(),
        summary: summary.to_string(),
        rows: rows.collect(),
    };
    let page =
        Page { title: "Names", style: include_str!("names.css"), script: include_str!("names.js") };
    page.write(out, &data)
}

/// Writes the page of questions. `labels` are those that the tagger has used.
pub fn write_review(
    out: &mut impl Write,
    questions: &[Question],
    labels: &BTreeSet<&str>,
    language: Language,
    is_speaker: bool,
    summary: &ReviewSummary,
) -> io::Result<()> {
    let others = labels.iter().filter(|label| !LABELS.contains(label));
    let data = json!({
        "id": format!("{:016x}", digest(String::from_iter(questions.iter().map(|own| own.id.as_str())))),
        "language": language.to_string(),
        "language_name": language.name(),
        "is_speaker": is_speaker,
        "labels": Vec::from_iter(LABELS.iter().chain(others)),
        "disclosure": summary.disclosure(),
        "questions": questions,
    });
    let script =
        concat!(include_str!("passage.js"), include_str!("screens.js"), include_str!("review.js"));
    Page { title: "Review names", style: include_str!("review.css"), script }.write(out, &data)
}

impl Page {
    fn write(&self, out: &mut impl Write, data: &impl Serialize) -> io::Result<()> {
        // `<` occurs only inside JSON's strings, and without it no text can end the element.
        let data = serde_json::to_string(data)?.replace('<', "\\u003c");
        let Self { title, style, script } = self;
        let (common_style, common_script) = (include_str!("common.css"), include_str!("common.js"));
        write!(
            out,
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="google" content="notranslate">
<title>{title}</title>
<style>{common_style}{style}</style>
<body>
<noscript>This page needs JavaScript. Save it, and open it in a browser.</noscript>
<script type="application/json" id="data">{data}</script>
<script type="module">{common_script}{script}</script>
"#
        )
    }
}
