//! Interned names and feature maps.

use std::hash::{BuildHasher, Hash, Hasher};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use ngalan_text::WordTable;

/// An interned string: an annotation type, a feature name or a feature's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(NonZeroU32);

/// The value of a feature. Values of different variants are never equal.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    /// A string.
    Text(Symbol),
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Float(f64),
    /// True or false.
    Bool(bool),
}

impl Value {
    /// Floats compare by their bits, so that every value equals itself and can be interned.
    #[inline]
    fn key(self) -> (u8, u64) {
        match self {
            Self::Text(symbol) => (0, symbol.0.get().into()),
            Self::Integer(number) => (1, number as u64),
            Self::Float(number) => (2, number.to_bits()),
            Self::Bool(truth) => (3, truth.into()),
        }
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// An interned, immutable map from feature names to values. Equal maps have equal handles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(u32);

impl Features {
    /// The empty map.
    pub const NONE: Self = Self(0);

    /// Maps are numbered densely from zero, so a vector can cache what depends on a map alone.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub(super) struct Vocabulary {
    pub epoch: u64,
    symbols: WordTable,
    /// Map `n` is `entries[bounds[n]..bounds[n + 1]]`, sorted by name.
    entries: Vec<(Symbol, Value)>,
    bounds: Vec<u32>,
    /// Each map beside its hash, so that growing the table reads no map again.
    maps: HashTable<(Features, u32)>,
    hasher: RandomState,
}

impl Default for Vocabulary {
    fn default() -> Self {
        static EPOCHS: AtomicU64 = AtomicU64::new(1);
        Self {
            epoch: EPOCHS.fetch_add(1, Ordering::Relaxed),
            symbols: WordTable::default(),
            entries: Vec::new(),
            bounds: vec![0, 0],
            maps: HashTable::new(),
            hasher: RandomState::default(),
        }
    }
}

impl Vocabulary {
    #[inline]
    pub fn symbol(&mut self, name: &str) -> Symbol {
        Symbol(NonZeroU32::MIN.saturating_add(self.symbols.intern(name)))
    }

    pub fn find_symbol(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name).map(|number| Symbol(NonZeroU32::MIN.saturating_add(number)))
    }

    #[inline]
    pub fn name(&self, symbol: Symbol) -> &str {
        self.symbols.word(symbol.0.get() - 1)
    }

    #[inline]
    pub fn entries(&self, features: Features) -> &[(Symbol, Value)] {
        &self.entries[range(&self.bounds, features)]
    }

    /// The map that holds `base` overridden by `changes`, the last of which wins.
    pub fn features(&mut self, base: Features, changes: &[(Symbol, Value)]) -> Features {
        if changes.is_empty() {
            return base;
        }
        let Self { entries, bounds, maps, hasher, .. } = self;
        // The map is built in place at the end, and taken back if it turns out to be known.
        let start = entries.len();
        entries.extend_from_within(range(bounds, base));
        for &(name, value) in changes {
            let place = start + entries[start..].partition_point(|entry| entry.0 < name);
            match entries.get_mut(place) {
                Some(entry) if entry.0 == name => entry.1 = value,
                _ => entries.insert(place, (name, value)),
            }
        }
        let built = &entries[start..];
        let hash = hasher.hash_one(built) as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let same = |known: &(Features, u32)| entries[range(bounds, known.0)] == *built;
        if let Some(&(known, _)) = maps.find(spread(hash), same) {
            entries.truncate(start);
            return known;
        }
        let features = Features(bounds.len() as u32 - 1);
        bounds.push(entries.len() as u32);
        maps.insert_unique(spread(hash), (features, hash), |known| spread(known.1));
        features
    }

    /// Roughly how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.symbols.text_len()
            + 20 * self.symbols.len()
            + size_of_val(self.entries.as_slice())
            + 16 * self.bounds.len()
    }
}

#[inline]
fn range(bounds: &[u32], features: Features) -> std::ops::Range<usize> {
    bounds[features.index()] as usize..bounds[features.index() + 1] as usize
}
