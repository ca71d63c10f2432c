//! Opens a file of any format as a series of batches.

mod archive;
mod docx;
mod files;
mod html;
mod input;
mod options;
mod text;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::{fmt, iter};

pub(crate) use archive::{Archive, MAX_EXPANDED_BYTES};
pub use files::{every_file_in, files_in, read_documents, read_records};
pub(crate) use input::{Block, Input, MAX_RECORD_BYTES, line_breaks, lines};
pub use options::{Encoding, EncodingError, Labels, ReadOptions};

use crate::error::Problem;
use crate::standoff::{brat, gate};
use crate::window::WINDOW_BYTES;
use crate::{Columns, Format, Origin, Record, Result, conll, json, table};

/// About 20,000 words of a file, cut out but perhaps not yet parsed, so that any thread can do that.
pub struct Batch(Box<Parse>);

type Parse = dyn FnOnce(&mut Vec<Record>) -> Result<()> + Send;

pub(crate) type Batches = Box<dyn Iterator<Item = Result<Batch>> + Send>;

impl Batch {
    pub(crate) fn new(parse: impl FnOnce(&mut Vec<Record>) -> Result<()> + Send + 'static) -> Self {
        Self(Box::new(parse))
    }

    /// Gathers ready records into batches.
    pub fn gather(
        mut records: impl Iterator<Item = Result<Record>> + Send,
    ) -> impl Iterator<Item = Result<Self>> + Send {
        iter::from_fn(move || {
            let (mut ready, mut bytes, mut outcome) = (Vec::new(), 0, Ok(()));
            while bytes < WINDOW_BYTES && outcome.is_ok() {
                let Some(record) = records.next() else { break };
                outcome = record.map(|record| {
                    bytes += size_of::<Record>() + record.document.text.len();
                    ready.push(record);
                });
            }
            (bytes > 0 || outcome.is_err()).then(|| {
                Ok(Self::new(|records| {
                    records.extend(ready);
                    outcome
                }))
            })
        })
    }

    /// Appends its records to `records`, up to the first that is faulty.
    pub fn parse(self, records: &mut Vec<Record>) -> Result<()> {
        self.0(records)
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").finish_non_exhaustive()
    }
}

/// The batches of one file. It ends after an error.
///
/// JSONL and lines are handed out as they arrive, so a slow source gets prompt answers.
pub struct Reader {
    format: Format,
    columns: Vec<Columns>,
    batches: Option<Batches>,
}

impl Reader {
    /// Opens a file, and reads enough of it to choose its format and columns.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Problem::Io(cause).at(Origin::new(path)))?;
        Self::new(path, file, options)
    }

    /// Reads `source` as if it were the file `name`.
    pub fn new(
        name: impl AsRef<Path>,
        source: impl Read + Send + 'static,
        options: &ReadOptions,
    ) -> Result<Self> {
        let origin = Origin::new(name);
        let named = options.format.or_else(|| Format::of_path(&origin.file));
        let mut input = match named {
            Some(Format::Xlsx | Format::Docx) => Input::binary(origin.clone(), source),
            Some(_) => Input::text(origin.clone(), source, options.encoding),
            None => {
                refuse_other_programs(&origin)?;
                Input::text(origin.clone(), source, options.encoding)
            }
        };
        let format = options.format.map_or_else(|| recognise(named, &mut input, options), Ok)?;
        let has_labels = !matches!(
            format,
            Format::Text
                | Format::Lines
                | Format::Csv
                | Format::Tsv
                | Format::Xlsx
                | Format::Html
                | Format::Docx
        );
        if options.labels == Labels::Require && !has_labels {
            return Err(Problem::Unlabelled(format).at(origin));
        }
        let mut columns = Vec::new();
        let batches = match format {
            Format::Text => text::windows(input),
            Format::Lines => text::each_line(input),
            Format::Jsonl => json::read_lines(input, options, &mut columns)?,
            Format::Json
            | Format::Bdocjs
            | Format::LabelStudio
            | Format::Doccano
            | Format::Spacy => json::read_values(input, format, options, &mut columns)?,
            Format::Conll | Format::ConllU | Format::Uner => conll::read(input, options.labels)?,
            Format::Csv | Format::Tsv | Format::Xlsx => {
                table::read(input, format, options, &mut columns)?
            }
            Format::Html => whole_file(input, options, html::read),
            Format::Docx => whole_file(input, options, docx::read),
            Format::Xml | Format::Gate => whole_file(input, options, gate::read),
            Format::Brat => whole_file(input, options, brat::read),
        };
        Ok(Self { format, columns, batches: Some(batches) })
    }

    /// The format that it is read in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The columns or fields that were chosen, for each sheet or for the file, if it has any.
    pub fn columns(&self) -> &[Columns] {
        &self.columns
    }

    /// Reads all that is left.
    pub fn records(self) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        for batch in self {
            batch?.parse(&mut records)?;
        }
        Ok(records)
    }
}

impl Iterator for Reader {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        let batch = self.batches.as_mut()?.next();
        if !matches!(batch, Some(Ok(_))) {
            self.batches = None;
        }
        batch
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.format).finish_non_exhaustive()
    }
}

/// Settles what an extension leaves open. Corpora are published as `train.txt` and `esp.testa`.
fn recognise(named: Option<Format>, input: &mut Input, options: &ReadOptions) -> Result<Format> {
    Ok(match (named, options.labels) {
        (None, _) if json::starts_with_object(input)? => Format::Jsonl,
        (None | Some(Format::Text | Format::Tsv), Labels::Require) => Format::Conll,
        (None | Some(Format::Text | Format::Tsv), Labels::Keep) if conll::has_tags(input)? => {
            Format::Conll
        }
        _ => named.unwrap_or(Format::Text),
    })
}

/// Names the remedy for files that would otherwise be refused as badly encoded text.
pub(crate) fn refuse_other_programs(origin: &Origin) -> Result<()> {
    let extension = origin.file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let remedy = match extension.as_str() {
        "xls" | "xlsb" | "ods" | "numbers" => "save it as XLSX or CSV",
        "doc" | "odt" | "rtf" | "pages" | "pdf" | "ppt" | "pptx" => "save it as DOCX or text",
        "zip" | "gz" | "bz2" | "xz" | "zst" | "7z" | "rar" | "tar" => "unpack it first",
        "jpg" | "jpeg" | "png" | "gif" | "webp" | "mp3" | "ogg" | "opus" | "mp4" => {
            "they hold no text"
        }
        "spacy" => "save its documents with `Doc.to_json`",
        _ => return Ok(()),
    };
    Err(Problem::Unsupported(format!(".{extension}").as_str().into(), remedy).at(origin.clone()))
}

fn whole_file(
    input: Input,
    options: &ReadOptions,
    read: fn(Input, &ReadOptions) -> Result<Record>,
) -> Batches {
    let options = options.clone();
    let batch = Batch::new(move |records| read(input, &options).map(|record| records.push(record)));
    Box::new(iter::once(Ok(batch)))
}
