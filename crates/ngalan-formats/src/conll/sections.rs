//! Cuts a CoNLL file into documents, and long ones into windows, without parsing its lines.

use std::{iter, mem};

use super::layout::Layout;
use crate::error::Problem;
use crate::read::{Batch, Batches, Block, Input, MAX_RECORD_BYTES, lines};
use crate::window::Window;
use crate::{Labels, Place, Result};

/// A window ends with the sentence that brings it to this many lines. Bytes would not do as the
/// measure: they depend on the tags.
const WINDOW_LINES: usize = 20_000;
/// A sentence cannot be cut, and tagging holds several hundred bytes for each of its tokens.
const MAX_SENTENCE_LINES: u64 = 1_000_000;

/// The lines of one record.
pub(super) struct Section {
    pub block: Block,
    pub window: Window,
    pub is_marked: bool,
    /// How many lines are neither blank nor marks of a new document.
    filled_lines: usize,
}

pub(crate) fn read(mut input: Input, labels: Labels) -> Result<Batches> {
    let sample = input.sample()?;
    let mut layout = Layout::of(&sample);
    if labels != Labels::Ignore {
        layout = layout.expecting_tags();
    }
    if labels == Labels::Require && !layout.has_tags() && !sample.trim().is_empty() {
        return Err(Problem::NoTags.at(input.origin));
    }
    let open = Section::new(&input, 1, true);
    let mut cutter = Cutter { input, open, closed: Vec::new(), sentence_line: 1 };
    Ok(Box::new(iter::from_fn(move || cutter.next_sections().transpose()).map(move |sections| {
        let sections = sections?;
        Ok(Batch::new(move |records| {
            for section in sections {
                let record = super::read::parse(&section, layout, labels)?;
                let is_only_comments =
                    record.document.tokens.is_empty() && record.window.is_whole();
                records.extend((!is_only_comments).then_some(record));
            }
            Ok(())
        }))
    })))
}

impl Section {
    fn new(input: &Input, first_line: u64, is_first: bool) -> Self {
        let block = Block { bytes: Vec::new(), origin: input.origin.clone(), first_line };
        Self {
            block,
            window: Window { is_first, ..Window::WHOLE },
            is_marked: false,
            filled_lines: 0,
        }
    }

    fn is_empty(&self) -> bool {
        self.filled_lines == 0 && self.window.is_first
    }
}

struct Cutter {
    input: Input,
    open: Section,
    closed: Vec<Section>,
    /// The line after the last blank one.
    sentence_line: u64,
}

impl Cutter {
    fn next_sections(&mut self) -> Result<Option<Vec<Section>>> {
        while self.closed.is_empty() {
            let Some(block) = self.input.take_lines()? else {
                if self.open.is_empty() {
                    return Ok(None);
                }
                self.close(0, true);
                break;
            };
            for (number, line) in (block.first_line..).zip(lines(&block.bytes)) {
                self.push(number, &block.bytes[line]);
                if number >= self.sentence_line + MAX_SENTENCE_LINES {
                    let problem = Problem::LongSentence(MAX_SENTENCE_LINES);
                    return Err(problem.at(block.origin.at(Place::Line(self.sentence_line))));
                }
            }
            if self.open.block.bytes.len() > MAX_RECORD_BYTES {
                let problem = Problem::TooLarge { what: "the sentence", limit: MAX_RECORD_BYTES };
                return Err(problem.at(block.origin.at(Place::Line(self.open.block.first_line))));
            }
        }
        Ok(Some(mem::take(&mut self.closed)))
    }

    fn push(&mut self, number: u64, line: &[u8]) {
        let is_blank = line.trim_ascii().is_empty();
        if line.starts_with(b"-DOCSTART-") || line.starts_with(b"# newdoc") {
            if !self.open.is_empty() {
                self.close(number, true);
            }
            self.open.is_marked = true;
        } else if !is_blank {
            if number == self.sentence_line && self.open.filled_lines >= WINDOW_LINES {
                self.close(number, false);
            }
            self.open.filled_lines += 1;
        }
        if is_blank {
            self.sentence_line = number + 1;
        }
        self.open.block.bytes.extend_from_slice(line);
        self.open.block.bytes.push(b'\n');
    }

    fn close(&mut self, next_line: u64, ends_document: bool) {
        self.open.window.is_last = ends_document;
        let next = Section::new(&self.input, next_line, ends_document);
        self.closed.push(mem::replace(&mut self.open, next));
    }
}
