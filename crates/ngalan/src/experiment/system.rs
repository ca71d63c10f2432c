//! The rows of an experiment's table. Each is a preset, with the file's `defaults`, then its own
//! entry of `systems`, then one combination of the `switches` laid over it.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use ngalan_neural::{Architecture, TrainingSettings};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::Column;
use super::plan::{CorpusFiles, Plan};
use crate::Result;

/// Switches multiply, so a few lines could ask for more rows than memory holds.
const MOST_ROWS: usize = 10_000;

/// One way to train a tagger.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct System {
    pub name: String,
    /// The names of the sources that it learns from.
    pub sources: Vec<String>,
    pub transfer: Transfer,
    pub vectors: bool,
    pub seeds: Vec<u64>,
    /// Epochs are cut so that one training reads about this many words at most.
    pub most_words: Option<NonZeroUsize>,
    /// Someone else's score for each column, or NaN.
    pub published: Vec<f64>,
    pub architecture: Architecture,
    pub training: TrainingSettings,
    /// For the second step of [`Transfer::FineTune`].
    pub fine_tuning: TrainingSettings,
}

/// How the target's labels are used beside the sources'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Transfer {
    /// The sources first, then the target alone.
    FineTune,
    /// All together.
    Joint,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Preset {
    Default,
    Paper,
}

impl System {
    pub fn all(plan: &Plan) -> Result<Vec<Self>> {
        let unnamed = [Table::new()];
        let entries = if plan.systems.is_empty() { &unnamed } else { &plan.systems[..] };
        let combinations = combinations(&plan.switches).map_err(|reason| plan.error(reason))?;
        let (mut systems, mut names) = (Vec::new(), BTreeSet::new());
        for (number, entry) in (1..).zip(entries) {
            for combination in &combinations {
                let mut table = plan.defaults.clone();
                overlay(&mut table, entry);
                overlay(&mut table, &combination.table);
                let own_name = match table.get("name") {
                    Some(name) => Some(plain(name)),
                    None => (entries.len() > 1 || combination.names.is_empty())
                        .then(|| format!("system {number}")),
                };
                let name = Vec::from_iter(own_name.into_iter().chain(combination.names.clone()));
                let name = name.join(", ");
                let fail = |reason: &str| plan.error(format!("in `{name}`: {reason}"));
                table.insert("name".into(), name.as_str().into());
                let system = Self::resolve(table, plan)
                    .map_err(|error| fail(&error.to_string().trim_end().replace('\n', " ")))?;
                if let Some(fault) = system.fault(plan) {
                    return Err(fail(&fault));
                }
                if !names.insert(name.clone()) {
                    return Err(fail("two systems have this name"));
                }
                systems.push(system);
            }
        }
        Ok(systems)
    }

    /// Fills in what `table` leaves out.
    fn resolve(mut table: Table, plan: &Plan) -> Result<Self, toml::de::Error> {
        let preset = table.remove("preset").map_or(Ok(Preset::Default), Value::try_into)?;
        let (architecture, training) = match preset {
            Preset::Default => (Architecture::default(), TrainingSettings::default()),
            Preset::Paper => (Architecture::paper(), TrainingSettings::paper()),
        };
        let mut resolved = Table::try_from(Self {
            name: String::new(),
            sources: plan.sources.iter().map(CorpusFiles::name).collect(),
            transfer: Transfer::FineTune,
            vectors: plan.vectors.is_some(),
            seeds: vec![1, 2, 3],
            most_words: None,
            published: Vec::new(),
            architecture: Architecture { lists: false, habits: false, ..architecture },
            fine_tuning: training.clone(),
            training,
        })
        .map_err(serde::de::Error::custom)?;
        // Fine-tuning is like training, except where the file says otherwise.
        let inherited = table.get("training").map(|value| ("fine_tuning".into(), value.clone()));
        overlay(&mut resolved, &Table::from_iter(inherited.filter(|entry| entry.1.is_table())));
        overlay(&mut resolved, &table);
        resolved.try_into()
    }

    fn fault(&self, plan: &Plan) -> Option<String> {
        let known: Vec<String> = plan.sources.iter().map(CorpusFiles::name).collect();
        let columns = plan.columns().len();
        let usual_seed = TrainingSettings::default().seed;
        Some(if let Some(unknown) = self.sources.iter().find(|name| !known.contains(name)) {
            format!("`{unknown}` is not a source; the sources are [{}]", known.join(", "))
        } else if self.seeds.is_empty() || BTreeSet::from_iter(&self.seeds).len() < self.seeds.len()
        {
            "`seeds` must be distinct numbers, as in [1, 2, 3]".into()
        } else if self.training.seed != usual_seed || self.fine_tuning.seed != usual_seed {
            "give seeds in `seeds`, not in `training`".into()
        } else if self.vectors && plan.vectors.is_none() {
            "`vectors = true` needs a [vectors] section".into()
        } else if self.architecture.lists || self.architecture.habits {
            "`lists` and `habits` come from language packs, which experiments do not use".into()
        } else if !self.published.is_empty() && self.published.len() != columns {
            format!(
                "`published` needs a figure for each of the {columns} columns; use nan for none"
            )
        } else if self.sources.is_empty() && plan.columns().last() == Some(&Column::Share(0.0)) {
            "it has no source and no share of the target to learn from".into()
        } else {
            return None;
        })
    }
}

