//! Filing the words of lists under their sounds. [`super::listener`] searches the result.

use ngalan_text::{Document, Language, Script, Span, WordTable};

use super::compiled::{Item, SOUND_BYTES};
use super::list::push_record;
use super::sounds::{Heard, Readers};

#[derive(Debug)]
pub(super) struct SoundIndex {
    readers: Readers,
    heard: Heard,
    /// A word is filed once, as the first list to have it would say it.
    filed: WordTable,
    scripts: Vec<Script>,
    keys: String,
    /// The key of each word, as a span of `keys`, with its sketch and item.
    rows: Vec<(Span, u64, Item)>,
}

impl Default for SoundIndex {
    fn default() -> Self {
        let (readers, filed, scripts, keys, rows) = Default::default();
        Self { readers, heard: Heard::new(), filed, scripts, keys, rows }
    }
}

impl SoundIndex {
    /// Files the words of an entry. One that is not the whole entry gets a record of its own.
    pub fn add(
        &mut self,
        entry: &Document,
        mut item: Item,
        language: Option<Language>,
        records: &mut String,
    ) {
        let words = entry.tokens.iter().flat_map(|&token| entry.slice(token).split('-'));
        for word in words {
            let Some(script) = Script::of_word(word) else { continue };
            let filed = self.filed.len();
            let is_new = self.filed.intern(word) as usize == filed;
            if !is_new || !self.heard.set(self.readers.segments(word, language)) {
                continue;
            }
            if word != entry.text {
                item.record = records.len() as u32;
                push_record(word, &[], records);
            }
            if !self.scripts.contains(&script) {
                self.scripts.push(script);
            }
            let start = self.keys.len();
            self.keys.push_str(self.heard.key_in(script));
            self.rows.push((Span::new(start, self.keys.len()), self.heard.sketch, item));
        }
    }

    /// Puts the keys into an empty fst, where they sort before every spelling, and returns the
    /// scripts and the rows.
    pub fn build(mut self, fst: &mut fst::raw::Builder<Vec<u8>>) -> (Vec<Script>, Vec<u8>) {
        let key = |row: &(Span, u64, Item)| &self.keys[row.0.range()];
        self.rows.sort_by_key(key);
        let mut bytes = Vec::with_capacity(self.rows.len() * SOUND_BYTES);
        for group in self.rows.chunk_by(|a, b| key(a) == key(b)) {
            let first = (bytes.len() / SOUND_BYTES) as u64;
            fst.insert(key(&group[0]), first).expect("the keys are sorted and distinct");
            for (index, (_, sketch, item)) in group.iter().enumerate() {
                bytes.extend(sketch.to_le_bytes());
                bytes.extend(item.to_bytes(index + 1 == group.len()));
            }
        }
        (self.scripts, bytes)
    }
}
