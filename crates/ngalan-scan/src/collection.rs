//! The distinct items of the user's files, each with its source and date.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use ngalan_formats::{Format, Origin, Place, ReadOptions, Reader, Record, every_file_in};
use ngalan_text::{Document, Span, Tokenizer};

use crate::dates::{DateReader, Day};
use crate::digest::digest;
use crate::spelling::tidy;
use crate::{Error, Event};

/// A file to read.
pub struct Input {
    pub path: PathBuf,
    /// Whether the user named it, and not only its folder.
    is_named: bool,
}

/// The files that `paths` stand for, each once, less those that are in or under `excluded`.
pub fn inputs(paths: &[PathBuf], excluded: &[&Path], faults: &mut Vec<Error>) -> Vec<Input> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let excluded: Vec<_> = excluded.iter().map(|path| real(path)).collect();
    let (mut inputs, mut seen) = (Vec::new(), HashSet::new());
    for named in paths {
        // What the user names inside an excluded folder is meant: `scan inbox -o .`
        let within = Vec::from_iter(excluded.iter().filter(|path| path.starts_with(real(named))));
        let files = every_file_in(named).map_err(|fault| faults.push(fault.into()));
        for path in files.unwrap_or_default() {
            let (real, is_named) = (real(&path), path == *named);
            let is_excluded = !is_named && within.iter().any(|path| real.starts_with(path));
            if !is_excluded && seen.insert(real) {
                inputs.push(Input { path, is_named });
            }
        }
    }
    inputs
}

/// Where a document came from.
pub struct Item {
    origin: Origin,
    /// The first byte of each sentence that is on another line than the one before, and its line.
    places: Vec<(u32, Place)>,
    /// The characters before it, if it is a later window of a long text.
    pub offset: usize,
    pub day: Option<Day>,
}

impl Item {
    pub fn origin_of(&self, span: Span) -> Origin {
        let before = &self.places[..self.places.partition_point(|place| place.0 <= span.start)];
        before.last().map_or_else(|| self.origin.clone(), |place| self.origin.at(place.1))
    }
}

/// Tokenised documents, no two alike. `items` runs beside `documents`.
#[derive(Default)]
pub struct Collection {
    pub documents: Vec<Document>,
    pub items: Vec<Item>,
    pub digests: BTreeSet<u64>,
    pub files: usize,
    pub duplicates: usize,
}

/// How files become items.
pub struct Reading<'a> {
    pub options: &'a ReadOptions,
    pub tokenizer: &'a Tokenizer,
    pub dates: &'a DateReader,
}

impl Collection {
    /// Adds a file's items. After a fault, those before it are kept.
    pub fn read(
        &mut self,
        input: &Input,
        reading: &Reading,
        observe: &mut impl FnMut(Event),
    ) -> Result<(), Error> {
        let mut reader = Reader::open(&input.path, reading.options)?;
        if !input.is_named && reading.options.format.or(Format::of_path(&input.path)).is_none() {
            return Err(Error::UnknownFormat(input.path.clone()));
        }
        reader.columns().iter().for_each(|columns| observe(Event::Columns(columns)));
        let mut records = Vec::new();
        let outcome = reader.try_for_each(|batch| batch?.parse(&mut records));
        self.files += usize::from(outcome.is_ok() || !records.is_empty());

        let written: Vec<_> = records.iter().map(|record| record.date.as_deref()).collect();
        let days = reading.dates.days_of_items(&written);
        let unread =
            written.iter().zip(&days).position(|(cell, day)| cell.is_some() && day.is_none());
        if let Some(at) = unread {
            observe(Event::UnreadDate(&records[at].origin, written[at].unwrap_or_default()));
        }
        let mut offset = 0;
        for (record, day) in records.into_iter().zip(days) {
            offset = if record.starts_document() { 0 } else { offset };
            let length = record.document.text.chars().count();
            self.add(record, day, offset, reading.tokenizer);
            offset += length;
        }
        Ok(outcome?)
    }

    fn add(&mut self, mut record: Record, day: Option<Day>, offset: usize, tokenizer: &Tokenizer) {
        let plain = tidy(&record.document.text);
        if plain.trim().is_empty() {
            return;
        }
        if !self.digests.insert(digest(plain.trim())) {
            self.duplicates += 1;
            return;
        }
        if record.document.tokens.is_empty() {
            tokenizer.tokenize(&mut record.document);
        }
        let document = &record.document;
        let starts =
            document.sentences.iter().map(|sentence| document.tokens[sentence.start].start);
        let mut place_of = record.place_finder();
        let mut places = Vec::from_iter(starts.map(move |start| (start, place_of(start as usize))));
        places.dedup_by_key(|(_, place)| *place);
        self.items.push(Item { origin: record.origin, places, offset, day });
        self.documents.push(record.document);
    }
}
