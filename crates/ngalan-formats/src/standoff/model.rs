use std::collections::{HashMap, HashSet};

use ngalan_text::{Entity, Span};
use serde_json::Value;

/// All that a standoff format says about one document.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standoff {
    pub name: Option<String>,
    /// The document's features, if it came from GATE. Otherwise the record's fields stand for them.
    pub features: Option<Vec<Feature>>,
    pub sets: Vec<AnnotationSet>,
    /// The set in which the entities are.
    pub chosen: usize,
    /// Which annotation of that set each entity was made from.
    pub entities: HashMap<Span, usize>,
    /// brat's events, normalisations and equivalences, which no other format has.
    pub brat_lines: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct AnnotationSet {
    /// Empty for the default set.
    pub name: String,
    pub annotations: Vec<Annotation>,
    pub relations: Vec<Relation>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Annotation {
    /// Unique in its set.
    pub id: u64,
    pub kind: String,
    /// Its label as an entity, unless it is something else, such as a token.
    pub label: Option<String>,
    pub span: Span,
    pub features: Vec<Feature>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Relation {
    pub id: u64,
    pub kind: String,
    /// The annotations that it relates, in order.
    pub members: Vec<u64>,
    pub features: Vec<Feature>,
    /// GATE's `UserData`, as it was written.
    pub user_data: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Feature {
    pub name: String,
    pub value: Value,
    /// How GATE wrote the value, if it came from there.
    pub java: Option<Box<JavaValue>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct JavaValue {
    pub class: String,
    pub item_class: Option<String>,
    pub text: String,
}

impl Standoff {
    /// One set with no name.
    pub fn of(annotations: Vec<Annotation>, relations: Vec<Relation>) -> Self {
        let set = AnnotationSet { name: String::new(), annotations, relations };
        Self { sets: vec![set], ..Self::default() }
    }

    /// The annotations that are names, with their labels. They may overlap.
    pub fn names(&self) -> impl Iterator<Item = (&Annotation, &str)> {
        let annotations = self.sets.get(self.chosen).into_iter().flat_map(|set| &set.annotations);
        annotations.filter_map(|annotation| Some((annotation, annotation.label.as_deref()?)))
    }

    /// The relations from one name to another, with the ids of the two.
    pub fn links(&self) -> Vec<(&Relation, u64, u64)> {
        let relations = self.sets.get(self.chosen).map_or(&[][..], |set| &set.relations);
        let ids: HashSet<_> = self.names().map(|(name, _)| name.id).collect();
        let links = relations.iter().filter_map(|relation| match relation.members[..] {
            [from, to] if ids.contains(&from) && ids.contains(&to) => Some((relation, from, to)),
            _ => None,
        });
        links.collect()
    }

    /// The annotation that an entity was made from.
    pub fn behind(&self, entity: &Entity) -> Option<&Annotation> {
        let index = *self.entities.get(&entity.span)?;
        Some(&self.sets[self.chosen].annotations[index])
    }
}

impl Annotation {
    pub fn name(id: u64, label: &str, span: Span, features: Vec<Feature>) -> Self {
        Self { id, kind: label.to_owned(), label: Some(label.to_owned()), span, features }
    }

    pub fn feature(&self, name: &str) -> Option<&Value> {
        self.features.iter().find(|feature| feature.name == name).map(|feature| &feature.value)
    }
}

impl Relation {
    pub fn link(id: u64, kind: &str, from: u64, to: u64) -> Self {
        Self { id, kind: kind.to_owned(), members: vec![from, to], ..Self::default() }
    }
}

impl Feature {
    pub fn new(name: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { name: name.into(), value: value.into(), java: None }
    }

    /// The members of a JSON object.
    pub fn all(object: serde_json::Map<String, Value>) -> Vec<Self> {
        object.into_iter().map(|(name, value)| Self::new(name, value)).collect()
    }
}
