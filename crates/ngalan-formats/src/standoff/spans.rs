//! JSON objects with a list of spans: ours, spaCy's, Prodigy's and doccano's.

use std::io;

use ngalan_text::{Document, Offsets, Span, Unit};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::entities::merged;
use super::offsets::{Located, Stretch, locate, locate_either, ranges};
use super::{Annotation, Feature, Relation, Standoff};
use crate::conll::{Tag, TagReader};
use crate::error::Problem;
use crate::json::{ObjectWriter, write_list};
use crate::tokens::adopt_tokens;
use crate::{Fields, Format, Labels, Loss, Record};

/// The fields that may hold the spans, in the order in which they are tried.
const SPAN_FIELDS: [&str; 5] = ["entities", "ents", "label", "labels", "spans"];
const SPAN_SHAPE: &str =
    "a list of objects with `start`, `end` and `label`, or of [start, end, label]";

/// Removes a field and returns its value, if that has the shape of `T`.
fn take<T: DeserializeOwned>(fields: &mut Fields, name: &str) -> Option<T> {
    let value = serde_json::from_str(fields.get(name)?).ok()?;
    fields.remove(name);
    Some(value)
}

/// Reads the spans, tokens and unknown stretches, taking their fields out of the record.
pub(crate) fn read(record: &mut Record, format: Format, labels: Labels) -> Result<(), Problem> {
    read_layers(record)?;
    let is_span = |item: &Value| item.is_array() || item.is_object();
    let found = SPAN_FIELDS.into_iter().find_map(|name| {
        let items: Vec<Value> = serde_json::from_str(record.fields.get(name)?).ok()?;
        items.iter().all(is_span).then_some((name, items))
    });
    let Some((name, items)) = found else {
        return match record.fields.get("entities") {
            Some(_) => Err(Problem::shape("entities", SPAN_SHAPE)),
            None if labels == Labels::Require && record.document.unknown.is_empty() => {
                Err(Problem::MissingEntities)
            }
            None => Ok(()),
        };
    };
    record.fields.remove(name);
    let has_ids = items.iter().any(|item| item.get("start_offset").is_some());
    let is_triples = name.starts_with("label") && items.iter().all(Value::is_array);
    let (mut stretches, mut annotations) = (Vec::new(), Vec::new());
    for item in items {
        let id = item["id"].as_u64().filter(|_| has_ids);
        let (stretch, named) = parse_span(item).ok_or_else(|| Problem::shape(name, SPAN_SHAPE))?;
        for mut name in named {
            name.id = id.unwrap_or(annotations.len() as u64 + 1);
            name.features.retain(|feature| id.is_none() || feature.name != "id");
            annotations.push((stretches.len(), name));
        }
        stretches.push(stretch);
    }
    let text = &record.document.text;
    let spans = if format == Format::Doccano || has_ids || is_triples && format != Format::Spacy {
        locate_either(text, Unit::Utf16, &stretches)
    } else {
        locate_quoted(text, &stretches)
    };
    let relations = if has_ids { read_relations(&mut record.fields) } else { Vec::new() };
    Standoff::of(placed(annotations, spans)?, relations).attach_to(record);
    Ok(())
}

/// Gives each annotation the span of the stretch whose index it comes with.
pub(super) fn placed(
    annotations: Vec<(usize, Annotation)>,
    spans: Located,
) -> Result<Vec<Annotation>, Problem> {
    let spans = spans.map_err(|(_, problem)| problem)?;
    Ok(annotations.into_iter().map(|(at, name)| Annotation { span: spans[at], ..name }).collect())
}

/// Code points, unless the quotations show otherwise, as they do in Label Studio's older files.
pub(super) fn locate_quoted(text: &str, stretches: &[Stretch]) -> Located {
    if stretches.iter().all(|stretch| stretch.quote.is_some()) {
        locate_either(text, Unit::CodePoint, stretches)
    } else {
        locate(text, Unit::CodePoint, stretches)
    }
}

