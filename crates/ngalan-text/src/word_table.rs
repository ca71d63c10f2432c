use std::hash::BuildHasher;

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

/// The word's place is kept beside its number to save a cache miss on every look-up.
#[derive(Clone, Copy, Debug)]
struct Entry {
    start: u32,
    end: u32,
    number: u32,
}

impl Entry {
    fn bytes(self, text: &str) -> &[u8] {
        &text.as_bytes()[self.start as usize..self.end as usize]
    }
}

impl WordTable {
    /// The number of `word`. A new word gets the next number, the table's former [`len`](Self::len).
    #[inline]
    pub fn intern(&mut self, word: &str) -> u32 {
        self.get(word).unwrap_or_else(|| self.insert(word))
    }

    /// The number of `word`, if it has one.
    #[inline]
    pub fn get(&self, word: &str) -> Option<u32> {
        let hash = self.hasher.hash_one(word.as_bytes());
        let found = self.entries.find(hash, |entry| entry.bytes(&self.text) == word.as_bytes());
        found.map(|entry| entry.number)
    }

    fn insert(&mut self, word: &str) -> u32 {
        let Self { entries, text, ends, hasher } = self;
        let start = text.len() as u32;
        text.push_str(word);
        let entry = Entry { start, end: text.len() as u32, number: ends.len() as u32 };
        ends.push(entry.end);
        let hash = |entry: &Entry| hasher.hash_one(entry.bytes(text));
        entries.insert_unique(hash(&entry), entry, hash);
        entry.number
    }

    /// The word that has this number.
    pub fn word(&self, number: u32) -> &str {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start as usize..self.ends[number as usize] as usize]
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
