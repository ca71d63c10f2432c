//! Finding names again, wherever they stand.

use std::collections::BTreeMap;
use std::sync::Arc;

use ngalan::pack::Pack;
use ngalan::rules::Rules;
use ngalan_rules::lists::{Fit, List, ListMatcher, ListsBuilder, keep_longest};
use ngalan_text::{Document, Entity, Source};

use crate::passage::entities_in;

/// Finds names as they are spelt, capitals included, with any affixes.
pub struct Finder {
    matcher: ListMatcher,
    labels: Vec<Arc<str>>,
}

impl Finder {
    /// Takes each name with its label. One that is too long for a list is left out.
    pub fn new<'a>(names: impl IntoIterator<Item = (&'a str, &'a str)>, pack: &Pack) -> Self {
        let (mut builder, mut lists) = (ListsBuilder::default(), BTreeMap::new());
        for (name, label) in names {
            let new = || builder.add_list(List { major: label.to_owned(), ..List::default() }).ok();
            if let Some(list) = *lists.entry(label).or_insert_with(new) {
                builder.add(list, name, &[]).ok();
            }
        }
        let matcher =
            ListMatcher::new(vec![builder.build()], pack.language(), pack.affixes().clone());
        Self { labels: matcher.lists().map(|list| list.major.as_str().into()).collect(), matcher }
    }

    /// The longest occurrences, in order.
    pub fn find(&mut self, document: &Document) -> Vec<Entity> {
        let mut matches = Vec::new();
        if !self.labels.is_empty() {
            self.matcher.find(document, &mut matches);
        }
        matches.retain(|found| found.fit == Fit::Exact && !found.lost_capitals);
        keep_longest(&mut matches);
        matches.dedup_by_key(|found| found.span);
        let entities = matches.iter().map(|found| Entity {
            span: found.span,
            label: self.labels[found.list.index()].clone(),
            score: 1.0,
            source: Source::Input,
        });
        entities.collect()
    }

    /// Adds each occurrence as a guess, unless a surer or a longer one is in its way.
    pub fn add_guesses(&mut self, document: &mut Document, score: f32, source: &Source) {
        for name in self.find(document) {
            let rivals = entities_in(document, name.span);
            let prevails = |rival: &Entity| match name.span.contains(rival.span) {
                true => rival.span == name.span && rival.score >= score,
                false => rival.score >= Rules::WORTH_REPORTING,
            };
            if !document.entities[rivals.clone()].iter().any(prevails) {
                document
                    .entities
                    .splice(rivals, [Entity { score, source: source.clone(), ..name }]);
            }
        }
    }
}
