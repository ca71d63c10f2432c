//! Long documents are handled a window at a time, so that memory is bounded. Where a window ends
//! depends on the text alone, so that results do not depend on how it arrived.

use std::mem;

use ngalan_text::{Document, Span};

/// The most text in a window: about 20,000 words of Latin letters.
pub(crate) const WINDOW_BYTES: usize = 128 << 10;

/// Which part of its document a record is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub is_first: bool,
    pub is_last: bool,
    /// The line on which it starts, if its lines are the file's.
    pub line: Option<u64>,
}

impl Window {
    pub const WHOLE: Self = Self { is_first: true, is_last: true, line: None };

    pub fn is_whole(self) -> bool {
        self.is_first && self.is_last
    }
}

/// The length of the first window of `text`, which is UTF-8.
///
/// It ends at the last break of the best kind in its second half, so that no name is cut.
pub(crate) fn first_window(text: &[u8]) -> usize {
    const BREAKS: [&[&str]; 6] = [
        &["\n\n", "\n\r\n"],
        &[".\n", ".\r\n", "?\n", "!\n", "。", "።", "।", "۔", "؟", "។", "။"],
        &["\n"],
        &[". ", "? ", "! "],
        &[", ", "; ", "，"],
        &[" ", "\t"],
    ];
    if text.len() <= WINDOW_BYTES {
        return text.len();
    }
    let start = WINDOW_BYTES / 2;
    let after_last = |mark: &&str| {
        memchr::memmem::rfind(&text[start..WINDOW_BYTES], mark.as_bytes())
            .map(|at| start + at + mark.len())
    };
    let starts_character = |&at: &usize| text[at] & 0xC0 != 0x80;
    (BREAKS.iter().find_map(|marks| marks.iter().filter_map(after_last).max()))
        .or_else(|| (start..=WINDOW_BYTES).rfind(starts_character))
        .unwrap_or(WINDOW_BYTES)
}

/// Calls `tag` on the documents, giving it each long one that has no tokens a window at a time.
///
/// The windows are those in which a text file is read, so a text has one result in any format.
pub fn in_windows(documents: &mut [Document], mut tag: impl FnMut(&mut [Document])) {
    let is_long =
        |document: &Document| document.text.len() > WINDOW_BYTES && document.tokens.is_empty();
    for run in documents.chunk_by_mut(|a, b| !is_long(a) && !is_long(b)) {
        if !is_long(&run[0]) {
            tag(run);
            continue;
        }
        let Document { text, unknown, .. } = mem::take(&mut run[0]);
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let (text, after) = rest.split_at(first_window(rest.as_bytes()));
            let mut window = [Document::new(text)];
            tag(&mut window);
            let [window] = window;
            append(&mut run[0], window);
            rest = after;
        }
        run[0].unknown = unknown;
    }
}

/// Adds the next window to a document.
pub(crate) fn append(document: &mut Document, mut window: Document) {
    let (bytes, tokens) = (document.text.len(), document.tokens.len());
    let moved = |span: &Span| Span::new(bytes + span.range().start, bytes + span.range().end);
    for entity in &mut window.entities {
        entity.span = moved(&entity.span);
    }
    document.text.push_str(&window.text);
    document.tokens.extend(window.tokens.iter().map(moved));
    document.parts_of_speech.append(&mut window.parts_of_speech);
    document.sentences.extend(window.sentences.iter().map(|s| tokens + s.start..tokens + s.end));
    document.entities.append(&mut window.entities);
    document.unknown.extend(window.unknown.iter().map(moved));
    document.uncased.extend(window.uncased.iter().map(moved));
}

/// Cuts the documents into runs that end as soon as they have `bytes` of text.
pub fn runs_of(documents: &mut [Document], bytes: usize) -> impl Iterator<Item = &mut [Document]> {
    let mut length = 0;
    documents.split_inclusive_mut(move |document| {
        length += document.text.len();
        let is_full = length >= bytes;
        length = if is_full { 0 } else { length };
        is_full
    })
}
