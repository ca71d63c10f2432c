//! The user's own table of names.

use std::collections::BTreeMap;
use std::sync::Arc;

use ngalan_formats::{NameRow, TableFile, read_names};
use ngalan_rules::lists::{
    Fit, List, ListError, ListMatcher, Lists, ListsBuilder, Match, keep_longest,
};
use ngalan_text::{Document, Entity, Source};

use super::Rules;
use crate::Result;
use crate::pack::Pack;

/// A table of names, compiled. Clones share it.
#[derive(Clone)]
pub struct NameTable {
    lists: Lists,
    name: Arc<str>,
}

impl NameTable {
    /// Reads a text file or a table, as [`ngalan_formats::read_names`] does.
    ///
    /// # Errors
    /// If the file cannot be read, or is faulty.
    pub fn open(file: impl Into<TableFile>) -> Result<Self> {
        let file = file.into();
        let (name, rows) = (file.path.file_stem().unwrap_or_default(), read_names(file.clone())?);
        Ok(Self::new(&name.to_string_lossy(), &rows).map_err(|error| error.in_file(&file.path))?)
    }

    /// Compiles rows. `name` is given as the reason for each match.
    ///
    /// # Errors
    /// Past the limits of [`ListsBuilder`].
    pub fn new(name: &str, rows: &[NameRow]) -> Result<Self, ListError> {
        let (mut builder, mut labels) = (ListsBuilder::default(), BTreeMap::new());
        for row in rows {
            if !labels.contains_key(row.label.as_str()) {
                let (name, major) = (name.to_owned(), row.label.clone());
                let list = List { name, major, by_sound: true, ..List::default() };
                labels.insert(row.label.as_str(), builder.add_list(list)?);
            }
            let list = labels[row.label.as_str()];
            let code = row.code.as_deref().unwrap_or_default();
            let features = [("name", row.name.as_str()), ("code", code)];
            let features = &features[..1 + usize::from(row.code.is_some())];
            builder.add(list, &row.name, &features[1..])?;
            for alias in &row.aliases {
                builder.add(list, alias, features)?;
            }
        }
        Ok(Self { lists: builder.build(), name: name.into() })
    }

    /// A list for each label, which is its major type. An entry has the feature `code` if its row
    /// has one, and an alias has the row's `name`.
    pub fn lists(&self) -> &Lists {
        &self.lists
    }

    /// The buffers and cache that one thread needs to find the names in the pack's language.
    pub(crate) fn worker(&self, pack: &Pack) -> NameTableWorker {
        let matcher = pack.matcher_of(vec![self.lists.clone()]);
        let labels = matcher.lists().map(|list| list.major.as_str().into()).collect();
        NameTableWorker { matcher, labels, name: self.name.clone(), matches: Vec::new() }
    }
}

/// Finds the names of a [`NameTable`], on one thread.
pub(crate) struct NameTableWorker {
    matcher: ListMatcher,
    labels: Vec<Arc<str>>,
    name: Arc<str>,
    matches: Vec<Match>,
}

impl NameTableWorker {
    pub fn limit_cache(&mut self, words: usize) {
        self.matcher.limit_cache(words);
    }

    /// Adds the table's names to the entities of a tokenised document.
    ///
    /// They replace what they overlap, except a likely name that holds one and is longer: listing
    /// `Cebu` does not break up `Cebu City Police Office`.
    pub fn overlay(&mut self, document: &mut Document) {
        self.matcher.find(document, &mut self.matches);
        keep_longest(&mut self.matches);
        self.matches.dedup_by_key(|found| found.span);
        self.matches.retain(|found| {
            !document.entity_at(found.span).is_some_and(|entity| {
                let is_longer = entity.span.contains(found.span) && entity.span != found.span;
                is_longer && entity.score >= Rules::SURE
            })
        });
        let entities = &mut document.entities;
        entities.retain(|entity| {
            let next = self.matches.partition_point(|found| found.span.end <= entity.span.start);
            !self.matches.get(next).is_some_and(|found| found.span.overlaps(entity.span))
        });
        entities.extend(self.matches.iter().map(|found| Entity {
            span: found.span,
            label: self.labels[found.list.index()].clone(),
            score: match found.fit {
                Fit::Exact => 1.0,
                Fit::Unaccented => 0.9,
                Fit::Sound => 0.7,
            },
            source: Source::List(self.name.clone()),
        }));
        entities.sort_by_key(|entity| entity.span);
    }
}
