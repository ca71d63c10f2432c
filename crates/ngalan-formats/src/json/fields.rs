use std::borrow::Cow;
use std::fmt;

use ngalan_text::Span;
use serde::de::{self, Deserialize, Deserializer, MapAccess};
use serde_json::value::RawValue;

/// The members of a JSON object, in order, with each value exactly as it was written.
///
/// No number is rounded and nothing is parsed until it is asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    text: String,
    /// Where each name and value stands in `text`.
    members: Vec<(Span, Span)>,
}

impl Fields {
    /// Each name, and its value as JSON.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.members
            .iter()
            .map(|(name, value)| (&self.text[name.range()], &self.text[value.range()]))
    }

    /// The value of this name, as JSON.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find_map(|(found, value)| (found == name).then_some(value))
    }

    /// The value of this name, if it is a string.
    pub fn get_text(&self, name: &str) -> Option<Cow<'_, str>> {
        self.get(name).and_then(string)
    }

    /// Adds a member whose value is valid JSON, on one line.
    pub(crate) fn push(&mut self, name: &str, json: &str) {
        let start = self.text.len();
        self.text.reserve(name.len() + json.len());
        self.text.push_str(name);
        let middle = self.text.len();
        if json.starts_with(['[', '{']) {
            // A line cannot break inside a string, so the white space around a break is layout.
            self.text.extend(json.split(['\n', '\r']).map(str::trim_ascii));
        } else {
            self.text.push_str(json);
        }
        self.members.push((Span::new(start, middle), Span::new(middle, self.text.len())));
    }

    pub(crate) fn push_text(&mut self, name: &str, text: &str) {
        self.push(name, &serde_json::Value::from(text).to_string());
    }

    pub(crate) fn remove(&mut self, name: &str) {
        self.members.retain(|(found, _)| &self.text[found.range()] != name);
    }

    /// Renames a `text` member that is not the document's text, since offsets refer to that name.
    pub(crate) fn reserve_text_for(&mut self, text: &str) {
        let is_other = |json: &&str| string(json).is_none_or(|held| held != text);
        if let Some(other) = self.get("text").filter(is_other).map(str::to_owned) {
            self.remove("text");
            self.push("input_text", &other);
        }
    }
}

/// The content of a JSON string. Half of a surrogate pair, as a message cut short in an emoji has,
/// becomes U+FFFD, which keeps the offsets after it.
pub(super) fn string(json: &str) -> Option<Cow<'_, str>> {
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    if memchr::memchr(b'\\', inside.as_bytes()).is_none() {
        return Some(inside.into());
    }
    let lenient = |_| serde_json::Deserializer::from_str(json).deserialize_bytes(LenientString);
    serde_json::from_str(json).or_else(lenient).ok().map(Cow::Owned)
}

struct LenientString;

impl de::Visitor<'_> for LenientString {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, mut bytes: &[u8]) -> Result<String, E> {
        const SURROGATE_BYTES: usize = 3;
        let mut text = String::with_capacity(bytes.len());
        while let Some(chunk) = bytes.utf8_chunks().next() {
            text.push_str(chunk.valid());
            text.extend((!chunk.invalid().is_empty()).then_some(char::REPLACEMENT_CHARACTER));
            bytes = bytes.get(chunk.valid().len() + SURROGATE_BYTES..).unwrap_or_default();
        }
        Ok(text)
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members)
    }
}

struct Members;

impl<'de> de::Visitor<'de> for Members {
    type Value = Fields;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields, A::Error> {
        #[derive(serde::Deserialize)]
        struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

        let mut fields = Fields::default();
        while let Some((Name(name), value)) = map.next_entry::<Name<'_>, &RawValue>()? {
            fields.push(&name, value.get());
        }
        Ok(fields)
    }
}
