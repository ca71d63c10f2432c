//! Finds the objects in a file.

use std::iter;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::Fields;
use super::object::ObjectReader;
use crate::error::Problem;
use crate::read::{Batches, Block, Input};
use crate::table::SAMPLE_ROWS;
use crate::{Batch, Columns, Error, Format, Origin, Place, ReadOptions, Result};

/// How many objects may be wrapped around the list of documents.
const MAX_WRAPPERS: usize = 4;

/// Whether the first line is a JSON object. It waits for no more than that line.
pub(crate) fn starts_with_object(input: &mut Input) -> Result<bool> {
    Ok(input.peek(1)? == b"{" && first_objects(input.peek_lines()?, 1).len() == 1)
}

fn first_objects(lines: &[u8], count: usize) -> Vec<Fields> {
    let lines = lines.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    lines.take(count).map_while(|line| serde_json::from_slice(line).ok()).collect()
}

/// Streams one object a line.
pub(crate) fn read_lines(
    mut input: Input,
    options: &ReadOptions,
    columns: &mut Vec<Columns>,
) -> Result<Batches> {
    let mut sample = first_objects(input.peek_lines()?, 1);
    // A known field needs no more evidence, for which a slow source would have to wait.
    let known = options.text_columns.first().map_or("text", String::as_str);
    if sample.first().is_some_and(|first| first.get(known).is_none()) {
        let more = first_objects(input.sample()?.as_bytes(), SAMPLE_ROWS);
        sample.extend(more.into_iter().skip(1));
    }
    let first_line = input.origin.at(Place::Line(1));
    let reader = ObjectReader::new(sample, Format::Jsonl, options, &input.origin, columns);
    let reader = Arc::new(reader.map_err(|problem| problem.at(first_line))?);
    Ok(Box::new(iter::from_fn(move || input.take_lines().transpose()).map(move |block| {
        let (block, reader) = (block?, reader.clone());
        Ok(Batch::new(move |records| {
            for (number, line) in block.lines()? {
                // Files that were joined keep their byte-order marks.
                let line = line.trim_start_matches('\u{FEFF}');
                if line.trim_ascii().is_empty() {
                    continue;
                }
                let origin = block.origin.at(Place::Line(number));
                let remedy = "each line should be one object, or else use `--from json`";
                let fields = object(line).map_err(|fault| syntax(&fault, &origin, remedy))?;
                records.push(reader.read(fields, origin)?);
            }
            Ok(())
        }))
    })))
}

/// Reads a whole file: a list of objects, perhaps wrapped in others, or objects one after another.
pub(crate) fn read_values(
    input: Input,
    format: Format,
    options: &ReadOptions,
    columns: &mut Vec<Columns>,
) -> Result<Batches> {
    let block = input.take_all()?;
    let objects = objects(&block, options)?;
    let sample = objects.iter().take(SAMPLE_ROWS).map(|(_, fields)| fields.clone()).collect();
    let reader = ObjectReader::new(sample, format, options, &block.origin, columns);
    let reader = reader.map_err(|problem| problem.at(block.origin.clone()))?;
    let origin = block.origin;
    let records =
        objects.into_iter().map(move |(place, fields)| reader.read(fields, origin.at(place)));
    Ok(Box::new(Batch::gather(records)))
}

fn objects(block: &Block, options: &ReadOptions) -> Result<Vec<(Place, Fields)>> {
    let values = serde_json::Deserializer::from_str(block.text()?).into_iter::<&RawValue>();
    let values: Vec<_> = values.collect::<Result<_, _>>().map_err(|fault| {
        syntax(&fault, &block.origin.at(Place::Line(fault.line() as u64)), "correct the JSON")
    })?;
    let mut items: Vec<_> = values.iter().map(|value| value.get()).collect();
    let wrapped;
    if let [only] = items[..] {
        match object(only).map(|fields| (wrapped_list(&fields, options, MAX_WRAPPERS), fields)) {
            Ok((None, fields)) => return Ok(vec![(Place::File, fields)]),
            Ok((Some(list), _)) => {
                wrapped = list;
                items = elements(&wrapped).unwrap_or_default();
            }
            Err(_) => items = elements(only).unwrap_or(items),
        }
    }
    let item = |(number, json): (u64, &str)| {
        let mut fields = Fields::default();
        if json.starts_with('"') {
            fields.push("text", json);
        } else {
            let fault = |_| Problem::NotAnObject.at(block.origin.at(Place::Item(number)));
            fields = object(json).map_err(fault)?;
        }
        Ok((Place::Item(number), fields))
    };
    (1..).zip(items).map(item).collect()
}

fn elements(json: &str) -> Option<Vec<&str>> {
    let values: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    Some(values.into_iter().map(RawValue::get).collect())
}

/// An object, or one of spaCy's training pairs: `["Sa Cebu", {"entities": [[3, 7, "LOC"]]}]`.
fn object(json: &str) -> serde_json::Result<Fields> {
    serde_json::from_str(json).or_else(|fault| {
        let (text, mut fields): (String, Fields) = serde_json::from_str(json).or(Err(fault))?;
        fields.remove("text");
        fields.push_text("text", &text);
        Ok(fields)
    })
}

/// The largest list of objects inside one that is no document itself, as in `{"messages": [...]}`.
fn wrapped_list(fields: &Fields, options: &ReadOptions, depth: usize) -> Option<String> {
    if depth == 0 || ObjectReader::is_document(fields, options) {
        return None;
    }
    let list = |json: &str| match json.strip_prefix('[') {
        Some(inside) => inside.trim_start().starts_with('{').then(|| json.to_owned()),
        None => wrapped_list(&serde_json::from_str(json).ok()?, options, depth - 1),
    };
    fields.iter().filter_map(|(_, json)| list(json)).max_by_key(String::len)
}

fn syntax(fault: &serde_json::Error, origin: &Origin, remedy: &'static str) -> Error {
    if fault.is_data() {
        return Problem::NotAnObject.at(origin.clone());
    }
    let message = fault.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    Problem::Json { cause: cause.to_owned(), column: fault.column(), remedy }.at(origin.clone())
}
