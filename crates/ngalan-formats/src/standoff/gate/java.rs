//! Features' values, between JSON and the Java classes under which GATE writes them.

use serde_json::{Number, Value};

use crate::standoff::model::JavaValue;

pub(super) const STRING: &str = "java.lang.String";
/// What parts the items of a collection.
const SEPARATOR: &str = ";";

impl JavaValue {
    /// The nearest JSON. A value of any other class is its text.
    pub(super) fn to_json(&self) -> Value {
        match &self.item_class {
            Some(_) if self.text.is_empty() => Value::Array(Vec::new()),
            Some(class) => {
                self.text.split(SEPARATOR).map(|item| scalar_to_json(class, item)).collect()
            }
            None => scalar_to_json(&self.class, &self.text),
        }
    }

    /// A scalar or a list of like scalars as such, and anything else as a string of JSON.
    pub(super) fn from_json(value: &Value) -> Self {
        let opaque = || Self { class: STRING.into(), item_class: None, text: value.to_string() };
        scalar(value).or_else(|| list(value)).unwrap_or_else(opaque)
    }

    /// Whether JSON has a type for it.
    pub(crate) fn is_plain(&self) -> bool {
        self.class == STRING || !self.to_json().is_string()
    }
}

/// Whether GATE's XML has a class for the value.
pub(crate) fn is_held(value: &Value) -> bool {
    scalar(value).or_else(|| list(value)).is_some()
}

fn scalar_to_json(class: &str, text: &str) -> Value {
    let parsed = match class.rsplit('.').next() {
        Some("Boolean") => text.parse().ok().map(Value::Bool),
        Some(
            "Integer" | "Long" | "Short" | "Byte" | "BigInteger" | "Double" | "Float"
            | "BigDecimal",
        ) => text.parse::<Number>().ok().map(Value::Number),
        _ => None,
    };
    parsed.unwrap_or_else(|| text.into())
}

fn scalar(value: &Value) -> Option<JavaValue> {
    let class = match value {
        Value::String(_) => STRING,
        Value::Bool(_) => "java.lang.Boolean",
        Value::Number(number) => match number.as_i64().map(i32::try_from) {
            Some(Ok(_)) => "java.lang.Integer",
            Some(Err(_)) => "java.lang.Long",
            // python-gatenlp drops a Double.
            None => "java.math.BigDecimal",
        },
        _ => return None,
    };
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    Some(JavaValue { class: class.into(), item_class: None, text })
}

fn list(value: &Value) -> Option<JavaValue> {
    let items: Vec<_> = value.as_array()?.iter().map(scalar).collect::<Option<_>>()?;
    let class = items.first().map_or(STRING, |item| &item.class);
    let is_fit = |item: &JavaValue| {
        item.class == class && !item.text.is_empty() && !item.text.contains(SEPARATOR)
    };
    let texts: Vec<_> = items.iter().map(|item| item.text.as_str()).collect();
    items.iter().all(is_fit).then(|| JavaValue {
        class: "java.util.ArrayList".into(),
        item_class: Some(class.into()),
        text: texts.join(SEPARATOR),
    })
}
