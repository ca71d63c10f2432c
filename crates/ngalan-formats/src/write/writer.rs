use std::io::{self, Write};
use std::path::Path;
use std::{fmt, mem};

use super::files::DocumentFiles;
use super::{Piece, Rendered, html, xml};
use crate::json::SpooledObject;
use crate::read::MAX_RECORD_BYTES;
use crate::{Format, Harmless, Record, WriteOptions, window};

/// Puts rendered records together, in the order in which they are given.
pub struct Writer<'a> {
    destination: Destination<'a>,
    options: WriteOptions,
    has_begun: bool,
    spooled: SpooledObject,
    /// The windows so far of a document that has to be written whole.
    joined: Option<Box<Record>>,
    tally: html::Tally,
}

enum Destination<'a> {
    Stream(Stream<'a>),
    Files(DocumentFiles),
}

impl<'a> Writer<'a> {
    /// Writes to a stream. GATE's XML and brat then take one document only, and brat no text.
    pub fn new(out: &'a mut dyn Write, options: WriteOptions) -> Self {
        // Plain text is made harmless as it is rendered, before its colours are added.
        let is_guarded =
            options.is_terminal && !matches!(options.format, Format::Text | Format::Lines);
        Self::to(Destination::Stream(Stream { out, is_guarded, pending: Vec::new() }), options)
    }

    /// Writes a format that has [one document a file](Format::is_one_document).
    ///
    /// If `path` is a folder, or ends with a slash, each document gets a file there that is named
    /// after its source. Otherwise there may be only one document.
    pub fn to_files(path: &Path, options: WriteOptions) -> Self {
        Self::to(Destination::Files(DocumentFiles::new(path, options.format)), options)
    }

    fn to(destination: Destination<'a>, options: WriteOptions) -> Self {
        let (spooled, tally) = Default::default();
        Self { destination, options, has_begun: false, spooled, joined: None, tally }
    }

    /// Writes the next records, and flushes them so that a waiting reader has them at once.
    pub fn write(&mut self, rendered: Rendered) -> io::Result<()> {
        self.tally.merge(rendered.tally);
        for piece in rendered.pieces {
            match piece {
                Piece::Bytes(bytes, lead) => {
                    let lead = if self.begin()? { lead } else { 0 };
                    self.stream()?.write_all(&bytes[lead..])?;
                }
                Piece::Record(record)
                    if matches!(self.options.format, Format::Jsonl | Format::Json) =>
                {
                    self.spool(&record)?;
                }
                Piece::Record(record) => self.join(record)?,
            }
        }
        self.stream().map_or(Ok(()), Write::flush)
    }

    /// Ends the output.
    pub fn finish(mut self) -> io::Result<()> {
        if let Destination::Files(files) = self.destination {
            return files.finish();
        }
        self.begin()?;
        let (format, tally) = (self.options.format, mem::take(&mut self.tally));
        let out = self.stream()?;
        match format {
            Format::Json | Format::LabelStudio => out.write_all(b"\n]\n"),
            Format::Html => html::close(out, &tally),
            Format::Xml => xml::close(out),
            _ => Ok(()),
        }?;
        out.flush()
    }

    fn stream(&mut self) -> io::Result<&mut Stream<'a>> {
        match &mut self.destination {
            Destination::Stream(stream) => Ok(stream),
            Destination::Files(_) => Err(io::Error::other("this format is written as one file")),
        }
    }

    /// Writes what opens the output, and returns true, unless that has been done.
    fn begin(&mut self) -> io::Result<bool> {
        if mem::replace(&mut self.has_begun, true) {
            return Ok(false);
        }
        match self.options.format {
            Format::Json | Format::LabelStudio => self.stream()?.write_all(b"[\n"),
            Format::Html => html::open(self.stream()?),
            Format::Xml => xml::open(self.stream()?),
            _ => Ok(()),
        }?;
        Ok(true)
    }

    fn separate(&mut self, record: &Record) -> io::Result<()> {
        let separator = if self.begin()? { "" } else { self.options.separator_before(record) };
        self.stream()?.write_all(separator.as_bytes())
    }

    fn spool(&mut self, record: &Record) -> io::Result<()> {
        self.separate(record)?;
        let (options, mut spooled) = (self.options, mem::take(&mut self.spooled));
        spooled.write(self.stream()?, record, options)?;
        self.spooled = spooled;
        let ending = if record.window.is_last { options.terminator() } else { "" };
        self.stream()?.write_all(ending.as_bytes())
    }

    fn join(&mut self, next: Box<Record>) -> io::Result<()> {
        let is_last = next.window.is_last;
        let mut record = match self.joined.take() {
            Some(mut record) => {
                window::append(&mut record.document, next.document);
                record
            }
            None => next,
        };
        if record.document.text.len() > MAX_RECORD_BYTES {
            let (origin, limit) = (&record.origin, MAX_RECORD_BYTES >> 20);
            let message = format!("{origin}: this format is limited to {limit} MiB; use jsonl");
            return Err(io::Error::other(message));
        }
        if !is_last {
            self.joined = Some(record);
            return Ok(());
        }
        let mut bytes = Vec::new();
        self.options.write_record(&mut bytes, &mut record)?;
        match (&mut self.destination, self.options.format) {
            (Destination::Files(files), _) => files.write(&record, bytes),
            (_, format @ (Format::Gate | Format::Brat)) if self.has_begun => {
                Err(DocumentFiles::too_many(format))
            }
            _ => {
                self.separate(&record)?;
                self.stream()?.write_all(&bytes)
            }
        }
    }
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("options", &self.options).finish_non_exhaustive()
    }
}

/// An output that, if guarded, passes on only harmless characters.
struct Stream<'a> {
    out: &'a mut dyn Write,
    is_guarded: bool,
    /// What is held back until a flush, when it is sure to end with a whole character.
    pending: Vec<u8>,
}

impl Write for Stream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_guarded { self.pending.write(bytes) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        write!(self.out, "{}", Harmless(&String::from_utf8_lossy(&mem::take(&mut self.pending))))?;
        self.out.flush()
    }
}
