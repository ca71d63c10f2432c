//! Turns GATE's annotations into entities.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use ngalan_rules::store::{Annotation, Store, Symbol};
use ngalan_text::{Entity, Source};

const LABELS: [(&str, &str); 4] =
    [("Person", "PER"), ("Location", "LOC"), ("Organization", "ORG"), ("Date", "DATE")];

pub(crate) struct Labeller {
    labels: [(Symbol, Arc<str>); LABELS.len()],
}

impl Labeller {
    pub fn new(store: &mut Store) -> Self {
        Self { labels: LABELS.map(|(kind, label)| (store.symbol(kind), label.into())) }
    }

    /// The entities of every set, without overlaps: the longer wins, and then the older.
    pub fn entities(&self, store: &Store) -> Vec<Entity> {
        let labelled = |annotation: &Annotation| {
            let (_, label) = self.labels.iter().find(|label| label.0 == annotation.kind)?;
            (!annotation.span.is_empty()).then_some((*annotation, label))
        };
        let mut found: Vec<_> = store.ids().filter_map(|id| labelled(&store[id])).collect();
        found.sort_by_key(|(annotation, _)| Reverse(annotation.span.len()));

        let mut kept = BTreeMap::<u32, Entity>::new();
        for (Annotation { span, rule, .. }, label) in found {
            if kept.range(..span.end).next_back().is_none_or(|(_, e)| !e.span.overlaps(span)) {
                let source = match rule {
                    Some(rule) => Source::Rule(store.name(rule).into()),
                    None => Source::List("gazetteer".into()),
                };
                kept.insert(span.start, Entity { span, label: label.clone(), score: 1.0, source });
            }
        }
        kept.into_values().collect()
    }
}
