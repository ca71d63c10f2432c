use ngalan_text::{CharClass, Document, Language, Tokenizer};

use super::compiled::Item;
use super::error::Fault;
use super::index::{self, Filed, KeyHash};
use super::key::{ZERO_WIDTH_SPACE, are_spaced, push_key};
use super::list::push_record;
use super::sound_index::SoundIndex;
use super::{List, ListError, ListId, Lists, Role};

/// Collects entries, and compiles them into [`Lists`].
#[derive(Debug)]
pub struct ListsBuilder {
    lists: Vec<List>,
    records: String,
    /// The rank of each key with an item, or with none if it is the first tokens of another.
    items: Vec<(u64, Option<Item>)>,
    sounds: SoundIndex,
    tokenizer: Tokenizer,
    entry: Document,
    key: String,
    word: String,
}

impl Default for ListsBuilder {
    fn default() -> Self {
        let (lists, records, items, sounds, entry, key, word) = Default::default();
        let tokenizer = Tokenizer::for_language(Language::UNDETERMINED);
        Self { lists, records, items, sounds, tokenizer, entry, key, word }
    }
}

impl ListsBuilder {
    /// The most lists in one builder.
    pub const MAX_LISTS: usize = 1 << 13;
    /// The most tokens in an entry, which bounds the work at each word of a text.
    pub const MAX_ENTRY_TOKENS: usize = 64;
    /// The most bytes of entries in one builder.
    pub const MAX_BYTES: usize = 1 << 28;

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
        if self.records.len() + name.len() > Self::MAX_BYTES {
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
        self.file(item, false);
        if self.key.contains(['.', '\'']) {
            self.file(item, true);
        }
        Ok(())
    }

    /// Files the entry under its key, and each of its words under theirs. Writers leave out dots
    /// and apostrophes, so an entry that has any is filed a second time, `bare` of them.
    fn file(&mut self, item: Item, bare: bool) {
        let Self { items, entry, key, word, .. } = self;
        let (first_word, mut last_length) = (items.len(), 0);
        key.clear();
        for token in &entry.tokens {
            word.clear();
            push_key(entry.slice(*token), word, |_, _, _| {});
            if bare && !CharClass::of_first(word).contains(CharClass::DIGIT) {
                word.retain(|character| !matches!(character, '.' | '\''));
            }
            if are_spaced(key, word) {
                key.push(' ');
            }
            key.push_str(word);
            if CharClass::of_first(word).intersects(CharClass::LETTER | CharClass::DIGIT) {
                let role = if items.len() == first_word { Role::First } else { Role::Later };
                items.push((KeyHash::of(word).rank(), Some(Item { role, record: 0, ..item })));
                last_length = word.len();
            }
        }
        if key.is_empty() {
            return;
        }
        // A word that is the whole entry is no part of it.
        items.pop_if(|_| last_length == key.len());
        // Texts are cut into tokens in many ways, so a key can be left off wherever a token can end.
        let (mut hash, mut hashed) = (KeyHash::of(""), 0);
        for (at, _) in key.char_indices().skip(1) {
            let (before, after) = key.split_at(at);
            if !are_spaced(before, after) && !before.ends_with(' ') {
                (hash, hashed) = (hash.then(&before[hashed..]), at);
                items.push((hash.rank(), None));
            }
        }
        items.push((hash.then(&key[hashed..]).rank(), Some(item)));
    }

    /// Compiles the lists.
    pub fn build(self) -> Lists {
        let Self { lists, records, mut items, sounds, .. } = self;
        items.sort_unstable();
        items.dedup();
        let (mut keys, mut bytes) = (Vec::new(), Vec::new());
        for group in items.chunk_by(|a, b| a.0 == b.0) {
            let (rank, goes_on) = (group[0].0, group[0].1.is_none());
            let first = (group.len() > usize::from(goes_on)).then_some(bytes.len() / Item::BYTES);
            keys.push((rank, Filed { first: first.map(|first| first as u32), goes_on }));
            for (index, (_, item)) in group.iter().enumerate() {
                bytes.extend(item.iter().flat_map(|item| item.to_bytes(index + 1 == group.len())));
            }
        }
        let (heard, [groups, alphabet]) = sounds.build(|rank, first| {
            keys.push((rank, Filed { first: Some(first), goes_on: false }));
        });
        keys.sort_by_key(|key| key.0);
        let sections = [index::build(&keys), bytes, groups, alphabet, records.into_bytes()];
        Lists::new(lists, heard, sections.map(Into::into))
    }
}
