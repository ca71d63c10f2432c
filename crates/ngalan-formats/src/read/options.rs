use std::str::FromStr;

use crate::Format;

/// How to read a file. The default goes by the file itself.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format, whatever the extension says.
    pub format: Option<Format>,
    /// The encoding of text that has no byte-order mark, if not UTF-8.
    pub encoding: Option<Encoding>,
    /// What to do with labels.
    pub labels: Labels,
    /// The columns or fields that hold the text. Several are joined as paragraphs.
    pub text_columns: Vec<String>,
    /// The column or field that holds the date.
    pub date_column: Option<String>,
    /// The annotation set of a GATE document that holds the entities.
    pub annotation_set: Option<String>,
}

impl From<Labels> for ReadOptions {
    fn from(labels: Labels) -> Self {
        Self { labels, ..Self::default() }
    }
}

/// What to do with the labels in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Labels {
    /// Neither read nor check them, since the text is to be tagged.
    Ignore,
    /// Read any that there are.
    #[default]
    Keep,
    /// Refuse a file that has no place for them, since it is to be learnt from or scored.
    Require,
}

/// A character encoding, by any name that a browser knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A name that is not an [`Encoding`]'s.
#[derive(Debug, thiserror::Error)]
#[error(
    "`{0}` is not an encoding; use a name such as windows-1252, windows-1256, koi8-r or utf-16"
)]
pub struct EncodingError(String);

impl FromStr for Encoding {
    type Err = EncodingError;

    fn from_str(name: &str) -> Result<Self, EncodingError> {
        // Python's `latin-1` and `utf_16` are `latin1` and `utf-16` to a browser.
        let spellings = [name.to_owned(), name.replace('_', "-"), name.replace(['-', '_'], "")];
        let find = |name: &String| encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        spellings.iter().find_map(find).map(Self).ok_or_else(|| EncodingError(name.to_owned()))
    }
}
