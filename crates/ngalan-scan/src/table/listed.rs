//! Looking a name up in the user's own table.

use ngalan::Pipeline;
use ngalan::pack::Pack;
use ngalan_rules::lists::{Fit, ListMatcher};
use ngalan_text::Document;

/// The label of the names in a list that gives none.
const ANY_LABEL: &str = "NAME";

/// The rows of the user's table that a name could be.
#[derive(Default)]
pub struct Listing {
    /// Their names and codes.
    pub rows: Vec<(String, String)>,
    pub is_by_sound: bool,
}

pub struct Listed {
    pack: Pack,
    matcher: Option<ListMatcher>,
}

impl Listed {
    pub fn new(pipeline: &Pipeline) -> Self {
        let pack = pipeline.pack().clone();
        Self {
            matcher: pipeline.names().map(|names| pack.matcher_of(vec![names.lists().clone()])),
            pack,
        }
    }

    /// The rows of this label that fit the whole of `text` best.
    pub fn find(&mut self, text: &str, label: &str) -> Option<Listing> {
        let matcher = self.matcher.as_mut()?;
        let (mut document, mut matches) = (Document::new(text), Vec::new());
        self.pack.tokenizer().tokenize(&mut document);
        matcher.find(&document, &mut matches);
        let whole = matches.iter().filter(|found| {
            let major = &matcher.list(found.list).major;
            found.tokens.len() == document.tokens.len() && (major == label || major == ANY_LABEL)
        });
        let best = whole.min_by_key(|found| found.fit)?;
        let mut rows = Vec::from_iter(matcher.homonyms(best).map(|entry| {
            let name = entry.feature("name").unwrap_or(entry.name());
            (name.to_owned(), entry.feature("code").unwrap_or_default().to_owned())
        }));
        rows.sort();
        rows.dedup();
        Some(Listing { rows, is_by_sound: best.fit == Fit::Sound })
    }

    /// The one row that `text` is a spelling of.
    pub fn entry_of(&mut self, text: &str, label: &str) -> Option<String> {
        let listing =
            self.find(text, label).filter(|found| found.rows.len() == 1 && !found.is_by_sound)?;
        Some(listing.describe())
    }
}

impl Listing {
    /// The code, unless there are homonyms.
    pub fn code(&self) -> &str {
        if let [(_, code)] = &self.rows[..] { code } else { "" }
    }

    /// `San Jose (072217); San Jose (074619)`.
    pub fn describe(&self) -> String {
        let rows = self.rows.iter().map(|(name, code)| match code.is_empty() {
            true => name.clone(),
            false => format!("{name} ({code})"),
        });
        Vec::from_iter(rows).join("; ")
    }
}
