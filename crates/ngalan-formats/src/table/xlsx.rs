//! The sheets of a workbook, with each cell as the text that it shows.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use calamine::{DataRef, Reader, SheetType, Style, Xlsx};

use super::{MAX_COLUMNS, Row, Sheet};
use crate::error::Problem;
use crate::read::{Archive, Input, MAX_EXPANDED_BYTES};
use crate::{Origin, Result};

/// `calamine` finds a sheet by going through all their names.
const MAX_SHEETS: usize = 10_000;

pub(super) fn sheets(input: Input) -> Result<Vec<Sheet>> {
    let origin = input.origin.clone();
    let archive = Archive::open(input, "an XLSX")?;
    let (damaged, misbuilt) = (archive.complaint(), archive.complaint());
    let (sought, mut parts) = (Cell::new(0), BTreeSet::new());
    let watched = Watched { bytes: archive.into_bytes(), sought: &sought };
    let mut workbook = Xlsx::new(watched).map_err(&damaged)?;
    if workbook.sheets_metadata().len() > MAX_SHEETS {
        return Err(Problem::TooManySheets(MAX_SHEETS).at(origin));
    }
    let worksheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<_> = worksheets.map(|sheet| sheet.name.clone()).collect();
    // Cells share strings and may stand far apart, so a small archive can still make a huge table.
    let mut bytes = 0;
    let mut sheets = Vec::new();
    for name in names {
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(&damaged)?;
        if !parts.insert(sought.get()) {
            return Err(misbuilt("two sheets share a name or their cells"));
        }
        let mut rows: Vec<Row> = Vec::new();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(&damaged)? {
            let text = shown(cell.get_value(), cells.styles().get(style));
            let (row, column) = cell.get_position();
            let (number, column) = (u64::from(row) + 1, column as usize);
            if text.is_empty() || column >= MAX_COLUMNS {
                continue;
            }
            let mut row = rows
                .pop_if(|row| row.number == number)
                .unwrap_or(Row { number, cells: Vec::new() });
            let added = (column + 1).saturating_sub(row.cells.len());
            bytes += text.len() + added * size_of::<String>();
            if bytes > MAX_EXPANDED_BYTES {
                return Err(
                    Problem::TooLarge { what: "its table", limit: MAX_EXPANDED_BYTES }.at(origin)
                );
            }
            row.cells.resize(row.cells.len() + added, String::new());
            row.cells[column] = text;
            rows.push(row);
        }
        let origin = Origin { sheet: Some(name.into()), ..origin.clone() };
        sheets.push(Sheet { origin, rows: Box::new(rows.into_iter().map(Ok)), separator: None });
    }
    Ok(sheets)
}

/// Notes where the archive was last opened, since `calamine` does not say which part a sheet is in.
/// Sheets that shared a part would unpack it again and again, past the archive's limit.
struct Watched<'a> {
    bytes: Cursor<Vec<u8>>,
    sought: &'a Cell<u64>,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to).inspect(|&place| self.sought.set(place))
    }
}

fn shown(value: &DataRef<'_>, style: Option<&Style>) -> String {
    // A code such as 072217 is often a number in the format `000000`.
    let format =
        style.and_then(|style| style.number_format.as_ref()).map(|format| &format.format_code);
    let width = format
        .filter(|code| code.len() < 32 && code.bytes().all(|b| b == b'0'))
        .map_or(0, String::len);
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => format!("{number:0width$}"),
        DataRef::Float(number) => format!("{number:0width$}"),
        DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.to_owned(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (.., hour, minute, second, _) if moment.as_f64() < 1.0 => {
                format!("{hour:02}:{minute:02}:{second:02}")
            }
            (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
        },
    }
}
