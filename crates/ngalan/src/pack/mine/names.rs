//! Names: those whose mentions agree on a label, so that a clue beside one mention serves them all.

use foldhash::HashMap;

use super::words::Counts;
use super::{Draft, Reading};
use crate::rules::{Clues, WordClues};

/// Below this score a mention is a guess from its capital alone, and says nothing of its label.
const EVIDENCE: f32 = 0.58;
/// The summed score that a label needs, and its share of the sum for all labels.
const MIN_EVIDENCE: f32 = 0.75;
const MIN_PURITY: f32 = 0.75;
/// Evidence in a smaller share of a name's mentions is there by chance.
const MIN_SHARE: f32 = 0.15;

const LISTS: [(&str, &str); 3] =
    [("PER", "person.surname"), ("LOC", "location.major"), ("ORG", "organization")];

#[derive(Default)]
struct Mentions {
    count: u32,
    evidence: [f32; LISTS.len()],
}

/// `counts` are those of the pack's own language, which `text` may not be in.
pub fn mine(text: &[Reading], counts: &Counts, clues: &mut WordClues, draft: &mut Draft) {
    let mut names = HashMap::<&str, Mentions>::default();
    for Reading { document, .. } in text {
        for entity in &document.entities {
            let Some(kind) = LISTS.iter().position(|list| list.0 == &*entity.label) else {
                continue;
            };
            let name = document.slice(entity.span);
            // People are listed word by word, since they come back by one name or in another order.
            for part in name.split(|c: char| kind == 0 && c.is_whitespace()) {
                let mentions = names.entry(part).or_default();
                mentions.count += 1;
                mentions.evidence[kind] +=
                    if entity.score >= EVIDENCE { entity.score } else { 0.0 };
            }
        }
    }
    for (name, Mentions { count, evidence }) in names {
        let least = MIN_PURITY * evidence.iter().sum::<f32>();
        let least = least.max(MIN_EVIDENCE).max(MIN_SHARE * count as f32);
        let Some(kind) = evidence.iter().position(|&sum| sum >= least) else { continue };
        let is_word = !name.contains(' ');
        let known = [
            Clues::GIVEN_NAME | Clues::SURNAME,
            Clues::COUNTRY | Clues::MAJOR_PLACE,
            Clues::ORGANIZATION,
        ];
        let usage = counts.get(name);
        let is_ordinary = usage.lower > usage.capital || name.starts_with(char::is_lowercase);
        let is_new = !is_word || !clues.of(name).intersects(known[kind] | Clues::COUNTRY);
        // A phrase that was met once is as likely to have the wrong ends as to come back.
        if is_new && !is_ordinary && name.chars().count() > 2 && (is_word || count > 1) {
            draft.add(LISTS[kind].1, name, count);
        }
    }
}
