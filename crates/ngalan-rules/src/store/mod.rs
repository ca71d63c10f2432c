//! The annotations of one document: typed spans with features, which may overlap.
//!
//! Strings and feature maps are interned, and outlive the document. Every occurrence of a word or
//! of a list can thus share one map, and a grammar tests each map only once.
//!
//! ```
//! use ngalan_rules::store::Store;
//! use ngalan_text::Span;
//!
//! let mut store = Store::default();
//! let (lookup, major_type) = (store.symbol("Lookup"), store.symbol("majorType"));
//! let city = store.text("city");
//! let features = store.features(&[(major_type, city)]);
//! let cebu = store.add(lookup, Span::new(3, 7), features);
//! assert_eq!(store.feature(store[cebu].features, major_type), Some(city));
//! ```

mod index;
mod vocabulary;

use std::ops::Index;

use foldhash::HashMap;
use ngalan_text::Span;

use index::KindIndex;
use vocabulary::Vocabulary;
pub use vocabulary::{Features, Symbol, Value};

/// The size of symbols and feature maps past which a store [is full](Store::is_full).
const VOCABULARY_BYTES: usize = 32 << 20;

/// The place of an annotation in its [`Store`]. Older annotations have smaller ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AnnotationId(u32);

impl AnnotationId {
    /// How many annotations the document had before this one.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The name of a set of annotations. `None` is the default set, the only one that packs use.
pub type Set = Option<Symbol>;

/// A typed span with features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Annotation {
    /// Its type, such as `Token`.
    pub kind: Symbol,
    /// Where it stands.
    pub span: Span,
    /// What is known about it.
    pub features: Features,
    /// The set that it belongs to.
    pub set: Set,
    /// The grammar rule that made it, if one did.
    pub rule: Option<Symbol>,
}

/// How the annotations that [`Store::find`] looks for stand to a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    /// They lie inside it, or equal it.
    Inside,
    /// They cover all of it, or equal it.
    Around,
    /// They start in it, or start before it and end after its start.
    Overlapping,
}

impl Placement {
    /// Whether `found` stands so to `span`.
    #[inline]
    pub fn holds(self, found: Span, span: Span) -> bool {
        match self {
            Self::Inside => span.contains(found) && found.start < span.end,
            Self::Around => found.contains(span),
            Self::Overlapping if found.start < span.start => found.end > span.start,
            Self::Overlapping => found.start < span.end,
        }
    }
}

/// Annotations, and the vocabulary that they are written in. A worker reuses one for all documents.
///
/// Handles belong to the store that issued them, until it is [reset](Self::reset).
#[derive(Debug, Default)]
pub struct Store {
    vocabulary: Vocabulary,
    annotations: Vec<Annotation>,
    removed: Vec<bool>,
    indexes: Vec<((Set, Symbol), KindIndex)>,
    slots: HashMap<(Set, Symbol), usize>,
    /// The index last added to. The next annotation is usually of the same type.
    last_slot: usize,
}

impl Store {
    /// The symbol for `name`.
    #[inline]
    pub fn symbol(&mut self, name: &str) -> Symbol {
        self.vocabulary.symbol(name)
    }

    /// The symbol for `name`, if it has one yet.
    pub fn find_symbol(&self, name: &str) -> Option<Symbol> {
        self.vocabulary.find_symbol(name)
    }

    /// The string that `symbol` stands for.
    #[inline]
    pub fn name(&self, symbol: Symbol) -> &str {
        self.vocabulary.name(symbol)
    }

    /// `text` as the value of a feature.
    pub fn text(&mut self, text: &str) -> Value {
        Value::Text(self.symbol(text))
    }

    /// The map of these entries. Of two with one name, the later wins.
    pub fn features(&mut self, entries: &[(Symbol, Value)]) -> Features {
        self.vocabulary.features(Features::NONE, entries)
    }

    /// The map that is `features` with these entries added or replaced.
    pub fn with_features(&mut self, features: Features, entries: &[(Symbol, Value)]) -> Features {
        self.vocabulary.features(features, entries)
    }

    /// The map that is `features` with one entry added or replaced.
    pub fn with_feature(&mut self, features: Features, name: Symbol, value: Value) -> Features {
        self.with_features(features, &[(name, value)])
    }

    /// The entries of a map.
    #[inline]
    pub fn entries(&self, features: Features) -> &[(Symbol, Value)] {
        self.vocabulary.entries(features)
    }

