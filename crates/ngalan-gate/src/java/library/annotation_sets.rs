//! GATE's `AnnotationSet`, and the parts of `gate.Utils` that query and add.

use ngalan_rules::store::Placement::{Around, Inside, Overlapping};
use ngalan_rules::store::{Annotation, AnnotationId, Placement, Set, Symbol};
use ngalan_text::Span;

use super::{Method, table};
use crate::java::Machine;
use crate::java::value::{Result, Type, Value, exception};

pub(super) const METHODS: &[Method] = table! {
    Bindings.get(String) -> AnnotationSet = |m, a| m.bound(a[1].symbol()?);
    Bindings.containsKey(String) -> Boolean =
        |m, a| Ok((m.bound(a[1].symbol()?)? != Value::Null).into());

    AnnotationSet.get() -> AnnotationSet = |m, a| select(m, a[0], Value::Null, None);
    AnnotationSet.get(String) -> AnnotationSet = |m, a| select(m, a[0], a[1], None);
    AnnotationSet.get(Collection) -> AnnotationSet = of_types;
    AnnotationSet.get(Int) -> Annotation = by_id;
    AnnotationSet.get(Long) -> AnnotationSet = at_or_after;
    AnnotationSet.get(String, Map) -> AnnotationSet = with_values;
    AnnotationSet.get(String, Collection) -> AnnotationSet = with_names;
    AnnotationSet.get(Long, Long) -> AnnotationSet =
        |m, a| between(m, a[0], Value::Null, Overlapping, &a[1..]);
    AnnotationSet.get(String, Long, Long) -> AnnotationSet =
        |m, a| between(m, a[0], a[1], Overlapping, &a[2..]);
    AnnotationSet.getContained(Long, Long) -> AnnotationSet =
        |m, a| between(m, a[0], Value::Null, Inside, &a[1..]);
    AnnotationSet.getCovering(String, Long, Long) -> AnnotationSet =
        |m, a| between(m, a[0], a[1], Around, &a[2..]);
    AnnotationSet.inDocumentOrder() -> Collection = in_document_order;
    AnnotationSet.firstNode() -> Node =
        |m, a| Ok(extent(m, a[0])?.map_or(Value::Null, |s| Value::Node(s.start)));
    AnnotationSet.lastNode() -> Node =
        |m, a| Ok(extent(m, a[0])?.map_or(Value::Null, |s| Value::Node(s.end)));
    AnnotationSet.getDocument() -> Document = |_, _| Ok(Value::Document);
    AnnotationSet.add(Node, Node, String, Map) -> Int = add_between;
    AnnotationSet.add(Long, Long, String, Map) -> Int = add_between;
    AnnotationSet.add(Annotation) -> Boolean = |m, a| copy_into(m, a[0], &[a[1].annotation()?]);
    AnnotationSet.addAll(Collection) -> Boolean =
        |m, a| m.annotations(a[1]).and_then(|ids| copy_into(m, a[0], &ids));
    AnnotationSet.remove(Annotation) -> Boolean =
        |m, a| remove(m, a[0], a[1].annotation().ok().as_slice());
    AnnotationSet.removeAll(Collection) -> Boolean =
        |m, a| m.annotations(a[1]).and_then(|ids| remove(m, a[0], &ids));

    Utils::inDocumentOrder(AnnotationSet) -> Collection = in_document_order;
    Utils::getOnlyAnn(AnnotationSet) -> Annotation = only;
    Utils::getContainedAnnotations(AnnotationSet, Any) -> AnnotationSet = |m, a| near(m, a, Inside);
    Utils::getContainedAnnotations(AnnotationSet, Any, String) -> AnnotationSet =
        |m, a| near(m, a, Inside);
    Utils::getCoveringAnnotations(AnnotationSet, Any) -> AnnotationSet = |m, a| near(m, a, Around);
    Utils::getCoveringAnnotations(AnnotationSet, Any, String) -> AnnotationSet =
        |m, a| near(m, a, Around);
    Utils::getOverlappingAnnotations(AnnotationSet, Any) -> AnnotationSet =
        |m, a| near(m, a, Overlapping);
    Utils::getOverlappingAnnotations(AnnotationSet, Any, String) -> AnnotationSet =
        |m, a| near(m, a, Overlapping);
    Utils::addAnn(AnnotationSet, Any, String, Map) -> Int =
        |m, a| span_of(m, a[1]).and_then(|s| add(m, a[0], s, a[2], a[3]));
    Utils::addAnn(AnnotationSet, Long, Long, String, Map) -> Int = add_between;
};

