//! The tables of `tables/`, embedded in the program and compiled when first used.

use std::sync::OnceLock;

use ngalan_text::{Language, Script};

use super::Table;

struct Shipped {
    language: &'static str,
    script: &'static str,
    texts: [&'static str; 4],
    table: OnceLock<Table>,
}

include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

impl Shipped {
    const fn new(language: &'static str, script: &'static str, texts: [&'static str; 4]) -> Self {
        Self { language, script, texts, table: OnceLock::new() }
    }

    fn table(&self) -> &Table {
        self.table.get_or_init(|| {
            Table::parse(self.texts).unwrap_or_else(|(file, (line, fault))| {
                let name = format!("{}-{}", self.language, self.script);
                unreachable!(
                    "a test compiles every table, yet {name}, file {file}, line {line}: {fault}"
                )
            })
        })
    }
}

fn find(language: &str, script: Script) -> Option<&'static Table> {
    let is_wanted = |table: &&Shipped| table.language == language && table.script == script.code();
    SHIPPED.iter().find(is_wanted).map(Shipped::table)
}

/// The language's own table for this script, or else the script's default.
pub(crate) fn shipped(language: Language, script: Script) -> Option<&'static Table> {
    find(language.code(), script).or_else(|| script_default(script))
}

pub(crate) fn script_default(script: Script) -> Option<&'static Table> {
    find(Language::UNDETERMINED.code(), script)
}

/// The language and script codes of every table.
pub(crate) fn shipped_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    SHIPPED.iter().map(|table| (table.language, table.script))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_compiles_and_is_found_by_its_name() {
        for entry in &SHIPPED {
            let language: Language = entry.language.parse().unwrap();
            let found = shipped(language, Script::from_code(entry.script).unwrap()).unwrap();
            assert!(std::ptr::eq(found, entry.table()), "{} is {language}", entry.language);
        }
    }
}
