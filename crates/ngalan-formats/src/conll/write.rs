//! Writes one token a line, with IOB2 tags.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Tag;
use super::layout::{is_wordless, split, tag_in_misc};
use crate::{Format, Record};

pub(crate) const DOCUMENT_START: &str = "-DOCSTART-\tO\n\n";

/// Text that stays within one column of one line.
pub(super) fn cell(text: &str) -> Cow<'_, str> {
    let breaks = ['\t', '\n', '\r'];
    if text.contains(breaks) { text.replace(breaks, " ").into() } else { text.into() }
}

/// Whether the record's own file marked it as a new document.
pub(crate) fn is_marked(record: &Record) -> bool {
    record.conll.as_ref().is_some_and(|source| source.is_marked)
}

pub(crate) fn write_columns(out: &mut Vec<u8>, record: &Record) -> io::Result<()> {
    if is_marked(record) {
        out.write_all(DOCUMENT_START.as_bytes())?;
    }
    let document = &record.document;
    let tags = Tag::of_tokens(document);
    for sentence in &document.sentences {
        for token in sentence.clone() {
            out.write_all(cell(document.word(token)).as_bytes())?;
            match tags[token] {
                Tag::Outside => out.write_all(b"\tO\n")?,
                tag => writeln!(out, "\t{tag}")?,
            }
        }
        out.push(b'\n');
    }
    Ok(())
}

/// Writes CoNLL-U or Universal NER. A record that came in that format keeps all but its tags.
pub(crate) fn write_treebank(out: &mut Vec<u8>, record: &Record, format: Format) -> io::Result<()> {
    let document = &record.document;
    let tags = Tag::of_tokens(document);
    if let Some((read_as, lines)) = record.conll.as_ref().and_then(|conll| conll.treebank.as_ref())
        && *read_as == format
    {
        return retag(out, lines, tags, format);
    }
    if record.window.is_first && !document.tokens.is_empty() {
        writeln!(out, "# newdoc")?;
    }
    for sentence in &document.sentences {
        writeln!(out, "# text = {}", cell(document.slice(document.span_of(sentence.clone()))))?;
        for (number, token) in (1..).zip(sentence.clone()) {
            // A cell of spaces would be read as no cell.
            let word = Some(document.word(token)).filter(|word| !word.trim_ascii().is_empty());
            let (word, tag) = (cell(word.unwrap_or("_")), tags[token]);
            if format == Format::Uner {
                writeln!(out, "{number}\t{word}\t{tag}\t-\t-")?;
                continue;
            }
            let end = document.tokens[token].end;
            let is_joined = document.tokens.get(token + 1).is_some_and(|next| next.start == end);
            let spacing = if is_joined { "SpaceAfter=No|" } else { "" };
            let part = document.parts_of_speech.get(token).map_or("_", |part| part);
            let tag = in_misc(tag);
            writeln!(out, "{number}\t{word}\t_\t_\t{part}\t_\t_\t_\t_\t{spacing}name={tag}")?;
        }
        out.push(b'\n');
    }
    Ok(())
}

/// A bar parts the items of CoNLL-U's last column, so one inside an item is written `\p`.
fn in_misc(tag: Tag<'_>) -> String {
    tag.to_string().replace('|', "\\p")
}

fn retag(out: &mut Vec<u8>, lines: &str, tags: Vec<Tag<'_>>, format: Format) -> io::Result<()> {
    let (mut tags, mut cells) = (tags.into_iter(), Vec::new());
    for line in lines.trim_ascii().lines() {
        split(line, &mut cells);
        let is_token = cells.first().is_some_and(|id| !id.starts_with('#') && !is_wordless(id));
        match (is_token.then(|| tags.next()).flatten(), cells.as_slice()) {
            (Some(tag), [number, word, _, rest @ ..]) if format == Format::Uner => {
                writeln!(out, "{number}\t{word}\t{tag}\t{}", rest.join("\t"))?;
            }
            (Some(tag), [rest @ .., misc]) => {
                write!(out, "{}\t", rest.join("\t"))?;
                let (old, others): (Vec<_>, Vec<_>) = (misc.split('|').filter(|&item| item != "_"))
                    .partition(|item| tag_in_misc(item).is_some());
                others.iter().try_for_each(|item| write!(out, "{item}|"))?;
                let key = old.first().and_then(|item| item.split_once('='));
                writeln!(out, "{}={}", key.map_or("name", |(key, _)| key), in_misc(tag))?;
            }
            _ => writeln!(out, "{line}")?,
        }
    }
    writeln!(out)
}
