//! Each row of a table as a document.

use std::collections::HashSet;

use ngalan_text::Document;

use super::{Choice, MAX_TITLE_ROWS, Row, Table};
use crate::read::{Batches, Input};
use crate::{Batch, Columns, Format, Origin, Place, ReadOptions, Record, Result};

/// Empty cells further right than this are left out, or else every short row of a wide table would
/// cost as much as its header.
const MOST_PADDED_COLUMNS: usize = 256;
/// A heading is repeated in every record, so it is cut to this length.
const MAX_HEADING_CHARACTERS: usize = 256;

/// Reads every sheet that has a column of text, and says in `columns` what it chose in each.
pub(crate) fn read(
    input: Input,
    format: Format,
    options: &ReadOptions,
    columns: &mut Vec<Columns>,
) -> Result<Batches> {
    let (mut sheets, mut first_fault) = (Vec::new(), None);
    let tables = super::open(input, format, &|heading| Choice::is_text_heading(heading, options))?;
    let has_header = tables.iter().any(|table| table.header.is_some());
    for table in tables {
        // A few lines with no header, beside a table that has one, are the workbook's read-me.
        let is_note = has_header && table.header.is_none() && table.sample.len() <= MAX_TITLE_ROWS;
        let (origin, headings) = (table.origin.clone(), headings(&table));
        let column = |at| table.sample.iter().map(|row| row.cell(at)).collect();
        let cells: Vec<_> = (0..headings.len()).map(column).collect();
        match Choice::new(&headings, &cells, options) {
            Ok(choice) if !is_note || !options.text_columns.is_empty() => {
                columns.push(choice.describe(&origin, &headings));
                let record = move |row: Result<Row>| Ok(record(&row?, &origin, &headings, &choice));
                sheets.push(table.into_rows().map(record));
            }
            skipped => {
                first_fault =
                    first_fault.or(skipped.err().map(|problem| problem.at(origin.clone())));
                columns.push(Columns {
                    origin,
                    text: Vec::new(),
                    date: None,
                    passed_over: Vec::new(),
                });
            }
        }
    }
    match first_fault {
        Some(fault) if sheets.is_empty() => Err(fault),
        _ => Ok(Box::new(Batch::gather(sheets.into_iter().flatten()))),
    }
}

/// A distinct heading for each column. One that has none of its own has its letter.
fn headings(table: &Table) -> Vec<String> {
    let cut = |name: &String| name.chars().take(MAX_HEADING_CHARACTERS).collect();
    let header: Vec<String> = table.header.iter().flatten().map(cut).collect();
    let width = table.sample.iter().map(|row| row.cells.len()).fold(header.len(), usize::max);
    let mut seen = HashSet::new();
    let heading = |column: usize| match header.get(column).filter(|name| !name.is_empty()) {
        Some(name) if seen.insert(name) => name.clone(),
        Some(name) => format!("{name} ({})", letters(column)),
        None => letters(column),
    };
    (0..width).map(heading).collect()
}

/// A column's name in a spreadsheet: A to Z, then AA.
fn letters(column: usize) -> String {
    let mut name = (column / 26).checked_sub(1).map_or_else(String::new, letters);
    name.push(char::from(b'A' + (column % 26) as u8));
    name
}

fn record(row: &Row, origin: &Origin, headings: &[String], choice: &Choice) -> Record {
    let filled = choice.text.iter().filter(|&&column| !row.cell(column).is_empty());
    let text = filled.map(|&column| row.cells[column].as_str()).collect::<Vec<_>>().join("\n\n");
    let mut record = Record::new(Document::new(text), origin.at(Place::Row(row.number)));
    record.date =
        choice.date.map(|column| row.cell(column).to_owned()).filter(|date| !date.is_empty());
    let width = row.cells.len().max(MOST_PADDED_COLUMNS);
    for (column, heading) in headings.iter().enumerate().take(width) {
        let cell = row.cells.get(column).map_or("", String::as_str);
        if !cell.is_empty() || *heading != letters(column) {
            record.fields.push_text(heading, cell);
        }
    }
    record.fields.reserve_text_for(&record.document.text);
    record
}
