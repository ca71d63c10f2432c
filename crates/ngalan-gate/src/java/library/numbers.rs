//! Numbers, booleans and their boxes.

use std::cmp::Ordering;

use super::{Method, table};
use crate::java::Machine;
use crate::java::operator::compare;
use crate::java::value::{Result, Type, Value, exception};

/// A receiver of type `Double` accepts every number.
pub(super) const METHODS: &[Method] = table! {
    Double.intValue() -> Int = integer;
    Double.longValue() -> Long = integer;
    Double.doubleValue() -> Double = float;
    Double.floatValue() -> Double = float;
    Double.compareTo(Double) -> Int = |_, a| Ok(Value::Integer(compare(a[0], a[1])? as i64));
    Boolean.booleanValue() -> Boolean = |_, a| Ok(a[0]);

    Integer::valueOf(Any) -> Int = integer;
    Integer::parseInt(String) -> Int = integer;
    Integer::toString(Int) -> String = text;
    Long::valueOf(Any) -> Long = integer;
    Long::parseLong(String) -> Long = integer;
    Long::toString(Long) -> String = text;
    Double::valueOf(Any) -> Double = float;
    Double::parseDouble(String) -> Double = float;
    Double::toString(Double) -> String = text;
    Float::valueOf(Any) -> Double = float;
    Float::parseFloat(String) -> Double = float;
    Boolean::valueOf(Any) -> Boolean = boolean;
    Boolean::parseBoolean(String) -> Boolean = boolean;

    Math::min(Double, Double) -> Any =
        |_, a| Ok(if compare(a[0], a[1])? == Ordering::Greater { a[1] } else { a[0] });
    Math::max(Double, Double) -> Any =
        |_, a| Ok(if compare(a[0], a[1])? == Ordering::Less { a[1] } else { a[0] });
    Math::abs(Double) -> Any = |_, a| match a[0] {
        Value::Float(number) => Ok(Value::Float(number.abs())),
        other => Ok(Value::Integer(other.integer()?.wrapping_abs())),
    };
};

fn parse<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| exception("NumberFormatException", format!("`{text}` is no number")))
}

fn integer(machine: &mut Machine, arguments: &[Value]) -> Result {
    match arguments[0] {
        Value::Text(text) => parse(machine.store.name(text)).map(Value::Integer),
        number => number.integer().map(Value::Integer),
    }
}

fn float(machine: &mut Machine, arguments: &[Value]) -> Result {
    match arguments[0] {
        Value::Text(text) => parse(machine.store.name(text).trim()).map(Value::Float),
        number => number.float().map(Value::Float),
    }
}

fn boolean(machine: &mut Machine, arguments: &[Value]) -> Result {
    Ok(machine.display(arguments[0])?.eq_ignore_ascii_case("true").into())
}

fn text(machine: &mut Machine, arguments: &[Value]) -> Result {
    machine.as_symbol(arguments[0]).map(Value::Text)
}
