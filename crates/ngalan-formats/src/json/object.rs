//! Turns one object into a record. Its shape tells which tool wrote it, as its extension cannot.

use std::borrow::Cow;
use std::collections::HashSet;

use ngalan_text::Document;

use super::Fields;
use super::fields::string;
use crate::error::Problem;
use crate::standoff::{bdoc, label_studio, spans};
use crate::table::{Choice, key};
use crate::{Columns, Format, Labels, Origin, ReadOptions, Record, Result};

/// How many distinct fields are considered for the text and the date.
const MAX_FIELDS: usize = 200;

pub(super) struct ObjectReader {
    format: Format,
    options: ReadOptions,
    text: Vec<String>,
    date: Option<String>,
}

impl ObjectReader {
    /// Chooses the fields of text and date from the first objects, and says which in `columns`.
    pub fn new(
        mut sample: Vec<Fields>,
        format: Format,
        options: &ReadOptions,
        origin: &Origin,
        columns: &mut Vec<Columns>,
    ) -> Result<Self, Problem> {
        let mut reader =
            Self { format, options: options.clone(), text: vec!["text".into()], date: None };
        for fields in &mut sample {
            label_studio::unwrap_task(fields, format);
        }
        if sample.first().is_none_or(|first| spans::tag_list(first).is_some()) {
            return Ok(reader);
        }
        let mut seen = HashSet::new();
        let names = sample.iter().flat_map(Fields::iter).map(|(name, _)| name);
        let names: Vec<_> =
            names.filter(|&name| seen.insert(name)).take(MAX_FIELDS).map(String::from).collect();
        let column = |name: &String| {
            Vec::from_iter(
                sample.iter().map(|fields| fields.get(name).and_then(scalar).unwrap_or_default()),
            )
        };
        let cells: Vec<_> = names.iter().map(column).collect();
        let cells: Vec<Vec<_>> =
            cells.iter().map(|column| column.iter().map(Cow::as_ref).collect()).collect();
        let chosen = Choice::new(&names, &cells, options)?.describe(origin, &names);
        (reader.text, reader.date) = (chosen.text.clone(), chosen.date.clone());
        columns.push(chosen);
        Ok(reader)
    }

    /// Whether the object holds a text itself, and is not wrapped around others that do.
    pub fn is_document(fields: &Fields, options: &ReadOptions) -> bool {
        let is_text = |(name, json): (&str, &str)| {
            // An export often carries `"message": "ok"` beside its list.
            let is_telling = name == "text" || json.len() > 100;
            json.starts_with('"') && is_telling && Choice::is_text_heading(&key(name), options)
        };
        fields.iter().any(is_text) || label_studio::is_task(fields, Format::Json)
    }

    pub fn read(&self, fields: Fields, origin: Origin) -> Result<Record> {
        let mut record = Record { fields, ..Record::new(Document::default(), origin) };
        match self.fill(&mut record) {
            Ok(()) => Ok(record),
            Err(problem) => Err(problem.at(record.origin)),
        }
    }

    fn fill(&self, record: &mut Record) -> Result<(), Problem> {
        let task = label_studio::unwrap_task(&mut record.fields, self.format);
        let date = self.date.as_ref().and_then(|name| scalar(record.fields.get(name)?));
        record.date = date.filter(|date| !date.is_empty()).map(Cow::into_owned);
        if let Some(key) = spans::tag_list(&record.fields) {
            return spans::read_tag_list(record, key, self.options.labels);
        }
        record.document.text = self.text_of(&record.fields)?;
        if self.text != ["text"] {
            record.fields.reserve_text_for(&record.document.text);
        }
        match (task, self.options.labels) {
            _ if record.fields.get("annotation_sets").is_some() => {
                bdoc::read(record, &self.options)
            }
            (_, Labels::Ignore) => Ok(()),
            (Some(task), _) => label_studio::read(record, &task),
            (None, labels) => spans::read(record, self.format, labels),
        }
    }

    fn text_of(&self, fields: &Fields) -> Result<String, Problem> {
        let mut text = String::new();
        for name in &self.text {
            let part = match fields.get(name) {
                None if self.format == Format::Jsonl && self.text.len() == 1 => {
                    return Err(Problem::MissingText(name.as_str().into()));
                }
                // A message may be only a picture.
                None | Some("null") => continue,
                Some(json) => string(json).ok_or_else(|| Problem::shape(name, "a string"))?,
            };
            if text.is_empty() {
                text = part.into_owned();
            } else if !part.is_empty() {
                text.extend(["\n\n", &part]);
            }
        }
        Ok(text)
    }
}

/// A string's content, or a number as written.
fn scalar(json: &str) -> Option<Cow<'_, str>> {
    string(json).or_else(|| json.starts_with(|c: char| c.is_ascii_digit()).then_some(json.into()))
}
