use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Numbers distinct words from zero, so that what depends on a word alone is computed once.
///
/// A cache keeps its values in vectors under these numbers, and bounds its memory by clearing both.
#[derive(Clone, Debug, Default)]
pub struct WordTable {
    entries: HashTable<Entry>,
    text: String,
    ends: Vec<u32>,
    hasher: RandomState,
}

/// Holds enough to know a short word without reading `text`, which would be a second cache miss.
#[derive(Clone, Copy, Debug)]
struct Entry {
    outline: Outline,
    number: u32,
}

/// A word's length, and its first and last eight bytes: all of it, up to [`Outline::WHOLE`] bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, packed(4))]
struct Outline {
    ends: [u64; 2],
    length: u32,
}

impl Outline {
    const WHOLE: usize = 16;

    #[inline]
    fn of(word: &[u8]) -> Self {
        let ends = if let Some((first, last)) = word.first_chunk().zip(word.last_chunk()) {
            [*first, *last].map(u64::from_le_bytes)
        } else if let Some((first, last)) = word.first_chunk().zip(word.last_chunk()) {
            [*first, *last].map(|end| u32::from_le_bytes(end).into())
        } else if let Some((&first, &last)) = word.first().zip(word.last()) {
            [u16::from_le_bytes([first, last]).into(), word[word.len() / 2].into()]
        } else {
            [0; 2]
        };
        Self { ends, length: word.len() as u32 }
    }

    /// `word` is asked for only if the outline is not all of it.
    #[inline]
    fn hash<'a>(self, hasher: &RandomState, word: impl FnOnce() -> &'a [u8]) -> u64 {
        let [first, last] = self.ends;
        match self.length as usize {
            ..=Self::WHOLE => hasher.hash_one((first, last)),
            _ => hasher.hash_one(word()),
        }
    }
}

/// The bytes of the word that has this number.
#[inline]
fn range(ends: &[u32], number: u32) -> Range<usize> {
    let start = number.checked_sub(1).map_or(0, |before| ends[before as usize]);
    start as usize..ends[number as usize] as usize
}

impl WordTable {
    /// The words that a cache holds unless told otherwise: the vocabulary of some 700,000 words of news.
    pub const CACHED_WORDS: usize = 64_000;

    /// The number of `word`. A new word gets the next number, the table's former [`len`](Self::len).
    #[inline]
    pub fn intern(&mut self, word: &str) -> u32 {
        self.get(word).unwrap_or_else(|| self.insert(word))
    }

    /// The number of `word`, if it has one.
    #[inline]
    pub fn get(&self, word: &str) -> Option<u32> {
        let outline = Outline::of(word.as_bytes());
        let is_word = |entry: &Entry| {
            entry.outline == outline
                && (word.len() <= Outline::WHOLE || self.word(entry.number) == word)
        };
        let hash = outline.hash(&self.hasher, || word.as_bytes());
        self.entries.find(hash, is_word).map(|entry| entry.number)
    }

    fn insert(&mut self, word: &str) -> u32 {
        let Self { entries, text, ends, hasher } = self;
        let entry = Entry { outline: Outline::of(word.as_bytes()), number: ends.len() as u32 };
        text.push_str(word);
        ends.push(text.len() as u32);
        let hash = |entry: &Entry| {
            entry.outline.hash(hasher, || &text.as_bytes()[range(ends, entry.number)])
        };
        entries.insert_unique(hash(&entry), entry, hash);
        entry.number
    }

    /// The word that has this number.
    pub fn word(&self, number: u32) -> &str {
        &self.text[range(&self.ends, number)]
    }

    /// The words, in the order of their numbers.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len() as u32).map(|number| self.word(number))
    }

    /// How many words it holds.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether it holds no word.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The bytes of all its words together.
    pub fn text_len(&self) -> usize {
        self.text.len()
    }

    /// Forgets every word, keeping the memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.text.clear();
        self.ends.clear();
    }
}

impl<S: AsRef<str>> FromIterator<S> for WordTable {
    fn from_iter<I: IntoIterator<Item = S>>(words: I) -> Self {
        let mut table = Self::default();
        for word in words {
            table.intern(word.as_ref());
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_differ_in_any_one_byte_or_in_length_are_told_apart() {
        let mut words = Vec::new();
        for length in 0..40 {
            words.push("a".repeat(length));
            words
                .extend((0..length).map(|at| "a".repeat(at) + "\0" + &"a".repeat(length - at - 1)));
        }
        let table: WordTable = words.iter().chain(&words).collect();
        assert!(table.words().eq(&words));
        assert!((0..).zip(&words).all(|(number, word)| table.get(word) == Some(number)));
        assert_eq!(table.get("b"), None);
    }
}
