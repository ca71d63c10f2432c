use std::fmt;
use std::str::FromStr;

/// A language, and the script that it is written in if the user named one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Language {
    code: [u8; 3],
    script: Option<[u8; 4]>,
}

/// A language code that is not ISO 639.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a language code; use ISO 639-1 or 639-3, such as `am`, `amh` or `uzb-Cyrl`")]
pub struct LanguageError(String);

impl Language {
    /// The ISO 639-3 code. A macrolanguage and its main member share one.
    pub fn code(&self) -> &str {
        str::from_utf8(&self.code).unwrap_or_default()
    }

    /// The ISO 15924 code of the script, if one was named.
    pub fn script(&self) -> Option<&str> {
        self.script.as_ref().and_then(|script| str::from_utf8(script).ok())
    }
}

impl FromStr for Language {
    type Err = LanguageError;

    fn from_str(tag: &str) -> Result<Self, LanguageError> {
        let invalid = |_| LanguageError(tag.to_owned());
        let (code, script) = tag.split_once('-').map_or((tag, None), |(c, s)| (c, Some(s)));
        Ok(Self {
            code: code.as_bytes().try_into().map_err(invalid)?,
            script: script.map(|s| s.as_bytes().try_into()).transpose().map_err(invalid)?,
        })
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())?;
        self.script().map_or(Ok(()), |script| write!(f, "-{script}"))
    }
}
