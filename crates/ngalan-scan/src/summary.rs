//! What a scan did.

use std::collections::BTreeMap;
use std::fmt;

use crate::Accuracy;
use crate::answers::Answers;
use crate::collection::Collection;
use crate::folder::Memory;
use crate::table::Table;

/// How many new names and conflicts are spelt out.
const MOST_SHOWN: usize = 8;

/// What a scan did. It displays as a few lines for the user.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The files of text that were read.
    pub files: usize,
    /// The files that were passed over, in whole or in part.
    pub faults: usize,
    /// The distinct items.
    pub items: usize,
    /// The further copies of them.
    pub duplicates: usize,
    /// The rows of the table.
    pub names: usize,
    /// The rows that have each label.
    pub by_label: BTreeMap<String, usize>,
    /// The answers that count, skips aside.
    pub answers: usize,
    /// A line for each thing on which reviewers disagree.
    pub conflicts: Vec<String>,
    /// How right the table is, if enough held-out sentences were answered.
    pub accuracy: Option<Accuracy>,
    pub(crate) changes: Option<Changes>,
}

/// How a scan differs from the one before.
#[derive(Clone, Debug)]
pub(crate) struct Changes {
    new_items: usize,
    lost_items: usize,
    new_answers: usize,
    new_names: Vec<String>,
    lost_names: usize,
}

impl Summary {
    pub(crate) fn new(
        collection: &Collection,
        table: &Table,
        answers: &Answers,
        earlier: Option<&Memory>,
    ) -> Self {
        let mut by_label = BTreeMap::new();
        table.rows.iter().for_each(|row| *by_label.entry(row.label.clone()).or_default() += 1);
        let new_rows = || table.rows.iter().filter(|row| row.new);
        Self {
            files: collection.files,
            faults: 0,
            items: collection.items.len(),
            duplicates: collection.duplicates,
            names: table.rows.len(),
            by_label,
            answers: answers.count,
            conflicts: answers.conflicts(),
            accuracy: None,
            changes: earlier.map(|earlier| Changes {
                new_items: collection.digests.difference(&earlier.items).count(),
                lost_items: earlier.items.difference(&collection.digests).count(),
                new_answers: answers.count.saturating_sub(earlier.answers),
                new_names: new_rows().map(|row| row.name.clone()).collect(),
                lost_names: earlier.rows.len() - (table.rows.len() - new_rows().count()),
            }),
        }
    }
}

/// `1 file`, `2 files`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Read {} from {}", counted(self.items, "item"), counted(self.files, "file"))?;
        if self.duplicates > 0 {
            write!(f, ", and left out {}", counted(self.duplicates, "duplicate"))?;
        }
        if self.faults > 0 {
            write!(f, "; {} could not be read, or only in part", counted(self.faults, "file"))?;
        }
        let labels = self.by_label.iter().map(|(label, count)| format!("{count} {label}"));
        write!(f, ".\nFound {}", counted(self.names, "name"))?;
        if self.names > 0 {
            write!(f, ": {}", Vec::from_iter(labels).join(", "))?;
        }
        writeln!(f, ".")?;
        if let Some(changes) = &self.changes {
            changes.fmt(f)?;
        }
        if self.answers > 0 {
            let (answers, conflicts) = (self.answers, self.conflicts.len());
            writeln!(
                f,
                "Used {}, with {}.",
                counted(answers, "answer"),
                counted(conflicts, "conflict")
            )?;
            self.conflicts.iter().take(MOST_SHOWN).try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        match self.accuracy {
            Some(Accuracy { precision, recall, f1, interval: (low, high), sentences, names }) => {
                write!(
                    f,
                    "Accuracy: F1 {f1:.0} (95% interval {low:.0} to {high:.0}; precision {precision:.0}, \
                 recall {recall:.0}), from {names} names in {}.",
                    counted(sentences, "held-out sentence")
                )
            }
            None => {
                write!(f, "Accuracy: unknown until a speaker has marked enough random sentences.")
            }
        }
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [items, answers, names] = [
            (self.new_items, "item"),
            (self.new_answers, "answer"),
            (self.new_names.len(), "name"),
        ]
        .map(|(count, noun)| counted(count, noun));
        write!(f, "New since the last scan: {items}, {answers}, {names}")?;
        if !self.new_names.is_empty() {
            let (shown, rest) = self.new_names.split_at(self.new_names.len().min(MOST_SHOWN));
            write!(f, " ({}{})", shown.join(", "), if rest.is_empty() { "" } else { ", ..." })?;
        }
        writeln!(f, ".")?;
        if self.lost_items + self.lost_names > 0 {
            let (items, names) =
                (counted(self.lost_items, "item"), counted(self.lost_names, "name"));
            writeln!(f, "No longer there: {items}, {names}.")?;
        }
        Ok(())
    }
}
