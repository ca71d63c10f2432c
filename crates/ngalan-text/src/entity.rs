use std::fmt;
use std::sync::Arc;

use crate::Span;

/// A name or date in a document.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    /// Where it stands.
    pub span: Span,
    /// Its type, such as `PER`.
    pub label: Arc<str>,
    /// How likely it is to be right, from 0 to 1.
    pub score: f32,
    /// Why it was found.
    pub source: Source,
}

/// The origin of an [`Entity`]. It displays as `list:places`, `rule:TitledPerson` and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// It came labelled in the input.
    Input,
    /// It is an entry of the named list.
    List(Arc<str>),
    /// The named grammar rule matched it.
    Rule(Arc<str>),
    /// The neural tagger found it.
    Model,
    /// It is another form of this name, found elsewhere in the document.
    Alias(Arc<str>),
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input => f.write_str("input"),
            Self::List(name) => write!(f, "list:{name}"),
            Self::Rule(name) => write!(f, "rule:{name}"),
            Self::Model => f.write_str("model"),
            Self::Alias(name) => write!(f, "alias:{name}"),
        }
    }
}
