//! Document Reset: removes annotations.

use std::sync::Arc;

use ngalan_rules::store::Store;

use super::{Processor, Resource, set_named};
use crate::error::Result;
use crate::saved::Parameters;

pub(super) struct Reset {
    /// Empty for all.
    kinds: Vec<String>,
    sets: Vec<String>,
    /// Whether `sets` are the ones to leave alone.
    keeps_sets: bool,
}

impl Reset {
    pub fn configure(parameters: &mut Parameters) -> Result<Self> {
        let kinds = parameters.list("annotationTypes", &[])?;
        let removed = parameters.list("setsToRemove", &[])?;
        let mut kept = parameters.list("setsToKeep", &["Key"])?;
        if parameters.parsed("keepOriginalMarkupsAS", true)? {
            kept.push("Original markups".to_owned());
        }
        let keeps_sets = removed.is_empty();
        Ok(Self { kinds, sets: if keeps_sets { kept } else { removed }, keeps_sets })
    }
}

impl Resource for Reset {
    fn start(self: Arc<Self>, store: &mut Store) -> Processor {
        let kinds: Vec<_> = self.kinds.iter().map(|kind| store.symbol(kind)).collect();
        let sets: Vec<_> = self.sets.iter().map(|set| set_named(store, set)).collect();
        Box::new(move |subject| {
            let store = &mut *subject.store;
            for id in store.ids().collect::<Vec<_>>() {
                let is_of_kind = kinds.is_empty() || kinds.contains(&store[id].kind);
                if is_of_kind && sets.contains(&store[id].set) != self.keeps_sets {
                    store.remove(id);
                }
            }
            Ok(())
        })
    }
}
