//! Writes records in any format. Most of the work is rendering, which any thread may do.

mod files;
mod html;
mod text;
mod writer;
mod xml;

use std::io::{self, Write};

pub use text::Marks;
pub use writer::Writer;

use crate::standoff::{bdoc, brat, gate, label_studio, spans};
use crate::{Format, Record, conll, fit_tokens, json};

/// How to write records.
#[derive(Clone, Copy, Debug)]
pub struct WriteOptions {
    /// The format, which must be [writable](Format::is_writable).
    pub format: Format,
    /// Whether the entities are a tagger's, and not the input's.
    pub is_tagging: bool,
    /// Whether to write tokens and sentences where they are optional. If the entities are the
    /// input's, any tokens that came with them are written regardless.
    pub tokens: bool,
    /// How names are shown in plain text.
    pub marks: Marks,
    /// Whether to say which file each document came from, as is useful when there are several.
    pub names_files: bool,
    /// Whether the output is a terminal, which users' text must not be able to command.
    pub is_terminal: bool,
}

/// Records made ready for a [`Writer`].
#[derive(Debug, Default)]
pub struct Rendered {
    pieces: Vec<Piece>,
    tally: html::Tally,
}

#[derive(Debug)]
enum Piece {
    /// Output, and how much at its start is a separator that the first document goes without.
    Bytes(Vec<u8>, usize),
    /// A record that cannot be rendered without knowing what came before it.
    Record(Box<Record>),
}

impl WriteOptions {
    /// The plainest way to write `format`.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            is_tagging: false,
            tokens: false,
            marks: Marks::None,
            names_files: false,
            is_terminal: false,
        }
    }

    /// Whether parts of speech are written, and so worth finding.
    pub fn shows_parts_of_speech(self) -> bool {
        use Format::{Bdocjs, ConllU, Gate, Xml};
        self.tokens && matches!(self.format, Xml | Gate | Bdocjs | ConllU)
    }

    pub(crate) fn writes_tokens_of(self, record: &Record) -> bool {
        self.tokens || !self.is_tagging && !record.document.tokens.is_empty()
    }

    /// Renders the records, as far as that can be done apart from those around them.
    ///
    /// Tokenise the documents first if the format [needs tokens](Format::needs_tokens).
    pub fn render(self, records: Vec<Record>) -> io::Result<Rendered> {
        use Format::{Conll, ConllU, Html, Lines, Text, Uner, Xml};
        let takes_windows =
            matches!(self.format, Text | Lines | Conll | ConllU | Uner | Html | Xml);
        let mut rendered = Rendered::default();
        for mut record in records {
            if self.is_tagging {
                // The annotations that it came with are those that tagging has replaced.
                record.standoff = None;
            }
            if self.format == Html {
                rendered.tally.add(&record);
            }
            if self.format.is_one_document() || !takes_windows && !record.window.is_whole() {
                rendered.pieces.push(Piece::Record(Box::new(record)));
                continue;
            }
            let separator = self.separator_before(&record).as_bytes();
            let (mut out, lead) =
                match rendered.pieces.pop_if(|piece| matches!(piece, Piece::Bytes(..))) {
                    Some(Piece::Bytes(out, lead)) => (out, lead),
                    _ => (Vec::new(), separator.len()),
                };
            out.extend_from_slice(separator);
            self.write_record(&mut out, &mut record)?;
            rendered.pieces.push(Piece::Bytes(out, lead));
        }
        Ok(rendered)
    }

    /// What stands between the record and a document before it.
    fn separator_before(self, record: &Record) -> &'static str {
        match self.format {
            _ if !record.window.is_first => "",
            Format::Json | Format::LabelStudio => ",\n",
            Format::Conll if !conll::is_marked(record) => conll::DOCUMENT_START,
            _ => "",
        }
    }

    /// What follows a document.
    fn terminator(self) -> &'static str {
        use Format::{Bdocjs, Doccano, Gate, Jsonl, Spacy};
        if matches!(self.format, Jsonl | Doccano | Spacy | Bdocjs | Gate) { "\n" } else { "" }
    }

    fn write_record(self, out: &mut Vec<u8>, record: &mut Record) -> io::Result<()> {
        match self.format {
            Format::Text | Format::Lines => text::write(out, record, self),
            Format::Jsonl | Format::Json => json::write_object(out, record, self),
            Format::Conll => conll::write_columns(out, record),
            Format::ConllU | Format::Uner => conll::write_treebank(out, record, self.format),
            Format::Html => html::write(out, record),
            Format::Xml => xml::write(out, record, self),
            Format::Gate => gate::write(out, record, self),
            Format::Bdocjs => bdoc::write(out, record, self),
            Format::Brat => brat::write(out, record),
            Format::LabelStudio => label_studio::write(out, record, self),
            Format::Doccano => spans::write_doccano(out, record),
            Format::Spacy => {
                fit_tokens(&mut record.document);
                spans::write_spacy(out, record)
            }
            Format::Csv | Format::Tsv | Format::Xlsx | Format::Docx => {
                Err(io::Error::other(format!("the `{}` format cannot be written", self.format)))
            }
        }?;
        out.write_all(self.terminator().as_bytes())
    }
}
