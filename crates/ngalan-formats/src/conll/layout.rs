//! Which column of a file holds what. It is learnt from the first lines, since no file says.

use std::collections::BTreeMap;

use super::Tag;
use crate::read::{Input, lines};
use crate::{Format, Result};

const CONLLU_COLUMNS: usize = 10;
const UNER_COLUMNS: usize = 5;
/// The keys under which treebanks keep an entity tag in CoNLL-U's last column.
const TAG_KEYS: [&str; 4] = ["name", "NE", "NER", "ner"];

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    columns: usize,
    /// Whether the first column numbers the tokens, which then stand in the second.
    pub is_numbered: bool,
    tag_column: Option<usize>,
}

/// What one line says.
pub(super) enum Line<'a> {
    Blank,
    Comment(&'a str),
    /// `-DOCSTART-`, or CoNLL-U's rows for a contraction (`1-2`) or an unspoken word (`1.1`).
    NoToken,
    /// A row of a numbered file that has no number, or the wrong number of cells.
    Malformed,
    Token {
        word: &'a str,
        tag: Option<&'a str>,
        is_spaced: bool,
    },
}

/// Whether the file is plainly CoNLL with tags.
pub(crate) fn has_tags(input: &mut Input) -> Result<bool> {
    Ok(Layout::of(&input.sample()?).has_tags())
}

impl Layout {
    pub fn of(sample: &str) -> Self {
        let mut rows: Vec<Vec<&str>> = Vec::new();
        for line in lines(sample.as_bytes()).map(|line| &sample[line]) {
            let mut cells = Vec::new();
            split(line, &mut cells);
            // The layout will tell comments from tokens. Until then, doubtful lines are left out.
            let is_comment = cells.first().is_some_and(|first| first.starts_with('#'))
                && !matches!(cells[..], [_, tag] if is_tag(tag));
            if !cells.is_empty() && !is_comment && !line.starts_with("-DOCSTART-") {
                rows.push(cells);
            }
        }
        // In a numbered file, the rows that hold no token have no say in the columns.
        if rows.iter().all(|row| is_number(row[0])) && rows.iter().any(|row| !is_wordless(row[0])) {
            rows.retain(|row| !is_wordless(row[0]));
        }
        let mut widths = BTreeMap::new();
        rows.iter().for_each(|row| *widths.entry(row.len()).or_insert(0) += 1);
        let columns =
            widths.into_iter().max_by_key(|&(_, rows)| rows).map_or(1, |(width, _)| width);
        rows.retain(|row| row.len() == columns);

        let is_numbered = columns > 2
            && rows.iter().all(|row| is_number(row[0]))
            && rows.iter().any(|row| row[0].starts_with(['0', '1']) && !is_wordless(row[0]));
        let mut layout = Self { columns, is_numbered, tag_column: None };
        let holds_tags = |&column: &usize| {
            2 * rows.iter().filter(|row| is_tag(row[column])).count() >= rows.len()
        };
        layout.tag_column = if layout.treebank() == Some(Format::ConllU) {
            let last = columns - 1;
            rows.iter().any(|row| tag_in_misc(row[last]).is_some()).then_some(last)
        } else {
            // After a number and a token comes the outer tag, and then those of nested entities.
            let outer = Some(2).filter(|_| is_numbered).filter(holds_tags);
            outer.or_else(|| (1 + usize::from(is_numbered)..columns).rfind(holds_tags))
        };
        layout
    }

    pub fn has_tags(self) -> bool {
        self.tag_column.is_some()
    }

    /// The layout in which faulty tags are met as such, if a column is there to hold them.
    pub fn expecting_tags(self) -> Self {
        let last = Some(self.columns - 1).filter(|&last| last > 0 && !self.is_numbered);
        Self { tag_column: self.tag_column.or(last), ..self }
    }

    pub fn has_other_columns(self) -> bool {
        self.columns > 1 + usize::from(self.has_tags())
    }

