//! Lists in the form that is searched, which is also the form that is stored.
//!
//! The [`index`] maps each key to the first of its items. An item says that a list holds the key in some
//! role, and where the entry's record is. For the entries `San Pablo` and `San`:
//!
//! ```text
//! "pablo"     → (list 0, later)
//! "san"       → (list 0, whole, "San"), (list 0, first)
//! "san pablo" → (list 0, whole, "San Pablo")
//! ```

use std::borrow::Cow;
use std::sync::Arc;

use ngalan_text::Script;

use super::error::Fault;
use super::index::{self, Filed, KeyHash};
use super::list::RECORD_END;
use super::sound_index::SoundGroup;
use super::{Entry, List, ListError, Role};

/// The first bytes of compiled lists. The last of them is the format's number.
const MAGIC: &[u8] = b"ngalan lists\x01";

/// Compiled lists. They are immutable, and cloning is cheap.
#[derive(Clone)]
pub struct Lists(Arc<Sections>);

struct Sections {
    lists: Vec<List>,
    /// The scripts of the words that can be found by sound.
    sound_scripts: Vec<Script>,
    /// How many such words there are.
    sound_count: usize,
    keys: Bytes,
    items: Bytes,
    /// A [`SoundGroup`] for each sound key, and the segments that they number.
    sounds: Bytes,
    alphabet: Bytes,
    records: Bytes,
}

type Bytes = Cow<'static, [u8]>;

/// The items of a key are sorted, so that those of one list and role are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Item {
    pub list: u16,
    pub role: Role,
    pub record: u32,
}

impl Item {
    pub const BYTES: usize = 6;

    /// Thirteen bits of list, two of role, one that marks a key's last item, and the record.
    pub fn to_bytes(self, is_last: bool) -> [u8; Self::BYTES] {
        let [a, b] = (self.list << 3 | (self.role as u16) << 1 | u16::from(is_last)).to_le_bytes();
        let [c, d, e, f] = self.record.to_le_bytes();
        [a, b, c, d, e, f]
    }

    pub fn from_bytes([a, b, record @ ..]: [u8; Self::BYTES]) -> (Self, bool) {
        let tag = u16::from_le_bytes([a, b]);
        let role = [Role::Whole, Role::First, Role::Later][usize::from(tag >> 1 & 3).min(2)];
        (Self { list: tag >> 3, role, record: u32::from_le_bytes(record) }, tag & 1 == 1)
    }
}

impl Lists {
    pub(super) fn new(
        lists: Vec<List>,
        (sound_scripts, sound_count): (Vec<Script>, usize),
        [keys, items, sounds, alphabet, records]: [Bytes; 5],
    ) -> Self {
        let sections =
            Sections { lists, sound_scripts, sound_count, keys, items, sounds, alphabet, records };
        Self(Arc::new(sections))
    }

    /// Uses the result of [`to_bytes`](Self::to_bytes) in place. No entry is read or checked, so
    /// this is for bytes that a build script wrote and the program embeds.
    ///
    /// # Errors
    /// If the bytes are cut short, or are not compiled lists of this version.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, ListError> {
        let read = || {
            let mut rest = bytes.strip_prefix(MAGIC)?;
            let mut section = || {
                let length = u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?);
                rest.split_off(..usize::try_from(length).ok()?)
            };
            let lists = str::from_utf8(section()?).ok()?.split_terminator(RECORD_END);
            let lists = lists.map(List::from_record).collect::<Option<_>>()?;
            let scripts = str::from_utf8(section()?).ok()?.split_whitespace();
            let scripts = scripts.map(Script::from_code).collect::<Option<_>>()?;
            let count = str::from_utf8(section()?).ok()?.parse().ok()?;
            let sections = [section()?, section()?, section()?, section()?, section()?];
            Some(Self::new(lists, (scripts, count), sections.map(Cow::from)))
        };
        read().ok_or_else(|| Fault::NotCompiled.into())
    }

    /// The lists as bytes that are the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut lists = String::new();
        self.lists().iter().for_each(|list| list.push_record(&mut lists));
        let mut bytes = MAGIC.to_vec();
        let Sections { sound_scripts, keys, items, sounds, alphabet, records, .. } = &*self.0;
        let scripts = sound_scripts.iter().map(Script::code).collect::<Vec<_>>().join(" ");
        let count = self.sound_count().to_string();
        let heading = [&lists, &scripts, &count].map(String::as_bytes);
        for section in
            heading.into_iter().chain([keys, items, sounds, alphabet, records].map(|s| &**s))
        {
            bytes.extend((section.len() as u64).to_le_bytes());
            bytes.extend_from_slice(section);
        }
        bytes
    }

    /// The lists, in the order in which they were added.
    pub fn lists(&self) -> &[List] {
        &self.0.lists
    }

    #[inline]
    pub(super) fn find(&self, key: KeyHash) -> Filed {
        index::find(&self.0.keys, key).unwrap_or_default()
    }

    /// The numbered items of a key, from `first` on.
    pub(super) fn items_from(&self, first: u32) -> impl Iterator<Item = (u32, Item)> {
        let mut ended = false;
        let items = self.0.items.as_chunks().0.iter().skip(first as usize);
        (first..).zip(items).map_while(move |(number, &bytes)| {
            let (item, is_last) = Item::from_bytes(bytes);
            (!std::mem::replace(&mut ended, is_last)).then_some((number, item))
        })
    }

    pub(super) fn sound_scripts(&self) -> &[Script] {
        &self.0.sound_scripts
    }

    pub(super) fn sound_count(&self) -> usize {
        self.0.sound_count
    }

    /// The words under a sound key.
    pub(super) fn words_that_sound(&self, key: &str) -> Option<SoundGroup<'_>> {
        let first = self.find(KeyHash::of(key)).first? as usize;
        SoundGroup::read(self.0.sounds.get(first..)?, &self.0.alphabet)
    }

    pub(super) fn list(&self, item: Item) -> &List {
        &self.0.lists[usize::from(item.list)]
    }

    pub(super) fn entry(&self, item: Item) -> Entry<'_> {
        let records = self.0.records.get(item.record as usize..).unwrap_or_default();
        let record = records.split(|&byte| byte == RECORD_END as u8).next().unwrap_or_default();
        Entry(str::from_utf8(record).unwrap_or_default())
    }
}

impl std::fmt::Debug for Lists {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Lists").field(&self.lists()).finish()
    }
}
