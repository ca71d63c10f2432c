//! The map from spellings to sounds: a CSV file with the header `Orth,Phon`.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use super::by_char::ByChar;
use crate::error::{Fault, FaultAt};

/// Tone letters, which Epitran too leaves out unless asked.
const TONE_LETTERS: [char; 5] = ['˥', '˦', '˧', '˨', '˩'];

#[derive(Debug)]
pub(super) struct Entry {
    pub spelling: Box<[char]>,
    pub sound: Box<[char]>,
}

#[derive(Debug)]
pub(super) struct Map {
    /// Sorted by first character, then from longest to shortest.
    entries: Vec<Entry>,
    by_first: ByChar<Range<u32>>,
}

impl Map {
    /// Reads a map that is already in NFD.
    pub fn parse(text: &str) -> Result<Self, FaultAt> {
        let mut entries = read_entries(text)?;
        entries.sort_by_key(|entry| (entry.spelling[0], Reverse(entry.spelling.len())));
        let mut by_first = ByChar::default();
        let mut start = 0;
        for group in entries.chunk_by(|a, b| a.spelling[0] == b.spelling[0]) {
            let end = start + group.len() as u32;
            *by_first.get_mut(group[0].spelling[0]) = start..end;
            start = end;
        }
        Ok(Self { entries, by_first })
    }

    /// The longest entry that `letters` begin with.
    #[inline]
    pub fn longest(&self, letters: &[char]) -> Option<&Entry> {
        let group = self.by_first.get(*letters.first()?);
        self.entries[group.start as usize..group.end as usize].iter().find(|entry| {
            // Spellings are a few characters long, so a loop beats a call to `memcmp`.
            entry.spelling.len() <= letters.len()
                && entry.spelling.iter().zip(letters).skip(1).all(|(a, b)| a == b)
        })
    }

    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.entries.iter().flat_map(|entry| entry.spelling.iter().copied())
    }
}

/// The row that names the columns. Titles may stand above it.
struct Header {
    line: usize,
    /// Where the next row starts.
    end: usize,
    delimiter: u8,
    width: usize,
    orth: usize,
    phon: usize,
}

impl Header {
    fn find(text: &str) -> Option<Self> {
        let mut end = 0;
        (1..).zip(text.split_inclusive('\n')).find_map(|(line, row)| {
            end += row.len();
            let delimiter = row.bytes().find(|byte| b",;\t".contains(byte))?;
            let names =
                || row.split(char::from(delimiter)).map(|name| name.trim().trim_matches('"'));
            let column = |wanted| names().position(|name| name.eq_ignore_ascii_case(wanted));
            let (orth, phon) = (column("Orth")?, column("Phon")?);
            Some(Self { line, end, delimiter, width: names().count(), orth, phon })
        })
    }
}

fn read_entries(text: &str) -> Result<Vec<Entry>, FaultAt> {
    let Header { line: header_line, end, delimiter, width, orth, phon } =
        Header::find(text).ok_or((1, Fault::Header))?;
    let text = &text[end..];
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());

    // The reader's own line numbers lag behind after blank lines.
    let (mut counted, mut line) = (0, header_line + 1);
    let mut seen = HashMap::default();
    let mut entries = Vec::new();
    let rows = reader.records().flatten().filter(|row| !row.iter().all(str::is_empty));
    for row in rows {
        let start = row.position().map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches('\n').len();
        line += text[counted..start].matches('\n').count();
        counted = start;

        if row.as_slice().contains('\n') {
            return Err((line, Fault::OpenQuote));
        }
        let fits = row.iter().skip(width).all(str::is_empty);
        let (Some(spelling), Some(sound), true) = (row.get(orth), row.get(phon), fits) else {
            return Err((line, Fault::Fields(row.len())));
        };
        let spelling = spelling.to_owned();
        if spelling.is_empty() {
            return Err((line, Fault::NoSpelling));
        }
        if let Some(first) = seen.insert(spelling.clone(), line) {
            return Err((line, Fault::Repeated { spelling, first }));
        }
        entries.push(Entry {
            spelling: spelling.chars().collect(),
            sound: sound.chars().filter(|c| !TONE_LETTERS.contains(c)).collect(),
        });
    }
    Ok(entries)
}
