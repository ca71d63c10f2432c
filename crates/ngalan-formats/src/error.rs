use std::{fmt, io};

use crate::{Format, Harmless, Origin};

/// The result of reading a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read. It displays as the file, the line or row, the cause and a remedy.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", .0.0, .0.1)]
pub struct Error(Box<(Origin, Problem)>);

impl Error {
    /// The error for a record that was read, but could not be processed.
    pub fn other(origin: Origin, cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self(Box::new((origin, Problem::Other(Box::new(cause)))))
    }

    /// Where the fault is.
    pub fn origin(&self) -> &Origin {
        &self.0.0
    }

    /// What is wrong there, and the remedy.
    pub fn problem(&self) -> impl fmt::Display {
        &self.0.1
    }

    /// What the system said, if the fault is not in the file's content.
    pub fn io_error(&self) -> Option<&io::Error> {
        if let Problem::Io(cause) = &self.0.1 { Some(cause) } else { None }
    }

    /// The same error for a file whose encoding another option names, or none.
    #[must_use]
    pub fn with_encoding_option(mut self, option: Option<&'static str>) -> Self {
        if let Problem::NotUtf8(named) = &mut self.0.1 {
            *named = option;
        }
        self
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Other(Box<dyn std::error::Error + Send + Sync>),
    #[error("the text is not UTF-8; save it as UTF-8{}", .0.map(or_name_it).unwrap_or_default())]
    NotUtf8(Option<&'static str>),
    #[error("{what} is larger than the limit of {} MiB; split it", limit >> 20)]
    TooLarge { what: &'static str, limit: usize },
    #[error("elements are nested more than {0} deep, which is the limit")]
    TooDeep(usize),
    #[error("{0} files cannot be read; {1}")]
    Unsupported(Quote, &'static str),
    #[error("it holds no file of a known format; name the files themselves")]
    EmptyFolder,
    #[error("the `{0}` format holds no labels; use CoNLL or JSONL, or name the format with --from")]
    Unlabelled(Format),
    #[error("it is not {kind} file, or is damaged ({cause}); save it again, with no password")]
    Damaged { kind: &'static str, cause: String },

    #[error("it has no column of tags; write each token and its tag on a line, as `Cebu B-LOC`")]
    NoTags,
    #[error("{0} has no tag; add one, such as `O`, or `?` if it is unknown")]
    MissingTag(Quote),
    #[error("{0} is not a tag; use `O`, `?`, or B-, I-, E- or S- and a label, such as `B-PER`")]
    BadTag(Quote),
    #[error(
        "the sentence has more than {0} tokens, which is the limit; end each with a blank line"
    )]
    LongSentence(u64),
    #[error("the token is missing; add it, or delete the line")]
    MissingToken,
    #[error(
        "it lacks the number or the columns that the other tokens have; \
         write `_` in an empty cell, and start a comment with `#`"
    )]
    BadRow,

    #[error(
        "it should be a JSON object, such as {{\"text\": \"...\"}}; read a list with `--from json`"
    )]
    NotAnObject,
    #[error("invalid JSON at column {column}: {cause}; {remedy}")]
    Json { cause: String, column: usize, remedy: &'static str },
    #[error("{field} should be {shape}")]
    Shape { field: Quote, shape: &'static str },
    #[error("there is no {0} field; add it, or name the field of text with `--text-column`")]
    MissingText(Quote),
    #[error("there is no `entities` field; give `\"entities\": []` if the text has no names")]
    MissingEntities,
    #[error("offsets {start} to {end} do not fit the text, which is {length} characters long")]
    BadOffsets { start: usize, end: usize, length: usize },
    #[error(
        "offsets {start} to {end} hold {found}, not {quoted}; \
         check that the text and its line ends have not changed since it was labelled"
    )]
    Misquoted { start: usize, end: usize, found: Quote, quoted: Quote },
    #[error("there is no annotation set {name}; the sets are {sets}")]
    NoSuchSet { name: Quote, sets: String },
    #[error("the XML is faulty: {0}")]
    Xml(String),
    #[error("the root element is {0}, and only GATE's XML, with `GateDocument`, can be read")]
    NotGate(Quote),
    #[error("{0} is not a brat annotation; they look like `T1<TAB>LOC 0 4<TAB>Cebu`")]
    BadBratLine(Quote),

    #[error("it has more than {0} cells, which is the limit; if it is prose, use `--from text`")]
    TooManyCells(usize),
    #[error("it has more than {0} sheets, which is the limit; split it")]
    TooManySheets(usize),
    #[error("a cell opens with a quotation mark that is never closed; close it, or double it")]
    OpenQuote,
    #[error(
        "it has {found} cells but the header has {expected}; \
         put quotation marks around a cell that holds `{separator}`"
    )]
    WideRow { found: usize, expected: usize, separator: String },
    #[error("nothing looks like `text`; name one of {0} with `--text-column`")]
    NoTextColumn(String),
    #[error("there is no column {name}; the columns are {columns}")]
    NoSuchColumn { name: Quote, columns: String },
    #[error("there is no `{0}` column; begin with a row that names the columns `name` and `label`")]
    NoNameColumn(&'static str),
    #[error("{0} has no label; give it one, such as PER, LOC or ORG")]
    NameWithoutLabel(Quote),
    #[error("a dictionary needs a word and its translation on each line, with a tab between them")]
    NoPairs,

    #[error(
        "the files do not align: {found} stands where {gold} has {expected}; \
         tag the gold file itself to get predictions that align"
    )]
    Misaligned { found: String, expected: String, gold: Origin },
}

fn or_name_it(option: &str) -> String {
    format!(", or name its encoding, as in `{option} windows-1252`")
}

impl Problem {
    pub(crate) fn at(self, origin: Origin) -> Error {
        Error(Box::new((origin, self)))
    }

    pub(crate) fn shape(field: &str, shape: &'static str) -> Self {
        Self::Shape { field: field.into(), shape }
    }
}

/// Users' text in a message: short, on one line and harmless.
#[derive(Debug)]
pub(crate) struct Quote(String);

impl Quote {
    const MAX_CHARACTERS: usize = 40;
    const MAX_LISTED: usize = 30;

    /// Each of `names` quoted, with commas between.
    pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
        let quoted = names.into_iter().map(|name| Self::from(name).to_string());
        quoted.take(Self::MAX_LISTED).collect::<Vec<_>>().join(", ")
    }
}

impl From<&str> for Quote {
    fn from(text: &str) -> Self {
        let mut characters = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
        let mut quote: String = characters.by_ref().take(Self::MAX_CHARACTERS).collect();
        quote.extend(characters.next().map(|_| '…'));
        Self(quote)
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", Harmless(&self.0))
    }
}
