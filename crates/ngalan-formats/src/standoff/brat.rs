//! brat's standoff files: `.ann` for the annotations, beside `.txt` for the text.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};

use ngalan_text::{Document, Offsets, Span, Unit};
use serde_json::Value;

use super::offsets::{Stretch, locate_either, ranges};
use super::{Annotation, Feature, Relation, Standoff};
use crate::error::Problem;
use crate::read::Input;
use crate::{Labels, Origin, Place, ReadOptions, Record, Result};

/// The feature that holds an annotator's note.
const NOTE: &str = "note";
/// The feature that holds the pieces of a discontinuous annotation, as brat writes them.
const FRAGMENTS: &str = "fragments";

pub(crate) fn read(input: Input, options: &ReadOptions) -> Result<Record> {
    let block = input.take_all()?;
    let mut record =
        Record::new(Document::new(read_text(&block.origin, options)?), block.origin.clone());
    if options.labels == Labels::Ignore {
        return Ok(record);
    }
    let (mut parser, mut others) = (Parser::default(), Vec::new());
    let at = |number| block.origin.at(Place::Line(number));
    for (number, line) in block.lines()?.filter(|(_, line)| !line.trim().is_empty()) {
        let read = match line.as_bytes()[0] {
            b'T' => parser.read_span(line, number),
            b'A' | b'M' | b'R' | b'E' | b'N' | b'#' | b'*' => {
                line.contains('\t').then(|| others.push(line))
            }
            _ => None,
        };
        read.ok_or_else(|| Problem::BadBratLine(line.into()).at(at(number)))?;
    }
    parser.place(&record.document.text).map_err(|(line, problem)| problem.at(at(line)))?;
    let kept = others.into_iter().filter(|line| parser.read_other(line).is_none());
    let brat_lines = kept.map(String::from).collect();
    Standoff { brat_lines, ..Standoff::of(parser.annotations, parser.relations) }
        .attach_to(&mut record);
    Ok(record)
}

/// brat counts a byte-order mark as a character, so it is kept.
fn read_text(annotations: &Origin, options: &ReadOptions) -> Result<String> {
    let origin = Origin::new(annotations.file.with_extension("txt"));
    let file = File::open(&origin.file).map_err(|cause| Problem::Io(cause).at(origin.clone()))?;
    let input = match options.encoding {
        Some(_) => Input::text(origin, file, options.encoding),
        None => Input::binary(origin, file),
    };
    Ok(input.take_all()?.text()?.to_owned())
}

#[derive(Default)]
struct Parser {
    annotations: Vec<Annotation>,
    relations: Vec<Relation>,
    by_id: HashMap<u64, usize>,
    fragments: Vec<Stretch>,
    /// The annotation and the line of each fragment.
    owners: Vec<(usize, u64)>,
}

impl Parser {
    /// `T1<TAB>LOC 0 4;10 14<TAB>Cebu City`, where the text is that of the fragments, with spaces.
    fn read_span(&mut self, line: &str, number: u64) -> Option<()> {
        let mut columns = line.splitn(3, '\t');
        let id = columns.next()?[1..].parse().ok()?;
        let (label, fragments) = columns.next()?.split_once(' ')?;
        let mut quoted = columns.next().map(str::chars);
        let fragments = parse_ranges(fragments)?;
        for (index, &(start, end)) in (1..).zip(&fragments) {
            let is_last = index == fragments.len();
            let length =
                if is_last { usize::MAX } else { end.checked_sub(start)?.saturating_add(1) };
            let quote = quoted.as_mut().map(|rest| rest.take(length).collect());
            self.fragments.push(Stretch { start, end, quote });
            self.owners.push((self.annotations.len(), number));
        }
        self.by_id.insert(id, self.annotations.len());
        self.annotations.push(Annotation::name(id, label, Span::default(), Vec::new()));
        Some(())
    }

    /// Gives each annotation the span from its first fragment to its last.
    fn place(&mut self, text: &str) -> Result<(), (u64, Problem)> {
        let spans = locate_either(text, Unit::CodePoint, &self.fragments);
        let spans = spans.map_err(|(fragment, problem)| (self.owners[fragment].1, problem))?;
        let ranges = ranges(text, Unit::CodePoint, spans.iter().copied());
        let mut first = 0;
        for owners in self.owners.chunk_by(|a, b| a == b) {
            let own = first..first + owners.len();
            let (pieces, annotation) = (&spans[own.clone()], &mut self.annotations[owners[0].0]);
            let hull =
                |a: Span, b: &Span| Span { start: a.start.min(b.start), end: a.end.max(b.end) };
            annotation.span = pieces.iter().fold(pieces[0], hull);
            // brat also cuts an annotation at each line break, which leaves nothing out.
            if !lines_of(text, annotation.span).eq(pieces.iter().copied()) && pieces.len() > 1 {
                let written = join_ranges(ranges[own.clone()].iter().copied());
                annotation.features.push(Feature::new(FRAGMENTS, written));
            }
            first = own.end;
        }
        Ok(())
    }