/// The stretch, and an annotation with no id or span for each of its labels.
pub(super) fn parse_span(item: Value) -> Option<(Stretch, Vec<Annotation>)> {
    let mut object = match item {
        Value::Object(object) => object,
        Value::Array(triple) => {
            Map::from_iter(["start", "end", "label"].map(String::from).into_iter().zip(triple))
        }
        _ => return None,
    };
    let mut take = |names: &[&str]| names.iter().find_map(|&name| object.remove(name));
    let start = offset(&take(&["start", "start_offset"])?)?;
    let end = offset(&take(&["end", "end_offset"])?)?;
    let quote = take(&["text"]).and_then(|quote| quote.as_str().map(String::from));
    let labels = match take(&["label", "labels"])? {
        Value::Array(labels) => labels,
        label => vec![label],
    };
    let features = Feature::all(object);
    let name = |label: &Value| {
        let label = label.as_str().filter(|label| !label.is_empty())?;
        Some(Annotation::name(0, label, Span::default(), features.clone()))
    };
    Some((Stretch { start, end, quote }, labels.iter().map(name).collect::<Option<_>>()?))
}

/// A whole number, even if it has been through a data frame and become `3.0`.
fn offset(value: &Value) -> Option<usize> {
    value
        .as_f64()
        .filter(|number| *number >= 0.0 && number.fract() == 0.0)
        .map(|number| number as usize)
}

