//! A page on which to read the text with its names.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use crate::markup::page;
use crate::{Escaped, Record};

/// The totals that head the page.
#[derive(Debug, Default)]
pub(super) struct Tally {
    documents: usize,
    labels: BTreeMap<Arc<str>, usize>,
}

impl Tally {
    pub fn add(&mut self, record: &Record) {
        self.documents += usize::from(record.window.is_first);
        for entity in &record.document.entities {
            *self.labels.entry(entity.label.clone()).or_default() += 1;
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.documents += other.documents;
        for (label, count) in other.labels {
            *self.labels.entry(label).or_default() += count;
        }
    }
}

pub(super) fn open(out: &mut impl Write) -> io::Result<()> {
    page::open(out, "Names")
}

/// Writes each line as a paragraph, with a direction of its own.
pub(super) fn write(out: &mut Vec<u8>, record: &Record) -> io::Result<()> {
    let Record { document, window, origin, .. } = record;
    if window.is_first {
        writeln!(out, "<article>\n<h2>{}</h2>", Escaped(&origin.to_string()))?;
    }
    let (text, mut entities, mut at) = (&document.text, document.entities.iter().peekable(), 0);
    let line_end =
        |from: usize| text[from..].find(['\n', '\r']).map_or(text.len(), |end| from + end);
    while at < text.len() {
        let mut end = line_end(at);
        let has_name = entities.peek().is_some_and(|entity| entity.span.range().start <= end);
        if has_name || !text[at..end].trim().is_empty() {
            page::open_passage(out, &text[at..end])?;
            while let Some(entity) = entities.next_if(|entity| entity.span.range().start <= end) {
                write!(out, "{}", Escaped(&text[at..entity.span.range().start]))?;
                page::mark(out, document.slice(entity.span), entity)?;
                at = entity.span.range().end;
                if at > end {
                    end = line_end(at);
                }
            }
            writeln!(out, "{}</p>", Escaped(&text[at..end]))?;
        }
        at = end + 1;
    }
    if window.is_last { writeln!(out, "</article>") } else { Ok(()) }
}

pub(super) fn close(out: &mut impl Write, Tally { documents, labels }: &Tally) -> io::Result<()> {
    let counted =
        |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (names, documents) =
        (counted(labels.values().sum(), "name"), counted(*documents, "document"));
    writeln!(out, "<header>{names} in {documents}. Point at a name or tap it for the reason.<ul>")?;
    for (label, count) in labels {
        let (colour, label) = (page::colour(label), Escaped(label));
        writeln!(out, "<li class=\"{colour}\"><b>{label}</b> {count}</li>")?;
    }
    writeln!(out, "</ul></header>")?;
    page::close(out)
}