    /// Reads an attribute, a note or a relation, if it concerns spans only.
    fn read_other(&mut self, line: &str) -> Option<()> {
        let mut columns = line.splitn(3, '\t');
        let (id, words) = (columns.next()?, Vec::from_iter(columns.next()?.split_whitespace()));
        let span = |id: &str| self.by_id.get(&id.strip_prefix('T')?.parse().ok()?).copied();
        let (target, feature) = match (id.as_bytes()[0], &words[..]) {
            (b'A' | b'M', &[name, target]) => (target, Feature::new(name, true)),
            (b'A' | b'M', &[name, target, value]) => (target, Feature::new(name, value)),
            (b'#', &["AnnotatorNotes", target]) => (target, Feature::new(NOTE, columns.next()?)),
            (b'R', &[kind, from, to]) => {
                let (from, to) =
                    (span(from.strip_prefix("Arg1:")?)?, span(to.strip_prefix("Arg2:")?)?);
                let [from, to] = [from, to].map(|index| self.annotations[index].id);
                self.relations.push(Relation::link(id[1..].parse().ok()?, kind, from, to));
                return Some(());
            }
            _ => return None,
        };
        let target = span(target)?;
        self.annotations[target].features.push(feature);
        Some(())
    }
}

/// Reads `0 4;10 14`.
fn parse_ranges(ranges: &str) -> Option<Vec<(usize, usize)>> {
    let parse = |range: &str| {
        let (start, end) = range.trim().split_once(' ')?;
        start.parse().ok().zip(end.parse().ok())
    };
    ranges.split(';').map(parse).collect()
}

fn join_ranges(ranges: impl Iterator<Item = (usize, usize)>) -> String {
    Vec::from_iter(ranges.map(|(start, end)| format!("{start} {end}"))).join(";")
}

/// The pieces of a span between its line breaks.
fn lines_of(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let start = span.range().start;
    let lines = crate::read::lines(text[span.range()].as_bytes()).filter(|line| !line.is_empty());
    lines.map(move |line| Span::new(start + line.start, start + line.end))
}

/// Whether brat can hold the text as a type, an attribute or a value.
pub(crate) fn is_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(char::is_whitespace)
}

/// Whether brat holds the feature: as a note, as fragments, or as an attribute of one word.
pub(crate) fn is_held(Feature { name, value, .. }: &Feature) -> bool {
    match value {
        Value::String(text) => name == NOTE || name == FRAGMENTS || is_word(name) && is_word(text),
        Value::Bool(true) | Value::Number(_) => is_word(name),
        _ => false,
    }
}

/// Writes the `.ann` file.
pub(crate) fn write(out: &mut Vec<u8>, record: &Record) -> io::Result<()> {
    let (text, standoff) = (&record.document.text, Standoff::of_record(record));
    let word = |text: &str| text.replace(char::is_whitespace, "_");
    let mut names: Vec<_> = standoff.names().filter(|(name, _)| !name.span.is_empty()).collect();
    names.sort_by_key(|(name, _)| name.span.start);
    let mut offsets = Offsets::new(text, Unit::CodePoint);
    // Attributes and notes are numbered after any that are written as they came.
    let number_of = |line: &String| line.split('\t').next()?.get(1..)?.parse::<u32>().ok();
    let mut number = u64::from(standoff.brat_lines.iter().filter_map(number_of).max().unwrap_or(0));
    for (name, label) in names {
        let given = name.feature(FRAGMENTS).and_then(|fragments| {
            let ranges = parse_ranges(fragments.as_str()?)?;
            ranges.into_iter().map(|(start, end)| offsets.span_of(start, end)).collect()
        });
        let given: Vec<Span> = given.unwrap_or_else(|| vec![name.span]);
        let pieces: Vec<_> = given.into_iter().flat_map(|span| lines_of(text, span)).collect();
        if pieces.is_empty() {
            continue;
        }
        let ranges = join_ranges(pieces.iter().map(|&piece| offsets.range_of(piece)));
        let quote = Vec::from_iter(pieces.iter().map(|piece| &text[piece.range()])).join(" ");
        let id = name.id;
        writeln!(out, "T{id}\t{} {ranges}\t{quote}", word(label))?;
        let is_written = |feature: &&Feature| is_held(feature) && feature.name != FRAGMENTS;
        for Feature { name, value, .. } in name.features.iter().filter(is_written) {
            number += 1;
            match value {
                Value::String(note) if name == NOTE => {
                    writeln!(
                        out,
                        "#{number}\tAnnotatorNotes T{id}\t{}",
                        note.replace(['\n', '\r'], " ")
                    )?;
                }
                Value::String(text) => writeln!(out, "A{number}\t{name} T{id} {text}")?,
                Value::Number(value) => writeln!(out, "A{number}\t{name} T{id} {value}")?,
                _ => writeln!(out, "A{number}\t{name} T{id}")?,
            }
        }
    }
    for (relation, from, to) in standoff.links() {
        writeln!(out, "R{}\t{} Arg1:T{from} Arg2:T{to}", relation.id, word(&relation.kind))?;
    }
    standoff.brat_lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}
