//! How [`Engine::Auto`](super::Engine::Auto) joins the rules and the tagger.
//!
//! The rules vote first. Their votes are added to the tagger's scores, so the CRF weighs both and
//! settles the boundaries. Then the name matcher lets sure names decide the doubtful ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use ngalan_neural::{Decoding, Guidance, Model, TaggerWorker};
use ngalan_rules::jape::RunError;
use ngalan_text::{Document, Entity, Source};
use serde::{Deserialize, Serialize};

use crate::rules::RulesWorker;

/// A less likely name is not worth showing to the name matcher.
const FAINTEST: f32 = 0.1;

/// The score of the vote against a word that only looks like a name, such as Cebuano `Usa` ("one").
const AGAINST_LOOKALIKE: f32 = 0.45;

/// Votes for dates count this much more in a language that the tagger never saw. There a capital or
/// a sound gives a name away, but only the pack knows the word for "yesterday".
const DATE_WEIGHT: f32 = 1.7;

/// The weights of the blend. Each model stores its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blend {
    /// What a rule that is always right adds to the log-odds of its name.
    pub rules: f32,
    /// What is taken from the log-odds of every name, so that the rules' silence counts too.
    pub caution: f32,
    /// The probability at which a name is reported.
    pub threshold: f32,
}

impl Default for Blend {
    /// The weights for a tagger that has seen no labels of the language at hand.
    fn default() -> Self {
        Self { rules: 5.0, caution: 1.0, threshold: 0.4 }
    }
}

impl Blend {
    const NOTE: &str = "blend";

    /// The default blend, with the rules counting `share` as much.
    pub fn heeding_rules(share: f32) -> Self {
        let full = Self::default();
        Self { rules: share * full.rules, caution: share * full.caution, ..full }
    }

    /// The weights that `model` stores.
    pub fn of(model: &Model) -> Self {
        model.note(Self::NOTE).unwrap_or_default()
    }

    /// Stores them in `model`.
    pub fn store(self, model: &mut Model) {
        model.set_note(Self::NOTE, self);
    }

    /// Replaces the documents' entities with every name that is at all likely.
    pub(crate) fn weigh(
        self,
        labels: &RuleLabels,
        rules: &mut RulesWorker,
        tagger: &mut TaggerWorker,
        documents: &mut [Document],
    ) -> Result<(), RunError> {
        let is_strange = !tagger.knows_language();
        let outside: Arc<str> = Guidance::OUTSIDE.into();
        for document in &mut *documents {
            rules.propose(document)?;
            rules.match_names(document);
            for vote in &mut document.entities {
                if is_strange && &*vote.label == "DATE" {
                    vote.score *= DATE_WEIGHT;
                }
                if let Some(own) = labels.0.get(&*vote.label) {
                    vote.label = own.as_str().into();
                }
            }
            let lookalikes = rules.lookalikes().map(|token| document.tokens[token]);
            let against: Vec<Entity> = lookalikes
                .filter(|&span| document.entity_at(span).is_none())
                .map(|span| Entity {
                    span,
                    label: outside.clone(),
                    score: AGAINST_LOOKALIKE,
                    source: Source::Model,
                })
                .collect();
            document.entities.extend(against);
            document.entities.sort_by_key(|vote| vote.span);
        }
        let decoding = Some(Decoding::LikelyNames { threshold: FAINTEST.min(self.threshold) });
        let guidance = Guidance { evidence: self.rules, caution: self.caution, decoding };
        let found = tagger.tag(documents, guidance, Some(&mut |word| rules.clues(word).bits()));
        for (document, mut found) in documents.iter_mut().zip(found) {
            found.iter_mut().for_each(|name| credit_rule(name, document));
            document.entities = found;
        }
        Ok(())
    }
}

/// What a model calls the rules' labels, where it has other names for them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct RuleLabels(BTreeMap<String, String>);

impl RuleLabels {
    const NOTE: &str = "rule_labels";

    pub fn of(model: &Model) -> Self {
        model.note(Self::NOTE).unwrap_or_default()
    }

    pub fn store(&self, model: &mut Model) {
        model.set_note(Self::NOTE, self);
    }

    pub fn translate<'a>(&'a self, label: &'a str) -> &'a str {
        self.0.get(label).map_or(label, String::as_str)
    }
}

impl FromIterator<(String, String)> for RuleLabels {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

/// Where a rule found the same name, it has the better reason, and knows where an affix begins.
fn credit_rule(name: &mut Entity, proposed: &Document) {
    if let Some(vote) = proposed.entity_at(name.span)
        && vote.label == name.label
        && name.span.contains(vote.span)
        && (vote.span == name.span
            || proposed.tokens_in(vote.span) == proposed.tokens_in(name.span))
    {
        name.span = vote.span;
        name.source = Source::clone(&vote.source);
    }
}
