//! CSV and TSV.
//!
//! The `csv` crate would do for clean files. But it skips empty rows without counting them, and
//! lets one stray quotation mark swallow the rest of a file without a word.

use std::collections::BTreeMap;
use std::iter;

use super::{IsHeading, MAX_COLUMNS, Row, SAMPLE_ROWS, Sheet};
use crate::error::Problem;
use crate::read::Input;
use crate::{Format, Place, Result};

/// How far the end of a quoted cell is looked for.
const MAX_CELL_BYTES: usize = 16 << 20;

pub(super) fn sheet(mut input: Input, format: Format, is_heading: IsHeading<'_>) -> Result<Sheet> {
    let origin = input.origin.clone();
    let sample = input.sample()?;
    let first_line = sample.split_inclusive('\n').next().unwrap_or_default();
    // Excel takes the separator from such a line, and does not show it as a row.
    let separator = match first_line.trim_end_matches(['\r', '\n']).as_bytes() {
        &[b's', b'e', b'p', b'=', separator] => {
            input.take(first_line.len());
            Some(char::from(separator))
        }
        _ => find_separator(&sample, format, is_heading),
    };
    let is_padded = is_padded(&sample_rows(&sample, separator));
    let (mut text, mut start, mut number, mut has_ended) = (String::new(), 0, 0, false);
    let mut next = move || -> Result<Option<Row>> {
        loop {
            let is_all = has_ended || text.len() - start > MAX_CELL_BYTES;
            match split_row(&text[start..], separator, is_all) {
                Split::Row(mut cells, length) => {
                    if is_padded {
                        let padded = cells[1..].iter_mut().filter(|cell| cell.starts_with(' '));
                        padded.for_each(|cell| _ = cell.remove(0));
                    }
                    (start, number) = (start + length, number + 1);
                    return Ok(Some(Row { number, cells }));
                }
                Split::Faulty(problem) => {
                    return Err(problem.at(input.origin.at(Place::Row(number + 1))));
                }
                Split::Incomplete if has_ended => return Ok(None),
                Split::Incomplete => {
                    text.drain(..start);
                    start = 0;
                    match input.take_lines()? {
                        Some(block) => text.push_str(block.text()?),
                        None => has_ended = true,
                    }
                }
            }
        }
    };
    Ok(Sheet { origin, rows: Box::new(iter::from_fn(move || next().transpose())), separator })
}

/// The first rows that have any cells, if `separator` parts them.
fn sample_rows(mut sample: &str, separator: Option<char>) -> Vec<Row> {
    let rows = iter::from_fn(|| {
        let Split::Row(cells, length) = split_row(sample, separator, true) else { return None };
        sample = &sample[length..];
        Some(Row { number: 0, cells })
    });
    rows.filter(|row| row.filled() > 0).take(SAMPLE_ROWS).collect()
}

/// Whether the file puts a space after its separators, so that the space is no part of a cell.
fn is_padded(rows: &[Row]) -> bool {
    let first_divided = rows.iter().find(|row| row.filled() > 1);
    first_divided.is_some_and(|row| row.cells[1..].iter().all(|cell| cell.starts_with(' ')))
}

/// The separator that shows a known heading, or else the one that gives most rows one width.
fn find_separator(sample: &str, format: Format, is_heading: IsHeading<'_>) -> Option<char> {
    let merit = |&separator: &Option<char>| {
        let rows = sample_rows(sample, separator);
        let divided = || rows.iter().filter(|row| separator.is_none() || row.cells.len() > 1);
        let has_heading =
            divided().take(super::MAX_TITLE_ROWS).any(|row| row.has_heading(is_heading));
        let mut widths = BTreeMap::new();
        divided().for_each(|row| *widths.entry(row.cells.len()).or_insert(0) += 1);
        // Prose has no tabs, so they divide it even if some rows are short.
        let even_rows = match separator {
            Some('\t') => divided().count(),
            _ => widths.into_values().max().unwrap_or(0),
        };
        // In percent. One column is chosen if no separator divides half of the rows evenly.
        let evenness = if separator.is_some() { 100 * even_rows / rows.len().max(1) } else { 49 };
        (has_heading, has_heading && separator.is_some(), evenness)
    };
    // Of equals the last wins: a comma is the likeliest to be part of the text.
    let candidates = [None, Some(','), Some('|'), Some(';'), Some('\t')].into_iter();
    // In a plain list a comma is part of a name, unless a header says otherwise.
    let is_possible = |separator: &Option<char>| {
        format != Format::Text || matches!(separator, None | Some('\t')) || merit(separator).0
    };
    // A header past the limit gives no rows to judge by. It is refused as that, not read as prose.
    let overflows = |&separator: &Option<char>| {
        matches!(split_row(sample, separator, true), Split::Faulty(Problem::TooManyCells(_)))
    };
    let best = candidates.clone().filter(is_possible).max_by_key(merit).flatten();
    best.or_else(|| candidates.filter(overflows).find(is_possible).flatten())
}

enum Split {
    /// The cells, and the length of the row with its line ending.
    Row(Vec<String>, usize),
    Incomplete,
    Faulty(Problem),
}

/// Reads the first row of `text`, which is whole lines, and all that there is if `is_all`.
fn split_row(text: &str, separator: Option<char>, is_all: bool) -> Split {
    if text.is_empty() {
        return Split::Incomplete;
    }
    let ends_cell = |c: char| c == '\n' || c == '\r' || Some(c) == separator;
    // Most programs that write tabs never quote, so there a quotation mark may be just text.
    let may_be_text = separator.is_none_or(|separator| separator == '\t');
    let (mut cells, mut rest) = (Vec::new(), text);
    loop {
        let mut cell = None;
        if let Some(inside) = rest.trim_start_matches(' ').strip_prefix('"') {
            let quoted = closing_quote(inside)
                .map(|end| (&inside[..end], inside[end + 1..].trim_start_matches(' ')));
            let spans_rows =
                |content: &str| content.contains('\n') && (!may_be_text || content.contains('\t'));
            match quoted {
                None if !is_all => return Split::Incomplete,
                Some((content, _)) if may_be_text && spans_rows(content) => {}
                Some((content, after)) if after.is_empty() || after.starts_with(ends_cell) => {
                    cell = Some((content.replace("\"\"", "\""), after));
                }
                _ if may_be_text || quoted.is_some_and(|(content, _)| !spans_rows(content)) => {}
                _ => return Split::Faulty(Problem::OpenQuote),
            }
        }
        let (cell, after) = cell.unwrap_or_else(|| {
            let (cell, after) = rest.split_at(rest.find(ends_cell).unwrap_or(rest.len()));
            (cell.to_owned(), after)
        });
        cells.push(cell);
        match separator.and_then(|separator| after.strip_prefix(separator)) {
            Some(_) if cells.len() == MAX_COLUMNS => {
                return Split::Faulty(Problem::TooManyCells(MAX_COLUMNS));
            }
            Some(next) => rest = next,
            None => {
                let ending = if after.starts_with("\r\n") { 2 } else { after.len().min(1) };
                return Split::Row(cells, text.len() - after.len() + ending);
            }
        }
    }
}

/// The first quotation mark that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', text.as_bytes());
    while let Some(at) = quotes.next() {
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        quotes.next();
    }
    None
}
