//! Label Studio's tasks, for its template of named entities: `<Labels name="label" toName="text">`.

use std::collections::HashMap;
use std::{io, mem};

use ngalan_text::{Source, Span, Unit};
use serde_json::{Value, json};

use super::offsets::ranges;
use super::spans::{locate_quoted, parse_span, placed};
use super::{Feature, Relation, Standoff};
use crate::error::Problem;
use crate::json::ObjectWriter;
use crate::{Fields, Format, Loss, Record, WriteOptions};

/// Where a task keeps its labels, best first. `completions` is the older name of `annotations`.
const RESULTS: [&str; 3] = ["annotations", "completions", "predictions"];

pub(crate) fn is_task(fields: &Fields, format: Format) -> bool {
    fields.get("data").is_some_and(|data| data.starts_with('{'))
        && fields.get("text").is_none()
        && (format == Format::LabelStudio || RESULTS.iter().any(|name| fields.get(name).is_some()))
}

/// If `fields` are a task, replaces them with its data and its id, and returns the task.
pub(crate) fn unwrap_task(fields: &mut Fields, format: Format) -> Option<Fields> {
    if !is_task(fields, format) {
        return None;
    }
    let mut data: Fields = serde_json::from_str(fields.get("data")?).ok()?;
    if let Some(id) = fields.get("id").filter(|_| data.get("id").is_none()) {
        data.push("id", id);
    }
    Some(mem::replace(fields, data))
}

/// Reads the task's first annotation that was not skipped, or else its first prediction.
pub(crate) fn read(record: &mut Record, task: &Fields) -> Result<(), Problem> {
    let lists =
        RESULTS.iter().filter_map(|name| serde_json::from_str::<Vec<Value>>(task.get(name)?).ok());
    let mut answers = lists
        .flatten()
        .filter(|answer| answer["was_cancelled"] != true && answer["result"].is_array());
    let Some(answer) = answers.next() else {
        // Nobody has looked at it, which is not to say that it has no names.
        let text = &record.document.text;
        record.document.unknown.extend((!text.is_empty()).then(|| Span::new(0, text.len())));
        return Ok(());
    };
    record.unread.add(Loss::OtherAnswers, answers.count());
    let results = answer["result"].as_array().map_or(&[][..], Vec::as_slice);
    let (mut stretches, mut annotations, mut ids) = (Vec::new(), Vec::new(), HashMap::new());
    for result in results.iter().filter(|result| result["type"] == "labels") {
        let shape = || Problem::shape("value", "an object with `start`, `end` and `labels`");
        let (stretch, named) = parse_span(result["value"].clone()).ok_or_else(shape)?;
        ids.insert(result["id"].as_str(), annotations.len() as u64 + 1);
        for mut name in named {
            name.id = annotations.len() as u64 + 1;
            name.features
                .extend(result.get("score").map(|score| Feature::new("score", score.clone())));
            annotations.push((stretches.len(), name));
        }
        stretches.push(stretch);
    }
    let relations = (1..).zip(results.iter().filter(|result| result["type"] == "relation"));
    let relations = Vec::from_iter(relations.filter_map(|(id, result)| {
        let [from, to] =
            ["from_id", "to_id"].map(|end| ids.get(&Some(result[end].as_str()?)).copied());
        let (from, to) = if result["direction"] == "left" { (to?, from?) } else { (from?, to?) };
        Some(Relation::link(id, result["labels"][0].as_str().unwrap_or("Related"), from, to))
    }));
    record.unread.add(Loss::OtherAnnotations, results.len() - stretches.len() - relations.len());
    let annotations = placed(annotations, locate_quoted(&record.document.text, &stretches))?;
    Standoff::of(annotations, relations).attach_to(record);
    Ok(())
}

/// Writes one task. What a tagger found is a prediction, for a person to check.
pub(crate) fn write(out: &mut Vec<u8>, record: &Record, options: WriteOptions) -> io::Result<()> {
    let (document, standoff) = (&record.document, Standoff::of_record(record));
    let ranges =
        ranges(&document.text, Unit::CodePoint, standoff.names().map(|(name, _)| name.span));
    let names = standoff.names().zip(ranges).map(|((name, label), (start, end))| {
        let mut result = json!({
            "id": format!("e{}", name.id), "from_name": "label", "to_name": "text", "type": "labels",
            "value": {"start": start, "end": end, "text": document.slice(name.span), "labels": [label]},
        });
        for Feature { name, value, .. } in &name.features {
            match name.as_str() {
                "score" if value.is_number() => result["score"] = value.clone(),
                "label" => {}
                _ if result["value"].get(name).is_none() => result["value"][name] = value.clone(),
                _ => {}
            }
        }
        result
    });
    let links = standoff.links().into_iter().map(|(relation, from, to)| {
        json!({
            "type": "relation", "from_id": format!("e{from}"), "to_id": format!("e{to}"),
            "direction": "right", "labels": [relation.kind],
        })
    });
    let results: Vec<_> = names.chain(links).collect();

    let mut task = ObjectWriter::open(out);
    let mut data = ObjectWriter::open(task.key("data")?);
    data.text_and_fields(record, |name| name == "entities")?;
    data.close();
    let is_unseen = results.is_empty() && document.unknown == [Span::new(0, document.text.len())];
    let is_found =
        options.is_tagging || document.entities.iter().any(|entity| entity.source != Source::Input);
    let answers = if is_unseen { json!([]) } else { json!([{"result": results}]) };
    task.member(if is_found { "predictions" } else { "annotations" }, answers)?;
    task.close();
    Ok(())
}
