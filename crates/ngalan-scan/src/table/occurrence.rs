//! A mention with its evidence: where it stands, and the words around it.

use std::collections::HashMap;

use ngalan_formats::Place;
use ngalan_text::{Offsets, Source, Unit};
use serde::Serialize;

use crate::collection::Collection;
use crate::merge::Mention;
use crate::spelling::{is_in_capitals, tidy};

/// The most tokens of its sentence that are quoted on each side of a mention.
const CONTEXT_TOKENS: usize = 14;
/// The most characters, for a text whose tokens are links or code.
const CONTEXT_CHARACTERS: usize = 200;

#[derive(Serialize)]
pub struct Occurrence {
    /// As written.
    pub text: String,
    /// Code points of the item's text.
    start: usize,
    end: usize,
    score: f64,
    found_by: String,
    pub before: String,
    pub after: String,
    file: String,
    sheet: Option<String>,
    /// The row, line or list item, from 1.
    row: Option<u64>,
    pub source: String,
    pub item_date: Option<String>,
}

impl Occurrence {
    pub fn context(&self) -> String {
        format!("{}{}{}", self.before, tidy(&self.text), self.after)
    }
}

/// The first occurrence that spells `name` out in running text, or the nearest thing to one.
pub fn clearest<'a>(occurrences: &'a [Occurrence], name: &str) -> &'a Occurrence {
    let flaws = |own: &&Occurrence| {
        (tidy(&own.text) != name, is_in_capitals(&own.before) || is_in_capitals(&own.after))
    };
    occurrences.iter().min_by_key(flaws).unwrap_or(&occurrences[0])
}

pub fn rounded(score: f32) -> f64 {
    (f64::from(score) * 100.0).round() / 100.0
}

/// Makes the occurrences of a collection's mentions, in any order.
pub struct Locator<'a> {
    collection: &'a Collection,
    /// By the item and the first byte.
    offsets: HashMap<(usize, u32), (usize, usize)>,
}

impl<'a> Locator<'a> {
    pub fn new(collection: &'a Collection) -> Self {
        let mut offsets = HashMap::new();
        for (item, document) in collection.documents.iter().enumerate() {
            let mut cursor = Offsets::new(&document.text, Unit::CodePoint);
            let spans = document.entities.iter().map(|entity| entity.span);
            offsets.extend(spans.map(|span| ((item, span.start), cursor.range_of(span))));
        }
        Self { collection, offsets }
    }

    pub fn locate(&self, &Mention { item, document, entity }: &Mention) -> Occurrence {
        let (start, end) = self.offsets[&(item, entity.span.start)];
        let (item, span) = (&self.collection.items[item], entity.span.range());
        let tokens = document.tokens_in(entity.span);
        let sentence =
            &document.sentences[document.sentences.partition_point(|own| own.end <= tokens.start)];
        let first = sentence.start.max(tokens.start.saturating_sub(CONTEXT_TOKENS));
        let last = sentence.end.clamp(tokens.end, tokens.end + CONTEXT_TOKENS);
        let whole = document.span_of(first..last).range();
        let before = &document.text[whole.start.min(span.start)..span.start];
        let after = &document.text[span.end..whole.end.max(span.end)];
        let from = before.char_indices().nth_back(CONTEXT_CHARACTERS).map_or(0, |(at, _)| at);
        let to = after.char_indices().nth(CONTEXT_CHARACTERS).map_or(after.len(), |(at, _)| at);
        let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
        let origin = item.origin_of(entity.span);
        Occurrence {
            text: document.slice(entity.span).to_owned(),
            start: item.offset + start,
            end: item.offset + end,
            score: rounded(entity.score),
            found_by: match &entity.source {
                Source::Input => "reviewer".to_owned(),
                source => source.to_string(),
            },
            before: format!(
                "{}{}",
                ellipsis(first > sentence.start || from > 0),
                tidy(&before[from..])
            ),
            after: format!(
                "{}{}",
                tidy(&after[..to]),
                ellipsis(last < sentence.end || to < after.len())
            ),
            file: origin.file.to_string_lossy().into_owned(),
            sheet: origin.sheet.as_deref().map(str::to_owned),
            row: match origin.place {
                Place::File => None,
                Place::Line(number) | Place::Row(number) | Place::Item(number) => Some(number),
            },
            source: origin.to_string(),
            item_date: item.day.map(|day| day.to_string()),
        }
    }
}