/// The span of an annotation, or from the first start to the last end of a set that is not empty.
fn extent(machine: &mut Machine, value: Value) -> Result<Option<Span>> {
    if let Value::Annotation(id) = value {
        return Ok(Some(machine.store[id].span));
    }
    let spans = machine.annotations(value)?.into_iter().map(|id| machine.store[id].span);
    Ok(spans.reduce(|a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end) }))
}

/// The span of an annotation, a set or the document.
pub(super) fn span_of(machine: &mut Machine, value: Value) -> Result<Span> {
    match value {
        Value::Document => Ok(Span::new(0, machine.text.len())),
        _ => extent(machine, value)?.ok_or_else(|| Value::Null.is_no(Type::Node)),
    }
}

/// The members of `set` that have the type `kind`, unless that is null, and are placed so.
fn matching(
    machine: &mut Machine,
    set: Value,
    kind: Value,
    place: Option<(Placement, Span)>,
) -> Result<Vec<AnnotationId>> {
    let kind = if kind == Value::Null { None } else { Some(kind.symbol()?) };
    let is_wanted = |found: Symbol| kind.is_none_or(|kind| kind == found);
    let Value::Live(set) = set else {
        let mut ids = machine.annotations(set)?;
        ids.retain(|&id| {
            let found = &machine.store[id];
            is_wanted(found.kind) && place.is_none_or(|(how, span)| how.holds(found.span, span))
        });
        return Ok(ids);
    };
    let (placement, span) = place.unwrap_or((Inside, Span { start: 0, end: u32::MAX }));
    let (mut ids, mut steps) = (Vec::new(), 0);
    for kind in machine.store.kinds(set).filter(|&kind| is_wanted(kind)) {
        machine.store.search(set, kind, placement, span).for_each(|found| {
            steps += 1;
            ids.extend(found);
        });
    }
    machine.spend(steps)?;
    Ok(ids)
}

fn select(
    machine: &mut Machine,
    set: Value,
    kind: Value,
    place: Option<(Placement, Span)>,
) -> Result {
    matching(machine, set, kind, place).and_then(|ids| machine.selection(ids))
}

/// The byte of an offset in a query, which may lie outside the text.
fn clamped(machine: &mut Machine, offset: Value) -> Result<u32> {
    let outside = if offset.integer()? < 0 { 0 } else { machine.text.len() as u32 };
    Ok(machine.byte(offset)?.unwrap_or(outside))
}

fn between(
    machine: &mut Machine,
    set: Value,
    kind: Value,
    how: Placement,
    offsets: &[Value],
) -> Result {
    let span = Span { start: clamped(machine, offsets[0])?, end: clamped(machine, offsets[1])? };
    if span.end < span.start {
        return machine.selection(Vec::new());
    }
    select(machine, set, kind, Some((how, span)))
}

/// The arguments are a set, something with a span, and perhaps a type.
fn near(machine: &mut Machine, arguments: &[Value], how: Placement) -> Result {
    let kind = arguments.get(2).copied().unwrap_or(Value::Null);
    match extent(machine, arguments[1])? {
        Some(span) => select(machine, arguments[0], kind, Some((how, span))),
        None => machine.selection(Vec::new()),
    }
}

fn of_types(machine: &mut Machine, arguments: &[Value]) -> Result {
    let mut ids = Vec::new();
    for kind in machine.members(arguments[1])? {
        ids.extend(matching(machine, arguments[0], kind, None)?);
    }
    machine.selection(ids)
}

fn by_id(machine: &mut Machine, arguments: &[Value]) -> Result {
    let index = usize::try_from(arguments[1].integer()?).ok();
    let Some(id) = index.and_then(|index| machine.store.id(index)) else { return Ok(Value::Null) };
    let is_member = match arguments[0] {
        Value::Live(set) => machine.store.is_live(id) && machine.store[id].set == set,
        selection => machine.view(selection)?.contains(&Value::Annotation(id)),
    };
    Ok(if is_member { Value::Annotation(id) } else { Value::Null })
}

