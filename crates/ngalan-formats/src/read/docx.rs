//! The text of a Word document, as it reads with tracked changes accepted.

use ngalan_text::Document;

use super::{Archive, Input};
use crate::markup::xml::{Step, walk};
use crate::{Origin, ReadOptions, Record, Result};

/// Word on the web names the body `document2.xml`.
const BODIES: [&str; 2] = ["word/document.xml", "word/document2.xml"];
const NOTES: [&str; 2] = ["word/footnotes.xml", "word/endnotes.xml"];

pub(super) fn read(input: Input, _: &ReadOptions) -> Result<Record> {
    let origin = input.origin.clone();
    let mut archive = Archive::open(input, "a DOCX")?;
    let body = BODIES.iter().find_map(|name| archive.part(name).transpose());
    let body = body.ok_or_else(|| archive.complaint()("it has no body"))??;
    let mut text = String::new();
    append_text(&body, &origin, &mut text)?;
    for name in NOTES {
        append_text(&archive.part(name)?.unwrap_or_default(), &origin, &mut text)?;
    }
    text.truncate(text.trim_end().len());
    Ok(Record::new(Document::new(text), origin))
}

fn append_text(xml: &str, origin: &Origin, text: &mut String) -> Result<()> {
    // Paragraph properties hold tab stops, and a fallback repeats a text box for older programs.
    let is_unseen = |name: &str| matches!(name, "pPr" | "Fallback" | "del" | "moveFrom");
    let (mut unseen, mut is_text) = (0_usize, false);
    walk(xml, origin, |step| {
        match step {
            Step::Open(name, _) if is_unseen(name) => unseen += 1,
            Step::Close(name) if is_unseen(name) => unseen -= 1,
            _ if unseen > 0 => {}
            Step::Open("t", _) => is_text = true,
            Step::Close("t") => is_text = false,
            Step::Text(run) if is_text => text.push_str(run),
            Step::Open("tab", _) => text.push('\t'),
            Step::Open("br" | "cr", _) => text.push('\n'),
            Step::Open("noBreakHyphen", _) => text.push('-'),
            Step::Open("p", _) | Step::Close("p") => super::html::end_paragraph(text),
            _ => {}
        }
        Ok(())
    })
}
