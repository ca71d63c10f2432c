//! Finds the matches of a phase, from left to right.
//!
//! The plain way is to try every path through every rule at every offset, which takes exponential
//! time. Four things make it linear, and then fast:
//!
//! 1. The [search] is breadth-first over pairs of a state and a position, each visited
//!    once. Where a pair leads does not depend on how it was reached.
//! 2. Pairs that led nowhere stay marked when the search moves to the next offset.
//! 3. Tests of features are evaluated once for each distinct feature map, by the [`Tester`].
//! 4. Each position of the [`View`] has a signature of the steps that could match there. At most
//!    offsets no rule can take even two steps, and a few `and`s show it.
//!
//! Styles that fire several matches then [spell out](every) the paths that succeeded.

mod every;
mod operand;
mod search;
mod stand_ins;
mod step;
mod tester;
mod view;
mod work;

use std::cmp::Reverse;

use ngalan_text::Span;

use super::automaton::Labels;
use super::grammar::Phase;
use super::syntax::{Control, Kind, Tables};
use crate::store::{AnnotationId, Set, Store, Symbol};
use every::Speller;
pub use operand::clean_string;
use search::{Goal, Search};
pub use stand_ins::StandIns;
use step::Stepper;
pub(super) use tester::Symbols;
use tester::Tester;
use view::Signatures;
pub(super) use work::Exhausted;
use work::Work;

/// The root of the tree of [`Link`]s.
const ROOT: u32 = u32::MAX;

/// Everything that matching reads.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub tables: &'a Tables,
    pub phase: &'a Phase,
    pub symbols: &'a Symbols,
    pub text: &'a str,
    pub store: &'a Store,
    pub input: Set,
}

/// A consumed annotation, linked to the one before it. Matches share their beginnings.
#[derive(Clone, Copy, Debug)]
struct Link {
    previous: u32,
    id: AnnotationId,
    labels: Labels,
}

/// A match that is to fire.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub rule: u32,
    /// How many annotations it consumed.
    pub length: u32,
    last: u32,
    /// Where the spans of its rule's labels begin.
    spans: u32,
}

/// The matches that start at one offset, in the order in which they fire.
#[derive(Debug, Default)]
pub(super) struct Matches {
    pub found: Vec<Found>,
    links: Vec<Link>,
    /// An unset label has an empty span.
    spans: Vec<Span>,
}

impl Matches {
    /// The span of the rule's label number `label`.
    pub fn span(&self, found: Found, label: usize) -> Option<Span> {
        Some(self.spans[found.spans as usize + label]).filter(|span| !span.is_empty())
    }

    /// The annotations bound to the rule's label number `label`, last first.
    pub fn bound(&self, found: Found, label: usize) -> impl Iterator<Item = AnnotationId> {
        let links = chain(&self.links, found.last);
        links.filter(move |link| link.labels >> label & 1 == 1).map(|link| link.id)
    }

    /// Adds the match that ends with the link `last`.
    fn push(&mut self, scene: &Scene, rule: u32, last: u32) {
        let spans = self.spans.len();
        self.spans.resize(spans + scene.phase.rules[rule as usize].labels.len(), Span::default());
        let mut length = 0;
        for link in chain(&self.links, last) {
            widen(&mut self.spans[spans..], link.labels, scene.store[link.id].span);
            length += 1;
        }
        self.found.push(Found { rule, length, last, spans: spans as u32 });
    }
}

fn chain(links: &[Link], last: u32) -> impl Iterator<Item = &Link> {
    std::iter::successors(links.get(last as usize), |link| links.get(link.previous as usize))
}

/// Makes the span of each of `labels` cover `span`.
fn widen(spans: &mut [Span], mut labels: Labels, span: Span) {
    while labels != 0 {
        let wide = &mut spans[labels.trailing_zeros() as usize];
        let start = if wide.is_empty() { span.start } else { wide.start.min(span.start) };
        *wide = Span { start, end: wide.end.max(span.end) };
        labels &= labels - 1;
    }
}

