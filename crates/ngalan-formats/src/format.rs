use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Plain text. The file is one document.
    Text,
    /// Plain text with one document a line.
    Lines,
    /// One JSON object a line.
    Jsonl,
    /// JSON objects in a list, alone, or one after another.
    Json,
    /// One token a line, with its tag.
    Conll,
    /// Universal Dependencies' ten columns, with the tag in the last.
    ConllU,
    /// Universal NER's five columns.
    Uner,
    /// A table with commas, semicolons or bars between its cells.
    Csv,
    /// A table with tabs between its cells.
    Tsv,
    /// An Excel workbook.
    Xlsx,
    /// A web page.
    Html,
    /// A Word document.
    Docx,
    /// Text with inline tags.
    Xml,
    /// GATE's XML.
    Gate,
    /// python-gatenlp's JSON.
    Bdocjs,
    /// brat's pairs of `.ann` and `.txt` files.
    Brat,
    /// Label Studio's list of tasks.
    LabelStudio,
    /// doccano's JSONL.
    Doccano,
    /// What spaCy's `Doc.to_json` gives, one document a line.
    Spacy,
}

/// A name that is not a [`Format`]'s.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a format; use one of {all}", all = Format::ALL.map(Format::name).join(", "))]
pub struct FormatError(String);

impl Format {
    /// Every format.
    pub const ALL: [Self; 19] = [
        Self::Text,
        Self::Lines,
        Self::Jsonl,
        Self::Json,
        Self::Conll,
        Self::ConllU,
        Self::Uner,
        Self::Csv,
        Self::Tsv,
        Self::Xlsx,
        Self::Html,
        Self::Docx,
        Self::Xml,
        Self::Gate,
        Self::Bdocjs,
        Self::Brat,
        Self::LabelStudio,
        Self::Doccano,
        Self::Spacy,
    ];

    /// The name that users type.
    pub fn name(self) -> &'static str {
        self.spellings().0
    }

    /// The extensions that stand for it, the usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        self.spellings().1
    }

    fn spellings(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Text => ("text", &["txt", "text", "md"]),
            Self::Lines => ("lines", &[]),
            Self::Jsonl => ("jsonl", &["jsonl", "ndjson"]),
            Self::Json => ("json", &["json"]),
            Self::Conll => ("conll", &["conll", "iob", "bio", "bioes", "bmes"]),
            Self::ConllU => ("conllu", &["conllu", "conllup"]),
            Self::Uner => ("uner", &["iob2"]),
            Self::Csv => ("csv", &["csv"]),
            Self::Tsv => ("tsv", &["tsv", "tab"]),
            Self::Xlsx => ("xlsx", &["xlsx", "xlsm"]),
            Self::Html => ("html", &["html", "htm", "xhtml"]),
            Self::Docx => ("docx", &["docx"]),
            Self::Xml => ("xml", &["xml"]),
            Self::Gate => ("gate", &["gate.xml"]),
            Self::Bdocjs => ("bdocjs", &["bdocjs"]),
            Self::Brat => ("brat", &["ann"]),
            Self::LabelStudio => ("label-studio", &[]),
            Self::Doccano => ("doccano", &[]),
            Self::Spacy => ("spacy", &[]),
        }
    }

    /// The format that the extension of `path` stands for, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        name.match_indices('.').find_map(|(dot, _)| {
            Self::ALL.into_iter().find(|format| format.extensions().contains(&&name[dot + 1..]))
        })
    }

    /// Whether it can be read. An `.xml` file is read as GATE's.
    pub fn is_readable(self) -> bool {
        self != Self::Xml
    }

    /// Whether it can be written.
    pub fn is_writable(self) -> bool {
        !matches!(self, Self::Csv | Self::Tsv | Self::Xlsx | Self::Docx)
    }

    /// Whether a document needs tokens to be written in it.
    pub fn needs_tokens(self) -> bool {
        matches!(self, Self::Conll | Self::ConllU | Self::Uner | Self::Spacy)
    }

    /// Whether each document is a file of its own.
    pub fn is_one_document(self) -> bool {
        matches!(self, Self::Gate | Self::Bdocjs | Self::Brat)
    }
}

impl FromStr for Format {
    type Err = FormatError;

    fn from_str(name: &str) -> Result<Self, FormatError> {
        let found = Self::ALL.into_iter().find(|format| format.name() == name);
        found.ok_or_else(|| FormatError(name.to_owned()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
