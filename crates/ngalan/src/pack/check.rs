//! Checking a pack against its example sentences.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ngalan_text::{Document, Language};

use super::error::Fault;
use super::{EXAMPLES, Folder, Manifest, Pack, is_list, list_file};
use crate::Result;
use crate::rules::Clues;
use crate::{Engine, Pipeline};

/// What checking a pack found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Check {
    /// How many example sentences it has.
    pub examples: usize,
    /// Those that the rules got wrong.
    pub mistakes: Vec<Mistake>,
    /// What looks amiss though the pack loads, a line each.
    pub warnings: Vec<String>,
}

/// An example sentence that the rules got wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The file of examples.
    pub path: PathBuf,
    /// The line, from one.
    pub line: usize,
    /// The example as it is written.
    pub expected: String,
    /// The same sentence, marked as the rules see it.
    pub found: String,
    /// Why each of those names was found.
    pub reasons: Vec<String>,
}

impl Folder {
    /// Loads the pack, and tags its examples as its own language, or else as `language`.
    ///
    /// # Errors
    /// If the pack does not load, or an example is not marked properly or makes its grammar fail.
    pub fn check(&self, language: Option<Language>) -> Result<Check> {
        let examples = self.read(EXAMPLES)?.unwrap_or_default();
        let language = match self.language().or(language) {
            Some(language) => language,
            None if examples.trim().is_empty() => Language::UNDETERMINED,
            None => return Err(Fault::NoLanguage(self.path().join(Manifest::FILE)).into()),
        };
        let pack = Pack::load(self.clone(), language)?;
        let pipeline =
            Pipeline::builder(language).with_pack(pack.clone()).engine(Engine::Rules).build()?;
        let mut check = Check { warnings: self.warnings(&pack)?, ..Check::default() };
        let path = self.path().join(EXAMPLES);
        for (line, example) in (1..).zip(examples.trim_start_matches('\u{FEFF}').lines()) {
            let expected = example.trim();
            if expected.is_empty() || expected.starts_with('#') {
                continue;
            }
            let text = unmarked(expected).ok_or(Fault::Example { path: path.clone(), line })?;
            let document = pipeline.tag(text)?;
            check.examples += 1;
            let found = marked(&document);
            if found != expected {
                let reasons = document.entities.iter().map(|e| e.source.to_string()).collect();
                let (path, expected) = (path.clone(), expected.to_owned());
                check.mistakes.push(Mistake { path, line, expected, found, reasons });
            }
        }
        Ok(check)
    }

    fn warnings(&self, pack: &Pack) -> Result<Vec<String>> {
        let mut phases = BTreeSet::new();
        let grammar = pack.grammar_noting(|file| _ = phases.insert(file.to_owned()))?;
        let mut warnings: Vec<_> = grammar.warnings().iter().map(ToString::to_string).collect();
        let files = self.files()?;
        let has_grammar = files.iter().any(|file| file.ends_with(".jape"));
        let has_index = files.iter().any(|file| file == super::GATE_INDEX);
        for file in files.iter().filter(|file| *file != Manifest::FILE) {
            let path = self.path().join(file);
            let mut warn = |text: &str| warnings.push(format!("{}: {text}", path.display()));
            if self.manifest().credit(file).is_none() {
                warn("pack.toml gives no source and licence for it");
            }
            if file.ends_with(".jape") && !phases.contains(file) {
                warn("it never runs, since grammar/main.jape does not list it");
            }
            if file.starts_with("lists/") && !is_list(file) && !has_index {
                warn("it is not read, since a list's name must end in .lst");
            }
            if is_list(file) && !has_grammar {
                for list in unused_lists(&self.read(file)?.unwrap_or_default(), &path) {
                    warn(&format!("no rule uses a list called `{list}`; is it misspelt?"));
                }
            }
        }
        Ok(warnings)
    }
}

/// The lists of a file whose major types the base grammar does not know.
fn unused_lists<'a>(source: &'a str, path: &'a Path) -> BTreeSet<&'a str> {
    let is_unused = |line: &list_file::Line| {
        let major = line.types().0.to_lowercase();
        Clues::of_type(&major, "").is_empty() && !list_file::WORD_PARTS.contains(&major.as_str())
    };
    list_file::lines(source, path).flatten().filter(is_unused).map(|line| line.list).collect()
}

/// `Si Ana` for `Si [PER Ana]`, or nothing if a mark is faulty.
fn unmarked(example: &str) -> Option<String> {
    let mut parts = example.split('[');
    let mut text = parts.next()?.to_owned();
    for part in parts {
        let (label, rest) = part.split_once(' ')?;
        let (name, after) = rest.split_once(']')?;
        if label.is_empty() || label.contains(char::is_lowercase) || name.is_empty() {
            return None;
        }
        text.extend([name, after]);
    }
    (!text.contains(']')).then_some(text)
}

fn marked(document: &Document) -> String {
    let (mut marked, mut done) = (String::new(), 0);
    for entity in &document.entities {
        let before = &document.text[done..entity.span.start as usize];
        marked.extend([before, "[", &entity.label, " ", document.slice(entity.span), "]"]);
        done = entity.span.end as usize;
    }
    marked + &document.text[done..]
}