/// The caches and buffers of matching, for one grammar and one store.
#[derive(Debug, Default)]
pub(super) struct Matcher {
    pub matches: Matches,
    stepper: Stepper,
    search: Search,
    speller: Speller,
    /// One for each phase.
    signatures: Vec<Signatures>,
    /// The next position at which to try.
    cursor: u32,
    /// The state of the types that contextual operators look at.
    watched_version: u64,
}

impl Matcher {
    pub fn new(tables: &Tables, symbols: &Symbols, phases: usize) -> Self {
        let mut matcher = Self::default();
        matcher.stepper.tester = Tester::new(tables, symbols);
        matcher.signatures.resize_with(phases, Signatures::default);
        matcher
    }

    /// Counts the work of a rule's actions.
    pub fn charge(&mut self, rule: u32, steps: usize) -> Result<(), Exhausted> {
        self.search.busy_rule = rule;
        self.stepper.work.spend(steps)
    }

    /// The rule that was last being tried.
    pub fn busy_rule(&self) -> u32 {
        self.search.busy_rule
    }

    pub fn begin_document(&mut self) {
        self.stepper.view.clear();
    }

    /// Begins phase `number`, which sees the annotations of `kinds`.
    pub fn begin(
        &mut self,
        scene: &Scene,
        number: usize,
        kinds: impl Iterator<Item = (Kind, Symbol)> + Clone,
    ) -> Result<(), Exhausted> {
        let Stepper { view, tester, work, .. } = &mut self.stepper;
        self.cursor = 0;
        self.search.restart();
        work.refill();
        view.fill(scene, kinds, tester, &mut self.signatures[number])
    }

    /// Puts in `matches` those of the next offset that has any, and says whether there was one.
    pub fn advance(&mut self, scene: &Scene) -> Result<bool, Exhausted> {
        let automaton = &scene.phase.automaton;
        let version = |&kind| scene.store.version(scene.input, scene.symbols.kind(kind));
        let watched_version = automaton.watched.iter().map(version).sum();
        if std::mem::replace(&mut self.watched_version, watched_version) != watched_version {
            self.search.forget();
        }
        self.matches.found.clear();
        while self.matches.found.is_empty() {
            let before = self.cursor;
            let Some(start) = self.stepper.view.next_opening(automaton, before) else {
                return Ok(false);
            };
            let end = self.match_at(scene, start)?;
            self.cursor = match scene.phase.control {
                Control::All => start + 1,
                _ => self.stepper.view.after(start, end),
            };
            self.stepper.work.earn(self.cursor - before);
        }
        if scene.phase.control == Control::Once {
            self.cursor = self.stepper.view.positions.len() as u32;
        }
        Ok(true)
    }

    /// Finds what fires at one position, and returns the furthest end.
    fn match_at(&mut self, scene: &Scene, start: u32) -> Result<u32, Exhausted> {
        let Self { matches, stepper, search, speller, .. } = self;
        let Phase { control, match_group, rules, automaton, .. } = scene.phase;
        let mut nullable = automaton.nullable.iter().copied();
        matches.links.clear();
        matches.spans.clear();
        let goal = match control {
            Control::First | Control::Once => Goal::First,
            Control::Appelt if !match_group => Goal::Best,
            _ => Goal::Every,
        };
        let best = match goal {
            Goal::First if nullable.len() > 0 => None,
            _ => search.run(scene, stepper, start, goal, &mut matches.links)?,
        };
        match (control, best) {
            (Control::Brill | Control::All, _) => {
                nullable.for_each(|rule| matches.push(scene, rule, ROOT));
                if best.is_some() {
                    speller.spell(scene, stepper, search, None, matches)?;
                }
            }
            (_, Some(best)) if goal == Goal::Every => {
                speller.spell(scene, stepper, search, Some(best), matches)?;
            }
            (_, Some(best)) => matches.push(scene, best.rule, best.last),
            (_, None) => {
                let rule = match goal {
                    Goal::First => nullable.next(),
                    _ => nullable.min_by_key(|&rule| Reverse(rules[rule as usize].priority)),
                };
                rule.into_iter().for_each(|rule| matches.push(scene, rule, ROOT));
            }
        }
        Ok(best.map_or(0, |best| best.end))
    }
}
