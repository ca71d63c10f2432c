//! Converts offsets that come in any order, and checks them against the text that they quote.

use ngalan_text::{Offsets, Span, Unit};

use crate::error::Problem;

/// A stretch of text as a file gives it.
#[derive(Debug)]
pub(super) struct Stretch {
    pub start: usize,
    pub end: usize,
    pub quote: Option<String>,
}

/// The span of each stretch, or a fault and the index of its stretch.
pub(super) type Located = Result<Vec<Span>, (usize, Problem)>;

impl From<(usize, usize)> for Stretch {
    fn from((start, end): (usize, usize)) -> Self {
        Self { start, end, quote: None }
    }
}

/// Converts both ends of each pair, visiting them in order, since that takes one pass of the text.
fn convert<T: Copy + Default>(
    pairs: impl Iterator<Item = (usize, usize)>,
    mut convert: impl FnMut(usize) -> T,
) -> Vec<(T, T)> {
    let mut ends: Vec<_> = pairs.flat_map(|(start, end)| [start, end]).zip(0..).collect();
    ends.sort_unstable();
    let mut converted = vec![T::default(); ends.len()];
    for (end, index) in ends {
        converted[index] = convert(end);
    }
    converted.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

/// The start and end of each span, in `unit`.
pub(super) fn ranges(
    text: &str,
    unit: Unit,
    spans: impl Iterator<Item = Span>,
) -> Vec<(usize, usize)> {
    let mut offsets = Offsets::new(text, unit);
    convert(spans.map(|span| (span.range().start, span.range().end)), |byte| {
        offsets.offset_of(byte)
    })
}

pub(super) fn locate(text: &str, unit: Unit, stretches: &[Stretch]) -> Located {
    let mut offsets = Offsets::new(text, unit);
    let pairs = stretches.iter().map(|stretch| (stretch.start, stretch.end));
    let bytes = convert(pairs, |offset| offsets.byte_of(offset));
    let spans = bytes.into_iter().zip(stretches).enumerate().map(|(index, (bytes, stretch))| {
        let Stretch { start, end, ref quote } = *stretch;
        let Some(found) =
            bytes.0.zip(bytes.1).map(|(first, last)| first..last).filter(|_| start <= end)
        else {
            return Err((index, Problem::BadOffsets { start, end, length: text.chars().count() }));
        };
        match quote.as_deref().filter(|quote| !is_same(&text[found.clone()], quote)) {
            Some(quote) => Err((
                index,
                Problem::Misquoted { start, end, found: text[found].into(), quoted: quote.into() },
            )),
            None => Ok(Span::new(found.start, found.end)),
        }
    });
    spans.collect()
}

/// As [`locate`], for tools whose files count either way, depending on the version or on whether a
/// browser or a script wrote them. The other unit is taken only if it fits and `usual` does not.
pub(super) fn locate_either(text: &str, usual: Unit, stretches: &[Stretch]) -> Located {
    let other = if usual == Unit::Utf16 { Unit::CodePoint } else { Unit::Utf16 };
    let fits = |spans: &Vec<Span>| {
        spans
            .iter()
            .zip(stretches)
            .all(|(&span, stretch)| stretch.quote.is_some() || is_whole_words(text, span))
    };
    match locate(text, usual, stretches) {
        Ok(spans) if fits(&spans) => Ok(spans),
        doubtful => locate(text, other, stretches).ok().filter(fits).map_or(doubtful, Ok),
    }
}

fn is_whole_words(text: &str, span: Span) -> bool {
    let is_inside_word = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphanumeric)
    };
    let range = span.range();
    !is_inside_word(range.start)
        && !is_inside_word(range.end)
        && text[range].trim().len() == span.len()
}

/// Tools change the white space in a quotation, and Label Studio spells a line break `\n`.
fn is_same(found: &str, quote: &str) -> bool {
    let is_spaced_alike = |quote: &str| found.split_whitespace().eq(quote.split_whitespace());
    is_spaced_alike(quote) || is_spaced_alike(&quote.replace("\\n", "\n"))
}
