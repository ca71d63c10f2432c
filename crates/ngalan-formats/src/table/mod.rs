//! Tables as people save them. Every cell is text, and rows are numbered as a spreadsheet does.

mod columns;
mod delimited;
mod dictionary;
mod file;
mod names;
mod records;
mod xlsx;

pub(crate) use columns::Choice;
pub use columns::Columns;
pub use dictionary::{DictionaryRow, read_dictionary};
pub use file::TableFile;
pub use names::{NameRow, read_names};
pub(crate) use records::read;

use crate::error::Problem;
use crate::read::Input;
use crate::{Format, Origin, Place, Result};

/// How many rows are looked at to find the header and choose columns.
pub(crate) const SAMPLE_ROWS: usize = 200;
/// How many rows of titles and notes may stand above the header.
const MAX_TITLE_ROWS: usize = 20;
/// Excel's own limit.
const MAX_COLUMNS: usize = 16_384;

#[derive(Debug)]
struct Row {
    number: u64,
    cells: Vec<String>,
}

type Rows = Box<dyn Iterator<Item = Result<Row>> + Send>;

/// Whether a cell, by its [`key`], is one of the headings that the caller is looking for.
type IsHeading<'a> = &'a dyn Fn(&str) -> bool;

/// All the rows of a file or a sheet.
struct Sheet {
    origin: Origin,
    rows: Rows,
    /// What stands between cells, unless it is a workbook's or has one column.
    separator: Option<char>,
}

/// A file or a sheet, from its header on, without empty rows.
struct Table {
    origin: Origin,
    header: Option<Vec<String>>,
    /// The first rows below the header.
    sample: Vec<Row>,
    rest: Rows,
    /// What stands between cells, unless it is a sheet.
    separator: Option<char>,
}

fn sheets(input: Input, format: Format, is_heading: IsHeading<'_>) -> Result<Vec<Sheet>> {
    match format {
        Format::Xlsx => xlsx::sheets(input),
        _ => Ok(vec![delimited::sheet(input, format, is_heading)?]),
    }
}

/// The tables of a file: one, or one for each sheet that has any cells.
fn open(input: Input, format: Format, is_heading: IsHeading<'_>) -> Result<Vec<Table>> {
    let sheets = sheets(input, format, is_heading)?.into_iter();
    let mut tables =
        sheets.map(|sheet| Table::new(sheet, is_heading)).collect::<Result<Vec<_>>>()?;
    tables.retain(|table| table.header.is_some() || !table.sample.is_empty());
    Ok(tables)
}

impl Table {
    fn new(Sheet { origin, rows, separator }: Sheet, is_heading: IsHeading<'_>) -> Result<Self> {
        let mut rest = rows.filter(|row| !row.as_ref().is_ok_and(|row| row.filled() == 0));
        let mut sample: Vec<_> = rest.by_ref().take(SAMPLE_ROWS).collect::<Result<_>>()?;
        let (titles, has_header) = find_header(&sample, is_heading);
        let header = sample.drain(..titles + usize::from(has_header)).nth(titles);
        let header = header.map(|row| row.cells.iter().map(|cell| cell.trim().into()).collect());
        Ok(Self { origin, header, sample, rest: Box::new(rest), separator })
    }

    /// The rows below the header. One that is wider than the header has been cut in the wrong places.
    fn into_rows(self) -> impl Iterator<Item = Result<Row>> + Send {
        let Self { origin, header, sample, rest, separator } = self;
        let repeats_header = {
            let header = header.clone();
            move |row: &Row| header.as_ref() == Some(&row.cells)
        };
        let width = separator.zip(header.map(|header| header.len()));
        let rows = sample.into_iter().map(Ok).chain(rest);
        rows.filter(move |row| !row.as_ref().is_ok_and(&repeats_header)).map(move |row| {
            let row = row?;
            match width {
                Some((separator, expected))
                    if (expected..row.cells.len()).any(|at| !row.cell(at).is_empty()) =>
                {
                    let (found, separator) =
                        (row.cells.len(), separator.escape_debug().to_string());
                    Err(Problem::WideRow { found, expected, separator }
                        .at(origin.at(Place::Row(row.number))))
                }
                _ => Ok(row),
            }
        })
    }
}

impl Row {
    /// A cell without the white space around it. One past the end is empty.
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    /// Whether no cell is a number or a sentence.
    fn is_like_header(&self) -> bool {
        self.cells.iter().map(|cell| cell.trim()).all(|cell| {
            cell.chars().count() <= 60
                && cell.split_whitespace().count() <= 5
                && !cell.starts_with(char::is_numeric)
                && !cell.ends_with(['.', '!'])
        })
    }

    fn has_heading(&self, is_heading: IsHeading<'_>) -> bool {
        self.cells.iter().any(|cell| is_heading(&key(cell)))
    }
}

/// How many rows are titles, and whether the next is a header and not already data.
fn find_header(rows: &[Row], is_heading: IsHeading<'_>) -> (usize, bool) {
    let mut filled: Vec<_> = rows.iter().map(Row::filled).collect();
    filled.sort_unstable();
    let (Some(&widest), Some(&usual)) = (filled.last(), filled.get(filled.len() / 2)) else {
        return (0, false);
    };
    let top = || rows.iter().take(MAX_TITLE_ROWS + 1);
    // A note such as `Name: | Ana` is narrower than the table below it.
    let is_wide = |row: &Row| row.filled() >= usual.max(widest.min(2));
    let first_wide = top().position(is_wide);
    // Below the first wide row, `text` or `name` may be a cell of data, and the rest has to agree.
    let is_named = |&at: &usize| {
        rows[at].has_heading(is_heading) && (Some(at) == first_wide || rows[at].is_like_header())
    };
    let named = || (0..top().len()).filter(is_named);
    let header = (named().find(|&at| is_wide(&rows[at])).or_else(|| named().next()))
        .or(first_wide.filter(|&at| widest > 1 && rows[at].is_like_header()));
    header.map_or((0, false), |titles| (titles, true))
}

/// A heading as it is compared: `Created_At:` and `createdAt` are both `created at`.
pub(crate) fn key(heading: &str) -> String {
    const LONGEST: usize = 120;
    let (mut key, mut previous) = (String::new(), ' ');
    for character in heading.chars().take(LONGEST) {
        if character.is_alphanumeric() {
            let starts_word =
                !previous.is_alphanumeric() || previous.is_lowercase() && character.is_uppercase();
            if starts_word && !key.is_empty() {
                key.push(' ');
            }
            key.extend(character.to_lowercase());
        }
        previous = character;
    }
    key
}
