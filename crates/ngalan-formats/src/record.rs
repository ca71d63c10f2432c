use std::fmt;
use std::path::Path;
use std::sync::Arc;

use ngalan_text::Document;

use crate::conll::ConllSource;
use crate::read::line_breaks;
use crate::standoff::Standoff;
use crate::window::Window;
use crate::{Fields, Harmless, Losses};

/// A document as it came from a file, or one window of a long one, with all that came with it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The text and its labels.
    pub document: Document,
    /// Where it starts.
    pub origin: Origin,
    /// The cell or field that dates it, as written.
    pub date: Option<String>,
    /// The JSON object or the table row that it came in.
    pub fields: Fields,
    pub(crate) window: Window,
    /// What a standoff format held beyond `document`.
    pub(crate) standoff: Option<Box<Standoff>>,
    pub(crate) conll: Option<Box<ConllSource>>,
    /// What the file held that no record can.
    pub(crate) unread: Losses,
}

impl Record {
    /// A whole document, with no fields.
    pub fn new(document: Document, origin: Origin) -> Self {
        Self {
            document,
            origin,
            date: None,
            fields: Fields::default(),
            window: Window::WHOLE,
            standoff: None,
            conll: None,
            unread: Losses::default(),
        }
    }

    /// Whether it is a whole document or the first window of one.
    pub fn starts_document(&self) -> bool {
        self.window.is_first
    }

    /// Where the text's `byte` stands in the file, as exactly as the format tells.
    pub fn origin_of(&self, byte: usize) -> Origin {
        self.origin.at(self.place_finder()(byte))
    }

    /// Finds the places of many bytes in one pass. They must be asked for in order.
    pub fn place_finder(&self) -> impl FnMut(usize) -> Place {
        let (mut counted, mut breaks) = (0, 0);
        move |byte| {
            if let Some(source) = &self.conll {
                let token = self.document.tokens.partition_point(|token| token.range().end <= byte);
                if let Some(&line) = source.token_lines.get(token).or(source.token_lines.last()) {
                    return Place::Line(line);
                }
            }
            let Some(first_line) = self.window.line else { return self.origin.place };
            let end = byte.clamp(counted, self.document.text.len());
            breaks += line_breaks(&self.document.text.as_bytes()[counted..end]);
            counted = end;
            Place::Line(first_line + breaks)
        }
    }
}

/// A place in a file. It displays as `inbox/sms.xlsx: sheet March: row 7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The file, as the user named it.
    pub file: Arc<Path>,
    /// The sheet, in a workbook.
    pub sheet: Option<Arc<str>>,
    /// Where in the file or sheet.
    pub place: Place,
}

/// Part of a file. All numbers count from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The whole of it.
    File,
    /// A line, as an editor numbers them.
    Line(u64),
    /// A row, as a spreadsheet numbers them.
    Row(u64),
    /// An item of a JSON list.
    Item(u64),
}

impl Origin {
    /// The whole of `file`.
    pub fn new(file: impl AsRef<Path>) -> Self {
        Self { file: file.as_ref().into(), sheet: None, place: Place::File }
    }

    /// Another place in the same file and sheet.
    pub fn at(&self, place: Place) -> Self {
        Self { place, ..self.clone() }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Harmless(&self.file.to_string_lossy()).fmt(f)?;
        if let Some(sheet) = &self.sheet {
            write!(f, ": sheet {}", Harmless(sheet))?;
        }
        match self.place {
            Place::File => Ok(()),
            Place::Line(line) => write!(f, ": line {line}"),
            Place::Row(row) => write!(f, ": row {row}"),
            Place::Item(item) => write!(f, ": item {item}"),
        }
    }
}
