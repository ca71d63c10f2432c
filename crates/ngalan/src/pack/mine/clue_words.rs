//! Clue words: those that keep standing beside names of one kind.

use foldhash::{HashMap, HashSet};
use ngalan_text::{Entity, Source};

use super::words::Counts;
use super::{Draft, Reading};
use crate::rules::{Casing, Clues, Rules, WordClues};

/// A clue is seen beside at least this many different names, this share of them of one kind.
const MIN_NAMES: usize = 4;
const MIN_PURITY: f32 = 0.8;
/// A word that is beside a name in this share of its uses is a strong clue.
const STRONG: f32 = 0.4;
/// The share that makes a verb of saying, or a preposition.
const WEAK: f32 = 0.04;
const LABELS: [&str; 3] = ["PER", "LOC", "ORG"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Before,
    After,
}

/// What stands beside one word or pair of words.
#[derive(Default)]
struct Company<'a> {
    /// How often any name does.
    uses: u32,
    /// For each label, the names that are sure of it by their own words.
    names: [HashSet<&'a str>; LABELS.len()],
}

impl Company<'_> {
    /// The label that nearly all its sure names have.
    fn label(&self) -> Option<&'static str> {
        let all: usize = self.names.iter().map(HashSet::len).sum();
        let is_usual = |n: usize| n >= MIN_NAMES && n as f32 >= MIN_PURITY * all as f32;
        LABELS.into_iter().zip(&self.names).find(|(_, n)| is_usual(n.len())).map(|(label, _)| label)
    }
}

pub fn mine(text: &[Reading], counts: &Counts, clues: &mut WordClues, draft: &mut Draft) {
    let mut company = HashMap::<(Side, String), Company>::default();
    for reading in text {
        for entity in reading.document.entities.iter().filter(|entity| is_name(entity)) {
            let name = reading.document.slice(entity.span);
            let label = LABELS.iter().position(|label| *label == &*entity.label);
            let label = label.filter(|_| entity.score >= Rules::SURE);
            for (side, words) in neighbours(reading, entity, clues) {
                let company = company.entry((side, words.to_lowercase())).or_default();
                company.uses += 1;
                label.map(|label| company.names[label].insert(name));
            }
        }
    }
    for ((side, words), beside) in &company {
        let Some(label) = beside.label() else { continue };
        // A pair such as `mkoa wa` is judged by its head, and is of use only if `wa` is not.
        let (head, last) = words.split_once(' ').unwrap_or((words, ""));
        let alone = company.get(&(*side, last.to_owned()));
        if alone.is_some_and(|alone| alone.label() == Some(label)) {
            continue;
        }
        let (count, known) = (counts.get(head), clues.of(head));
        let share = beside.uses as f32 / count.all.max(1) as f32;
        let is_name = count.lower == 0 && known.is_listed(Clues::NAMES);
        let list = match (side, label) {
            _ if is_name || known.intersects(Clues::DEMONYM | Clues::WEEKDAY | Clues::MONTH) => {
                None
            }
            (Side::Before, "PER") => (share >= STRONG).then_some("title"),
            (Side::Before, "LOC") if share >= STRONG => Some("place_word.before"),
            (Side::Before, "LOC") => (share >= WEAK && last.is_empty()).then_some("preposition"),
            (Side::Before, _) => (share >= STRONG).then_some("org_word.before"),
            (Side::After, "PER") => (share >= 2.0 * WEAK).then_some("say"),
            (Side::After, "LOC") => (share >= STRONG).then_some("place_word.after"),
            (Side::After, _) => (share >= STRONG).then_some("org_word.after"),
        };
        list.into_iter().for_each(|list| draft.add(list, words, beside.uses));
    }
}

fn is_name(entity: &Entity) -> bool {
    entity.score >= Rules::WORTH_REPORTING
        && &*entity.label != "DATE"
        && matches!(entity.source, Source::Rule(_))
}

/// The word before a name, the two before it, and the one after it. A title that nobody has listed
/// is taken for the first word of the name, so an unlisted word before a given name counts too.
fn neighbours<'a>(
    reading: &'a Reading,
    entity: &Entity,
    clues: &mut WordClues,
) -> impl Iterator<Item = (Side, &'a str)> + use<'a> {
    let tokens = reading.document.tokens_in(entity.span);
    let mut is = |token, kinds| reading.word(token).is_some_and(|w| clues.of(w).is_listed(kinds));
    let hides_title = tokens.len() > 2
        && &*entity.label == "PER"
        && !is(tokens.start, Clues::NAMES)
        && is(tokens.start + 1, Clues::GIVEN_NAME);
    let start = tokens.start + usize::from(hides_title);
    let words = |length: usize| {
        let range = start.checked_sub(length)?..start;
        let is_inside = reading.casings[start] != Casing::Initial;
        (is_inside && range.clone().all(|token| reading.word(token).is_some()))
            .then(|| reading.document.slice(reading.document.span_of(range)))
    };
    let before = [words(1), words(2)].into_iter().flatten().map(|words| (Side::Before, words));
    before.chain(reading.word(tokens.end).map(|word| (Side::After, word)))
}
