//! Chooses the text and the date among a table's columns or a JSON object's fields.

use std::collections::HashSet;
use std::fmt;

use super::key;
use crate::error::{Problem, Quote};
use crate::{Origin, ReadOptions};

/// Headings of text, best first.
const TEXT_HEADINGS: [&str; 18] = [
    "text",
    "full text",
    "message",
    "body",
    "content",
    "article",
    "tweet",
    "sms",
    "post",
    "sentence",
    "texto",
    "mensaje",
    "texte",
    "teks",
    "mensahe",
    "ujumbe",
    "текст",
    "النص",
];
const DATE_WORDS: [&str; 13] = [
    "date",
    "datetime",
    "timestamp",
    "published",
    "created",
    "posted",
    "sent",
    "received",
    "fecha",
    "petsa",
    "tarehe",
    "tarih",
    "дата",
];
/// The least mean number of letters in a cell that makes a column prose and not a category.
const PROSE_LETTERS: usize = 12;

/// The columns that were chosen in a file or a sheet. It displays as a line for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    /// The file, and the sheet if it has sheets.
    pub origin: Origin,
    /// Where the text is. Empty for a sheet that was skipped because it has none.
    pub text: Vec<String>,
    /// Where the date is.
    pub date: Option<String>,
    /// Other columns that look like text, which the user may want too.
    pub passed_over: Vec<String>,
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names: &[String]| Quote::list(names.iter().map(String::as_str));
        if self.text.is_empty() {
            return write!(f, "{}: skipped, since it has no column of text", self.origin);
        }
        write!(f, "{}: text from {}", self.origin, list(&self.text))?;
        if let Some(date) = &self.date {
            write!(f, ", dates from {}", Quote::from(date.as_str()))?;
        }
        if !self.passed_over.is_empty() {
            write!(f, "; not read: {} (see `--text-column`)", list(&self.passed_over))?;
        }
        Ok(())
    }
}

/// The chosen columns, by position.
#[derive(Debug)]
pub(crate) struct Choice {
    pub text: Vec<usize>,
    pub date: Option<usize>,
    passed_over: Vec<usize>,
}

impl Choice {
    /// Whether `heading`, a [`key`], shows its row to be the header.
    pub fn is_text_heading(heading: &str, options: &ReadOptions) -> bool {
        // These also stand in the cells of a column that tells the kinds of item apart.
        const KINDS: [&str; 4] = ["article", "tweet", "sms", "post"];
        TEXT_HEADINGS.contains(&heading) && !KINDS.contains(&heading)
            || !heading.is_empty() && options.text_columns.iter().any(|name| key(name) == heading)
    }

    /// Chooses by the user's word, or else by the headings and `cells`, a sample of each column.
    pub fn new(
        headings: &[String],
        cells: &[Vec<&str>],
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        let keys: Vec<_> = headings.iter().map(|heading| key(heading)).collect();
        let listed = || Quote::list(headings.iter().map(String::as_str));
        let find = |name: &String| {
            let wanted = key(name);
            (headings.iter().position(|heading| heading == name))
                .or_else(|| keys.iter().position(|key| *key == wanted))
                .ok_or_else(|| Problem::NoSuchColumn {
                    name: name.as_str().into(),
                    columns: listed(),
                })
        };
        let date = match &options.date_column {
            Some(name) => Some(find(name)?),
            None => find_date(&keys, cells),
        };
        if !options.text_columns.is_empty() {
            let text = options.text_columns.iter().map(find).collect::<Result<_, _>>()?;
            return Ok(Self { text, date, passed_over: Vec::new() });
        }
        let letters: Vec<_> = cells.iter().map(|cells| prose_letters(cells)).collect();
        let is_prose = |&column: &usize| Some(column) != date && letters[column] >= PROSE_LETTERS;
        let most = letters.iter().copied().max().unwrap_or(0);
        // `Message` may head a column of numbers or links, beside the one that holds the words.
        let is_headed = |heading: &&str| {
            let is_fit = |column: usize| *heading == "text" || 4 * letters[column] >= most;
            (0..keys.len()).find(|&column| keys[column] == *heading && is_fit(column))
        };
        let text = (TEXT_HEADINGS.iter().find_map(is_headed))
            .or_else(|| (0..keys.len()).filter(is_prose).max_by_key(|&column| letters[column]))
            .ok_or_else(|| Problem::NoTextColumn(listed()))?;
        let passed_over =
            (0..keys.len()).filter(is_prose).filter(|&column| column != text).collect();
        Ok(Self { text: vec![text], date, passed_over })
    }

    pub fn describe(&self, origin: &Origin, headings: &[String]) -> Columns {
        let named = |columns: &[usize]| columns.iter().map(|&at| headings[at].clone()).collect();
        Columns {
            origin: origin.clone(),
            text: named(&self.text),
            date: self.date.map(|column| headings[column].clone()),
            passed_over: named(&self.passed_over),
        }
    }
}

/// The mean number of letters in a cell, not counting repeated cells, links, codes and dates.
fn prose_letters(cells: &[&str]) -> usize {
    let is_prose = |cell: &&&str| (cell.trim().contains(' ') || !cell.is_ascii()) && !is_date(cell);
    let distinct: HashSet<_> = cells.iter().filter(is_prose).collect();
    let letters = distinct.iter().flat_map(|cell| cell.chars()).filter(|c| c.is_alphabetic());
    letters.count() / cells.len().max(1)
}

/// The first column that is headed like a date and holds numbers, or else that holds dates.
fn find_date(keys: &[String], cells: &[Vec<&str>]) -> Option<usize> {
    let mostly = |column: usize, test: fn(&str) -> bool| {
        let filled = || cells[column].iter().filter(|cell| !cell.trim().is_empty());
        2 * filled().filter(|cell| test(cell)).count() > filled().count()
    };
    let is_short_with_digits = |cell: &str| cell.len() <= 60 && cell.contains(char::is_numeric);
    let is_headed = |column: usize| keys[column].split(' ').any(|word| DATE_WORDS.contains(&word));
    let columns = || 0..keys.len();
    (columns().find(|&column| is_headed(column) && mostly(column, is_date)))
        .or_else(|| columns().find(|&column| mostly(column, is_date)))
        .or_else(|| {
            columns().find(|&column| is_headed(column) && mostly(column, is_short_with_digits))
        })
}

/// Whether the cell starts with three numbers that could be a year, a month and a day.
fn is_date(cell: &str) -> bool {
    let day = cell.trim().split([' ', 'T']).next().unwrap_or_default();
    let digits = |part: &str| if part.bytes().all(|b| b.is_ascii_digit()) { part.len() } else { 0 };
    let lengths: Vec<_> = day.split(['-', '/', '.']).take(4).map(digits).collect();
    cell.len() <= 40 && matches!(lengths[..], [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 2 | 4])
}
