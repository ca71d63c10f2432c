//! Lists in the form that is searched, which is also the form that is stored.
//!
//! An fst maps each key to the first of its items. An item says that a list holds the key in some
//! role, and where the entry's record is. For the entries `San Pablo` and `San`:
//!
//! ```text
//! "pablo"     → (list 0, later)
//! "san"       → (list 0, whole, "San"), (list 0, first)
//! "san pablo" → (list 0, whole, "San Pablo")
//! ```

use std::borrow::Cow;
use std::sync::Arc;

use fst::raw::{CompiledAddr, Fst};
use ngalan_text::Script;

use super::error::Fault;
use super::list::RECORD_END;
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
    keys: Fst<Bytes>,
    items: Bytes,
    /// Under a sound key: the sketch of each word, and an item whose record is its spelling.
    sounds: Bytes,
    records: Bytes,
}

type Bytes = Cow<'static, [u8]>;

/// A sketch and an item.
pub(super) const SOUND_BYTES: usize = size_of::<u64>() + Item::BYTES;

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

    fn from_bytes([a, b, record @ ..]: [u8; Self::BYTES]) -> (Self, bool) {
        let tag = u16::from_le_bytes([a, b]);
        let role = [Role::Whole, Role::First, Role::Later][usize::from(tag >> 1 & 3).min(2)];
        (Self { list: tag >> 3, role, record: u32::from_le_bytes(record) }, tag & 1 == 1)
    }
}

/// How far a search has come: the keys that begin with what has been read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prefix {
    node: CompiledAddr,
    output: u32,
    /// Whether what has been read is itself a key.
    is_key: bool,
    /// Whether a longer key begins with it.
    pub goes_on: bool,
}

impl Prefix {
    /// The first item of the key that has been read, if it is one.
    pub fn first_item(self, lists: &Lists) -> Option<u32> {
        let rest = || lists.0.keys.node(self.node).final_output().value() as u32;
        self.is_key.then(|| self.output + rest())
    }
}

impl Lists {
    pub(super) fn new(
        lists: Vec<List>,
        sound_scripts: Vec<Script>,
        [keys, items, sounds, records]: [Bytes; 4],
    ) -> Option<Self> {
        let keys = Fst::new(keys).ok()?;
        Some(Self(Arc::new(Sections { lists, sound_scripts, keys, items, sounds, records })))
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
            Self::new(
                lists,
                scripts,
                [section()?, section()?, section()?, section()?].map(Cow::from),
            )
        };
        read().ok_or_else(|| Fault::NotCompiled.into())
    }

    /// The lists as bytes that are the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut lists = String::new();
        self.lists().iter().for_each(|list| list.push_record(&mut lists));
        let mut bytes = MAGIC.to_vec();
        let Sections { sound_scripts, keys, items, sounds, records, .. } = &*self.0;
        let scripts = sound_scripts.iter().map(Script::code).collect::<Vec<_>>().join(" ");
        for section in
            [lists.as_bytes(), scripts.as_bytes(), keys.as_bytes(), items, sounds, records]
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

    /// Reads `key` after `prefix`, or from the start. `None` means that no key begins so.
    pub(super) fn read(&self, prefix: Option<Prefix>, key: &[u8]) -> Option<Prefix> {
        let keys = &self.0.keys;
        let mut node = prefix.map_or_else(|| keys.root(), |prefix| keys.node(prefix.node));
        let mut output = prefix.map_or(0, |prefix| prefix.output);
        for &byte in key {
            let transition = node.transition(node.find_input(byte)?);
            output += transition.out.value() as u32;
            node = keys.node(transition.addr);
        }
        Some(Prefix {
            node: node.addr(),
            output,
            is_key: node.is_final(),
            goes_on: !node.is_empty(),
        })
    }

    /// The items of `key`.
    pub(super) fn get(&self, key: &str) -> impl Iterator<Item = Item> {
        let first = self.0.keys.get(key).map(|first| first.value() as u32);
        first.into_iter().flat_map(|first| self.items_from(first)).map(|(_, item)| item)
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
        self.0.sounds.len() / SOUND_BYTES
    }

    /// The sketch and item of each word under a sound key.
    pub(super) fn words_that_sound(
        &self,
        key: &str,
    ) -> impl Iterator<Item = (u64, Item)> + use<'_> {
        let first = self.0.keys.get(key).map_or(usize::MAX, |first| first.value() as usize);
        let mut ended = false;
        let rows = self.0.sounds.as_chunks::<SOUND_BYTES>().0.iter().skip(first);
        rows.map_while(move |row| {
            let (item, is_last) = Item::from_bytes(*row.last_chunk()?);
            let sketch = u64::from_le_bytes(*row.first_chunk()?);
            (!std::mem::replace(&mut ended, is_last)).then_some((sketch, item))
        })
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
