//! From a bilingual dictionary: a word goes into the lists that hold its English translation.

use ngalan_formats::DictionaryRow;
use ngalan_rules::lexicon::Lexicon;
use ngalan_rules::lists::Fit;
use ngalan_text::{Document, Span};

use super::Draft;
use crate::pack::Pack;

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

pub fn mine(rows: &[DictionaryRow], english: &Pack, draft: &mut Draft) {
    let (mut matcher, mut matches) = (english.list_matcher(), Vec::new());
    for DictionaryRow { word: headword, translation, .. } in rows {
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
pub fn lexicon(rows: &[DictionaryRow]) -> String {
    let rows = rows.iter().map(|row| (&*row.word, &*row.translation, &*row.part_of_speech));
    Lexicon::from_dictionary(rows).to_string()
}
