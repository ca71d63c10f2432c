//! Bilingual dictionaries.

use super::{MAX_TITLE_ROWS, Row, TableFile, key};
use crate::error::Problem;
use crate::{Format, Origin, Result};

/// One sense of a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DictionaryRow {
    /// The word or phrase.
    pub word: String,
    /// Its translation.
    pub translation: String,
    /// Its part of speech as the dictionary writes it, or nothing.
    pub part_of_speech: String,
}

const WORD: &[&str] = &["word", "headword", "term", "source"];
const TRANSLATION: &[&str] = &["english", "translation", "gloss", "meaning", "target"];
const PART: &[&str] = &["pos", "part of speech"];
const NUMBER: &[&str] = &["", "id"];

/// Reads a table whose rows hold a word, its translation and perhaps its part of speech.
///
/// The columns stand in that order unless a header says otherwise. A lone space may part them too.
/// Rows without a pair, such as a title, are skipped.
///
/// # Errors
///
/// If the file cannot be read, or most of its rows are no pairs.
pub fn read_dictionary(file: impl Into<TableFile>) -> Result<Vec<DictionaryRow>> {
    read(&file.into()).map_err(|error| error.with_encoding_option(Some("--dictionary-encoding")))
}

fn read(file: &TableFile) -> Result<Vec<DictionaryRow>> {
    let (input, format) = file.open(Format::Csv)?;
    let mut senses = Vec::new();
    // Headings cannot show the separator here, since `word` and `meaning` may be entries.
    for sheet in super::sheets(input, format, &|_| false)? {
        let mut rows: Vec<_> = sheet.rows.collect::<Result<_>>()?;
        rows.retain(|row| row.filled() > 0);
        if format != Format::Xlsx && sheet.separator.is_none() {
            rows.iter_mut().for_each(split_at_lone_space);
        }
        // A sheet of notes has a pair here and there.
        if 2 * rows.iter().filter(|row| row.filled() > 1).count() > rows.len() {
            senses.extend(senses_of(&rows));
        }
    }
    if senses.is_empty() { Err(Problem::NoPairs.at(Origin::new(&file.path))) } else { Ok(senses) }
}

/// A third word would leave the boundary in doubt.
fn split_at_lone_space(row: &mut Row) {
    if let [word, translation] = Vec::from_iter(row.cell(0).split_whitespace().take(3))[..] {
        row.cells = vec![word.to_owned(), translation.to_owned()];
    }
}

fn senses_of(rows: &[Row]) -> Vec<DictionaryRow> {
    let Some(first) = rows.iter().position(|row| row.filled() > 1) else { return Vec::new() };
    let headings = |&at: &usize| {
        let found = [WORD, TRANSLATION, PART].map(|headings| column(&rows[at], headings));
        found.into_iter().flatten().count()
    };
    // One heading settles it in the first row. Further down, that is only the entry for `word`.
    let header = ((first..rows.len()).take(MAX_TITLE_ROWS).find(|at| headings(at) > 1))
        .or(Some(first).filter(|at| headings(at) > 0));
    let top = &rows[header.unwrap_or(first)];
    let named = [WORD, TRANSLATION, PART].map(|headings| header.and(column(top, headings)));
    let mut others = (0..=top.cells.len()).filter(|&at| {
        let is_number = header.is_some() && NUMBER.contains(&key(top.cell(at)).as_str());
        !named.contains(&Some(at)) && !is_number
    });
    let mut next_filled = || others.find(|&at| !top.cell(at).is_empty());
    let [word, translation] = [named[0], named[1]].map(|at| at.or_else(&mut next_filled));
    let part = named[2].or_else(|| others.next());
    let sense = |row: &Row| {
        let [word, translation, part_of_speech] =
            [word, translation, part].map(|at| at.map_or("", |at| row.cell(at)).to_owned());
        let is_pair = !word.is_empty() && !translation.is_empty();
        is_pair.then_some(DictionaryRow { word, translation, part_of_speech })
    };
    rows[header.map_or(first, |at| at + 1)..].iter().filter_map(sense).collect()
}

fn column(row: &Row, headings: &[&str]) -> Option<usize> {
    row.cells.iter().position(|cell| headings.contains(&key(cell).as_str()))
}
