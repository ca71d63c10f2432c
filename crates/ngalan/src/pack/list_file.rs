//! A pack's `.lst` files: `[major.minor]` headings, each followed by entries.
//!
//! The build script includes this file too, so it uses nothing else of the crate.

use std::path::{Path, PathBuf};

use ngalan_rules::lists::{List, ListError, Lists, ListsBuilder};
use ngalan_text::Language;

/// Major types that hold parts of words, which no text is searched for.
pub const WORD_PARTS: [&str; 5] = ["abbreviation", "prefix", "suffix", "beginning", "ending"];
/// Major types that are searched for, and that the name matcher needs as plain words too.
const NAME_WORDS: [&str; 4] = ["title", "connector", "place_word", "org_word"];
/// Major types whose entries are names, and so can be recognised by sound in another script.
const NAMES: [&str; 2] = ["person", "location"];

/// A list file that could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ListFileError {
    /// A line begins with `[` but is no heading.
    #[error(
        "{}: line {line}: `{text}` is not a heading; write `[title]` or `[location.major]`, \
         alone on its line", path.display()
    )]
    Heading {
        /// The file.
        path: PathBuf,
        /// The line, from one.
        line: usize,
        /// What the line holds.
        text: String,
    },
    /// An entry or a list is past a limit.
    #[error(transparent)]
    List(#[from] ListError),
}

/// One line of entries.
pub struct Line<'a> {
    /// The type of its list, in full: `location.major`.
    pub list: &'a str,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// The major type, and the minor type or nothing.
    pub fn types(&self) -> (&'a str, &'a str) {
        self.list.split_once('.').unwrap_or((self.list, ""))
    }

    /// Its entries. Any script's commas part them, and so do a spreadsheet's semicolons and tabs.
    pub fn entries(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let entries = self.text.split([',', '،', '፣', '、', '，', ';', '\t']).map(str::trim);
        entries.filter(|entry| !entry.is_empty())
    }
}

/// The lines of entries in `source`. Those before any heading take their type from the file's name.
pub fn lines<'a>(
    source: &'a str,
    path: &'a Path,
) -> impl Iterator<Item = Result<Line<'a>, ListFileError>> {
    let mut list = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    let numbered = (1..).zip(source.trim_start_matches('\u{FEFF}').lines());
    numbered.filter_map(move |(line, text)| {
        let text = text.split('#').next().unwrap_or_default().trim();
        let Some(heading) = text.strip_prefix('[') else {
            return (!text.is_empty()).then_some(Ok(Line { list, text }));
        };
        let is_type = |name: &&str| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
        };
        let Some(name) = heading.strip_suffix(']').map(str::trim).filter(is_type) else {
            let (path, text) = (path.to_owned(), text.chars().take(60).collect());
            return Some(Err(ListFileError::Heading { path, line, text }));
        };
        list = name;
        None
    })
}

/// Turns list files into searchable lists, and the few words that are needed as plain text.
#[derive(Default)]
pub struct Compiler {
    pub builder: ListsBuilder,
    words: String,
}

impl Compiler {
    /// Adds one file. `language` is that of its pack, if the pack is for one.
    pub fn add(
        &mut self,
        source: &str,
        path: &Path,
        language: Option<Language>,
    ) -> Result<(), ListFileError> {
        let mut current = None;
        for line in lines(source, path) {
            let line = line?;
            let name = line.list.to_lowercase();
            let (major, minor) = Line { list: &name, ..line }.types();
            if WORD_PARTS.contains(&major) || NAME_WORDS.contains(&major) {
                self.words.extend(["[", &name, "]\n", line.text, "\n"]);
            }
            if WORD_PARTS.contains(&major) {
                continue;
            }
            let id = match current {
                Some((list, id)) if list == line.list => id,
                _ => {
                    let by_sound = language.is_none() && NAMES.contains(&major);
                    let language = language.or(Some(Language::UNDETERMINED));
                    let (major, minor) = (major.to_owned(), minor.to_owned());
                    self.builder.add_list(List { name, major, minor, language, by_sound })?
                }
            };
            current = Some((line.list, id));
            for entry in line.entries() {
                self.builder.add(id, entry, &[]).map_err(|error| error.in_file(path))?;
            }
        }
        Ok(())
    }

    /// The lists, and the plain words as a list file of their own.
    pub fn finish(self) -> (Lists, String) {
        (self.builder.build(), self.words)
    }
}
