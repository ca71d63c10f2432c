use crate::Span;

/// What an offset counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// UTF-8 bytes, as Rust and [`Span`] do.
    Byte,
    /// Unicode code points, as Python and JSONL output do.
    CodePoint,
    /// UTF-16 code units, as browsers and GATE do.
    Utf16,
}

/// Converts offsets into one text between bytes and another [`Unit`].
///
/// It is a cursor: a conversion costs the distance from the last, so sorted offsets cost one pass.
///
/// ```
/// # use ngalan_text::{Offsets, Span, Unit};
/// let mut offsets = Offsets::new("🙏 Cebu", Unit::CodePoint);
/// assert_eq!(offsets.range_of(Span::new(5, 9)), (2, 6));
/// assert_eq!(offsets.span_of(2, 6), Some(Span::new(5, 9)));
/// ```
#[derive(Clone, Debug)]
pub struct Offsets<'a> {
    text: &'a str,
    unit: Unit,
    byte: usize,
    offset: usize,
}

impl Unit {
    /// The length of some UTF-8, counting each character at its first byte.
    fn count(self, bytes: &[u8]) -> usize {
        let count = |test: fn(u8) -> bool| bytes.iter().filter(|&&byte| test(byte)).count();
        let characters = || count(|byte| byte & 0xC0 != 0x80);
        match self {
            Self::Byte => bytes.len(),
            Self::CodePoint => characters(),
            Self::Utf16 => characters() + count(|byte| byte >= 0xF0),
        }
    }
}

impl<'a> Offsets<'a> {
    /// A cursor at the start of `text`.
    pub fn new(text: &'a str, unit: Unit) -> Self {
        // In ASCII all units are bytes, which need no counting.
        Self { text, unit: if text.is_ascii() { Unit::Byte } else { unit }, byte: 0, offset: 0 }
    }

    /// The offset of `byte`, a character boundary of the text.
    pub fn offset_of(&mut self, byte: usize) -> usize {
        let bytes = self.text.as_bytes();
        if byte >= self.byte {
            self.offset += self.unit.count(&bytes[self.byte..byte]);
        } else {
            self.offset -= self.unit.count(&bytes[byte..self.byte]);
        }
        self.byte = byte;
        self.offset
    }

    /// The start and end offsets of `span`.
    pub fn range_of(&mut self, span: Span) -> (usize, usize) {
        (self.offset_of(span.start as usize), self.offset_of(span.end as usize))
    }

    /// The byte at `offset`, or `None` if that is inside a character or past the end.
    pub fn byte_of(&mut self, offset: usize) -> Option<usize> {
        if self.unit == Unit::Byte {
            return self.text.is_char_boundary(offset).then_some(offset);
        }
        while self.offset > offset {
            self.offset_of(self.text.floor_char_boundary(self.byte - 1));
        }
        while self.offset < offset && self.byte < self.text.len() {
            self.offset_of(self.text.ceil_char_boundary(self.byte + 1));
        }
        (self.offset == offset).then_some(self.byte)
    }

    /// The span between two offsets, or `None` if they are reversed or either has no byte.
    pub fn span_of(&mut self, start: usize, end: usize) -> Option<Span> {
        let (start, end) = (self.byte_of(start)?, self.byte_of(end)?);
        (start <= end).then(|| Span::new(start, end))
    }
}
