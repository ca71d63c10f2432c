//! The argument `L=FILE`.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};
use ngalan_text::Language;

/// A file and the language that it is in.
#[derive(Clone, Debug)]
pub struct LanguageFile {
    pub language: Language,
    pub path: PathBuf,
}

impl FromStr for LanguageFile {
    type Err = anyhow::Error;

    fn from_str(argument: &str) -> Result<Self> {
        let (language, path) = (argument.split_once('='))
            .with_context(|| format!("put the file's language before it, as in eng={argument}"))?;
        Ok(Self { language: language.parse()?, path: path.into() })
    }
}
