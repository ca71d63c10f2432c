//! From annotations to a document's entities, and back.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use ngalan_text::{Entity, Source, Span};
use serde_json::Value;

use super::{Annotation, AnnotationSet, Feature, Standoff};
use crate::error::{Problem, Quote};
use crate::tokens::adopt_tokens;
use crate::{Labels, ReadOptions, Record, WriteOptions};

const GATE_LABELS: [(&str, &str); 4] =
    [("Person", "PER"), ("Location", "LOC"), ("Organization", "ORG"), ("Date", "DATE")];
/// The type that stands for a stretch that nobody labelled. `Unknown` means something else in GATE.
const UNLABELLED: &str = "Unlabelled";
const NOT_NAMES: [&str; 6] = ["Token", "SpaceToken", "Sentence", "Split", "paragraph", UNLABELLED];

/// A score to three places, which is all that it means.
pub fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1000.0).round() / 1000.0
}

impl Standoff {
    /// Makes the record's entities from the names. Of two that overlap, the longer is taken.
    pub(super) fn attach_to(mut self, record: &mut Record) {
        let annotations = self.sets.get(self.chosen).map_or(&[][..], |set| &set.annotations);
        let mut order: Vec<_> = (0..annotations.len()).collect();
        order.sort_by_key(|&index| Reverse(annotations[index].span.len()));
        let mut taken = BTreeMap::<u32, Entity>::new();
        for index in order {
            let (annotation, span) = (&annotations[index], annotations[index].span);
            let before = taken.range(..span.end).next_back();
            let is_free =
                !span.is_empty() && before.is_none_or(|(_, entity)| !entity.span.overlaps(span));
            if let Some(label) = annotation.label.as_deref().filter(|_| is_free) {
                taken.insert(span.start, entity(annotation, label));
                self.entities.insert(span, index);
            }
        }
        record.document.entities = taken.into_values().collect();
        record.standoff = Some(Box::new(self));
    }

    /// As [`attach_to`](Self::attach_to), for GATE's sets, in which names stand among other things.
    pub(super) fn attach_gate_sets_to(
        mut self,
        record: &mut Record,
        options: &ReadOptions,
    ) -> Result<(), Problem> {
        for feature in self.features.iter().flatten().filter(|feature| feature.name != "text") {
            record.fields.push(&feature.name, &feature.value.to_string());
        }
        if options.labels == Labels::Ignore {
            return Ok(());
        }
        self.sets.iter_mut().for_each(label_gate_names);
        self.chosen = self.choose_set(options.annotation_set.as_deref())?;
        let spans = |set: &AnnotationSet, kind: &str| -> Vec<_> {
            let others = set.annotations.iter().filter(|a| a.label.is_none());
            others.filter(|a| a.kind == kind).map(|a| a.span).collect()
        };
        let chosen = self.sets.get(self.chosen);
        if let Some(set) =
            chosen.into_iter().chain(&self.sets).find(|set| !spans(set, "Token").is_empty())
        {
            adopt_tokens(&mut record.document, spans(set, "Token"), &spans(set, "Sentence"));
        }
        record.document.unknown =
            merged(chosen.map(|set| spans(set, UNLABELLED)).unwrap_or_default());
        self.attach_to(record);
        Ok(())
    }

    /// The set that the user named, or `Key`, where GATE's users keep their answers, or else the
    /// first that has names.
    fn choose_set(&self, wanted: Option<&str>) -> Result<usize, Problem> {
        let named = |name: &str| self.sets.iter().position(|set| set.name == name);
        let has_names = |set: &AnnotationSet| set.annotations.iter().any(|a| a.label.is_some());
        match wanted {
            Some(name) => named(name).ok_or_else(|| Problem::NoSuchSet {
                name: name.into(),
                sets: Quote::list(self.sets.iter().map(|set| set.name.as_str())),
            }),
            None => Ok(named("Key").or_else(|| self.sets.iter().position(has_names)).unwrap_or(0)),
        }
    }

