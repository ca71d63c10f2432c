//! The table of names: one row for each merged name or normalised date.

mod ids;
mod listed;
mod occurrence;
mod sheet;
mod status;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use ngalan::Pipeline;
use ngalan_sound::readable_latin;
use ngalan_text::{Language, Script};
use serde::Serialize;

use ids::Identity;
pub use ids::Ids;
use listed::Listed;
use occurrence::Locator;
pub use occurrence::Occurrence;

use crate::answers::Answers;
use crate::collection::Collection;
use crate::dates::DateReader;
use crate::folder::Update;
use crate::merge::{Group, Mention, merge};
use crate::spelling::{self, key, tidy};
use crate::{DATE, Result, Summary, pages};

/// All that a table is made from.
pub struct TableSources<'a> {
    pub collection: &'a Collection,
    pub pipeline: &'a Pipeline,
    pub answers: &'a Answers,
    pub dates: &'a DateReader,
}

/// The rows, the most mentioned first, and dates after names.
pub struct Table {
    pub rows: Vec<Row>,
    /// Pairs of names that may be one.
    pub doubts: Vec<[String; 2]>,
}

#[derive(Serialize)]
pub struct Row {
    pub id: String,
    pub label: String,
    pub name: String,
    pub latin: String,
    /// Every spelling, the commonest first.
    pub variants: Vec<String>,
    pub mentions: usize,
    pub items: usize,
    pub status: &'static str,
    pub reason: String,
    pub score: f64,
    pub date: String,
    pub code: String,
    pub listed_as: String,
    pub new: bool,
    pub example: String,
    pub source: String,
    #[serde(skip)]
    pub occurrences: Vec<Occurrence>,
}

impl Table {
    pub fn new(sources: &TableSources, ids: &mut Ids) -> Self {
        let TableSources { collection, pipeline, answers, .. } = *sources;
        let mentions =
            Mention::all(&collection.documents).filter(|mention| !key(mention.text()).is_empty());
        let (dates, names): (Vec<_>, Vec<_>) =
            mentions.partition(|mention| &*mention.entity.label == DATE);
        let mut listed = Listed::new(pipeline);
        let merged =
            merge(&names, pipeline.pack(), answers, |text, label| listed.entry_of(text, label));
        let names = merged.groups.into_iter().map(|group| (group, None));
        let mut groups = Vec::from_iter(names.chain(group_dates(&dates, sources)));
        groups.sort_by_cached_key(|(Group { name, mentions }, _)| {
            (&*mentions[0].entity.label == DATE, Reverse(mentions.len()), name.clone())
        });

        let locator = Locator::new(collection);
        let rows = groups
            .into_iter()
            .map(|(group, date)| Row::new(group, date, sources, &mut listed, &locator));
        let (mut rows, identities): (Vec<_>, Vec<_>) = rows.unzip();
        rows.iter_mut().zip(ids.assign(&identities)).for_each(|(row, id)| row.id = id);
        Self { rows, doubts: merged.doubts }
    }

    pub fn mark_new(&mut self, is_new: impl Fn(&str) -> bool) {
        self.rows.iter_mut().for_each(|row| row.new = is_new(&row.id));
    }

    /// Writes the table in every format. The workbook is last, since Excel may have it locked.
    pub fn write(&self, update: &mut Update, language: Language, summary: &Summary) -> Result<()> {
        #[derive(Serialize)]
        struct Line<'a> {
            id: &'a str,
            label: &'a str,
            name: &'a str,
            #[serde(flatten)]
            occurrence: &'a Occurrence,
        }
        let mentions = self.rows.iter().flat_map(|Row { id, label, name, occurrences, .. }| {
            occurrences.iter().map(move |occurrence| Line { id, label, name, occurrence })
        });
        // First come the two that Excel may hold open, so that a refusal leaves the rest as they were.
        update.write("names.xlsx", |file| sheet::write_xlsx(file, &self.rows))?;
        update.write("names.csv", |file| sheet::write_csv(file, &self.rows))?;
        update.write("names.jsonl", |file| write_lines(file, &self.rows))?;
        update.write("mentions.jsonl", |file| write_lines(file, mentions))?;
        update.write("names.html", |file| pages::write_names(file, &self.rows, language, summary))
    }
}

fn write_lines(
    out: &mut impl Write,
    lines: impl IntoIterator<Item = impl Serialize>,
) -> io::Result<()> {
    lines.into_iter().try_for_each(|line| {
        serde_json::to_writer(&mut *out, &line)?;
        writeln!(out)
    })
}

/// One group for each date, with that date, and one for each spelling that is unresolved.
fn group_dates<'a>(
    mentions: &[Mention<'a>],
    sources: &TableSources,
) -> Vec<(Group<'a>, Option<String>)> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &mention in mentions {
        let date =
            sources.dates.normalise(mention.text(), sources.collection.items[mention.item].day);
        groups.entry(date.ok_or_else(|| key(mention.text()))).or_default().push(mention);
    }
    let groups = groups.into_iter().map(|(date, mentions)| {
        let counts = spellings(&mentions);
        let name =
            spelling::best(counts.iter().map(|(text, count)| (text.as_str(), *count))).to_owned();
        (Group { name, mentions }, date.ok())
    });
    groups.collect()
}

/// Each spelling and its count, the commonest first.
fn spellings(mentions: &[Mention]) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    mentions.iter().for_each(|mention| *counts.entry(tidy(mention.text())).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// The text in Latin letters, if it has others.
pub fn in_latin(text: &str, language: Language) -> Option<String> {
    let is_foreign = |character| Script::of_char(character).is_some_and(|own| own != Script::LATIN);
    text.contains(is_foreign).then(|| readable_latin(text, language))
}

impl Row {
    /// A row that has no id yet, and what it is known by.
    fn new(
        Group { name, mentions }: Group,
        date: Option<String>,
        sources: &TableSources,
        listed: &mut Listed,
        locator: &Locator,
    ) -> (Self, Identity) {
        // Only a person's answer joins two labels, and then the name's own has it.
        let own = mentions.iter().find(|mention| key(mention.text()) == key(&name));
        let label = own.unwrap_or(&mentions[0]).entity.label.to_string();
        let variants = Vec::from_iter(spellings(&mentions).into_iter().map(|(text, _)| text));
        let all = || [&name].into_iter().chain(&variants);
        let keys = Vec::from_iter(all().map(|text| key(text)));
        let listing = all()
            .filter_map(|text| listed.find(text, &label))
            .min_by_key(|found| found.is_by_sound);
        let (status, reason) = status::judge(&keys, &mentions, listing.as_ref(), sources.answers);
        let occurrences = Vec::from_iter(mentions.iter().map(|mention| locator.locate(mention)));
        let example = occurrence::clearest(&occurrences, &name);
        let row = Self {
            id: String::new(),
            label: label.clone(),
            latin: in_latin(&name, sources.pipeline.language()).unwrap_or_else(|| name.clone()),
            mentions: mentions.len(),
            items: mentions.chunk_by(|a, b| a.item == b.item).count(),
            status,
            reason,
            score: occurrence::rounded(status::score(&mentions)),
            date: date.clone().unwrap_or_default(),
            code: listing.as_ref().map_or("", |listing| listing.code()).to_owned(),
            listed_as: listing.map(|listing| listing.describe()).unwrap_or_default(),
            new: false,
            example: example.context(),
            source: example.source.clone(),
            name,
            variants,
            occurrences,
        };
        // The mark keeps a date apart from the key of any spelling.
        (row, Identity { label, keys: date.map_or(keys, |date| vec![format!("={date}")]) })
    }
}
