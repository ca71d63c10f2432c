//! The orthomatcher's lists, which an index such as `listsNM.def` names.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use ngalan_rules::jape::sibling;

use crate::error::Result;
use crate::saved::Files;

/// Names with the same code belong together.
type Coded = HashMap<String, String>;

#[derive(Default)]
pub(super) struct Lists {
    pub aliases: Coded,
    /// Pairs that must never match.
    pub spurious: Coded,
    pub prepositions: Coded,
    pub connectors: Coded,
    pub company_endings: HashSet<String>,
    /// The formal names of each nickname, in lower case.
    pub nicknames: HashMap<String, Vec<String>>,
}

impl Lists {
    /// Nicknames less likely than `least_likelihood` are left out.
    pub fn load(
        index: &Path,
        files: Files,
        case_sensitive: bool,
        least_likelihood: f64,
    ) -> Result<Self> {
        let mut lists = Self::default();
        let index_text = files.text(index)?;
        // GATE has no comments here, but reads `#name` as a URL's fragment, and so no list.
        let lines = index_text.lines().filter(|line| !line.starts_with('#'));
        for (file, role) in lines.filter_map(|line| line.split_once(':')) {
            let text = files.text(&sibling(index, file))?;
            let coded = text.lines().filter_map(|line| line.split_once('£')).map(|(name, code)| {
                (
                    if case_sensitive { name.to_owned() } else { name.to_lowercase() },
                    code.to_owned(),
                )
            });
            match role {
                "alias" => lists.aliases.extend(coded),
                "spur_match" => lists.spurious.extend(coded),
                "prepos" => lists.prepositions.extend(coded),
                "connector" => lists.connectors.extend(coded),
                "cdg" => lists.company_endings.extend(text.lines().map(company_ending)),
                "nickname" => lists.add_nicknames(&text, least_likelihood),
                _ => {}
            }
        }
        Ok(lists)
    }

    fn add_nicknames(&mut self, text: &str, least_likelihood: f64) {
        let percent = |likelihood: f64| (100.0 * likelihood).round();
        for line in text.to_lowercase().lines().filter(|line| !line.starts_with('#')) {
            if let [nickname, formal, likelihood, ..] =
                line.split_whitespace().collect::<Vec<_>>()[..]
                && likelihood.parse().is_ok_and(|found| percent(found) >= percent(least_likelihood))
            {
                self.nicknames.entry(nickname.to_owned()).or_default().push(formal.to_owned());
            }
        }
    }

    pub fn formal_names(&self, nickname: &str) -> &[String] {
        self.nicknames.get(nickname).map_or(&[], Vec::as_slice)
    }

    /// Whether two names in lower case are equal, or one is a nickname of the other.
    pub fn are_akin(&self, a: &str, b: &str) -> bool {
        let stands_for = |nickname, name| self.formal_names(nickname).iter().any(|f| f == name);
        a == b || stands_for(a, b) || stands_for(b, a)
    }
}

pub(super) fn share_code(list: &Coded, a: &str, b: &str) -> bool {
    list.get(a).is_some_and(|code| list.get(b) == Some(code))
}

fn company_ending(line: &str) -> String {
    let line = line.to_lowercase();
    let parts = line.split(|c: char| c.is_ascii_punctuation()).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(" ").trim().to_owned()
}
