//! Collections and maps, which live until their action ends.

use ngalan_rules::store::{self, AnnotationId, Features, Symbol};

use super::Machine;
use super::value::{Map, Result, Type, Value};

/// The steps that an object costs, and that each member of a collection does: about their bytes.
const STEPS_PER_OBJECT: usize = 32;
pub(super) const STEPS_PER_MEMBER: usize = 4;

#[derive(Default)]
pub(super) struct Heap {
    pub variables: Vec<Value>,
    /// The members of lists, sets and selections.
    pub lists: Vec<Vec<Value>>,
    /// One of `lists`, and the index of its next member.
    pub iterators: Vec<(usize, usize)>,
    pub builders: Vec<String>,
    maps: Vec<HeapMap>,
}

#[derive(Default)]
struct HeapMap {
    entries: Vec<(Value, Value)>,
    /// The annotations that were made with it. In GATE they keep the map itself, and see changes.
    owners: Vec<AnnotationId>,
}

impl Heap {
    pub fn reset(&mut self, variables: usize) {
        self.variables.clear();
        self.variables.resize(variables, Value::Null);
        self.lists.clear();
        self.iterators.clear();
        self.builders.clear();
        self.maps.clear();
    }
}

impl Machine<'_, '_> {
    /// A new collection of the kind that `wrap` makes.
    pub fn collection(&mut self, wrap: fn(usize) -> Value, members: Vec<Value>) -> Result {
        self.spend(STEPS_PER_OBJECT + STEPS_PER_MEMBER * members.len())?;
        self.heap.lists.push(members);
        Ok(wrap(self.heap.lists.len() - 1))
    }

    /// A new annotation set of these, which may be in any order.
    pub fn selection(&mut self, ids: Vec<AnnotationId>) -> Result {
        // They come as a few sorted runs, which the stable sort merges.
        let mut placed: Vec<_> = ids.into_iter().map(|id| (self.store[id].span, id)).collect();
        placed.sort();
        let members = placed.into_iter().map(|(_, id)| Value::Annotation(id)).collect();
        self.collection(Value::Selection, members)
    }

    /// Where the members of a collection are. Those of a live set are copied there first.
    pub fn list_of(&mut self, collection: Value) -> Result<usize> {
        match collection {
            Value::List(list) | Value::Set(list) | Value::Selection(list) => Ok(list),
            Value::Live(set) => {
                let ids = self.store.ids().filter(|&id| self.store[id].set == set).collect();
                let selection = self.selection(ids)?;
                self.list_of(selection)
            }
            _ => Err(collection.is_no(Type::Collection)),
        }
    }

    /// The members of a collection, for something that looks at each.
    pub fn view(&mut self, collection: Value) -> Result<&mut Vec<Value>> {
        let list = self.list_of(collection)?;
        self.spend(self.heap.lists[list].len())?;
        Ok(&mut self.heap.lists[list])
    }

    pub fn members(&mut self, collection: Value) -> Result<Vec<Value>> {
        self.view(collection).cloned()
    }

    pub fn annotations(&mut self, collection: Value) -> Result<Vec<AnnotationId>> {
        self.view(collection)?.iter().map(|member| member.annotation()).collect()
    }

    pub fn new_map(&mut self, entries: Vec<(Value, Value)>) -> Result {
        self.spend(STEPS_PER_OBJECT + STEPS_PER_MEMBER * entries.len())?;
        self.heap.maps.push(HeapMap { entries, owners: Vec::new() });
        Ok(Value::Map(Map::Heap(self.heap.maps.len() - 1)))
    }

    pub fn entries(&mut self, map: Map) -> Result<Vec<(Value, Value)>> {
        let entries = match map {
            Map::Heap(map) => self.heap.maps[map].entries.clone(),
            _ => {
                let entries = self.stored(map).map_or(&[][..], |map| self.store.entries(map));
                entries.iter().map(|&(name, value)| (Value::Text(name), value.into())).collect()
            }
        };
        self.spend(entries.len())?;
        Ok(entries)
    }

    pub fn entry(&mut self, map: Map, key: Value) -> Result<Option<Value>> {
        if let Map::Heap(map) = map {
            self.spend(self.heap.maps[map].entries.len())?;
            return Ok(self.heap.maps[map].entries.iter().find(|e| e.0 == key).map(|e| e.1));
        }
        let named = self.stored(map).zip(key.symbol().ok());
        Ok(named.and_then(|(features, name)| self.store.feature(features, name)).map(Value::from))
    }

    /// Sets an entry, or removes it, and returns what it was.
    pub fn set_entry(&mut self, map: Map, key: Value, value: Option<Value>) -> Result {
        let before = self.entry(map, key)?;
        let change = |entries: &mut Vec<(Value, Value)>| match (
            entries.iter().position(|entry| entry.0 == key),
            value,
        ) {
            (Some(at), Some(value)) => entries[at].1 = value,
            (Some(at), None) => _ = entries.remove(at),
            (None, _) => entries.extend(value.map(|value| (key, value))),
        };
        if let Map::Heap(number) = map {
            change(&mut self.heap.maps[number].entries);
            for owner in self.heap.maps[number].owners.clone() {
                let features = self.features(map)?;
                self.store.set_features(owner, features);
            }
        } else {
            let mut entries = self.entries(map)?;
            change(&mut entries);
            let features = self.intern(&entries)?;
            match map {
                Map::Of(id) => self.store.set_features(id, features),
                _ => *self.document_features = features,
            }
        }
        Ok(before.unwrap_or(Value::Null))
    }

    /// Makes later changes to `map` reach an annotation that was made with it.
    pub fn attach(&mut self, map: Map, id: AnnotationId) {
        if let Map::Heap(map) = map {
            self.heap.maps[map].owners.push(id);
        }
    }

    /// A map as the store keeps it.
    pub fn features(&mut self, map: Map) -> Result<Features> {
        match self.stored(map) {
            Some(features) => Ok(features),
            None => self.entries(map).and_then(|entries| self.intern(&entries)),
        }
    }

    fn stored(&self, map: Map) -> Option<Features> {
        match map {
            Map::Heap(_) => None,
            Map::Of(id) => Some(self.store[id].features),
            Map::OfDocument => Some(*self.document_features),
        }
    }

    /// Nulls are left out, as no pattern can tell them from missing features. Objects become text.
    fn intern(&mut self, entries: &[(Value, Value)]) -> Result<Features> {
        self.spend(STEPS_PER_OBJECT + 4 * STEPS_PER_MEMBER * entries.len())?;
        let mut stored = Vec::with_capacity(entries.len());
        for &(key, value) in entries {
            let value = match value {
                Value::Null => continue,
                Value::Bool(truth) => store::Value::Bool(truth),
                Value::Integer(number) => store::Value::Integer(number),
                Value::Float(number) => store::Value::Float(number),
                _ => store::Value::Text(self.as_symbol(value)?),
            };
            stored.push((self.as_symbol(key)?, value));
        }
        Ok(self.store.features(&stored))
    }

    /// The interned result of `toString`.
    pub fn as_symbol(&mut self, value: Value) -> Result<Symbol> {
        match value {
            Value::Text(symbol) => Ok(symbol),
            _ => self.display(value).and_then(|text| self.string(&text))?.symbol(),
        }
    }
}
