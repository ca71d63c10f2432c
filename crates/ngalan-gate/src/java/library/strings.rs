//! Strings, which Java indexes by UTF-16 units, and string builders.

use ngalan_text::{Offsets, Unit};

use super::{Method, table};
use crate::java::Machine;
use crate::java::value::{Result, Type, Value, exception};

pub(super) const METHODS: &[Method] = table! {
    String.length() -> Int = |m, a| Ok(m.str(a[0])?.encode_utf16().count().into());
    String.isEmpty() -> Boolean = |m, a| Ok(m.str(a[0])?.is_empty().into());
    String.charAt(Int) -> Char = |m, a| {
        let units: Vec<u16> = m.str(a[0])?.encode_utf16().collect();
        Ok(Value::Char(units[a[1].index(units.len())?]))
    };
    String.substring(Int) -> String = substring;
    String.substring(Int, Int) -> String = substring;
    String.startsWith(String) -> Boolean = |m, a| Ok(m.str(a[0])?.starts_with(m.str(a[1])?).into());
    String.endsWith(String) -> Boolean = |m, a| Ok(m.str(a[0])?.ends_with(m.str(a[1])?).into());
    String.contains(String) -> Boolean = |m, a| Ok(m.str(a[0])?.contains(m.str(a[1])?).into());
    String.indexOf(Any) -> Int = |m, a| index(m, a, |text, part| text.find(part));
    String.lastIndexOf(Any) -> Int = |m, a| index(m, a, |text, part| text.rfind(part));
    String.equalsIgnoreCase(String) -> Boolean = |m, a| {
        let lower = |text| m.str(text).map(str::to_lowercase);
        Ok((a[1] != Value::Null && lower(a[0])? == lower(a[1])?).into())
    };
    String.compareTo(String) -> Int = |m, a| {
        Ok(Value::Integer(m.str(a[0])?.encode_utf16().cmp(m.str(a[1])?.encode_utf16()) as i64))
    };
    String.toLowerCase() -> String = |m, a| changed(m, a[0], str::to_lowercase);
    String.toUpperCase() -> String = |m, a| changed(m, a[0], str::to_uppercase);
    String.trim() -> String =
        |m, a| changed(m, a[0], |text| text.trim_matches(|c| c <= ' ').to_owned());
    String.concat(String) -> String = |m, a| m.string(&[m.str(a[0])?, m.str(a[1])?].concat());
    String.replace(Any, Any) -> String = |m, a| {
        let (old, new) = (m.display(a[1])?, m.display(a[2])?);
        m.spend(m.str(a[0])?.matches(&old).count().saturating_mul(new.len()))?;
        changed(m, a[0], |text| text.replace(&old, &new))
    };
    String.matches(String) -> Boolean = |m, a| {
        let (regex, store) = m.regex(a[1], true)?;
        let matches = regex.is_match(store.name(a[0].symbol()?));
        matches.map(Value::from).map_err(|error| exception("RuntimeException", error))
    };
    String.replaceAll(String, String) -> String = |m, a| replace_matches(m, a, 0);
    String.replaceFirst(String, String) -> String = |m, a| replace_matches(m, a, 1);
    String::valueOf(Any) -> String = |m, a| m.as_symbol(a[0]).map(Value::Text);
    StringUtils::capitalize(String) -> String = |m, a| match a[0] {
        Value::Null => Ok(Value::Null),
        text => changed(m, text, |text| {
            let (first, rest) = text.split_at(text.ceil_char_boundary(1));
            first.to_uppercase() + rest
        }),
    };

    StringBuilder::new() -> StringBuilder = |m, _| builder(m, String::new());
    StringBuilder::new(String) -> StringBuilder =
        |m, a| m.display(a[0]).and_then(|text| builder(m, text));
    StringBuilder.length() -> Int = |m, a| Ok(m.display(a[0])?.encode_utf16().count().into());
    StringBuilder.append(Any) -> StringBuilder = |m, a| {
        let Value::Builder(builder) = a[0] else { return Err(a[0].is_no(Type::StringBuilder)) };
        let text = m.display(a[1])?;
        m.heap.builders[builder].push_str(&text);
        Ok(a[0])
    };

    Character::isUpperCase(Char) -> Boolean = |_, a| character_is(a[0], char::is_uppercase);
    Character::isLowerCase(Char) -> Boolean = |_, a| character_is(a[0], char::is_lowercase);
    Character::isLetter(Char) -> Boolean = |_, a| character_is(a[0], char::is_alphabetic);
    Character::isDigit(Char) -> Boolean = |_, a| character_is(a[0], char::is_numeric);
    Character::isLetterOrDigit(Char) -> Boolean = |_, a| character_is(a[0], char::is_alphanumeric);
    Character::isWhitespace(Char) -> Boolean = |_, a| character_is(a[0], char::is_whitespace);
};

fn changed(machine: &mut Machine, text: Value, change: impl Fn(&str) -> String) -> Result {
    machine.string(&change(machine.str(text)?))
}

fn substring(machine: &mut Machine, arguments: &[Value]) -> Result {
    let text = machine.str(arguments[0])?;
    let length = text.encode_utf16().count();
    let end = arguments.get(2).map_or(Ok(length), |end| end.index(length + 1))?;
    let span = Offsets::new(text, Unit::Utf16).span_of(arguments[1].index(end + 1)?, end);
    let span = span.ok_or_else(|| exception("IndexOutOfBoundsException", "inside a character"))?;
    changed(machine, arguments[0], |text| text[span.range()].to_owned())
}

fn index(
    machine: &mut Machine,
    arguments: &[Value],
    find: fn(&str, &str) -> Option<usize>,
) -> Result {
    let (part, text) = (machine.display(arguments[1])?, machine.str(arguments[0])?);
    let found = find(text, &part).map(|byte| text[..byte].encode_utf16().count());
    Ok(found.map_or(Value::Integer(-1), Value::from))
}

/// Replaces the first `limit` matches, or all if that is zero.
fn replace_matches(machine: &mut Machine, arguments: &[Value], limit: usize) -> Result {
    let (text, replacement) = (arguments[0].symbol()?, arguments[2].symbol()?);
    let length = |symbol| machine.store.name(symbol).len();
    machine.spend((length(text) + 1).saturating_mul(length(replacement)))?;
    let (regex, store) = machine.regex(arguments[1], false)?;
    let replaced = regex.replace(store.name(text), limit, store.name(replacement));
    machine.string(&replaced.map_err(|error| exception("RuntimeException", error))?)
}

fn builder(machine: &mut Machine, text: String) -> Result {
    machine.spend(size_of::<String>())?;
    machine.heap.builders.push(text);
    Ok(Value::Builder(machine.heap.builders.len() - 1))
}

fn character_is(unit: Value, test: fn(char) -> bool) -> Result {
    Ok(char::from_u32(unit.integer()? as u32).is_some_and(test).into())
}
