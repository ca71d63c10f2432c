//! Lists, sets and iterators. Sets keep the order in which members were added.

use super::{Method, table};
use crate::java::Machine;
use crate::java::heap::STEPS_PER_MEMBER;
use crate::java::value::{Result, Type, Value, exception};

pub(super) const METHODS: &[Method] = table! {
    ArrayList::new() -> Collection = |m, _| m.collection(Value::List, Vec::new());
    ArrayList::new(Int) -> Collection = |m, _| m.collection(Value::List, Vec::new());
    ArrayList::new(Collection) -> Collection =
        |m, a| m.members(a[0]).and_then(|all| m.collection(Value::List, all));
    HashSet::new() -> Collection = |m, _| m.collection(Value::Set, Vec::new());
    HashSet::new(Collection) -> Collection = |m, a| {
        let set = m.collection(Value::Set, Vec::new())?;
        add_all(m, &[set, a[0]]).map(|_| set)
    };
    Collections::singleton(Any) -> Collection = |m, a| m.collection(Value::Set, a.to_vec());
    Collections::reverse(Collection) -> Any =
        |m, a| m.view(a[0]).map(|list| list.reverse()).map(|()| Value::Null);
    Collections::sort(Collection, Comparator) -> Any = sort_by_offset;
    Collection.sort(Comparator) -> Any = sort_by_offset;

    Collection.size() -> Int = |m, a| Ok(size(m, a[0])?.into());
    Collection.isEmpty() -> Boolean = |m, a| Ok((size(m, a[0])? == 0).into());
    Collection.contains(Any) -> Boolean = |m, a| Ok(m.view(a[0])?.contains(&a[1]).into());
    Collection.indexOf(Any) -> Int = |m, a| {
        let place = m.view(a[0])?.iter().position(|&member| member == a[1]);
        Ok(place.map_or(Value::Integer(-1), Value::from))
    };
    Collection.get(Int) -> Any = |m, a| {
        let list = m.list_of(a[0])?;
        Ok(m.heap.lists[list][a[1].index(m.heap.lists[list].len())?])
    };
    Collection.add(Any) -> Boolean = |m, a| add(m, a[0], a[1]).map(Value::from);
    Collection.addAll(Collection) -> Boolean = add_all;
    Collection.remove(Any) -> Any = remove;
    Collection.removeAll(Collection) -> Boolean = |m, a| {
        let (unwanted, before) = (m.members(a[1])?, size(m, a[0])?);
        m.spend(before.saturating_mul(unwanted.len()))?;
        changeable(m, a[0])?.retain(|member| !unwanted.contains(member));
        Ok((size(m, a[0])? < before).into())
    };
    Collection.clear() -> Any = |m, a| changeable(m, a[0]).map(Vec::clear).map(|()| Value::Null);
    Collection.iterator() -> Iterator = |m, a| {
        let list = m.list_of(a[0])?;
        m.spend(8 * STEPS_PER_MEMBER)?;
        m.heap.iterators.push((list, 0));
        Ok(Value::Iterator(m.heap.iterators.len() - 1))
    };
    Iterator.hasNext() -> Boolean = |m, a| Ok(peek(m, a[0])?.1.is_some().into());
    Iterator.next() -> Any = |m, a| {
        let (iterator, next) = peek(m, a[0])?;
        m.heap.iterators[iterator].1 += 1;
        next.ok_or_else(|| exception("NoSuchElementException", "the iterator has no more"))
    };
};

fn size(machine: &mut Machine, collection: Value) -> Result<usize> {
    machine.list_of(collection).map(|list| machine.heap.lists[list].len())
}

fn changeable<'a>(machine: &'a mut Machine, collection: Value) -> Result<&'a mut Vec<Value>> {
    match collection {
        Value::List(list) | Value::Set(list) => Ok(&mut machine.heap.lists[list]),
        _ => {
            Err(exception("UnsupportedOperationException", "this collection cannot be changed so"))
        }
    }
}

fn add(machine: &mut Machine, collection: Value, member: Value) -> Result<bool> {
    machine.spend(4 * STEPS_PER_MEMBER)?;
    let is_new =
        !matches!(collection, Value::Set(_)) || !machine.view(collection)?.contains(&member);
    changeable(machine, collection)?.extend(is_new.then_some(member));
    Ok(is_new)
}

fn add_all(machine: &mut Machine, arguments: &[Value]) -> Result {
    let mut changed = false;
    for member in machine.members(arguments[1])? {
        changed |= add(machine, arguments[0], member)?;
    }
    Ok(changed.into())
}

/// A list takes a number as an index; anything else is a member.
fn remove(machine: &mut Machine, arguments: &[Value]) -> Result {
    let (collection, which) = (arguments[0], arguments[1]);
    let place = machine.view(collection)?.iter().position(|&member| member == which);
    let members = changeable(machine, collection)?;
    match (collection, which) {
        (Value::List(_), Value::Integer(_)) => Ok(members.remove(which.index(members.len())?)),
        _ => Ok(place.map(|place| members.remove(place)).is_some().into()),
    }
}

fn sort_by_offset(machine: &mut Machine, arguments: &[Value]) -> Result {
    let mut ids = machine.annotations(arguments[0])?;
    ids.sort_by_key(|&id| machine.store[id].span);
    *changeable(machine, arguments[0])? = ids.into_iter().map(Value::Annotation).collect();
    Ok(Value::Null)
}

/// An iterator's number, and its next member.
fn peek(machine: &Machine, iterator: Value) -> Result<(usize, Option<Value>)> {
    let Value::Iterator(number) = iterator else { return Err(iterator.is_no(Type::Iterator)) };
    let (list, next) = machine.heap.iterators[number];
    Ok((number, machine.heap.lists[list].get(next).copied()))
}