    /// The format in which such lines can be written back with new tags.
    pub fn treebank(self) -> Option<Format> {
        match (self.is_numbered, self.columns, self.tag_column) {
            (true, CONLLU_COLUMNS, _) => Some(Format::ConllU),
            (true, UNER_COLUMNS, Some(2)) => Some(Format::Uner),
            _ => None,
        }
    }

    /// Reads a line, using `cells` as scratch space.
    pub fn read<'a>(self, line: &'a str, cells: &mut Vec<&'a str>) -> Line<'a> {
        split(line, cells);
        let Some(&first) = cells.first() else { return Line::Blank };
        if first.starts_with('#') && self.is_comment(line, cells) {
            return Line::Comment(line.trim_ascii_start()[1..].trim_ascii());
        }
        if first == "-DOCSTART-" {
            return Line::NoToken;
        }
        if self.is_numbered && !self.is_whole_row(cells) {
            return Line::Malformed;
        }
        if self.is_numbered && is_wordless(first) {
            return Line::NoToken;
        }
        // Cells beyond the usual number are the rest of a token that has spaces in it.
        let surplus = if self.is_numbered || line.contains('\t') {
            0
        } else {
            cells.len().saturating_sub(self.columns)
        };
        let word = if surplus == 0 {
            cells.get(usize::from(self.is_numbered)).copied().unwrap_or_default()
        } else {
            let after_word =
                |rest: &'a str, cell: &&str| rest[..rest.len() - cell.len()].trim_ascii();
            cells[surplus + 1..].iter().rfold(line.trim_ascii(), after_word)
        };
        let last = cells[cells.len() - 1];
        let tag = match self.tag_column {
            _ if self.treebank() == Some(Format::ConllU) => Some(tag_in_misc(last).unwrap_or("O")),
            Some(column) if column + 1 == self.columns && cells.len() < self.columns => {
                (cells.len() > 1 && is_tag(last)).then_some(last)
            }
            Some(column) => cells.get(column + surplus).copied(),
            None => Some("O"),
        };
        let is_spaced = !(self.is_numbered && last.split('|').any(|item| item == "SpaceAfter=No"));
        Line::Token { word, tag, is_spaced }
    }

    /// Whether a row of a numbered file has its number, and the cells that its tag is found by.
    fn is_whole_row(self, cells: &[&str]) -> bool {
        is_number(cells[0])
            && match self.treebank() {
                Some(Format::ConllU) => cells.len() == CONLLU_COLUMNS,
                Some(_) => cells.len() > 2 || is_wordless(cells[0]),
                None => true,
            }
    }

    /// A line that starts with `#` is a token if it is shaped like the other tokens.
    fn is_comment(self, line: &str, cells: &[&str]) -> bool {
        let is_tagged = self.tag_column.is_none_or(|column| {
            line.contains('\t') || cells.get(column).is_some_and(|cell| is_tag(cell))
        });
        self.is_numbered || cells.len() != self.columns || !is_tagged
    }
}

/// Cuts at tabs if the line has any, so that a token may hold spaces, and otherwise at spaces.
pub(super) fn split<'a>(line: &'a str, cells: &mut Vec<&'a str>) {
    cells.clear();
    let line = line.trim_ascii_end();
    match line.split_once('\t') {
        Some((first, rest)) => {
            // A token may itself be a space.
            cells.push(
                Some(first.trim_matches(' ')).filter(|word| !word.is_empty()).unwrap_or(first),
            );
            cells.extend(rest.split('\t').map(str::trim_ascii).filter(|cell| !cell.is_empty()));
        }
        None => cells.extend(line.split_ascii_whitespace()),
    }
}

fn is_number(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit())
}

pub(super) fn is_wordless(number: &str) -> bool {
    number.contains(['-', '.'])
}

fn is_tag(cell: &str) -> bool {
    Tag::parse(cell).is_some()
}

/// The tag among the items of CoNLL-U's last column: `SpaceAfter=No|name=B-PER`, or `B-PER`.
pub(super) fn tag_in_misc(cell: &str) -> Option<&str> {
    cell.split('|').find_map(|item| match item.split_once('=') {
        Some((key, tag)) => TAG_KEYS.contains(&key).then_some(tag),
        None => is_tag(item).then_some(item),
    })
}
