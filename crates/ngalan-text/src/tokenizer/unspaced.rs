//! Words in scripts without spaces, by ICU's dictionaries.

use std::sync::LazyLock;

use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use crate::{CharClass, Span};

static SEGMENTER: LazyLock<WordSegmenterBorrowed<'static>> =
    LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));

/// ICU is given this much at a time, so that a run of any length costs linear time.
const WINDOW_BYTES: usize = 512;

/// Appends the words of the run of unspaced letters at `start`, and returns where the run ends.
pub(super) fn segment(text: &str, start: usize, tokens: &mut Vec<Span>) -> usize {
    let in_run = |letter| CharClass::of(letter).intersects(CharClass::UNSPACED | CharClass::MARK);
    let end = text.len() - text[start..].trim_start_matches(in_run).len();
    let mut at = start;
    while at < end {
        let (from, to) = (at, text.floor_char_boundary(end.min(at + WINDOW_BYTES)));
        for boundary in SEGMENTER.segment_str(&text[from..to]).skip(1).map(|length| from + length) {
            // The window may have cut its last word, which therefore opens the next window.
            if boundary == to && to < end && at > from {
                break;
            }
            match tokens.last_mut() {
                Some(last) if CharClass::of_first(&text[at..]).contains(CharClass::MARK) => {
                    last.end = boundary as u32;
                }
                _ => tokens.push(Span::new(at, boundary)),
            }
            at = boundary;
        }
    }
    // Thai and Lao have no full stop, so a dot always marks an abbreviation: `กทม.`, `ส.ค.`
    let is_abbreviated = text[..end].ends_with(|letter| ('ก'..='ໟ').contains(&letter))
        && text[end..].strip_prefix('.').is_some_and(|after| !after.starts_with('.'));
    match tokens.last_mut() {
        Some(last) if is_abbreviated => {
            last.end += 1;
            end + 1
        }
        _ => end,
    }
}
