use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A pack's `pack.toml`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// What the pack is called.
    pub name: String,
    /// The code of its language, if it is for one.
    pub language: Option<String>,
    /// The packs that it adds to: shipped ones by name, and folders by a path that has a `/`.
    #[serde(default = "base")]
    pub extends: Vec<String>,
    /// What its users should know, such as who has checked it.
    pub note: Option<String>,
    /// Where each file came from, by its path, by `folder/`, or by `./` for all.
    #[serde(default)]
    pub sources: BTreeMap<String, Credit>,
}

/// Where a file came from.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Credit {
    /// Who or what made it.
    pub source: String,
    /// The terms on which it may be used.
    pub licence: String,
}

fn base() -> Vec<String> {
    vec![super::BASE.to_owned()]
}

impl Manifest {
    pub(super) const FILE: &str = "pack.toml";

    /// The credit of one file of the pack: the most specific that covers it.
    pub fn credit(&self, file: &str) -> Option<&Credit> {
        let covers = |path: &str| path == file || path.ends_with('/') && file.starts_with(path);
        let found = self.sources.iter().rfind(|(path, _)| covers(path));
        found.map(|(_, credit)| credit).or_else(|| self.sources.get("./"))
    }

    pub(super) fn to_toml(&self) -> String {
        toml::to_string(self).expect("a manifest holds only strings, and tables come last")
    }
}
