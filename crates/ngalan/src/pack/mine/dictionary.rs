//! From a bilingual dictionary: a word goes into the lists that hold its English translation.

use std::path::Path;

use foldhash::HashMap;
use ngalan_rules::lexicon::Lexicon;
use ngalan_rules::lists::Fit;
use ngalan_text::{Document, Span};

use super::{Draft, Mining};
use crate::pack::Pack;
use crate::project::{DictionaryError, read_dictionary};

/// The English lists that carry over, and what they become. Which side of a name a word stands on
/// differs between languages, so those that would join a name are kept out of it.
const CARRIED: [(&str, &str); 16] = [
    ("title", "title"),
    ("say", "say"),
    ("month", "month"),
    ("weekday", "weekday"),
    ("number", "number"),
    ("date_word.relative", "date_word.relative"),
    ("date_word.unit", "date_word.unit"),
    ("date_word.modifier", "date_word.modifier"),
    ("conjunction", "conjunction"),
    ("place_word.compass", "place_word.compass"),
    ("place_word.last", "common"),
    ("demonym", "demonym"),
    ("location.country", "location.country"),
    ("location.major", "location.major"),
    ("function", "common"),
    ("english", "common"),
];

impl Mining {
    /// Reads a dictionary as [`read_dictionary`] does, with a third column of parts of speech if
    /// tabs part the columns.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a dictionary.
    pub fn read_dictionary(path: impl AsRef<Path>) -> Result<Vec<[String; 3]>, DictionaryError> {
        let lines = ngalan_formats::read_lines(&path)?;
        let rows = lines.iter().map(|line| line.split('\t').map(str::trim));
        let parts: HashMap<_, _> =
            rows.filter_map(|mut row| Some(((row.next()?, row.next()?), row.next()?))).collect();
        let with_part = |(word, english): (String, String)| {
            let part = parts.get(&(&*word, &*english)).copied().unwrap_or_default().to_owned();
            [word, english, part]
        };
        Ok(read_dictionary(path)?.into_iter().map(with_part).collect())
    }
}

pub fn mine(rows: &[[String; 3]], english: &Pack, draft: &mut Draft) {
    let (mut matcher, mut matches) = (english.list_matcher(), Vec::new());
    for [headword, translation, _] in rows {
        // Later senses are rarer: that `ulo` can be a chief does not make it a title.
        let sense = translation.split([',', ';']).next().unwrap_or_default().trim();
        let mut document = Document::new(sense);
        english.tokenizer().tokenize(&mut document);
        matcher.find(&document, &mut matches);
        matches.retain(|found| found.span == Span::new(0, sense.len()) && found.fit == Fit::Exact);
        let holds = |list: &str| matches.iter().any(|found| matcher.list(found.list).name == list);
        let is_ordinary = holds("english") || holds("function");
        let carried = CARRIED.iter().find(|(list, _)| match *list {
            "location.country" | "location.major" | "demonym" => holds(list) && !is_ordinary,
            // `May` and `March` are verbs too.
            "month" => holds(list) && (!is_ordinary || sense.starts_with('M')),
            _ => holds(list),
        });
        for word in headword.split([',', ';']).filter(|word| !word.eq_ignore_ascii_case(sense)) {
            carried.into_iter().for_each(|(_, list)| draft.add(list, word, 1));
        }
    }
}

/// The text of the pack's lexicon.
pub fn lexicon(rows: &[[String; 3]]) -> String {
    let rows = rows.iter().map(|[word, english, part]| (&**word, &**english, &**part));
    Lexicon::from_dictionary(rows).to_string()
}
