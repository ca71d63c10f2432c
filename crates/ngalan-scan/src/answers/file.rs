//! The file that a page downloads. It quotes what it is about, so it outlives any scan.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use ngalan_text::{Language, Offsets, Span, Unit};
use serde::Deserialize;

use crate::digest::digest;
use crate::folder::{ANSWERS, Folder};
use crate::{Error, Result};

const FORMAT: &str = "ngalan-answers";
const VERSION: u32 = 1;
/// An hour's answers take about 0.1 MB.
const MOST_BYTES: u64 = 64 << 20;
/// The page shows fewer words than this at a time, and placing each mark takes a pass over them.
const MOST_MARKS: usize = 256;

/// What is wrong with a file of answers.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    #[error("{0}; download them from the page again")]
    Json(#[from] serde_json::Error),
    #[error("the file is not UTF-8; save it as UTF-8, or download them from the page again")]
    NotUtf8,
    #[error("they are in version {0} of the format, and this ngalan reads {VERSION}; upgrade it")]
    Version(u32),
    #[error("they are about `{}`, not `{}`", .0.escape_debug(), .1)]
    Language(String, Language),
    #[error(
        "answer {0} has a faulty label, a stretch that its text lacks, or over {MOST_MARKS} names"
    )]
    Marks(usize),
    #[error("the file is over {} MB", MOST_BYTES >> 20)]
    TooLarge,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
    language: String,
}

#[derive(Deserialize)]
pub(super) struct AnswerFile {
    pub reviewer: String,
    pub answers: Vec<Answer>,
}

#[derive(Deserialize)]
pub(super) struct Answer {
    /// A later answer by the same reviewer to the same question replaces this one.
    pub question: String,
    /// Milliseconds since 1970.
    pub time: u64,
    #[serde(flatten)]
    pub body: Body,
}

/// A `label` of `null` says that something is no name, so it may not be left out. Offsets count code points.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Body {
    Name {
        spellings: Vec<String>,
        #[serde(deserialize_with = "Option::deserialize")]
        label: Option<String>,
        corrected: Option<String>,
    },
    Mention {
        text: String,
        start: usize,
        end: usize,
        #[serde(deserialize_with = "Option::deserialize")]
        label: Option<String>,
    },
    Sentence {
        text: String,
        names: Vec<Mark>,
        held_out: bool,
    },
    Pair {
        names: [String; 2],
        same: bool,
    },
    Months {
        months: Vec<String>,
    },
    Titles {
        titles: String,
    },
    Skip,
}

/// A name that a person marked in a passage.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Mark {
    pub start: usize,
    pub end: usize,
    pub label: String,
}

impl Mark {
    pub fn span_in(&self, text: &str) -> Option<Span> {
        span_in(text, self.start, self.end)
    }

    pub fn describe(&self, text: &str) -> String {
        format!("{} {}", self.label, &text[self.span_in(text).unwrap_or_default().range()])
    }
}

pub(super) fn span_in(text: &str, start: usize, end: usize) -> Option<Span> {
    let span = (start < end).then(|| Offsets::new(text, Unit::CodePoint).span_of(start, end))??;
    (!text[span.range()].trim().is_empty()).then_some(span)
}

impl Body {
    fn is_sound(&self) -> bool {
        let is_label = |label: &String| !label.is_empty() && !label.contains(char::is_whitespace);
        match self {
            Self::Name { label, .. } => label.iter().all(is_label),
            Self::Mention { text, start, end, label } => {
                span_in(text, *start, *end).is_some() && label.iter().all(is_label)
            }
            Self::Sentence { text, names, .. } => {
                names.len() <= MOST_MARKS
                    && names
                        .iter()
                        .all(|mark| mark.span_in(text).is_some() && is_label(&mark.label))
                    && names.is_sorted_by(|a, b| a.end <= b.start)
            }
            _ => true,
        }
    }
}

/// Whether the file says that it holds answers, whatever a mail program has named it.
///
/// It says so before the answers, or after them if some tool has sorted its keys.
pub fn is_answer_file(path: &Path) -> bool {
    const BYTES: u64 = 500;
    let ends = || -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        for start in [0, file.metadata()?.len().saturating_sub(BYTES)] {
            file.seek(SeekFrom::Start(start))?;
            (&mut file).take(BYTES).read_to_end(&mut bytes)?;
        }
        // Without its NULs UTF-16 shows the mark too, and is then refused and not scanned as text.
        bytes.retain(|&byte| byte != 0 && !byte.is_ascii_whitespace());
        Ok(bytes)
    };
    let mark = format!(r#""format":"{FORMAT}""#);
    path.is_file() && ends().is_ok_and(|ends| String::from_utf8_lossy(&ends).contains(&mark))
}

/// Copies a sound file of answers into the folder, under a name that its contents decide.
pub fn keep(path: &Path, folder: &Folder, language: Language) -> Result<()> {
    let (bytes, _) = read(path, language)?;
    let name = format!("{ANSWERS}/{:016x}.json", digest(&bytes));
    if fs::read(folder.path(&name)).is_ok_and(|kept| kept == bytes) {
        return Ok(());
    }
    folder.write_bytes(&name, bytes)
}

/// The files among the folder's answers, and those dropped into the folder itself.
pub(super) fn kept(
    folder: &Folder,
    language: Language,
    faults: &mut Vec<Error>,
) -> Vec<AnswerFile> {
    let mut paths = files_of(folder.0);
    paths.retain(|path| is_answer_file(path));
    paths.extend(files_of(&folder.path(ANSWERS)));
    let files = paths.iter().map(|path| read(path, language));
    files.filter_map(|file| Some(file.map_err(|fault| faults.push(fault)).ok()?.1)).collect()
}

fn files_of(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files = Vec::from_iter(shown.map(|entry| entry.path()).filter(|path| path.is_file()));
    files.sort();
    files
}

fn read(path: &Path, language: Language) -> Result<(Vec<u8>, AnswerFile)> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(ngalan::Error::io(path))?;
    let file = parse(&bytes, language);
    Ok((bytes, file.map_err(|cause| Error::Answers { path: path.to_owned(), cause })?))
}

fn parse(bytes: &[u8], language: Language) -> Result<AnswerFile, Fault> {
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Fault::TooLarge);
    }
    let json = str::from_utf8(bytes).or(Err(Fault::NotUtf8))?.trim_start_matches('\u{FEFF}');
    let header: Header = serde_json::from_str(json)?;
    if header.version != VERSION {
        return Err(Fault::Version(header.version));
    }
    if !header.language.parse().is_ok_and(|own: Language| own.code() == language.code()) {
        return Err(Fault::Language(header.language, language));
    }
    let file: AnswerFile = serde_json::from_str(json)?;
    match file.answers.iter().position(|answer| !answer.body.is_sound()) {
        Some(at) => Err(Fault::Marks(at + 1)),
        None => Ok(file),
    }
}
