//! Cards: one question for all the mentions of a name, or about two names that may be one.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use ngalan_text::Source;

use super::question::{Kind, Question, Quote, Shown, id_of};
use super::{Picker, doubt};
use crate::DATE;
use crate::merge::{Mention, forms_of};
use crate::spelling::{is_in_capitals, key, tidy};

const CONTEXTS: usize = 3;
/// Dates matter less than names, and their words are few.
const DATE_WEIGHT: f32 = 0.3;
/// What is left of the worth of a question that someone has skipped.
pub const SKIPPED_WEIGHT: f32 = 0.1;
/// A passage of about this many tokens shows a name best.
const CLEAREST_LENGTH: usize = 18;

impl<'a> Picker<'a> {
    /// A card for each name that nobody has settled, the one that should mend most mistakes first.
    pub(super) fn cards(&self) -> impl Iterator<Item = Question> {
        let is_open = |mention: &Mention| {
            let (text, is_date) = (mention.text(), &*mention.entity.label == DATE);
            let is_settled = match self.answers.name(&key(text)) {
                Some(verdict) => !verdict.poll.is_disputed(),
                None => mention.entity.source == Source::Input,
            };
            !is_settled
                && text.contains(char::is_alphabetic)
                && !(is_date && text.contains(char::is_numeric))
        };
        let mentions = Vec::from_iter(Mention::all(self.passages).filter(is_open));
        let (forms, form_of) =
            forms_of(mentions.iter().map(|mention| (mention.text(), "")), self.pack, |_, _| true);
        let mut groups: BTreeMap<usize, Vec<Mention>> = BTreeMap::new();
        for (mention, form) in mentions.into_iter().zip(form_of) {
            groups.entry(forms[form].stem).or_default().push(mention);
        }
        let mut cards = Vec::from_iter(groups.into_iter().map(|(stem, mentions)| {
            let name = forms[stem].text.clone();
            (self.rank(&subject(&name), self.worth(&name, &mentions)), name, mentions)
        }));
        cards.sort_by(|a, b| b.0.total_cmp(&a.0));
        cards.into_iter().map(|(_, name, mentions)| self.card(&name, mentions))
    }

    /// About how many mistakes the answer will mend.
    fn worth(&self, name: &str, mentions: &[Mention]) -> f32 {
        let (label, share) = usual_label(mentions);
        let mistakes: f32 = mentions
            .iter()
            .map(|mention| doubt(mention.entity) + (1.0 - share) * mention.entity.score)
            .sum();
        let is_skipped = self.answers.asked.contains_key(&id_of(&subject(name)));
        mistakes
            * if label == DATE { DATE_WEIGHT } else { 1.0 }
            * if is_skipped { SKIPPED_WEIGHT } else { 1.0 }
    }

    fn card(&self, name: &str, mut mentions: Vec<Mention>) -> Question {
        let is_in_table = mentions.iter().any(|mention| mention.entity.score >= self.threshold);
        let label = is_in_table.then(|| usual_label(&mentions).0.to_owned());
        let spellings = BTreeSet::from_iter(mentions.iter().map(|mention| tidy(mention.text())));
        let count = mentions.len();
        mentions.dedup_by_key(|mention| mention.item);
        mentions.sort_by_key(obscurity);
        let kind = Kind::Name {
            name: Shown::new(name, self.language()),
            spellings: spellings.into_iter().collect(),
            mentions: count,
            label,
            contexts: mentions.iter().take(CONTEXTS).map(|mention| self.context(mention)).collect(),
        };
        Question::new(&subject(name), kind)
    }

    /// A card for each pair of names in doubt, the one with the commonest short form first.
    pub(super) fn pairs(&self, doubts: &'a [[String; 2]]) -> impl Iterator<Item = Question> {
        let mut by_key: HashMap<String, Vec<Mention>> = HashMap::default();
        Mention::all(self.passages)
            .for_each(|mention| by_key.entry(key(mention.text())).or_default().push(mention));
        let mut pairs = Vec::from_iter(doubts.iter().filter_map(|names| {
            let [short, full] = [0, 1].map(|side| key(&names[side]));
            let subject = format!("pair {short} {full}");
            let clearest = |key: &String| by_key.get(key)?.iter().copied().min_by_key(obscurity);
            let (contexts, count) = ([clearest(&short)?, clearest(&full)?], by_key[&short].len());
            let is_open = !self.answers.asked.contains_key(&id_of(&subject));
            is_open.then(|| (self.rank(&subject, count as f32), subject, names, contexts))
        }));
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        pairs.into_iter().map(|(_, subject, names, contexts)| {
            let names = names.each_ref().map(|name| Shown::new(name, self.language()));
            Question::new(
                &subject,
                Kind::Pair {
                    names,
                    contexts: contexts.iter().map(|own| self.context(own)).collect(),
                },
            )
        })
    }

    fn context(&self, mention: &Mention) -> Quote {
        Quote::new(mention.document, [(mention.entity.span, "")], self.language())
    }
}

fn subject(name: &str) -> String {
    format!("name {}", key(name))
}

/// The label with the most weight, and its share.
fn usual_label<'a>(mentions: &[Mention<'a>]) -> (&'a str, f32) {
    let mut weights: BTreeMap<&str, f32> = BTreeMap::new();
    for Mention { entity, .. } in mentions {
        *weights.entry(&entity.label).or_default() += entity.score;
    }
    let total = weights.values().sum::<f32>().max(f32::EPSILON);
    let (label, weight) =
        weights.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    (label, weight / total)
}

/// Orders mentions from the one that a person can judge most easily.
fn obscurity(mention: &Mention) -> (bool, usize) {
    let passage = mention.document;
    (is_in_capitals(&passage.text), passage.tokens.len().abs_diff(CLEAREST_LENGTH))
}
