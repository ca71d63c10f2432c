//! Bytes from a file or a pipe, handed out in blocks that know their place.

use std::io::{self, Read};
use std::{iter, mem};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::Problem;
use crate::window::WINDOW_BYTES;
use crate::{Encoding, Origin, Place, Result};

/// The most that is held in memory as one piece: a line, a sentence, or a file that cannot stream.
pub(crate) const MAX_RECORD_BYTES: usize = 512 << 20;

pub(crate) struct Input {
    pub origin: Origin,
    source: Box<dyn Read + Send>,
    /// What has been read and not yet taken.
    buffer: Vec<u8>,
    chunk: Vec<u8>,
    has_ended: bool,
    /// The line on which `buffer` starts.
    line: u64,
}

/// Part of a file, not yet known to be UTF-8.
pub(crate) struct Block {
    pub bytes: Vec<u8>,
    pub origin: Origin,
    pub first_line: u64,
}

impl Input {
    pub fn binary(origin: Origin, source: impl Read + Send + 'static) -> Self {
        let (buffer, chunk) = (Vec::new(), vec![0; WINDOW_BYTES]);
        Self { origin, source: Box::new(source), buffer, chunk, has_ended: false, line: 1 }
    }

    /// Text without its byte-order mark. UTF-8 passes through unchecked, so that a fault in it is
    /// reported later with its line and not replaced.
    pub fn text(
        origin: Origin,
        source: impl Read + Send + 'static,
        encoding: Option<Encoding>,
    ) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(encoding.map(|Encoding(named)| named).filter(|&e| e != encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(encoding.is_none_or(|Encoding(named)| named == encoding_rs::UTF_8))
            .build(source);
        Self::binary(origin, decoded)
    }

    /// Waits for some more bytes. Returns whether any came.
    fn read_more(&mut self) -> Result<bool> {
        while !self.has_ended {
            match self.source.read(&mut self.chunk) {
                Ok(length) => {
                    self.buffer.extend_from_slice(&self.chunk[..length]);
                    self.has_ended = length == 0;
                    break;
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(Problem::Io(cause).at(self.origin.clone())),
            }
        }
        Ok(!self.has_ended)
    }

    /// The next `length` bytes, or fewer at the end, without taking them.
    pub fn peek(&mut self, length: usize) -> Result<&[u8]> {
        while self.buffer.len() < length && self.read_more()? {}
        Ok(&self.buffer[..length.min(self.buffer.len())])
    }

    /// The whole lines of the next window, from which a reader learns the file's habits.
    pub fn sample(&mut self) -> Result<String> {
        let bytes = self.peek(WINDOW_BYTES)?;
        let end = memchr::memrchr2(b'\n', b'\r', bytes).filter(|_| bytes.len() == WINDOW_BYTES);
        Ok(String::from_utf8_lossy(&bytes[..end.unwrap_or(bytes.len())]).into_owned())
    }

    /// The whole lines that have arrived, without taking them. It waits for one, but no more.
    pub fn peek_lines(&mut self) -> Result<&[u8]> {
        let mut searched = 0;
        loop {
            if let Some(at) = memchr::memrchr(b'\n', &self.buffer[searched..]) {
                return Ok(&self.buffer[..=searched + at]);
            }
            searched = self.buffer.len();
            if searched > MAX_RECORD_BYTES {
                let problem = Problem::TooLarge { what: "the line", limit: MAX_RECORD_BYTES };
                return Err(problem.at(self.origin.at(Place::Line(self.line))));
            }
            if !self.read_more()? {
                return Ok(&self.buffer);
            }
        }
    }

    /// Takes `length` bytes that have been peeked at.
    pub fn take(&mut self, length: usize) -> Block {
        let rest = self.buffer.split_off(length);
        let bytes = mem::replace(&mut self.buffer, rest);
        let first_line = self.line;
        self.line += line_breaks(&bytes);
        Block { bytes, origin: self.origin.clone(), first_line }
    }

    /// Takes the whole lines that have arrived, or `None` at the end.
    pub fn take_lines(&mut self) -> Result<Option<Block>> {
        let length = self.peek_lines()?.len();
        Ok((length > 0).then(|| self.take(length)))
    }

    pub fn take_all(mut self) -> Result<Block> {
        let length = self.peek(MAX_RECORD_BYTES + 1)?.len();
        if length > MAX_RECORD_BYTES {
            return Err(
                Problem::TooLarge { what: "the file", limit: MAX_RECORD_BYTES }.at(self.origin)
            );
        }
        Ok(self.take(length))
    }
}

impl Block {
    pub fn text(&self) -> Result<&str> {
        str::from_utf8(&self.bytes).map_err(|fault| {
            let before = line_breaks(&self.bytes[..fault.valid_up_to()]);
            let place = self.origin.at(Place::Line(self.first_line + before));
            Problem::NotUtf8(Some("--encoding")).at(place)
        })
    }

    /// Each line without its ending, and its number.
    pub fn lines(&self) -> Result<impl Iterator<Item = (u64, &str)>> {
        let text = self.text()?;
        Ok((self.first_line..).zip(lines(text.as_bytes()).map(|line| &text[line])))
    }
}

/// How many line endings `text` has.
pub(crate) fn line_breaks(text: &[u8]) -> u64 {
    let is_alone = |at: &usize| text.get(at + 1) != Some(&b'\n');
    let lone_returns = memchr::memchr_iter(b'\r', text).filter(is_alone);
    (memchr::memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// Where the lines are, without their endings: LF, CR LF or CR.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut start = 0;
    iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + 1 + usize::from(rest[length..].starts_with(b"\r\n"));
        Some(line)
    })
}
