//! bdocjs, the JSON of python-gatenlp.

use std::collections::BTreeMap;
use std::{io, mem};

use ngalan_text::Unit;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::offsets::{locate, ranges};
use super::{Annotation, AnnotationSet, Feature, Standoff};
use crate::error::Problem;
use crate::json::ObjectWriter;
use crate::{ReadOptions, Record, WriteOptions};

#[derive(Deserialize, Serialize)]
struct Set {
    name: Option<String>,
    next_annid: Option<u64>,
    #[serde(default)]
    annotations: Vec<Item>,
}

#[derive(Deserialize, Serialize)]
struct Item {
    r#type: String,
    start: usize,
    end: usize,
    id: u64,
    features: Option<Map<String, Value>>,
}

/// Reads the sets of a record whose fields are a bdocjs object, and leaves its features as fields.
pub(crate) fn read(record: &mut Record, options: &ReadOptions) -> Result<(), Problem> {
    let object = mem::take(&mut record.fields);
    let unit = match object.get_text("offset_type").as_deref() {
        None | Some("p") => Unit::CodePoint,
        Some("j") => Unit::Utf16,
        Some(_) => return Err(Problem::shape("offset_type", "\"p\" or \"j\"")),
    };
    let shape = "an object of sets, whose `annotations` have `type`, `start`, `end` and `id`";
    let sets: BTreeMap<String, Set> =
        serde_json::from_str(object.get("annotation_sets").unwrap_or_default())
            .map_err(|_| Problem::shape("annotation_sets", shape))?;
    let features: Option<Map<_, _>> =
        serde_json::from_str(object.get("features").unwrap_or("null"))
            .map_err(|_| Problem::shape("features", "an object"))?;

    let items = sets.values().flat_map(|set| &set.annotations);
    let stretches: Vec<_> = items.map(|item| (item.start, item.end).into()).collect();
    let mut spans = locate(&record.document.text, unit, &stretches)
        .map_err(|(_, problem)| problem)?
        .into_iter();
    let sets = sets.into_iter().map(|(name, set)| {
        let annotations = set.annotations.into_iter().zip(&mut spans).map(|(item, span)| {
            let features = Feature::all(item.features.unwrap_or_default());
            Annotation { id: item.id, kind: item.r#type, label: None, span, features }
        });
        AnnotationSet { name, annotations: annotations.collect(), relations: Vec::new() }
    });
    let standoff = Standoff {
        name: object.get_text("name").map(String::from),
        features: Some(Feature::all(features.unwrap_or_default())),
        sets: sets.collect(),
        ..Standoff::default()
    };
    standoff.attach_gate_sets_to(record, options)
}

pub(crate) fn write(out: &mut Vec<u8>, record: &Record, options: WriteOptions) -> io::Result<()> {
    let (text, standoff) = (&record.document.text, Standoff::for_gate(record, options));
    let map = |features: &[Feature]| -> Map<_, _> {
        features.iter().map(|feature| (feature.name.clone(), feature.value.clone())).collect()
    };
    let annotations = standoff.sets.iter().flat_map(|set| &set.annotations);
    let mut ranges = ranges(text, Unit::CodePoint, annotations.map(|a| a.span)).into_iter();
    let sets = standoff.sets.iter().map(|set| {
        let items = set.annotations.iter().zip(&mut ranges).map(|(annotation, (start, end))| {
            let features = Some(map(&annotation.features));
            Item { r#type: annotation.kind.clone(), start, end, id: annotation.id, features }
        });
        let next = set.annotations.iter().map(|a| a.id.saturating_add(1)).max().unwrap_or(0);
        (
            &set.name,
            Set {
                name: Some(set.name.clone()),
                next_annid: Some(next),
                annotations: items.collect(),
            },
        )
    });
    let mut object = ObjectWriter::open(out);
    object.member("text", text)?;
    object.member("name", standoff.name.as_deref().unwrap_or_default())?;
    object.member("features", map(standoff.features.as_deref().unwrap_or_default()))?;
    object.member("offset_type", "p")?;
    object.member("annotation_sets", sets.collect::<BTreeMap<_, _>>())?;
    object.close();
    Ok(())
}
