//! Files with one token a line: CoNLL in its dialects, CoNLL-U and Universal NER.

mod layout;
mod read;
mod sections;
mod tag;
mod write;

pub(crate) use layout::has_tags;
pub(crate) use sections::read;
pub(crate) use tag::{Tag, TagReader};
pub(crate) use write::{DOCUMENT_START, is_marked, write_columns, write_treebank};

use crate::Format;

/// What a CoNLL file said about a record beyond its tokens and tags.
#[derive(Clone, Debug, Default)]
pub(crate) struct ConllSource {
    /// The line of each token.
    pub token_lines: Vec<u64>,
    /// Whether `-DOCSTART-` or `# newdoc` stood before it.
    pub is_marked: bool,
    /// Whether it had comments, or columns beside the token and the tag.
    pub has_more: bool,
    /// The lines themselves and their format, if that is CoNLL-U or Universal NER.
    pub treebank: Option<(Format, String)>,
}
