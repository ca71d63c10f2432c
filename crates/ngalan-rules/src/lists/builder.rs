use std::cmp::Ordering;

use ngalan_text::{CharClass, Document, Language, Span, Tokenizer};

use super::compiled::Item;
use super::error::Fault;
use super::key::{ZERO_WIDTH_SPACE, are_spaced, push_key};
use super::list::push_record;
use super::sound_index::SoundIndex;
use super::{List, ListError, ListId, Lists, Role};

/// Collects entries, and compiles them into [`Lists`].
#[derive(Debug)]
pub struct ListsBuilder {
    lists: Vec<List>,
    records: String,
    keys: String,
    /// Each item with its key, a span of `keys`.
    items: Vec<(Span, Item)>,
    sounds: SoundIndex,
    tokenizer: Tokenizer,
    entry: Document,
    word: String,
}

impl Default for ListsBuilder {
    fn default() -> Self {
        let (lists, records, keys, items, sounds, entry, word) = Default::default();
        let tokenizer = Tokenizer::for_language(Language::UNDETERMINED);
        Self { lists, records, keys, items, sounds, tokenizer, entry, word }
    }
}

impl ListsBuilder {
    /// The most lists in one builder.
    pub const MAX_LISTS: usize = 1 << 13;
    /// The most tokens in an entry, which bounds the work at each word of a text.
    pub const MAX_ENTRY_TOKENS: usize = 64;
    /// The most bytes of entries in one builder.
    pub const MAX_BYTES: usize = 1 << 30;

    /// Starts a list with no entries.
    ///
    /// # Errors
    /// Past [`MAX_LISTS`](Self::MAX_LISTS).
    pub fn add_list(&mut self, list: List) -> Result<ListId, ListError> {
        if self.lists.len() == Self::MAX_LISTS {
            return Err(Fault::TooManyLists.into());
        }
        self.lists.push(list);
        Ok(ListId(self.lists.len() as u32 - 1))
    }

    /// Adds an entry, with the names and values of its features, to one of this builder's lists.
    /// A blank entry is ignored.
    ///
    /// # Errors
    /// Past [`MAX_ENTRY_TOKENS`](Self::MAX_ENTRY_TOKENS) or [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn add(
        &mut self,
        list: ListId,
        name: &str,
        features: &[(&str, &str)],
    ) -> Result<(), ListError> {
        if self.records.len().max(self.keys.len()) + name.len() > Self::MAX_BYTES {
            return Err(Fault::TooLarge.into());
        }
        self.entry.text.clear();
        self.entry.text.extend(name.trim().split(ZERO_WIDTH_SPACE));
        self.tokenizer.tokenize(&mut self.entry);
        if self.entry.tokens.len() > Self::MAX_ENTRY_TOKENS {
            return Err(Fault::LongEntry(name.chars().take(40).collect()).into());
        }
        // The dot of a final abbreviation may as well be the text's full stop.
        self.entry.tokens.pop_if(|last| &self.entry.text[last.range()] == ".");

        let item =
            Item { list: list.0 as u16, role: Role::Whole, record: self.records.len() as u32 };
        push_record(&self.entry.text, features, &mut self.records);
        if let List { by_sound: true, language, .. } = self.lists[list.index()] {
            self.sounds.add(&self.entry, item, language, &mut self.records);
        }
        let key = self.file(item, false);
        if self.keys[key.range()].contains(['.', '\'']) {
            self.file(item, true);
        }
        Ok(())
    }

    /// Files the entry under its key, and each of its words under theirs. Writers leave out dots
    /// and apostrophes, so an entry that has any is filed a second time, `bare` of them.
    fn file(&mut self, item: Item, bare: bool) -> Span {
        let (start, first_word) = (self.keys.len(), self.items.len());
        for token in &self.entry.tokens {
            self.word.clear();
            push_key(self.entry.slice(*token), &mut self.word, |_, _, _| {});
            if bare && !CharClass::of_first(&self.word).contains(CharClass::DIGIT) {
                self.word.retain(|character| !matches!(character, '.' | '\''));
            }
            if are_spaced(&self.keys[start..], &self.word) {
                self.keys.push(' ');
            }
            let key = Span::new(self.keys.len(), self.keys.len() + self.word.len());
            self.keys.push_str(&self.word);
            if CharClass::of_first(&self.word).intersects(CharClass::LETTER | CharClass::DIGIT) {
                let role = if self.items.len() == first_word { Role::First } else { Role::Later };
                self.items.push((key, Item { role, record: 0, ..item }));
            }
        }
        let key = Span::new(start, self.keys.len());
        self.items.pop_if(|word| word.0 == key);
        if !key.is_empty() {
            self.items.push((key, item));
        }
        key
    }

    /// Compiles the lists.
    pub fn build(self) -> Lists {
        let Self { lists, records, keys, items, sounds, .. } = self;
        let text = |key: Span| &keys.as_bytes()[key.range()];
        let mut items: Vec<_> =
            items.into_iter().map(|(key, item)| (head(text(key)), key, item)).collect();
        // Comparing the first bytes as a number spares most visits to the keys' scattered memory.
        let by_key = |a: &(u128, Span, Item), b: &(u128, Span, Item)| {
            a.0.cmp(&b.0).then_with(|| match (a.1.len(), b.1.len()) {
                (..=HEAD_BYTES, ..=HEAD_BYTES) => Ordering::Equal,
                _ => text(a.1).cmp(text(b.1)),
            })
        };
        items.sort_unstable_by(|a, b| by_key(a, b).then(a.2.cmp(&b.2)));
        items.dedup_by(|a, b| a.2 == b.2 && by_key(a, b).is_eq());

        let mut fst = fst::raw::Builder::memory();
        let (scripts, sounds) = sounds.build(&mut fst);
        let mut bytes = Vec::with_capacity(items.len() * Item::BYTES);
        for group in items.chunk_by(|a, b| by_key(a, b).is_eq()) {
            let first = (bytes.len() / Item::BYTES) as u64;
            fst.insert(text(group[0].1), first).expect("the keys are sorted and distinct");
            for (index, (.., item)) in group.iter().enumerate() {
                bytes.extend(item.to_bytes(index + 1 == group.len()));
            }
        }
        let fst = fst.into_inner().expect("writing to memory succeeds");
        Lists::new(lists, scripts, [fst, bytes, sounds, records.into_bytes()].map(Into::into))
            .expect("the fst is fresh from its builder")
    }
}

const HEAD_BYTES: usize = size_of::<u128>();

/// The first bytes of a key, padded with zeros, which no key contains.
fn head(key: &[u8]) -> u128 {
    let mut head = [0; HEAD_BYTES];
    let length = key.len().min(HEAD_BYTES);
    head[..length].copy_from_slice(&key[..length]);
    u128::from_be_bytes(head)
}
