//! Turns the lines of a section into a record.

use ngalan_text::{Document, Span};

use super::layout::{Layout, Line};
use super::sections::Section;
use super::{ConllSource, Tag, TagReader};
use crate::error::Problem;
use crate::{Labels, Place, Record, Result};

struct Token<'a> {
    word: &'a str,
    tag: Tag<'a>,
    is_spaced: bool,
}

pub(super) fn parse(section: &Section, layout: Layout, labels: Labels) -> Result<Record> {
    let Section { block, window, is_marked, .. } = section;
    let mut source = ConllSource { is_marked: *is_marked, ..ConllSource::default() };
    source.has_more = layout.has_other_columns();
    let mut document = Document::default();
    let (mut cells, mut sentence, mut written) = (Vec::new(), Vec::new(), None);
    for (number, line) in block.lines()? {
        match layout.read(line, &mut cells) {
            Line::Blank => push_sentence(&mut document, &mut sentence, written.take()),
            // The words of a contraction are not those that the comment has.
            Line::NoToken => written = None,
            Line::Malformed => return Err(Problem::BadRow.at(block.origin.at(Place::Line(number)))),
            Line::Comment(comment) => {
                source.has_more = true;
                written = comment.strip_prefix("text = ").or(written);
            }
            Line::Token { word, tag, is_spaced } => {
                let tag = check(word, tag, labels);
                let tag =
                    tag.map_err(|problem| problem.at(block.origin.at(Place::Line(number))))?;
                sentence.push(Token { word, tag, is_spaced });
                source.token_lines.push(number);
            }
        }
    }
    push_sentence(&mut document, &mut sentence, written);
    if !window.is_last {
        document.text.push('\n');
    }
    if let Some(format) = layout.treebank() {
        source.treebank = Some((format, block.text()?.to_owned()));
    }
    let origin = block.origin.at(Place::Line(block.first_line));
    Ok(Record { window: *window, conll: Some(Box::new(source)), ..Record::new(document, origin) })
}

fn check<'a>(word: &str, tag: Option<&'a str>, labels: Labels) -> Result<Tag<'a>, Problem> {
    match tag {
        _ if word.is_empty() => Err(Problem::MissingToken),
        _ if labels == Labels::Ignore => Ok(Tag::Outside),
        Some(tag) => Tag::parse(tag).ok_or_else(|| Problem::BadTag(tag.into())),
        None => Err(Problem::MissingTag(word.into())),
    }
}

/// Moves the tokens into the document, on a line of their own.
///
/// They are spaced as in `written`, the sentence's `# text` comment, for as long as they follow it.
fn push_sentence(document: &mut Document, tokens: &mut Vec<Token<'_>>, mut written: Option<&str>) {
    if tokens.is_empty() {
        return;
    }
    let first = document.tokens.len();
    let mut gap = if first == 0 { "" } else { "\n" };
    let mut tags = TagReader::new();
    for Token { word, tag, is_spaced } in tokens.drain(..) {
        document.text.push_str(gap);
        let span = Span::new(document.text.len(), document.text.len() + word.len());
        document.text.push_str(word);
        document.tokens.push(span);
        tags.read(tag, span, document);

        let after = written.and_then(|rest| rest.strip_prefix(word));
        written = after.map(str::trim_start);
        gap = match after.zip(written) {
            Some((after, next)) => &after[..after.len() - next.len()],
            None if is_spaced => " ",
            None => "",
        };
    }
    document.sentences.push(first..document.tokens.len());
}
