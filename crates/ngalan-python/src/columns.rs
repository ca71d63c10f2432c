//! Entities as the buffers of Arrow arrays, so that Spark needs no Python object for each.
//!
//! An array's buffers are in the order of <https://arrow.apache.org/docs/format/Columnar.html>.

use std::fmt::Display;
use std::io::Write;

use ngalan::{Document, Offsets, Unit, Worker};
use pyo3::prelude::*;

use crate::error::InputError;

/// How many rows are tagged at once, and so how many a failure has to be looked for in.
const ROWS_AT_ONCE: usize = 512;

/// A column that holds a list of entities for each row, and one that holds an error in its stead.
#[derive(Default)]
pub struct Columns {
    rows: usize,
    /// A bit for each row, set if it has a list and no error.
    tagged: Vec<u8>,
    lists: Ends,
    errors: Strings,
    entities: usize,
    starts: Vec<u8>,
    ends: Vec<u8>,
    texts: Strings,
    labels: Strings,
    scores: Vec<u8>,
    sources: Strings,
}

/// The buffers of the lists and the errors, the number of entities, and the buffers of each field.
pub type Buffers = ([Vec<u8>; 2], [Vec<u8>; 3], usize, [Vec<Vec<u8>>; 6]);

impl Columns {
    /// Tags each row. One that is null, over `max_bytes` or fatal to a grammar gets an error.
    pub fn tag(worker: &mut Worker, rows: &[Option<&[u8]>], max_bytes: usize) -> Self {
        let text = |row: &Option<&[u8]>| match *row {
            None => Err("the text is null".to_owned()),
            Some(bytes) if bytes.len() > max_bytes => {
                Err(format!("the text has {} bytes, and max_bytes is {max_bytes}", bytes.len()))
            }
            Some(bytes) => Ok(String::from_utf8_lossy(bytes).into_owned()),
        };
        let mut columns = Self::default();
        for rows in rows.chunks(ROWS_AT_ONCE) {
            let texts = Vec::from_iter(rows.iter().map(text));
            let mut together = worker.tag_texts(texts.iter().flatten()).into_iter().flatten();
            for text in texts {
                columns.push(text.and_then(|text| match together.next() {
                    Some(document) => Ok(document),
                    None => tag_alone(worker, text),
                }));
            }
        }
        columns
    }

    fn push(&mut self, row: Result<Document, String>) {
        self.tagged.resize(self.rows / 8 + 1, 0);
        self.tagged[self.rows / 8] |= u8::from(row.is_ok()) << (self.rows % 8);
        self.rows += 1;
        self.errors.push(row.as_ref().err().map_or("", String::as_str));
        if let Ok(document) = row {
            let mut offsets = Offsets::new(&document.text, Unit::CodePoint);
            for entity in &document.entities {
                let (start, end) = offsets.range_of(entity.span);
                self.starts.extend((start as i32).to_ne_bytes());
                self.ends.extend((end as i32).to_ne_bytes());
                self.texts.push(document.slice(entity.span));
                self.labels.push(&entity.label);
                self.scores.extend(ngalan_formats::rounded_score(entity.score).to_ne_bytes());
                self.sources.push(&entity.source);
            }
            self.entities += document.entities.len();
        }
        self.lists.push(self.entities);
    }

    pub fn into_buffers(self) -> PyResult<Buffers> {
        let strings = [&self.errors, &self.texts, &self.labels, &self.sources];
        if strings.iter().any(|strings| i32::try_from(strings.bytes.len()).is_err()) {
            return Err(InputError::new_err(
                "a batch has over 2 GiB of entities; \
                 lower spark.sql.execution.arrow.maxRecordsPerBatch",
            ));
        }
        let failed = self.tagged.iter().map(|bits| !bits).collect();
        let fields = [
            vec![self.starts],
            vec![self.ends],
            self.texts.into_buffers(),
            self.labels.into_buffers(),
            vec![self.scores],
            self.sources.into_buffers(),
        ];
        let errors = [failed, self.errors.ends.0, self.errors.bytes];
        Ok(([self.tagged, self.lists.0], errors, self.entities, fields))
    }
}

fn tag_alone(worker: &mut Worker, text: String) -> Result<Document, String> {
    Ok(worker.tag_texts([text]).map_err(|error| error.to_string())?.remove(0))
}

/// Arrow's offsets: a zero, and then where each item ends.
struct Ends(Vec<u8>);

impl Default for Ends {
    fn default() -> Self {
        Self(0_i32.to_ne_bytes().into())
    }
}

impl Ends {
    fn push(&mut self, end: usize) {
        self.0.extend((end as i32).to_ne_bytes());
    }
}

#[derive(Default)]
struct Strings {
    ends: Ends,
    bytes: Vec<u8>,
}

impl Strings {
    fn push(&mut self, text: impl Display) {
        write!(self.bytes, "{text}").expect("a vector takes whatever is written to it");
        self.ends.push(self.bytes.len());
    }

    fn into_buffers(self) -> Vec<Vec<u8>> {
        vec![self.ends.0, self.bytes]
    }
}
