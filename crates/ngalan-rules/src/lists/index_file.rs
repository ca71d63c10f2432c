//! GATE's gazetteer files: an index, usually `lists.def`, and the lists that it names.

use std::io;
use std::path::Path;

use super::error::Fault;
use super::{List, ListError, ListsBuilder};

/// One line of an index: `file:major[:minor[:language[:annotation type]]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexLine<'a> {
    /// The path of the list, relative to the index.
    pub file: &'a str,
    /// The list, named after its file. It has a language only if the line gives a real code.
    pub list: List,
    /// The language as written, which may be any text or empty.
    pub language: &'a str,
    /// The type of the annotations that GATE makes for the list.
    pub annotation_type: &'a str,
}

/// Reads an index. Blank lines and lines that begin with `#` are skipped.
///
/// # Errors
/// If a line gives no major type.
pub fn parse_index(source: &str) -> Result<Vec<IndexLine<'_>>, ListError> {
    let lines = numbered_lines(source).filter(|(_, line)| !line.starts_with('#'));
    lines
        .map(|(number, line)| {
            let mut fields = line.split(':').map(str::trim);
            let [file, major, minor, language, annotation_type] =
                std::array::from_fn(|_| fields.next().unwrap_or_default());
            if major.is_empty() {
                return Err(ListError::from(Fault::NoMajorType(line.to_owned())).at_line(number));
            }
            let list = List {
                name: file.trim_end_matches(".lst").to_owned(),
                major: major.to_owned(),
                minor: minor.to_owned(),
                // A failed parse searches for a suggestion, which is slow, and most lines have none.
                language: (!language.is_empty()).then(|| language.parse().ok()).flatten(),
                by_sound: false,
            };
            let annotation_type =
                if annotation_type.is_empty() { "Lookup" } else { annotation_type };
            Ok(IndexLine { file, list, language, annotation_type })
        })
        .collect()
}

/// An entry, untrimmed, and the names and values of its features.
type ListLine<'a> = (&'a str, Vec<(&'a str, &'a str)>);

/// Reads a list: an entry a line, and after each `separator` a feature written `name=value`.
pub fn parse_entries(
    source: &str,
    separator: Option<char>,
) -> impl Iterator<Item = Result<ListLine<'_>, ListError>> {
    numbered_lines(source)
        .map(move |(number, line)| parse_entry(line, separator).map_err(|e| e.at_line(number)))
}

fn parse_entry(line: &str, separator: Option<char>) -> Result<ListLine<'_>, ListError> {
    let mut parts = line.split(|character| Some(character) == separator);
    let entry = parts.next().unwrap_or_default();
    let mut features = Vec::new();
    for part in parts.filter(|part| !part.is_empty()) {
        let (name, value) =
            part.split_once('=').ok_or_else(|| Fault::NoFeature(part.to_owned()))?;
        if !name.is_empty() && !value.is_empty() {
            features.push((name, value));
        }
    }
    Ok((entry, features))
}

/// The lines that are not blank, numbered from one, without a byte-order mark.
pub(crate) fn numbered_lines(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = source.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}

impl ListsBuilder {
    /// Adds every list of the index at `path`, with `read` to fetch files.
    ///
    /// A line's features follow a tab or a colon. Without any `=`, the whole line is the entry.
    ///
    /// # Errors
    /// If a file cannot be read, or a line of one is faulty.
    pub fn add_index(
        &mut self,
        path: &Path,
        mut read: impl FnMut(&Path) -> io::Result<String>,
    ) -> Result<(), ListError> {
        let mut read =
            |path: &Path| read(path).map_err(|e| ListError::from(Fault::Read(e)).in_file(path));
        for line in parse_index(&read(path)?).map_err(|error| error.in_file(path))? {
            let path = path.with_file_name("").join(line.file);
            let list = self.add_list(line.list)?;
            for (number, line) in numbered_lines(&read(&path)?) {
                let separator =
                    line.contains('=').then_some(if line.contains('\t') { '\t' } else { ':' });
                parse_entry(line.trim_end(), separator)
                    .and_then(|(entry, features)| self.add(list, entry, &features))
                    .map_err(|error| error.at_line(number).in_file(&path))?;
            }
        }
        Ok(())
    }
}
