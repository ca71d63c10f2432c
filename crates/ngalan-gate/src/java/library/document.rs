//! Documents, annotations, nodes and feature maps, and the parts of `gate.Utils` that read them.

use ngalan_rules::jape::clean_string;
use ngalan_text::Span;

use super::annotation_sets::span_of;
use super::{Method, table};
use crate::java::Machine;
use crate::java::value::{Map, Result, Type, Value};

pub(super) const METHODS: &[Method] = table! {
    Document.getFeatures() -> Map = |_, _| Ok(Value::Map(Map::OfDocument));
    Document.getContent() -> DocumentContent = |m, a| span_of(m, a[0]).map(Value::Content);
    Document.getAnnotations() -> AnnotationSet = |_, _| Ok(Value::Live(None));
    Document.getAnnotations(String) -> AnnotationSet = |m, a| {
        Ok(Value::Live(a[1].symbol().ok().filter(|&name| !m.store.name(name).is_empty())))
    };
    DocumentContent.size() -> Long = |m, a| content(a[0]).and_then(|span| length(m, span));
    DocumentContent.getContent(Long, Long) -> DocumentContent = part_of_content;
    ActionContext.endPhase() -> Boolean = |m, _| {
        m.ends_phase = true;
        Ok(true.into())
    };

    Annotation.getId() -> Int = |_, a| Ok(a[0].annotation()?.index().into());
    Annotation.getType() -> String = |m, a| Ok(Value::Text(m.store[a[0].annotation()?].kind));
    Annotation.getFeatures() -> Map = |_, a| Ok(Value::Map(Map::Of(a[0].annotation()?)));
    Annotation.setFeatures(Map) -> Any = |m, a| {
        let (id, map) = (a[0].annotation()?, a[1].map()?);
        let features = m.features(map)?;
        m.store.set_features(id, features);
        m.attach(map, id);
        Ok(Value::Null)
    };
    Annotation.getStartNode() -> Node = |m, a| Ok(Value::Node(span_of(m, a[0])?.start));
    Annotation.getEndNode() -> Node = |m, a| Ok(Value::Node(span_of(m, a[0])?.end));
    Annotation.coextensive(Annotation) -> Boolean = |m, a| relate(m, a, |this, that| this == that);
    Annotation.overlaps(Annotation) -> Boolean = |m, a| relate(m, a, Span::overlaps);
    Annotation.withinSpanOf(Annotation) -> Boolean =
        |m, a| relate(m, a, |this, that| that.contains(this));
    Node.getOffset() -> Long = |m, a| Ok(m.byte(a[0])?.map_or(Value::Null, |byte| m.offset(byte)));
    OffsetComparator::new() -> Comparator = |_, _| Ok(Value::OffsetComparator);

    Utils::start(Any) -> Long = |m, a| span_of(m, a[0]).map(|span| m.offset(span.start));
    Utils::end(Any) -> Long = |m, a| span_of(m, a[0]).map(|span| m.offset(span.end));
    Utils::length(Any) -> Int = |m, a| span_of(m, a[0]).and_then(|span| length(m, span));
    Utils::lengthLong(Any) -> Long = |m, a| span_of(m, a[0]).and_then(|span| length(m, span));
    Utils::stringFor(Document, Any) -> String =
        |m, a| covered(m, a).and_then(|text| m.string(text));
    Utils::stringFor(Document, Long, Long) -> String =
        |m, a| covered(m, a).and_then(|text| m.string(text));
    Utils::cleanStringFor(Document, Any) -> String =
        |m, a| covered(m, a).and_then(|text| m.string(&clean_string(text)));
    Utils::cleanStringFor(Document, Long, Long) -> String =
        |m, a| covered(m, a).and_then(|text| m.string(&clean_string(text)));
    Utils::featureMap() -> Map = map_of_pairs;
    Utils::featureMap(Any, Any) -> Map = map_of_pairs;
    Utils::featureMap(Any, Any, Any, Any) -> Map = map_of_pairs;
    Utils::toFeatureMap(Map) -> Map = copy_map;
    Factory::newFeatureMap() -> Map = map_of_pairs;
    HashMap::new() -> Map = map_of_pairs;
    HashMap::new(Map) -> Map = copy_map;

    Map.get(Any) -> Any = |m, a| Ok(m.entry(a[0].map()?, a[1])?.unwrap_or(Value::Null));
    Map.getOrDefault(Any, Any) -> Any = |m, a| Ok(m.entry(a[0].map()?, a[1])?.unwrap_or(a[2]));
    Map.containsKey(Any) -> Boolean = |m, a| Ok(m.entry(a[0].map()?, a[1])?.is_some().into());
    Map.put(Any, Any) -> Any = |m, a| m.set_entry(a[0].map()?, a[1], Some(a[2]));
    Map.remove(Any) -> Any = |m, a| m.set_entry(a[0].map()?, a[1], None);
    Map.putAll(Map) -> Any = |m, a| set_each(m, a[0], a[1], Some);
    Map.clear() -> Any = |m, a| set_each(m, a[0], a[0], |_| None);
    Map.size() -> Int = |m, a| Ok(m.entries(a[0].map()?)?.len().into());
    Map.isEmpty() -> Boolean = |m, a| Ok(m.entries(a[0].map()?)?.is_empty().into());
    Map.keySet() -> Collection = |m, a| {
        let keys = m.entries(a[0].map()?)?.into_iter().map(|entry| entry.0).collect();
        m.collection(Value::Set, keys)
    };
};

fn content(value: Value) -> Result<Span> {
    if let Value::Content(span) = value {
        Ok(span)
    } else {
        Err(value.is_no(Type::DocumentContent))
    }
}

fn length(machine: &mut Machine, span: Span) -> Result {
    Ok(Value::Integer(machine.offset(span.end).integer()? - machine.offset(span.start).integer()?))
}

fn part_of_content(machine: &mut Machine, arguments: &[Value]) -> Result {
    let base = machine.offset(content(arguments[0])?.start).integer()?;
    let shifted = |offset: Value| offset.integer().map(|n| Value::Integer(base.saturating_add(n)));
    machine.span_between(shifted(arguments[1])?, shifted(arguments[2])?).map(Value::Content)
}

fn relate(machine: &mut Machine, pair: &[Value], test: fn(Span, Span) -> bool) -> Result {
    Ok(test(span_of(machine, pair[0])?, span_of(machine, pair[1])?).into())
}

/// The arguments are the document, and then two offsets or something with a span.
fn covered<'text>(machine: &mut Machine<'_, 'text>, arguments: &[Value]) -> Result<&'text str> {
    let span = match *arguments {
        [_, start, end] => machine.span_between(start, end)?,
        _ => span_of(machine, arguments[1])?,
    };
    Ok(&machine.text[span.range()])
}

fn map_of_pairs(machine: &mut Machine, arguments: &[Value]) -> Result {
    machine.new_map(arguments.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect())
}

fn copy_map(machine: &mut Machine, arguments: &[Value]) -> Result {
    machine.entries(arguments[0].map()?).and_then(|entries| machine.new_map(entries))
}

/// For each entry of `source`, sets that key of `target` to what `value` makes of it.
fn set_each(
    machine: &mut Machine,
    target: Value,
    source: Value,
    value: fn(Value) -> Option<Value>,
) -> Result {
    for entry in machine.entries(source.map()?)? {
        machine.set_entry(target.map()?, entry.0, value(entry.1))?;
    }
    Ok(Value::Null)
}
