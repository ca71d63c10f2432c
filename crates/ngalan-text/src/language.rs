use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::Script;

/// Sorted rows of code, the code that it stands for (if another) and English name.
const TABLE: &str = include_str!("../data/languages.tsv");

/// A language, and the script that it is written in if the user named one.
///
/// ```
/// # use ngalan_text::Language;
/// let uzbek: Language = "UZN_cyrl_UZ".parse()?;
/// assert_eq!(uzbek.to_string(), "uzb-Cyrl");
/// assert_eq!(uzbek.name(), "Uzbek");
/// # Ok::<(), ngalan_text::LanguageError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Language {
    code: [u8; 3],
    script: Option<Script>,
}

/// A tag that names no language. The message says what to write instead.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct LanguageError(Fault);

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(
        "`{0}` is not a language code; use ISO 639-1 or 639-3, such as `am`, `amh` or `uzb-Cyrl`"
    )]
    Code(String),
    #[error("`{name}` is not a language code; use `{code}` for that language")]
    Name { name: String, code: &'static str },
    #[error(
        "`{subtag}` in `{tag}` is not a script or region; use an ISO 15924 script, such as `Latn`, \
         `Cyrl` or `Arab`, or the language code alone"
    )]
    Subtag { subtag: String, tag: String },
}

impl Language {
    /// `und`: text in any language, which gets no language's special treatment.
    pub const UNDETERMINED: Self = Self { code: *b"und", script: None };

    /// The ISO 639-3 code. A macrolanguage and its main member share one.
    pub fn code(&self) -> &str {
        str::from_utf8(&self.code).unwrap_or_default()
    }

    /// The ISO 15924 code of the script, if one was named.
    pub fn script(&self) -> Option<&str> {
        self.script.as_ref().map(Script::code)
    }

    /// The English name, or the code of a language that CLDR does not name.
    pub fn name(&self) -> &str {
        row(self.code()).and_then(|row| field(row, 2)).unwrap_or(self.code())
    }

    /// The same language with no script named.
    pub fn without_script(self) -> Self {
        Self { script: None, ..self }
    }

    /// The code in a form that hot paths can match on.
    pub(crate) fn bytes(&self) -> &[u8; 3] {
        &self.code
    }
}

/// Bisects the table in place, so that there is nothing to load.
fn row(code: &str) -> Option<&'static str> {
    let mut rows = TABLE;
    while !rows.is_empty() {
        let before = &rows.as_bytes()[..rows.len() / 2];
        let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let (row, after) = rows[start..].split_once('\n')?;
        let row = row.trim_end_matches('\r');
        match code.cmp(field(row, 0)?) {
            Ordering::Less => rows = &rows[..start],
            Ordering::Equal => return Some(row),
            Ordering::Greater => rows = after,
        }
    }
    None
}

fn field(row: &str, index: usize) -> Option<&str> {
    row.split('\t').nth(index).filter(|field| !field.is_empty())
}

fn canonical_code(code: &str) -> Option<[u8; 3]> {
    let row = row(&code.to_ascii_lowercase())?;
    field(row, 1).or(field(row, 0))?.as_bytes().try_into().ok()
}

fn unknown_code(tag: &str) -> Fault {
    let named = |row: &&str| field(row, 2).is_some_and(|name| name.eq_ignore_ascii_case(tag));
    match TABLE.lines().find(named).and_then(|row| field(row, 0)) {
        Some(code) => Fault::Name { name: tag.to_owned(), code },
        None => Fault::Code(tag.to_owned()),
    }
}

fn is_region(subtag: &str) -> bool {
    match subtag.as_bytes() {
        letters @ [_, _] => letters.iter().all(u8::is_ascii_alphabetic),
        digits @ [_, _, _] => digits.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

impl FromStr for Language {
    type Err = LanguageError;

    fn from_str(tag: &str) -> Result<Self, LanguageError> {
        let mut subtags = tag.trim().split(['-', '_']).peekable();
        let code = subtags.next().and_then(canonical_code);
        let code = code.ok_or_else(|| LanguageError(unknown_code(tag)))?;
        let script = subtags.next_if_map(|subtag| Script::from_code(subtag).ok_or(subtag));
        subtags.next_if(|subtag| is_region(subtag));
        match subtags.next() {
            None => Ok(Self { code, script }),
            Some(subtag) => {
                Err(LanguageError(Fault::Subtag { subtag: subtag.to_owned(), tag: tag.to_owned() }))
            }
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())?;
        self.script().map_or(Ok(()), |script| write!(f, "-{script}"))
    }
}