/// Replaces values in `table`, going into the tables that both have.
fn overlay(table: &mut Table, changes: &Table) {
    for (key, change) in changes {
        match (table.get_mut(key), change) {
            (Some(Value::Table(inner)), Value::Table(change)) => overlay(inner, change),
            _ => drop(table.insert(key.clone(), change.clone())),
        }
    }
}

/// One value for each switch.
#[derive(Default)]
struct Combination {
    table: Table,
    /// Such as `architecture.shape = true`.
    names: Vec<String>,
}

/// Every choice of one value from each list in `switches`, at any depth.
fn combinations(switches: &Table) -> Result<Vec<Combination>, String> {
    let mut all = vec![Combination::default()];
    for (key, switch) in switches {
        let choices: Vec<(Value, Vec<String>)> = match switch {
            Value::Array(values) if !values.is_empty() => {
                values.iter().map(|v| (v.clone(), vec![format!("{key} = {}", plain(v))])).collect()
            }
            Value::Table(inner) => combinations(inner)?
                .into_iter()
                .map(|Combination { table, names }| {
                    (table.into(), names.iter().map(|name| format!("{key}.{name}")).collect())
                })
                .collect(),
            _ => return Err(format!("the switch `{key}` needs a list, as in [false, true]")),
        };
        if all.len() * choices.len() > MOST_ROWS {
            return Err(format!("the switches make more than {MOST_ROWS} rows"));
        }
        let pairs = all.iter().flat_map(|before| choices.iter().map(move |next| (before, next)));
        all = pairs
            .map(|(before, (value, names))| {
                let mut table = before.table.clone();
                table.insert(key.clone(), value.clone());
                Combination { table, names: [&before.names[..], names].concat() }
            })
            .collect();
    }
    Ok(all)
}

/// A value as TOML writes it, but a string without its quotes.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn systems(source: &str) -> Result<Vec<System>> {
        let target = "target = { language = 'tur', train = 'a', test = 'b' }\n";
        System::all(&toml::from_str(&format!("{target}{source}")).unwrap())
    }

    #[test]
    fn later_layers_override_single_values_of_a_preset() {
        let systems = systems(
            "defaults = { preset = 'paper', training.epochs = 4, architecture.hidden = 7 }
             [[systems]]
             architecture.sounds.attention = false
             training.dropout = 0.1
             fine_tuning.epochs = 9",
        );
        let System { architecture, training, fine_tuning, .. } = &systems.unwrap()[0];
        let mut expected = Architecture { hidden: 7, ..Architecture::paper() };
        expected.sounds.attention = false;
        assert_eq!(*architecture, expected);
        let expected = TrainingSettings { dropout: 0.1, ..TrainingSettings::paper() };
        assert_eq!(*training, TrainingSettings { epochs: Some(4), ..expected.clone() });
        assert_eq!(*fine_tuning, TrainingSettings { epochs: Some(9), ..expected });
    }

    #[test]
    fn switches_multiply() {
        let source =
            "[switches]\narchitecture.shape = [false, true]\ntransfer = ['joint', 'fine-tune']";
        let systems = systems(source).unwrap();
        assert_eq!(systems.len(), 4);
        assert_eq!(systems[2].name, "architecture.shape = true, transfer = joint");
        assert!(systems[2].architecture.shape && systems[2].transfer == Transfer::Joint);
        assert!(!systems[1].architecture.shape && systems[1].transfer == Transfer::FineTune);
    }

    #[test]
    fn mistakes_name_their_system() {
        for (source, message) in [
            ("systems = [{ name = 'a', architecture.hiden = 3 }]", "in `a`: unknown field `hiden`"),
            ("defaults.preset = 'best'", "expected `default` or `paper`"),
            ("defaults.sources = ['uzb']", "`uzb` is not a source"),
            ("defaults.training.seed = 4", "give seeds in `seeds`"),
            ("defaults.published = [1, 2]", "each of the 1 columns"),
            ("defaults.architecture.lists = true", "language packs"),
            ("switches.vectors = false", "needs a list"),
            ("systems = [{ name = 'a' }, { name = 'a' }]", "two systems"),
            ("shares = [0]", "no source and no share"),
        ] {
            let error = systems(source).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
