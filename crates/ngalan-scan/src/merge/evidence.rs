//! What the places of mentions say of their names.

use foldhash::{HashMap, HashSet};
use ngalan_rules::names::Relation;

use super::{Form, Mention};
use crate::PERSON;
use crate::spelling::key;

/// How far back, and how far ahead, a shorter form can have its fuller one, in tokens. A file of
/// plain text may hold many articles.
const REACH: [usize; 2] = [500, 60];
const MOST_NEIGHBOURS: usize = 100;

impl Form {
    /// How this form can stand for another, fuller one of its label.
    pub(super) fn relation(&self, full: &Self) -> Option<Relation> {
        // Without capitals a tagger often runs on into the next word, but seldom twice the same way.
        let is_slip = full.count == 1 && self.count > 3 && !full.text.contains(char::is_uppercase);
        if self.label != full.label || is_slip {
            return None;
        }
        // Forms that are the same but for a title or an affix were judged by their spelling.
        self.name.relation(&full.name, &self.label).filter(|&relation| relation > Relation::Affixed)
    }

    /// Whether its letters are among those of `full`, in order: `Comelec`, `Commission on Elections`.
    fn could_abbreviate(&self, full: &Self) -> bool {
        let mut letters = full.key.chars();
        let initials = String::from_iter(full.words().filter_map(|word| key(word).chars().next()));
        let is_acronym = self.name.relation(&full.name, "") == Some(Relation::Acronym);
        is_acronym
            || self.label == full.label
                && self.label != PERSON
                && self.words().count() == 1
                && self.key.matches(char::is_numeric).eq(full.key.matches(char::is_numeric))
                && initials.chars().filter(|&initial| self.key.contains(initial)).count() > 1
                && self.key.chars().next() == full.key.chars().next()
                && self.key.chars().all(|letter| letters.any(|other| other == letter))
    }
}

#[derive(Default)]
pub struct Evidence {
    /// Each shorter form and a fuller one that stand near each other somewhere.
    meetings: HashSet<(usize, usize)>,
    /// For a form that stands in brackets after a name that it abbreviates, that name, each time.
    definitions: HashMap<usize, Vec<usize>>,
    /// For a mention, the people or the spelt-out names near it that it could stand for.
    antecedents: HashMap<usize, Vec<usize>>,
}

impl Evidence {
    pub fn gather(mentions: &[Mention], stem_of: &[usize], forms: &[Form]) -> Self {
        let mut evidence = Self::default();
        let tokens = Vec::from_iter(
            mentions.iter().map(|own| own.document.tokens_in(own.entity.span).start),
        );
        for (at, (mention, &short)) in mentions.iter().zip(stem_of).enumerate() {
            let is_near = |reach: usize| {
                let tokens = &tokens;
                move |&other: &usize| {
                    mentions[other].item == mention.item
                        && tokens[other].abs_diff(tokens[at]) <= reach
                }
            };
            let before = (0..at).rev().take(MOST_NEIGHBOURS).take_while(is_near(REACH[0]));
            let after =
                (at + 1..mentions.len()).take(MOST_NEIGHBOURS).take_while(is_near(REACH[1]));
            let mut antecedents = Vec::new();
            for other in before.chain(after) {
                let full = stem_of[other];
                if other + 1 == at
                    && is_bracketed_after(mention, &mentions[other])
                    && forms[short].could_abbreviate(&forms[full])
                {
                    evidence.definitions.entry(short).or_default().push(full);
                    antecedents.push(full);
                } else if let Some(relation) = forms[short].relation(&forms[full]) {
                    evidence.meetings.insert((short, full));
                    antecedents.extend((relation != Relation::Shortened).then_some(full));
                }
            }
            if !antecedents.is_empty() {
                evidence.antecedents.insert(at, antecedents);
            }
        }
        evidence
    }

    pub fn have_met(&self, short: usize, full: usize) -> bool {
        self.meetings.contains(&(short, full))
    }

    pub fn definitions(&self, short: usize) -> &[usize] {
        self.definitions.get(&short).map_or(&[], Vec::as_slice)
    }

    pub fn antecedents(&self, mention: usize) -> &[usize] {
        self.antecedents.get(&mention).map_or(&[], Vec::as_slice)
    }
}

fn is_bracketed_after(mention: &Mention, previous: &Mention) -> bool {
    let (text, span) = (&mention.document.text, mention.entity.span.range());
    text[previous.entity.span.range().end..span.start].trim() == "("
        && text[span.end..].trim_start().starts_with(')')
}