    /// The value that a map has for `name`.
    #[inline]
    pub fn feature(&self, features: Features, name: Symbol) -> Option<Value> {
        self.entries(features).iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    /// Adds an annotation to the default set.
    #[inline]
    pub fn add(&mut self, kind: Symbol, span: Span, features: Features) -> AnnotationId {
        self.insert(Annotation { kind, span, features, set: None, rule: None })
    }

    /// Adds an annotation. Any order will do; document order within a type is fastest.
    #[inline]
    pub fn insert(&mut self, annotation: Annotation) -> AnnotationId {
        let id = AnnotationId(self.annotations.len() as u32);
        self.annotations.push(annotation);
        self.removed.push(false);
        self.index_mut(annotation.set, annotation.kind).push(annotation.span, id);
        id
    }

    /// Takes an annotation out of its set. Its id still gives its type, span and features.
    pub fn remove(&mut self, id: AnnotationId) {
        self.removed[id.index()] = true;
        self.touch(id);
    }

    /// Whether an annotation has not been removed.
    #[inline]
    pub fn is_live(&self, id: AnnotationId) -> bool {
        !self.removed[id.index()]
    }

    /// Replaces the features of an annotation.
    #[inline]
    pub fn set_features(&mut self, id: AnnotationId, features: Features) {
        self.annotations[id.index()].features = features;
        self.touch(id);
    }

    /// The id whose [`index`](AnnotationId::index) is this, if there is one.
    pub fn id(&self, index: usize) -> Option<AnnotationId> {
        (index < self.annotations.len()).then_some(AnnotationId(index as u32))
    }

    /// The live annotations of every set, oldest first.
    pub fn ids(&self) -> impl Iterator<Item = AnnotationId> {
        (0..self.annotations.len() as u32).map(AnnotationId).filter(|&id| self.is_live(id))
    }

    /// The live annotations of one type in the default set, by start and then by age.
    pub fn of_kind(&self, kind: Symbol) -> impl Iterator<Item = AnnotationId> + use<> {
        self.in_order(None, kind).into_iter()
    }

    /// The live annotations of one type in `set`, by start and then by age.
    pub fn in_order(&self, set: Set, kind: Symbol) -> Vec<AnnotationId> {
        let mut ids: Vec<_> = self.indexed(set, kind).collect();
        ids.sort_by_key(|&id| self[id].span.start);
        ids
    }

    /// The types that annotations of `set` have or have had.
    pub fn kinds(&self, set: Set) -> impl Iterator<Item = Symbol> {
        self.indexes.iter().filter(move |(key, _)| key.0 == set).map(|(key, _)| key.1)
    }

    /// The live annotations of one type in `set` that stand so to `span`, in no promised order.
    pub fn find(
        &self,
        set: Set,
        kind: Symbol,
        placement: Placement,
        span: Span,
    ) -> impl Iterator<Item = AnnotationId> {
        self.search(set, kind, placement, span).flatten()
    }

    /// As [`find`](Self::find), with `None` for each one passed over, so that work can be counted.
    pub fn search(
        &self,
        set: Set,
        kind: Symbol,
        placement: Placement,
        span: Span,
    ) -> impl Iterator<Item = Option<AnnotationId>> {
        let (first, last, reach) = match placement {
            Placement::Inside => (span.start, span.end, 0),
            Placement::Around => (0, span.start, span.end),
            Placement::Overlapping => (0, span.end, span.start),
        };
        let near = self.kind_index(set, kind).into_iter();
        near.flat_map(move |index| index.near(first, last, reach)).map(move |entry| {
            (placement.holds(entry.span, span) && self.is_live(entry.id)).then_some(entry.id)
        })
    }

    /// Forgets the document's annotations. Symbols and feature maps stay valid.
    pub fn clear(&mut self) {
        self.annotations.clear();
        self.removed.clear();
        self.indexes.iter_mut().for_each(|(_, index)| index.clear());
    }

    /// Whether the vocabulary has grown so large that it is time to [reset](Self::reset).
    pub fn is_full(&self) -> bool {
        self.vocabulary.bytes() > VOCABULARY_BYTES
    }

    /// Forgets everything, so that every symbol and feature map issued so far is void.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// A number that differs between stores and changes at each reset: the key for cached handles.
    pub fn epoch(&self) -> u64 {
        self.vocabulary.epoch
    }

    /// The live annotations of one type: in document order if none was added since `settle`.
    pub(crate) fn indexed(&self, set: Set, kind: Symbol) -> impl Iterator<Item = AnnotationId> {
        let entries = self.kind_index(set, kind).map_or(&[][..], KindIndex::entries);
        entries.iter().map(|entry| entry.id).filter(|&id| self.is_live(id))
    }

    /// Puts the index of one type in document order, and returns its size.
    pub(crate) fn settle(&mut self, set: Set, kind: Symbol) -> usize {
        let index = self.index_mut(set, kind);
        index.settle();
        index.entries().len()
    }

    /// A number that grows whenever an annotation of this type is added, removed or changed.
    pub(crate) fn version(&self, set: Set, kind: Symbol) -> u64 {
        self.kind_index(set, kind).map_or(0, |index| index.version)
    }

    #[inline]
    fn touch(&mut self, id: AnnotationId) {
        let Annotation { set, kind, .. } = self[id];
        self.index_mut(set, kind).version += 1;
    }

    fn kind_index(&self, set: Set, kind: Symbol) -> Option<&KindIndex> {
        self.slots.get(&(set, kind)).map(|&slot| &self.indexes[slot].1)
    }

    #[inline]
    fn index_mut(&mut self, set: Set, kind: Symbol) -> &mut KindIndex {
        let key = (set, kind);
        if self.indexes.get(self.last_slot).is_none_or(|last| last.0 != key) {
            self.last_slot = *self.slots.entry(key).or_insert_with(|| {
                self.indexes.push((key, KindIndex::default()));
                self.indexes.len() - 1
            });
        }
        &mut self.indexes[self.last_slot].1
    }
}

impl Index<AnnotationId> for Store {
    type Output = Annotation;

    #[inline]
    fn index(&self, id: AnnotationId) -> &Annotation {
        &self.annotations[id.index()]
    }
}
