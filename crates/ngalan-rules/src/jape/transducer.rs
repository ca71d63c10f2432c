//! Runs a grammar's phases over a document.

use std::sync::Arc;

use super::action::{Buffers, Firing};
use super::grammar::{Phase, refuse_code};
use super::matcher::{Exhausted, Matcher, Scene, Symbols};
use super::syntax::{Action, Kind};
use super::{Diagnostic, Grammar, Match, RunError};
use crate::store::{Set, Store, Symbol};

/// An action costs far more than a step of the search, above all in memory.
const STEPS_PER_ACTION: usize = 100;

/// The set whose annotations rules match, and the set that they add to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sets {
    /// What rules match.
    pub input: Set,
    /// Where they add.
    pub output: Set,
}

/// What a block of code asks for when it has run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// Skip the rule's remaining actions.
    pub ends_rule: bool,
    /// Try no further offset in this phase.
    pub ends_phase: bool,
}

/// Runs the [code block](Grammar::code_blocks) of this number for a match.
pub type CodeRunner<'a> =
    dyn FnMut(usize, Match<'_>, &mut Store) -> Result<Outcome, Diagnostic> + 'a;

/// A grammar with the buffers and caches that one thread needs to run it.
#[derive(Debug)]
pub struct Transducer {
    grammar: Arc<Grammar>,
    /// The epoch of the store that `symbols` and `matcher` belong to.
    epoch: Option<u64>,
    symbols: Symbols,
    matcher: Matcher,
    buffers: Buffers,
    /// The types that the current phase sees, with the number of annotations of each.
    visible: Vec<(usize, Kind, Symbol)>,
}

/// Why a phase stopped early.
enum Stop {
    Exhausted,
    Code(Diagnostic),
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

impl Transducer {
    /// A transducer for `grammar`. It is fastest when it is always given the same store.
    pub fn new(grammar: Arc<Grammar>) -> Self {
        let (symbols, matcher, buffers, visible) = Default::default();
        Self { grammar, epoch: None, symbols, matcher, buffers, visible }
    }

    /// Runs every phase over the annotations that `store` has on `text`.
    ///
    /// # Errors
    /// If a rule goes past the limit on work. What fired until then stays in the store.
    pub fn run(&mut self, text: &str, store: &mut Store) -> Result<(), RunError> {
        let grammar = self.grammar.clone();
        let code = &mut |block: usize, _: Match<'_>, _: &mut Store| {
            Err(refuse_code(&grammar.code_blocks()[block]))
        };
        self.run_with(text, store, Sets::default(), code)
    }

    /// As [`run`](Self::run), with a choice of sets and a way to run code.
    pub fn run_with(
        &mut self,
        text: &str,
        store: &mut Store,
        sets: Sets,
        code: &mut CodeRunner<'_>,
    ) -> Result<(), RunError> {
        if self.epoch.replace(store.epoch()) != Some(store.epoch()) {
            let Grammar { tables, phases, .. } = &*self.grammar;
            self.symbols = Symbols::new(tables, store);
            self.matcher = Matcher::new(tables, &self.symbols, phases.len());
        }
        self.matcher.begin_document();
        for number in 0..self.grammar.phases.len() {
            self.run_phase(number, text, store, sets, code).map_err(|stop| match stop {
                Stop::Code(diagnostic) => RunError::Code(diagnostic),
                Stop::Exhausted => {
                    let rules = &self.grammar.phases[number].rules;
                    let rule = &rules[self.matcher.busy_rule() as usize].place;
                    let message = format!("rule `{}` does too much work on this text", rule.text());
                    RunError::TooMuchWork(rule.diagnose(message).help(Exhausted::advice()))
                }
            })?;
        }
        Ok(())
    }

    fn run_phase(
        &mut self,
        number: usize,
        text: &str,
        store: &mut Store,
        sets: Sets,
        code: &mut CodeRunner<'_>,
    ) -> Result<(), Stop> {
        let Self { grammar, symbols, matcher, buffers, visible, .. } = self;
        let (tables, phase, input) = (&grammar.tables, &grammar.phases[number], sets.input);
        list_visible(phase, symbols, store, input, visible);
        if !could_match(phase, visible) {
            return Ok(());
        }
        let kinds = visible.iter().map(|&(_, kind, symbol)| (kind, symbol));
        matcher.begin(&Scene { tables, phase, symbols, text, store, input }, number, kinds)?;
        while matcher.advance(&Scene { tables, phase, symbols, text, store, input })? {
            let mut ends_phase = false;
            for index in 0..matcher.matches.found.len() {
                let (matches, found) = (&matcher.matches, matcher.matches.found[index]);
                let rule = &phase.rules[found.rule as usize];
                let matched = Match { symbols, rule, matches, found };
                let steps = STEPS_PER_ACTION * rule.actions.len();
                let mut firing = Firing { matched, text, store, sets, buffers, steps };
                for action in &rule.actions {
                    let &Action::Code { label, block } = action else {
                        firing.perform(action);
                        continue;
                    };
                    firing.steps += found.length as usize;
                    if label.is_none_or(|label| matched.span(label).is_some()) {
                        let outcome = code(block, matched, firing.store).map_err(Stop::Code)?;
                        ends_phase |= outcome.ends_phase;
                        if outcome.ends_rule {
                            break;
                        }
                    }
                }
                let steps = firing.steps;
                matcher.charge(found.rule, steps)?;
            }
            if ends_phase {
                break;
            }
        }
        Ok(())
    }
}

/// Lists the types that a phase sees and that have annotations. Rarest first is cheapest to merge.
fn list_visible(
    phase: &Phase,
    symbols: &Symbols,
    store: &mut Store,
    set: Set,
    visible: &mut Vec<(usize, Kind, Symbol)>,
) {
    visible.clear();
    visible.extend(phase.input.iter().map(|&kind| (0, kind, symbols.kind(kind))));
    if phase.input.is_empty() {
        let kind = |symbol| symbols.kinds.iter().take_while(|&&known| known != symbol).count();
        visible.extend(store.kinds(set).map(|symbol| (0, kind(symbol) as Kind, symbol)));
    }
    visible.retain_mut(|(count, _, symbol)| {
        *count = store.settle(set, *symbol);
        *count > 0
    });
    visible.sort_unstable();
}

/// Whether there is an annotation of a type with which some rule can begin.
fn could_match(phase: &Phase, visible: &[(usize, Kind, Symbol)]) -> bool {
    let opening = phase.automaton.opening_kinds.as_ref();
    visible.iter().any(|(_, kind, _)| opening.is_none_or(|opening| opening.contains(kind)))
}
