//! An experiment's file, as it is written.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use ngalan_neural::vectors::SkipGram;
use ngalan_text::Language;
use serde::{Deserialize, Deserializer};
use toml::Table;

use super::{Column, ExperimentError};
use crate::{Error, Result};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    #[serde(skip)]
    pub path: PathBuf,
    pub title: Option<String>,
    pub description: Option<String>,
    #[serde(default = "all_the_data")]
    pub shares: Vec<f64>,
    /// The labels that are kept, after renaming. All, if none are given.
    pub labels: Option<BTreeSet<String>>,
    #[serde(default)]
    pub rename: BTreeMap<String, String>,
    pub target: CorpusFiles,
    #[serde(default)]
    pub sources: Vec<CorpusFiles>,
    pub vectors: Option<VectorPlan>,
    /// What all systems share. These three stay tables until they are laid over one another.
    #[serde(default)]
    pub defaults: Table,
    #[serde(default)]
    pub systems: Vec<Table>,
    #[serde(default)]
    pub switches: Table,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CorpusFiles {
    #[serde(deserialize_with = "language")]
    pub language: Language,
    name: Option<String>,
    pub train: Option<PathBuf>,
    pub dev: Option<PathBuf>,
    pub test: Option<PathBuf>,
    #[serde(default)]
    pub sentences: SentenceCaps,
    /// Whether test sentences that this corpus trains on are left out.
    #[serde(default)]
    pub drop_overlap: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SentenceCaps {
    pub train: Option<NonZeroUsize>,
    pub dev: Option<NonZeroUsize>,
    pub test: Option<NonZeroUsize>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VectorPlan {
    #[serde(default)]
    pub training: SkipGram,
    pub languages: Vec<VectorFiles>,
}

/// One language's vectors: trained on `text`, or read from `file`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VectorFiles {
    #[serde(deserialize_with = "language")]
    pub language: Language,
    #[serde(default)]
    pub text: Vec<PathBuf>,
    pub file: Option<PathBuf>,
    /// Every language has one but the pivot.
    pub dictionary: Option<PathBuf>,
}

fn all_the_data() -> Vec<f64> {
    vec![1.0]
}

fn language<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Language, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}

impl Plan {
    pub fn read(path: &Path) -> Result<Self> {
        let source = fs::read_to_string(path).map_err(Error::io(path))?;
        let path = path.to_owned();
        let plan = match toml::from_str(&source) {
            Ok(plan) => Self { path, ..plan },
            Err(error) => {
                let reason = error.to_string().trim_end().to_owned();
                return Err(ExperimentError::Plan { path, reason }.into());
            }
        };
        plan.fault().map_or(Ok(()), |fault| Err(plan.error(fault)))?;
        Ok(plan)
    }

    pub fn error(&self, reason: impl Into<String>) -> Error {
        ExperimentError::Plan { path: self.path.clone(), reason: reason.into() }.into()
    }

    pub fn columns(&self) -> Vec<Column> {
        let scored = (0..self.sources.len()).filter(|&index| self.sources[index].test.is_some());
        scored.map(Column::Source).chain(self.shares.iter().copied().map(Column::Share)).collect()
    }

    fn fault(&self) -> Option<&'static str> {
        let names: BTreeSet<String> = self.sources.iter().map(CorpusFiles::name).collect();
        if self.shares.is_empty()
            || !self.shares.is_sorted_by(|a, b| a < b)
            || !self.shares.iter().all(|share| (0.0..=1.0).contains(share))
        {
            Some("`shares` must rise from 0 to 1, as in [0, 0.05, 1]")
        } else if self.target.test.is_none() {
            Some("the target needs a `test` file")
        } else if self.target.train.is_none() && self.shares != [0.0] {
            Some("the target needs a `train` file, unless `shares = [0]`")
        } else if self.sources.iter().any(|source| source.train.is_none()) {
            Some("every source needs a `train` file")
        } else if names.len() < self.sources.len() {
            Some("two sources are of one language; give each a `name`")
        } else {
            self.vectors.as_ref().and_then(VectorPlan::fault)
        }
    }
}

impl CorpusFiles {
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.language.to_string())
    }
}

impl VectorPlan {
    fn fault(&self) -> Option<&'static str> {
        if self.languages.iter().filter(|files| files.dictionary.is_none()).count() != 1 {
            Some("in `vectors.languages`, all need a `dictionary` but one, the pivot")
        } else if self.languages.iter().any(|files| files.text.is_empty() == files.file.is_none()) {
            Some("in `vectors.languages`, each needs either `text` or a `file` of vectors")
        } else {
            None
        }
    }
}

/// Where the file that an experiment calls `path` is.
pub fn locate(data: &Path, path: &Path) -> Result<PathBuf> {
    let path = data.join(path);
    if path.exists() { Ok(path) } else { Err(ExperimentError::Missing(path).into()) }
}