fn read_relations(fields: &mut Fields) -> Vec<Relation> {
    #[derive(serde::Deserialize)]
    struct Link {
        id: u64,
        from_id: u64,
        to_id: u64,
        r#type: String,
    }
    let links: Vec<Link> = take(fields, "relations").unwrap_or_default();
    links
        .iter()
        .map(|link| Relation::link(link.id, &link.r#type, link.from_id, link.to_id))
        .collect()
}

fn read_layers(record: &mut Record) -> Result<(), Problem> {
    /// `[start, end]`, or an object with those members and perhaps others.
    #[derive(serde::Deserialize)]
    struct Pair {
        start: usize,
        end: usize,
        #[serde(default)]
        pos: Option<serde::de::IgnoredAny>,
    }
    let Record { document, fields, unread, .. } = record;
    let mut layer = |names: &[&str]| {
        let pairs: Vec<Pair> = names.iter().find_map(|name| take(fields, name)).unwrap_or_default();
        unread.add(Loss::Columns, usize::from(pairs.iter().any(|pair| pair.pos.is_some())));
        let stretches: Vec<_> = pairs.iter().map(|pair| (pair.start, pair.end).into()).collect();
        locate(&document.text, Unit::CodePoint, &stretches).map_err(|(_, problem)| problem)
    };
    let (unknown, tokens, sentences) =
        (layer(&["unknown"])?, layer(&["tokens"])?, layer(&["sentences", "sents"])?);
    if fields.get("unknown").is_some_and(|json| json.starts_with('[')) {
        return Err(Problem::shape("unknown", "a list of [start, end]"));
    }
    document.unknown = merged(unknown);
    adopt_tokens(document, tokens, &sentences);
    Ok(())
}

/// The field of tags, if the object is a sentence as lists of tokens and tags, and has no text.
pub(crate) fn tag_list(fields: &Fields) -> Option<&'static str> {
    if fields.get("text").is_some() || fields.get("tokens").is_none() {
        return None;
    }
    ["ner_tags", "tags", "labels"].into_iter().find(|name| fields.get(name).is_some())
}

pub(crate) fn read_tag_list(
    record: &mut Record,
    name: &str,
    labels: Labels,
) -> Result<(), Problem> {
    let Record { document, fields, .. } = record;
    let words: Vec<String> = take(fields, "tokens")
        .filter(|words: &Vec<String>| !words.iter().any(String::is_empty))
        .ok_or_else(|| Problem::shape("tokens", "a list of words"))?;
    document.push_sentence(words.iter().map(String::as_str));
    if labels == Labels::Ignore {
        return Ok(());
    }
    let tags: Vec<String> =
        take(fields, name).filter(|tags: &Vec<String>| tags.len() == words.len()).ok_or_else(
            || Problem::shape(name, "a list with a tag such as \"B-PER\" for each token"),
        )?;
    let mut reader = TagReader::new();
    for (token, tag) in tags.iter().enumerate() {
        let tag = Tag::parse(tag).ok_or_else(|| Problem::BadTag(tag.as_str().into()))?;
        reader.read(tag, document.tokens[token], document);
    }
    Ok(())
}

/// Writes doccano's short form, or its long one if there are relations. It counts as its pages do.
pub(crate) fn write_doccano(out: &mut Vec<u8>, record: &Record) -> io::Result<()> {
    let standoff = Standoff::of_record(record);
    let ranges =
        ranges(&record.document.text, Unit::Utf16, standoff.names().map(|(name, _)| name.span));
    let (names, links) = (standoff.names().zip(ranges), standoff.links());
    let mut object = ObjectWriter::open(out);
    object.text_and_fields(record, |name| ["entities", "label", "relations"].contains(&name))?;
    if links.is_empty() {
        object.member(
            "label",
            Vec::from_iter(names.map(|((_, label), (start, end))| (start, end, label))),
        )?;
    } else {
        let entities = names.map(|((name, label), (start, end))| {
            json!({"id": name.id, "label": label, "start_offset": start, "end_offset": end})
        });
        object.member("entities", Vec::from_iter(entities))?;
        let relations = links.iter().map(|(relation, from, to)| {
            json!({"id": relation.id, "from_id": from, "to_id": to, "type": relation.kind})
        });
        object.member("relations", Vec::from_iter(relations))?;
    }
    object.close();
    Ok(())
}

/// Writes what spaCy's `Doc.from_json` reads. The tokens must fit the entities.
pub(crate) fn write_spacy(out: &mut Vec<u8>, record: &Record) -> io::Result<()> {
    let document = &record.document;
    let mut offsets = Offsets::new(&document.text, Unit::CodePoint);
    let mut write = |out: &mut Vec<u8>, span, more: Option<(&str, Value)>| {
        let (start, end) = offsets.range_of(span);
        let mut object = ObjectWriter::open(out);
        object.member("start", start)?;
        object.member("end", end)?;
        more.map_or(Ok(()), |(name, value)| object.member(name, value))?;
        object.close();
        Ok(())
    };
    let mut object = ObjectWriter::open(out);
    object
        .text_and_fields(record, |name| ["entities", "ents", "sents", "tokens"].contains(&name))?;
    write_list(object.key("ents")?, &document.entities, |out, entity| {
        write(out, entity.span, Some(("label", (*entity.label).into())))
    })?;
    write_list(object.key("sents")?, &document.sentences, |out, sentence| {
        write(out, document.span_of(sentence.clone()), None)
    })?;
    write_list(
        object.key("tokens")?,
        spacy_tokens(document).into_iter().zip(0..),
        |out, (span, id)| write(out, span, Some(("id", id.into()))),
    )?;
    object.close();
    Ok(())
}

/// In spaCy every character is in a token, but for one space after each.
fn spacy_tokens(document: &Document) -> Vec<Span> {
    let text_end = Span::new(document.text.len(), document.text.len());
    let (mut tokens, mut end) = (Vec::new(), 0);
    for &token in document.tokens.iter().chain([&text_end]) {
        let gap = &document.text[end..token.range().start];
        let start = end + usize::from(end > 0 && gap.starts_with(' '));
        tokens.extend(
            [Span::new(start, token.range().start), token]
                .into_iter()
                .filter(|span| !span.is_empty()),
        );
        end = token.range().end;
    }
    tokens
}
