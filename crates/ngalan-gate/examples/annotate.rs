//! Runs an application, or one grammar, and writes every annotation that it leaves.
//!
//! ```text
//! cargo run -p ngalan-gate --example annotate -- APP.gapp|GRAMMAR.jape [PLUGIN_FOLDER...]
//! ```
//!
//! Each line of standard input is `{"text": ..., "annotations": [...]}`, and each line of output is
//! the list of annotations afterwards. One is `[id, type, start, end, features]` in UTF-16 units,
//! followed by its set's name unless that is the default.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;

use ngalan_gate::Application;
use ngalan_rules::store::{Annotation, AnnotationId, Store, Value};
use ngalan_text::{Offsets, Unit};
use serde_json::{Map, Value as Json, json};

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let (path, plugins) = paths.split_first().ok_or("name an application or a grammar")?;
    let application =
        match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jape")) {
            true => Application::from_grammar(path)?,
            false => Application::load(path, plugins)?,
        };
    application.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let mut runner = application.runner();
    for line in io::stdin().lines() {
        let document: Json = serde_json::from_str(&line?)?;
        let text = document["text"].as_str().ok_or("a document has no `text`")?;
        let mut offsets = Offsets::new(text, Unit::Utf16);
        let mut given = document["annotations"].as_array().into_iter().flatten();
        let mut is_valid = true;
        let store = runner.annotate(text, |store| {
            is_valid = given.all(|annotation| add(store, &mut offsets, annotation).is_some());
        })?;
        is_valid.then_some(()).ok_or("a document has a faulty annotation")?;
        let annotations = store.ids().map(|id| describe(store, &mut offsets, id));
        writeln!(io::stdout(), "{}", Json::from_iter(annotations))?;
    }
    Ok(())
}

fn add(store: &mut Store, offsets: &mut Offsets, given: &Json) -> Option<AnnotationId> {
    let mut entries = Vec::new();
    for (name, value) in given[4].as_object()? {
        let value = match value {
            Json::String(text) => store.text(text),
            Json::Bool(truth) => Value::Bool(*truth),
            _ => value.as_i64().map(Value::Integer).or(value.as_f64().map(Value::Float))?,
        };
        entries.push((store.symbol(name), value));
    }
    let span = offsets.span_of(given[2].as_u64()? as usize, given[3].as_u64()? as usize)?;
    let (kind, features) = (store.symbol(given[1].as_str()?), store.features(&entries));
    let set = given[5].as_str().map(|set| store.symbol(set));
    Some(store.insert(Annotation { kind, span, features, set, rule: None }))
}

fn describe(store: &Store, offsets: &mut Offsets, id: AnnotationId) -> Json {
    let Annotation { kind, span, features, set, .. } = store[id];
    let entry = |&(name, value)| {
        let value = match value {
            Value::Text(text) => json!(store.name(text)),
            Value::Integer(number) => json!(number),
            Value::Float(number) => json!(number),
            Value::Bool(truth) => json!(truth),
        };
        (store.name(name).to_owned(), value)
    };
    let features: Map<_, _> = store.entries(features).iter().map(entry).collect();
    let (start, end) = offsets.range_of(span);
    let fields =
        [json!(id.index()), json!(store.name(kind)), json!(start), json!(end), features.into()];
    fields.into_iter().chain(set.map(|set| json!(store.name(set)))).collect()
}
