//! What the pages of names and of differences share. They have no scripts and load nothing.

use std::io::{self, Write};

use ngalan_text::{Entity, Script, Source};

use crate::Escaped;

pub(crate) fn open(out: &mut impl Write, title: &str) -> io::Result<()> {
    writeln!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{title}</h1>",
        include_str!("page.css")
    )
}

pub(crate) fn close(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "</body>\n</html>")
}

/// Opens a paragraph of users' text in the direction of most of its letters. A browser left to
/// itself goes by the first letter, which may belong to a foreign word.
pub(crate) fn open_passage(out: &mut impl Write, text: &str) -> io::Result<()> {
    let is_right_to_left =
        !text.is_ascii() && Script::of_text(text).is_some_and(Script::is_right_to_left);
    write!(out, "<p lang=\"\" dir=\"{}\">", if is_right_to_left { "rtl" } else { "ltr" })
}

/// Writes a name. The style sheet shows its label above it, and its reason on hover or focus.
pub(crate) fn mark(out: &mut impl Write, text: &str, entity: &Entity) -> io::Result<()> {
    let reason = match &entity.source {
        Source::Input => "Labelled in the input".to_owned(),
        Source::List(list) => format!("In the list “{list}”"),
        Source::Rule(rule) => format!("Found by the rule “{rule}”"),
        Source::Model => "Found by the tagger".to_owned(),
        Source::Alias(name) => format!("Another form of “{name}”"),
    };
    write!(
        out,
        "<mark class=\"{}\" tabindex=\"0\" data-label=\"{}\" data-reason=\"{} · score {:.2}\">{}</mark>",
        colour(&entity.label),
        Escaped(&entity.label),
        Escaped(&reason),
        entity.score,
        Escaped(text)
    )
}

/// The name of the colour that a label has in pages and terminals.
pub(crate) fn colour(label: &str) -> &'static str {
    match label {
        "PER" => "magenta",
        "LOC" | "GPE" => "green",
        "ORG" => "blue",
        "DATE" => "yellow",
        _ => "cyan",
    }
}
