//! The words of lists, filed under their sounds. [`super::listener`] searches them.
//!
//! The words of one sound key are a group of bytes, laid out so that a search reads few others:
//!
//! ```text
//! count │ a sketch for each │ an item and the place of its sounds for each │ their sounds
//! ```
//!
//! A sound is a number in the alphabet of segments, written as the character of that number.

use foldhash::HashMap;
use ngalan_sound::{Segment, Transcriber, TranscriberWorker};
use ngalan_text::{Document, Language, Script, Span, WordTable};

use super::compiled::Item;
use super::index::KeyHash;
use super::list::push_record;
use super::sounds::Heard;

const ROW_BYTES: usize = Item::BYTES + size_of::<u32>();

/// The words under one sound key.
#[derive(Clone, Copy)]
pub(super) struct SoundGroup<'a> {
    pub sketches: &'a [[u8; 8]],
    rows: &'a [[u8; ROW_BYTES]],
    sounds: &'a [u8],
    alphabet: &'a [[u8; 8]],
}

impl<'a> SoundGroup<'a> {
    /// The group that `bytes` begin with.
    pub fn read(bytes: &'a [u8], alphabet: &'a [u8]) -> Option<Self> {
        let (count, rest) = bytes.split_first_chunk()?;
        let count = u32::from_le_bytes(*count) as usize;
        let (sketches, rest) = rest.split_at_checked(count * size_of::<u64>())?;
        let (rows, sounds) = rest.split_at_checked(count * ROW_BYTES)?;
        let (sketches, rows) = (sketches.as_chunks().0, rows.as_chunks().0);
        Some(Self { sketches, rows, sounds, alphabet: alphabet.as_chunks().0 })
    }

    /// The item whose record is a word's spelling.
    pub fn item(self, word: usize) -> Item {
        let [item @ .., _, _, _, _] = self.rows[word];
        Item::from_bytes(item).0
    }

    pub fn segments(self, word: usize) -> impl Iterator<Item = Segment> {
        let end_of = |word: usize| {
            let [.., a, b, c, d] = self.rows[word];
            u32::from_le_bytes([a, b, c, d]) as usize
        };
        let sounds = &self.sounds[word.checked_sub(1).map_or(0, end_of)..end_of(word)];
        let numbers = str::from_utf8(sounds).unwrap_or_default().chars();
        numbers.map(move |at| Segment::from_bits(u64::from_le_bytes(self.alphabet[at as usize])))
    }
}

#[derive(Debug, Default)]
pub(super) struct SoundIndex {
    /// A transcriber for each language that lists are spelt in, made when first needed.
    readers: HashMap<Option<Language>, TranscriberWorker>,
    heard: Heard,
    /// A word is filed once, as the first list to have it would say it.
    filed: WordTable,
    scripts: Vec<Script>,
    numbers: HashMap<Segment, char>,
    alphabet: Vec<u8>,
    /// The sounds of `words`.
    text: String,
    words: Vec<Word>,
}

#[derive(Debug)]
struct Word {
    /// That of its sound key.
    rank: u64,
    sounds: Span,
    sketch: u64,
    item: Item,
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
        let Self { readers, heard, filed, scripts, numbers, alphabet, text, words } = self;
        let reader = readers.entry(language).or_insert_with(|| {
            Transcriber::for_language(language.unwrap_or(Language::UNDETERMINED)).worker()
        });
        for word in entry.tokens.iter().flat_map(|&token| entry.slice(token).split('-')) {
            let Some(script) = Script::of_word(word) else { continue };
            let count = filed.len();
            if filed.intern(word) as usize != count {
                continue;
            }
            let segments = reader.segments(word);
            if !heard.set(segments) {
                continue;
            }
            if word != entry.text {
                item.record = records.len() as u32;
                push_record(word, &[], records);
            }
            if !scripts.contains(&script) {
                scripts.push(script);
            }
            let (start, rank) = (text.len(), KeyHash::of(heard.key_in(script)).rank());
            for &segment in segments {
                text.push(*numbers.entry(segment).or_insert_with(|| {
                    alphabet.extend(segment.to_bits().to_le_bytes());
                    // No script has the 55,296 sounds that would reach the surrogates.
                    char::from_u32((alphabet.len() / 8 - 1) as u32).unwrap_or_default()
                }));
            }
            let sounds = Span::new(start, text.len());
            words.push(Word { rank, sounds, sketch: heard.sketch, item });
        }
    }

    /// Gives `file` the rank of each key, with the place of its group. Returns the scripts and the
    /// number of the words, then the groups and the alphabet.
    pub fn build(mut self, mut file: impl FnMut(u64, u32)) -> ((Vec<Script>, usize), [Vec<u8>; 2]) {
        self.words.sort_by_key(|word| word.rank);
        let mut bytes = Vec::new();
        for group in self.words.chunk_by(|a, b| a.rank == b.rank) {
            file(group[0].rank, bytes.len() as u32);
            bytes.extend((group.len() as u32).to_le_bytes());
            bytes.extend(group.iter().flat_map(|word| word.sketch.to_le_bytes()));
            let mut end = 0;
            for word in group {
                end += word.sounds.len() as u32;
                bytes.extend(word.item.to_bytes(true).into_iter().chain(end.to_le_bytes()));
            }
            bytes.extend(group.iter().flat_map(|word| self.text[word.sounds.range()].bytes()));
        }
        ((self.scripts, self.words.len()), [bytes, self.alphabet])
    }
}
