//! Errors that point at a line of a grammar.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Why a grammar could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum GrammarError {
    /// Its main file could not be read.
    #[error("cannot read the grammar {}: {reason}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What reading it gave.
        reason: io::Error,
    },
    /// It has a mistake.
    #[error(transparent)]
    Faulty(#[from] Diagnostic),
}

/// Why a grammar stopped before the end of a document.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// A rule went past the limit on work.
    #[error(transparent)]
    TooMuchWork(Diagnostic),
    /// A block of code failed.
    #[error(transparent)]
    Code(Diagnostic),
}

/// A stretch of a source file.
#[derive(Clone, Debug)]
pub struct Place {
    file: Arc<SourceFile>,
    range: Range<usize>,
}

#[derive(Debug)]
struct SourceFile {
    path: String,
    text: String,
    /// Where each line but the first starts. A file may have a warning on every one.
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    /// The number of the line that holds `byte`, and its bytes.
    fn line_at(&self, byte: usize) -> (usize, Range<usize>) {
        let find = || self.text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let starts = self.line_starts.get_or_init(find);
        let before = starts.partition_point(|&start| start <= byte);
        let start = before.checked_sub(1).map_or(0, |previous| starts[previous]);
        (before + 1, start..starts.get(before).copied().unwrap_or(self.text.len()))
    }
}

impl Place {
    /// The whole of a file.
    pub fn file(path: impl Into<String>, text: String) -> Self {
        let file = SourceFile { path: path.into(), text, line_starts: OnceLock::new() };
        Self { range: 0..file.text.len(), file: Arc::new(file) }
    }

    /// The text that it covers.
    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// The part that is `range` of [`text`](Self::text), cut to fit.
    pub fn part(&self, range: Range<usize>) -> Self {
        let offset = |at: usize| self.range.start + self.text().floor_char_boundary(at);
        Self { file: self.file.clone(), range: offset(range.start)..offset(range.end) }
    }

    /// The name of its file.
    pub fn path(&self) -> &str {
        &self.file.path
    }

    /// The line that it starts on, from 1.
    pub fn line(&self) -> usize {
        self.file.line_at(self.range.start).0
    }

    /// A message about this place.
    pub fn diagnose(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details { place: self.clone(), message: message.into(), help: None }))
    }
}

/// A message that displays as a compiler's does, with the line underlined.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    place: Place,
    message: String,
    help: Option<String>,
}

impl Diagnostic {
    /// Adds a remedy.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds as the remedy the one of `choices` that `written` may have meant, or else all if few.
    pub fn choices<'a>(self, written: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        const SHOWN: usize = 12;
        let mut choices: Vec<&str> = choices.into_iter().collect();
        choices.sort_unstable();
        choices.dedup();
        let distances = choices.iter().map(|choice| (edit_distance(written, choice), choice));
        match distances.min() {
            Some((distance, nearest)) if 3 * distance <= written.len() => {
                self.help(format!("did you mean `{nearest}`?"))
            }
            Some(_) if choices.len() <= SHOWN => {
                self.help(format!("the choices are `{}`", choices.join("`, `")))
            }
            _ => self,
        }
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong.
    pub fn place(&self) -> &Place {
        &self.0.place
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { place, message, help } = &*self.0;
        let first_line = place.text().lines().next().unwrap_or_default();
        // The end of the file is shown on its last line.
        let last_byte = place.file.text.len().saturating_sub(1);
        let (number, line) = place.file.line_at(place.range.start.min(last_byte));
        let start = place.range.start - line.start;
        let underlined = start..start + first_line.len();
        let snippet = Snippet::source(&place.file.text[line])
            .line_start(number)
            .path(place.path())
            .annotation(AnnotationKind::Primary.span(underlined));
        // The caller says whether this is an error or a warning.
        let title = Level::ERROR.no_name().primary_title(message);
        let report = title.element(snippet).elements(help.iter().map(|h| Level::HELP.message(h)));
        f.write_str(&Renderer::plain().render(&[report]))
    }
}

impl std::error::Error for Diagnostic {}

/// Levenshtein's distance, ignoring ASCII case, between the first 64 bytes of each.
fn edit_distance(a: &str, b: &str) -> usize {
    let b = &b.as_bytes()[..b.len().min(64)];
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for x in a.bytes().take(64) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (j, y) in b.iter().enumerate() {
            let replaced = diagonal + usize::from(!x.eq_ignore_ascii_case(y));
            diagonal = row[j + 1];
            row[j + 1] = replaced.min(row[j] + 1).min(diagonal + 1);
        }
    }
    row[b.len()]
}
