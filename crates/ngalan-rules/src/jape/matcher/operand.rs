//! Compares values as JAPE does.

use std::borrow::Cow;
use std::cmp::Ordering;

use ngalan_text::Span;

use super::Exhausted;
use crate::jape::syntax::{Check, Literal, Property, Tables};
use crate::store::{Store, Value};

/// A value whose text need not be interned.
pub(in crate::jape) enum Operand<'a> {
    Text(Cow<'a, str>),
    Integer(i64),
    Float(f64),
    Bool(bool),
}

impl<'a> Operand<'a> {
    pub(super) fn of(value: Value, store: &'a Store) -> Self {
        match value {
            Value::Text(symbol) => Self::Text(store.name(symbol).into()),
            Value::Integer(number) => Self::Integer(number),
            Value::Float(number) => Self::Float(number),
            Value::Bool(truth) => Self::Bool(truth),
        }
    }

    pub fn intern(self, store: &mut Store) -> Value {
        match self {
            Self::Text(text) => store.text(&text),
            Self::Integer(number) => Value::Integer(number),
            Self::Float(number) => Value::Float(number),
            Self::Bool(truth) => Value::Bool(truth),
        }
    }

    /// How it compares with a literal. A string is read as whatever type the literal has.
    fn compare(&self, literal: Literal, tables: &Tables) -> Option<Ordering> {
        match (self, literal) {
            (Self::Text(text), Literal::Text(name)) => {
                Some(text.encode_utf16().cmp(tables.names.word(name).encode_utf16()))
            }
            (Self::Text(text), Literal::Bool(truth)) => {
                Some(text.eq_ignore_ascii_case("true").cmp(&truth))
            }
            (Self::Text(text), _) => {
                let number = text.parse().map(Self::Integer).or(text.parse().map(Self::Float));
                number.ok()?.compare(literal, tables)
            }
            (Self::Integer(a), Literal::Integer(b)) => Some(a.cmp(&b)),
            (Self::Integer(a), Literal::Float(b)) => (*a as f64).partial_cmp(&f64::from_bits(b)),
            (Self::Float(a), Literal::Integer(b)) => a.partial_cmp(&(b as f64)),
            (Self::Float(a), Literal::Float(b)) => a.partial_cmp(&f64::from_bits(b)),
            (Self::Bool(a), Literal::Bool(b)) => Some(a.cmp(&b)),
            _ => None,
        }
    }
}

impl Property {
    pub(in crate::jape) fn of(self, text: &str, span: Span) -> Operand<'_> {
        let text = text.get(span.range()).unwrap_or_default();
        match self {
            Self::String => Operand::Text(text.into()),
            Self::CleanString => Operand::Text(clean_string(text)),
            Self::Length => Operand::Integer(text.encode_utf16().count() as i64),
        }
    }
}

/// JAPE's `@cleanString`: `text` trimmed, with each run of ASCII white space as one space.
pub fn clean_string(text: &str) -> Cow<'_, str> {
    let is_space = |c: char| c.is_ascii_whitespace() || c == '\u{b}';
    let words = text.split(is_space).filter(|word| !word.is_empty());
    match text.contains(is_space) {
        true => words.collect::<Vec<_>>().join(" ").into(),
        false => text.into(),
    }
}

/// Whether a check holds for a value, or for a missing one.
pub(super) fn holds(
    check: Check,
    value: Option<&Operand>,
    tables: &Tables,
) -> Result<bool, Exhausted> {
    let compare = |literal| value?.compare(literal, tables);
    Ok(match check {
        Check::Equal(literal) => compare(literal) == Some(Ordering::Equal),
        Check::Order(wanted, or_equal, literal) => {
            compare(literal).is_some_and(|order| order == wanted || or_equal && order.is_eq())
        }
        Check::Regex(regex) => {
            let text: Cow<str> = match value {
                None => "".into(),
                Some(Operand::Text(text)) => Cow::Borrowed(text),
                Some(Operand::Integer(number)) => number.to_string().into(),
                Some(Operand::Float(number)) => format!("{number:?}").into(),
                Some(Operand::Bool(truth)) => truth.to_string().into(),
            };
            tables.regexes[regex as usize].is_match(&text).map_err(|_| Exhausted)?
        }
    })
}