/// The annotations at the nearest offset, from the given one on, at which any start.
fn at_or_after(machine: &mut Machine, arguments: &[Value]) -> Result {
    let (start, mut reach) = (clamped(machine, arguments[1])?, 1u32);
    loop {
        let window = Span { start, end: start.saturating_add(reach) };
        let mut ids = matching(machine, arguments[0], Value::Null, Some((Overlapping, window)))?;
        let start_of = |&id: &AnnotationId| machine.store[id].span.start;
        let nearest = ids.iter().map(start_of).filter(|&found| found >= start).min();
        if nearest.is_some() || window.end as usize >= machine.text.len() {
            ids.retain(|id| Some(start_of(id)) == nearest);
            return machine.selection(ids);
        }
        reach = reach.saturating_mul(4);
    }
}

/// The members of a type whose features pass `test` for each of `wanted`.
fn with_features<T>(
    machine: &mut Machine,
    arguments: &[Value],
    wanted: &[T],
    test: impl Fn(&T, &dyn Fn(Value) -> Option<Value>) -> bool,
) -> Result {
    let mut ids = matching(machine, arguments[0], arguments[1], None)?;
    machine.spend(ids.len().saturating_mul(wanted.len()))?;
    ids.retain(|&id| {
        let store = &*machine.store;
        let get =
            |name: Value| Some(store.feature(store[id].features, name.symbol().ok()?)?.into());
        wanted.iter().all(|wanted| test(wanted, &get))
    });
    machine.selection(ids)
}

fn with_values(machine: &mut Machine, arguments: &[Value]) -> Result {
    let wanted = machine.entries(arguments[2].map()?)?;
    with_features(machine, arguments, &wanted, |&(name, value), get| get(name) == Some(value))
}

fn with_names(machine: &mut Machine, arguments: &[Value]) -> Result {
    let wanted = machine.members(arguments[2])?;
    with_features(machine, arguments, &wanted, |&name, get| get(name).is_some())
}

fn in_document_order(machine: &mut Machine, arguments: &[Value]) -> Result {
    machine.members(arguments[0]).and_then(|members| machine.collection(Value::List, members))
}

fn only(machine: &mut Machine, arguments: &[Value]) -> Result {
    match machine.view(arguments[0])?[..] {
        [only] => Ok(only),
        ref all => Err(exception("GateRuntimeException", format!("{} annotations", all.len()))),
    }
}

/// The set that can be changed through this value.
fn live(set: Value) -> Result<Set> {
    match set {
        Value::Live(set) => Ok(set),
        Value::Null => Err(set.is_no(Type::AnnotationSet)),
        _ => Err(exception("UnsupportedOperationException", "a query's result cannot be changed")),
    }
}

fn insert(machine: &mut Machine, annotation: Annotation) -> Result<AnnotationId> {
    const STEPS_PER_ANNOTATION: usize = 48;
    machine.spend(STEPS_PER_ANNOTATION)?;
    Ok(machine.store.insert(annotation))
}

fn add(machine: &mut Machine, set: Value, span: Span, kind: Value, map: Value) -> Result {
    let map = if map == Value::Null { machine.new_map(Vec::new())? } else { map }.map()?;
    let (set, kind, features) = (live(set)?, kind.symbol()?, machine.features(map)?);
    let rule = Some(machine.matched.rule());
    let id = insert(machine, Annotation { kind, span, features, set, rule })?;
    machine.attach(map, id);
    Ok(id.index().into())
}

fn add_between(machine: &mut Machine, arguments: &[Value]) -> Result {
    let span = machine.span_between(arguments[1], arguments[2])?;
    add(machine, arguments[0], span, arguments[3], arguments[4])
}

fn copy_into(machine: &mut Machine, set: Value, ids: &[AnnotationId]) -> Result {
    let (set, mut changed) = (live(set)?, false);
    for &id in ids {
        if machine.store[id].set != set || !machine.store.is_live(id) {
            insert(machine, Annotation { set, ..machine.store[id] })?;
            changed = true;
        }
    }
    Ok(changed.into())
}

fn remove(machine: &mut Machine, set: Value, ids: &[AnnotationId]) -> Result {
    let (set, mut changed) = (live(set)?, false);
    for &id in ids {
        if machine.store[id].set == set && machine.store.is_live(id) {
            machine.store.remove(id);
            changed = true;
        }
    }
    Ok(changed.into())
}
