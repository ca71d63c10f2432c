//! Plain text.

use std::iter;

use ngalan_text::Document;

use super::{Batch, Batches, Input};
use crate::window::{WINDOW_BYTES, Window, first_window};
use crate::{Place, Record, Result};

/// The file as one document, a window to a batch.
pub(super) fn windows(mut input: Input) -> Batches {
    let mut previous: Option<Window> = None;
    let mut next = move || -> Result<Option<Batch>> {
        if previous.is_some_and(|window| window.is_last) {
            return Ok(None);
        }
        let ahead = input.peek(WINDOW_BYTES + 1)?;
        let (length, is_last) = (first_window(ahead), ahead.len() <= WINDOW_BYTES);
        let block = input.take(length);
        let window = Window { is_first: previous.is_none(), is_last, line: Some(block.first_line) };
        previous = Some(window);
        Ok(Some(Batch::new(move |records| {
            let document = Document::new(block.text()?);
            records.push(Record { window, ..Record::new(document, block.origin) });
            Ok(())
        })))
    };
    Box::new(iter::from_fn(move || next().transpose()))
}

/// Each line as a document.
pub(super) fn each_line(mut input: Input) -> Batches {
    Box::new(iter::from_fn(move || input.take_lines().transpose()).map(|block| {
        let block = block?;
        Ok(Batch::new(move |records| {
            records.extend(block.lines()?.map(|(number, line)| {
                Record::new(Document::new(line), block.origin.at(Place::Line(number)))
            }));
            Ok(())
        }))
    }))
}