    /// What the record came with, or else its entities as annotations.
    pub(super) fn of_record(record: &Record) -> Cow<'_, Self> {
        let annotation = |(id, entity): (u64, &Entity)| {
            let mut features = Vec::new();
            if entity.source != Source::Input {
                features.push(Feature::new("score", rounded(entity.score)));
                features.push(Feature::new("source", entity.source.to_string()));
            }
            Annotation::name(id, &entity.label, entity.span, features)
        };
        let made =
            || Self::of((1..).zip(&record.document.entities).map(annotation).collect(), Vec::new());
        record.standoff.as_deref().map_or_else(|| Cow::Owned(made()), Cow::Borrowed)
    }

    /// As [`of_record`](Self::of_record), with the record's fields and other layers as GATE has them.
    pub(super) fn for_gate(record: &Record, options: WriteOptions) -> Cow<'_, Self> {
        let mut standoff = Self::of_record(record);
        if standoff.features.is_some() {
            return standoff;
        }
        let Self { features, sets, .. } = standoff.to_mut();
        let fields = record.fields.iter().filter(|&(name, _)| name != "text" && name != "entities");
        let feature =
            |(name, json): (&str, &str)| Some(Feature::new(name, json.parse::<Value>().ok()?));
        *features = Some(fields.filter_map(feature).collect());

        let (document, annotations) = (&record.document, &mut sets[0].annotations);
        for name in annotations.iter_mut().filter(|name| is_special_to_gate(&name.kind)) {
            name.features.push(Feature::new("label", name.kind.clone()));
        }
        let mut id = annotations.iter().map(|annotation| annotation.id).max().unwrap_or(0);
        let mut add = |kind: &str, span, features| {
            id = id.wrapping_add(1);
            annotations.push(Annotation { id, kind: kind.to_owned(), label: None, span, features });
        };
        document.unknown.iter().for_each(|&span| add(UNLABELLED, span, Vec::new()));
        if options.writes_tokens_of(record) {
            for sentence in &document.sentences {
                add("Sentence", document.span_of(sentence.clone()), Vec::new());
            }
            for (token, &span) in document.tokens.iter().enumerate() {
                let mut features = vec![Feature::new("string", document.slice(span))];
                features.extend(
                    document
                        .parts_of_speech
                        .get(token)
                        .map(|part| Feature::new("category", &**part)),
                );
                add("Token", span, features);
            }
        }
        standoff
    }
}

/// Whether a label would be read back from GATE's formats as something else.
fn is_special_to_gate(kind: &str) -> bool {
    NOT_NAMES.contains(&kind) || GATE_LABELS.iter().any(|&(theirs, _)| theirs == kind)
}

/// Decides which annotations are names. A set with look-ups is a pipeline's, and full of its
/// working types, so there only the four final ones count.
fn label_gate_names(set: &mut AnnotationSet) {
    let is_open =
        set.name != "Original markups" && set.annotations.iter().all(|a| a.kind != "Lookup");
    for annotation in &mut set.annotations {
        let kind = annotation.kind.as_str();
        let label = match GATE_LABELS.iter().find(|&&(theirs, _)| theirs == kind) {
            _ if annotation.feature("label").is_some_and(|label| label == kind) => Some(kind),
            Some(&(_, ours)) => Some(ours),
            None => Some(kind).filter(|kind| is_open && !NOT_NAMES.contains(kind)),
        };
        annotation.label = label.map(String::from);
    }
}

fn entity(annotation: &Annotation, label: &str) -> Entity {
    let score = annotation
        .feature("score")
        .and_then(|score| score.as_f64().or_else(|| score.as_str()?.parse().ok()));
    let source = annotation.feature("source").and_then(Value::as_str).unwrap_or_default();
    let source = match source.split_once(':') {
        Some(("list", name)) => Source::List(name.into()),
        Some(("rule", name)) => Source::Rule(name.into()),
        Some(("alias", name)) => Source::Alias(name.into()),
        _ if source == "model" => Source::Model,
        _ => Source::Input,
    };
    let score = score.filter(|score| (0.0..=1.0).contains(score)).map_or(1.0, |score| score as f32);
    Entity { span: annotation.span, label: label.into(), score, source }
}

/// The spans in order, with those that overlap made one.
pub(super) fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.retain(|span| !span.is_empty());
    spans.sort_unstable();
    spans.dedup_by(|next, kept| {
        let overlaps = next.overlaps(*kept);
        if overlaps {
            kept.end = kept.end.max(next.end);
        }
        overlaps
    });
    spans
}
