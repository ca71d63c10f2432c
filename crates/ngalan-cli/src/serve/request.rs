//! Reads the body of a request to tag.

use ngalan::Language;
use ngalan_formats::Fields;
use serde_json::value::RawValue;

use super::refusal::Refusal;

const MAX_DOCUMENTS: usize = 10_000;

/// Whether a body is one document, or holds a list of them.
#[derive(Clone, Copy)]
pub enum Shape {
    Single,
    Batch,
}

pub struct TagRequest {
    pub language: Language,
    pub wants_tokens: bool,
    /// Each text, with the fields that go back in its answer.
    pub documents: Vec<(String, Fields)>,
}

impl TagRequest {
    pub fn parse(body: &[u8], shape: Shape, default: Option<Language>) -> Result<Self, Refusal> {
        let body = body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body);
        let fields: Fields = serde_json::from_slice(body)
            .map_err(|fault| malformed(format!("the body should be a JSON object: {fault}")))?;
        let language = match fields.get_text("lang") {
            Some(code) => code.parse::<Language>().map_err(malformed)?,
            None => default
                .filter(|_| matches!(fields.get("lang"), None | Some("null")))
                .ok_or_else(|| malformed(r#"`lang` should be a language code, such as "ceb""#))?,
        };
        let wants_tokens = fields.get("tokens") == Some("true");
        let documents = match shape {
            Shape::Single => {
                vec![document(fields).ok_or_else(|| malformed("`text` should be a string"))?]
            }
            Shape::Batch => documents(&fields)?,
        };
        Ok(Self { language, wants_tokens, documents })
    }
}

fn document(fields: Fields) -> Option<(String, Fields)> {
    Some((fields.get_text("text")?.into_owned(), fields))
}

fn documents(batch: &Fields) -> Result<Vec<(String, Fields)>, Refusal> {
    let items: Vec<&RawValue> = (batch.get("documents"))
        .and_then(|list| serde_json::from_str(list).ok())
        .ok_or_else(|| malformed(r#"`documents` should be a list, such as [{"text": "..."}]"#))?;
    if items.len() > MAX_DOCUMENTS {
        return Err(Refusal::TooMany { limit: MAX_DOCUMENTS });
    }
    let read = |(index, item): (usize, &RawValue)| {
        let fields = match item.get() {
            text if text.starts_with('"') => serde_json::from_str(&format!(r#"{{"text":{text}}}"#)),
            object => serde_json::from_str(object),
        };
        fields.ok().and_then(document).ok_or_else(|| {
            malformed(format!("`documents[{index}]` should be a string, or an object with `text`"))
        })
    };
    items.into_iter().enumerate().map(read).collect()
}

fn malformed(message: impl ToString) -> Refusal {
    Refusal::Malformed(message.to_string())
}
