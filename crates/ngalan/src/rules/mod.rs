//! The rule engine of Maynard et al. (2003): lists, parts of speech, a grammar, the name matcher.
//!
//! The grammar reads `Token`, `Lookup` and `Split` annotations and writes `Name` annotations, each
//! with a `label` and a `score`. Every `Name` is a vote, and where they overlap the highest wins.
//!
//! [`Engine::Rules`](crate::Engine::Rules) runs it alone.

mod annotator;
mod casing;
mod clues;
mod features;
mod parts_of_speech;
mod table;
mod word;

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use ngalan_rules::jape::{Grammar, RunError, Transducer};
use ngalan_rules::names::NameMatcher;
use ngalan_rules::store::{Store, Symbol, Value};
use ngalan_text::{Document, Entity, Source, Span};

use crate::Result;
use crate::pack::Pack;
use annotator::Annotator;
pub(crate) use casing::Casing;
pub use clues::{Clues, WordClues};
pub use table::NameTable;
pub(crate) use table::NameTableWorker;

/// The label of a vote that a span is no name. It can win, and is then dropped.
const NO_NAME: &str = "NONE";
/// The score of a `Name` whose rule gives it none.
const DEFAULT_SCORE: f32 = 0.8;

/// A pack with its grammar compiled. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Rules {
    pack: Pack,
    grammar: Arc<Grammar>,
}

impl Rules {
    /// Below this score a name is a guess, which the name matcher may overrule.
    pub const SURE: f32 = 0.65;
    /// Below this score the engine drops a guess. A guess raises F1 if its chance of being
    /// right is over half the F1, which for rules is 60 to 80.
    pub const WORTH_REPORTING: f32 = 0.35;

    /// Compiles the pack's grammar.
    ///
    /// # Errors
    /// If the grammar is faulty.
    pub(crate) fn new(pack: &Pack) -> Result<Self> {
        Ok(Self { pack: pack.clone(), grammar: pack.grammar()?.into() })
    }

    /// The buffers and caches for one thread.
    pub(crate) fn worker(&self) -> RulesWorker {
        RulesWorker {
            annotator: Annotator::new(&self.pack, self.grammar.clone()),
            transducer: Transducer::new(self.grammar.clone()),
            matcher: self.pack.name_matcher(),
            store: Store::default(),
            strings: (0, HashMap::default()),
            votes: Vec::new(),
            candidates: Vec::new(),
            guesses: Vec::new(),
        }
    }
}

/// Runs [`Rules`] on one thread. Its methods take tokenised documents.
pub(crate) struct RulesWorker {
    annotator: Annotator,
    transducer: Transducer,
    matcher: NameMatcher,
    store: Store,
    /// The labels and rule names of one epoch of the store, so that entities can share them.
    strings: (u64, HashMap<Symbol, Arc<str>>),
    votes: Vec<Entity>,
    candidates: Vec<Span>,
    guesses: Vec<Entity>,
}

impl RulesWorker {
    /// Replaces the document's entities with what the grammar finds, however weak its evidence.
    /// Each has the score of its rule, which is about the share of the rule's finds that are right.
    ///
    /// It fails if a rule passes the limit on work, as only an edited grammar's can.
    pub fn propose(&mut self, document: &mut Document) -> Result<(), RunError> {
        self.annotator.annotate(document, &mut self.store);
        self.transducer.run(&document.text, &mut self.store)?;
        self.collect_votes(document);
        document.entities.clear();
        let mut rest = &mut self.votes[..];
        while !rest.is_empty() {
            let (contest, later) = rest.split_at_mut(overlapping(rest));
            elect(contest, &mut document.entities);
            rest = later;
        }
        document.entities.retain(|entity| &*entity.label != NO_NAME);
        Ok(())
    }

    pub fn limit_cache(&mut self, words: usize) {
        self.annotator.listed.matcher.limit_cache(words);
    }

    /// What the lists say of a word. It is quickest for one that the rules have just read.
    pub fn clues(&mut self, word: &str) -> Clues {
        self.annotator.listed.of(word)
    }

    /// The tokens of the last [`propose`](Self::propose) that only look like names.
    pub fn lookalikes(&self) -> impl Iterator<Item = usize> {
        self.annotator.lookalikes()
    }

    /// What the case of each token told in the last [`propose`](Self::propose).
    pub fn casings(&self) -> &[Casing] {
        self.annotator.casings()
    }

    /// The name matcher. An entity below [`Rules::SURE`] that is another form of one at or above it
    /// takes that one's label. The entities may come from any engine.
    pub fn match_names(&mut self, document: &mut Document) {
        self.guesses.clear();
        self.guesses.extend(document.entities.extract_if(.., |entity| entity.score < Rules::SURE));
        if self.guesses.is_empty() {
            return;
        }
        self.candidates.clear();
        self.candidates.extend(self.guesses.iter().map(|guess| guess.span));
        self.matcher.resolve(document, &self.candidates);
        self.guesses.retain(|guess| document.entity_at(guess.span).is_none());
        document.entities.append(&mut self.guesses);
        document.entities.sort_by_key(|entity| entity.span);
    }

    /// Reads the `Name` annotations, in order of their starts.
    fn collect_votes(&mut self, document: &Document) {
        let [name, label, score] = ["Name", "label", "score"].map(|name| self.store.symbol(name));
        let (store, (epoch, strings)) = (&self.store, &mut self.strings);
        if std::mem::replace(epoch, store.epoch()) != store.epoch() {
            strings.clear();
        }
        let mut string =
            |symbol| strings.entry(symbol).or_insert_with(|| store.name(symbol).into()).clone();
        self.votes.clear();
        for id in store.of_kind(name) {
            let vote = store[id];
            if let Some(Value::Text(label)) = store.feature(vote.features, label) {
                self.votes.push(Entity {
                    span: self.annotator.core(document, vote.span),
                    label: string(label),
                    score: match store.feature(vote.features, score) {
                        Some(Value::Float(score)) => score.clamp(0.0, 1.0) as f32,
                        Some(Value::Integer(score)) => score.clamp(0, 1) as f32,
                        _ => DEFAULT_SCORE,
                    },
                    source: Source::Rule(string(vote.rule.unwrap_or(name))),
                });
            }
        }
        self.votes.sort_by_key(|vote| vote.span.start);
    }
}

/// How many of the first votes, which are in order of their starts, are linked by overlaps.
fn overlapping(votes: &[Entity]) -> usize {
    let mut end = votes[0].span.end;
    let linked = |vote: &&Entity| {
        let is_linked = vote.span.start < end;
        end = end.max(vote.span.end);
        is_linked
    };
    1 + votes[1..].iter().take_while(linked).count()
}

/// Appends the winners: the highest score first, then the longest, and so on while they fit.
fn elect(votes: &mut [Entity], winners: &mut Vec<Entity>) {
    votes.sort_by(|a, b| b.score.total_cmp(&a.score).then(b.span.len().cmp(&a.span.len())));
    if votes.iter().all(|vote| vote.span.overlaps(votes[0].span)) {
        return winners.push(votes[0].clone());
    }
    let mut kept = BTreeMap::<u32, &Entity>::new();
    for vote in votes.iter() {
        let before = kept.range(..vote.span.end).next_back();
        if !before.is_some_and(|(_, winner)| winner.span.overlaps(vote.span)) {
            kept.insert(vote.span.start, vote);
        }
    }
    winners.extend(kept.into_values().cloned());
}
