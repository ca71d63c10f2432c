//! The table as a workbook and as CSV. No cell of either becomes a formula.

use std::borrow::Cow;
use std::io::{self, Write};

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::Row;

/// Excel's limit is 32,767 UTF-16 units, and a character may take two.
const MOST_CHARACTERS: usize = 16_000;
/// All that a sheet holds below its header.
const MOST_ROWS: usize = (1 << 20) - 1;

enum Cell<'a> {
    Text(Cow<'a, str>),
    Number(f64),
}

/// Each column's heading, width and contents.
type Column = (&'static str, u16, for<'a> fn(&'a Row) -> Cell<'a>);

const COLUMNS: [Column; 16] = [
    ("id", 11, |row| text(&row.id)),
    ("label", 8, |row| text(&row.label)),
    ("name", 30, |row| text(&row.name)),
    ("latin", 24, |row| text(&row.latin)),
    ("variants", 34, |row| Cell::Text(row.variants.join(" | ").into())),
    ("mentions", 11, |row| Cell::Number(row.mentions as f64)),
    ("items", 8, |row| Cell::Number(row.items as f64)),
    ("status", 11, |row| text(row.status)),
    ("reason", 28, |row| text(&row.reason)),
    ("score", 8, |row| Cell::Number(row.score)),
    ("date", 12, |row| text(&row.date)),
    ("code", 10, |row| text(&row.code)),
    ("listed_as", 18, |row| text(&row.listed_as)),
    ("new", 7, |row| text(if row.new { "new" } else { "" })),
    ("example", 80, |row| text(&row.example)),
    ("source", 40, |row| text(&row.source)),
];

fn text(text: &str) -> Cell<'_> {
    Cell::Text(text.into())
}

fn clipped(text: &str) -> Cow<'_, str> {
    let cut = text.char_indices().nth(MOST_CHARACTERS);
    cut.map_or(text.into(), |(at, _)| format!("{}…", &text[..at]).into())
}

/// Writes CSV with the byte-order mark that tells Excel it is UTF-8.
pub fn write_csv(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    write!(out, "\u{FEFF}{}\r\n", COLUMNS.map(|column| column.0).join(","))?;
    for row in rows {
        let cells = COLUMNS.map(|(.., cell)| match cell(row) {
            Cell::Text(text) => quoted(&clipped(&text)),
            Cell::Number(number) => number.to_string(),
        });
        write!(out, "{}\r\n", cells.join(","))?;
    }
    Ok(())
}

/// Quotes do not stop a formula, but an apostrophe before it does.
fn quoted(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

pub fn write_xlsx(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    out.write_all(&workbook(&rows[..rows.len().min(MOST_ROWS)]).map_err(io::Error::other)?)
}

fn workbook(rows: &[Row]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Names")?;
    // The text format keeps a cell text even after someone edits it.
    let (bold, plain) = (Format::new().set_bold(), Format::new().set_num_format("@"));
    for (column, (heading, width, cell)) in (0..).zip(COLUMNS) {
        sheet
            .set_column_width(column, width)?
            .write_string_with_format(0, column, heading, &bold)?;
        for (line, row) in (1..).zip(rows) {
            match cell(row) {
                Cell::Text(text) if text.is_empty() => continue,
                Cell::Text(text) => {
                    sheet.write_string_with_format(line, column, clipped(&text), &plain)
                }
                Cell::Number(number) => sheet.write_number(line, column, number),
            }?;
        }
    }
    sheet.set_freeze_panes(1, 3)?.autofilter(0, 0, rows.len() as u32, COLUMNS.len() as u16 - 1)?;
    workbook.save_to_buffer()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_is_disarmed() {
        assert_eq!(quoted(r#" =HYPERLINK("x")"#), r#""' =HYPERLINK(""x"")""#);
        assert_eq!(quoted("Lapu-Lapu"), r#""Lapu-Lapu""#);
    }
}
