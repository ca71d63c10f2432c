//! A compiled grammar, and the loading of its files.

use std::io;
use std::path::{Component, Path, PathBuf};

use super::automaton::Automaton;
use super::parser::Definitions;
use super::syntax::{Control, Kind, Rule, Tables};
use super::{CodeBlock, Diagnostic, GrammarError, Place};

/// Lists of phases can name each other, so a few files could stand for very many.
const MAX_FILES: usize = 2000;
const MAX_LIST_DEPTH: usize = 32;

/// Phases of rules, compiled. Threads share one, and each runs it with its own
/// [`Transducer`](super::Transducer).
#[derive(Debug)]
pub struct Grammar {
    pub(super) tables: Tables,
    pub(super) phases: Vec<Phase>,
    warnings: Vec<Diagnostic>,
}

#[derive(Debug)]
pub(super) struct Phase {
    /// Empty if the phase sees every type.
    pub input: Vec<Kind>,
    pub control: Control,
    pub match_group: bool,
    pub rules: Vec<Rule>,
    pub automaton: Automaton,
}

impl Grammar {
    /// Loads the grammar whose main file is `path`, getting the text of each file from `read`.
    ///
    /// # Errors
    /// If a file is unreadable or faulty, or holds Java.
    pub fn load(
        path: &Path,
        read: impl FnMut(&Path) -> io::Result<String>,
    ) -> Result<Self, GrammarError> {
        let grammar = Self::load_with_code(path, read)?;
        match grammar.code_blocks().first() {
            Some(block) => Err(refuse_code(block).into()),
            None => Ok(grammar),
        }
    }

    /// As [`load`](Self::load), for a grammar of one file. `name` is for messages.
    pub fn parse(name: &str, source: &str) -> Result<Self, GrammarError> {
        let mut source = Some(source.to_owned());
        Self::load(Path::new(name), |_| source.take().ok_or(io::ErrorKind::NotFound.into()))
    }

    /// As [`load`](Self::load), but keeps Java for a [`CodeRunner`](super::CodeRunner).
    pub fn load_with_code(
        path: &Path,
        mut read: impl FnMut(&Path) -> io::Result<String>,
    ) -> Result<Self, GrammarError> {
        let unreadable = |reason| GrammarError::Unreadable { path: path.to_owned(), reason };
        let text = read(path).map_err(unreadable)?;
        let mut loader =
            Loader { read: &mut read, defined: Definitions::default(), open: Vec::new(), files: 0 };
        loader.file(path, text)?;
        let Definitions { tables, phases, warnings, .. } = loader.defined;
        Ok(Self { tables, phases, warnings })
    }

    /// What is legal but probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Its Java, in the order of the numbers that a [`CodeRunner`](super::CodeRunner) is given.
    pub fn code_blocks(&self) -> &[CodeBlock] {
        &self.tables.code
    }
}

pub(super) fn refuse_code(block: &CodeBlock) -> Diagnostic {
    let error = block.place.diagnose("Java runs only as part of a GATE application");
    error.help("use the actions `:label.Type = {...}`, `delete`, `retype` and `update`")
}

struct Loader<'a> {
    read: &'a mut dyn FnMut(&Path) -> io::Result<String>,
    defined: Definitions,
    /// The lists that lead to the file being read.
    open: Vec<PathBuf>,
    files: usize,
}

impl Loader<'_> {
    fn file(&mut self, path: &Path, text: String) -> Result<(), Diagnostic> {
        self.open.push(path.to_owned());
        for entry in self.defined.read(&Place::file(path.display().to_string(), text))? {
            let listed = sibling(path, &format!("{}.jape", entry.text().replace('\\', "/")));
            self.files += 1;
            if self.open.contains(&listed) {
                return Err(entry.diagnose("this list of phases includes itself"));
            }
            if self.files > MAX_FILES || self.open.len() > MAX_LIST_DEPTH {
                let limits = format!("{MAX_FILES} files, in lists {MAX_LIST_DEPTH} deep");
                return Err(entry.diagnose(format!("a grammar may have at most {limits}")));
            }
            let text = (self.read)(&listed).map_err(|reason| {
                let error = entry.diagnose(format!("cannot read {}: {reason}", listed.display()));
                error.help("name a phase by its path from this file's folder, without `.jape`")
            })?;
            self.file(&listed, text)?;
        }
        self.open.pop();
        Ok(())
    }
}

/// The path that `relative` names from the folder of `file`.
///
/// `.` and `..` are resolved by name, as in a URL: embedded files have no real folders.
pub fn sibling(file: &Path, relative: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in file.parent().unwrap_or(file).join(relative).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
            part => path.push(part),
        }
    }
    path
}
