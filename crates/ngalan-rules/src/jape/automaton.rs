//! Compiles the patterns of a phase into one Glushkov automaton.
//!
//! Every brace group of the expanded patterns is a state, entered by matching that group. There
//! are no empty transitions, and a state knows the labels around it. `({A})? ({B}):b` gives:
//!
//! ```text
//! start → A, B      A → B      B: accepts, labels {b}
//! ```

use std::ops::Range;

use super::syntax::{Kind, Name, Numbered, Pattern, Probe, Shape, Tables};

const MAX_STATES: usize = 200_000;
const MAX_TRANSITIONS: usize = 4_000_000;

/// A set of a rule's labels.
pub(super) type Labels = u64;

/// A set of anchors, in which several may share a bit: it can rule a step out, but not in.
///
/// A step's anchor is the most telling of its required tests.
pub(super) type Signature = u128;

/// The bit that every annotation has. It anchors steps that only forbid.
pub(super) const ANYTHING: Signature = 1;

/// The state in which every match begins.
pub(super) const START: u32 = 0;

#[derive(Debug, thiserror::Error)]
pub(super) enum Limit {
    #[error("with macros and ranges expanded, a phase may have {MAX_STATES} brace groups")]
    States,
    #[error("a phase may have {MAX_TRANSITIONS} ways for one brace group to follow another")]
    Transitions,
    #[error("a rule may have {} labels", Labels::BITS)]
    Labels,
}

#[derive(Clone, Debug, Default)]
pub(super) struct State {
    pub step: u32,
    pub rule: u32,
    pub labels: Labels,
    pub accepts: bool,
    /// The anchors of the states that may follow.
    pub onward: Signature,
    transitions: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Transition {
    pub target: u32,
    /// The place of the target's anchor in a signature.
    pub bit: u8,
}

#[derive(Debug)]
pub(super) struct Automaton {
    pub states: Vec<State>,
    transitions: Vec<Transition>,
    /// The rules that can match nothing at all.
    pub nullable: Vec<u32>,
    /// Each anchor's test and bit.
    pub anchors: Vec<(u32, Signature)>,
    /// The anchors of first steps that complete a match.
    completing: Signature,
    /// For each bit of a first step's anchor, the anchors of the second steps.
    second_steps: Vec<Signature>,
    /// The types that its contextual operators look at.
    pub watched: Vec<Kind>,
    /// Every match begins with one of these types, unless it can begin with anything.
    pub opening_kinds: Option<Vec<Kind>>,
}

impl Automaton {
    /// Whether a match may begin with a step among `first` that leads to a position with `second`.
    #[inline]
    pub fn may_open(&self, first: Signature, second: Signature) -> bool {
        let mut untried = first & self.states[START as usize].onward;
        while untried != 0 && self.second_steps[untried.trailing_zeros() as usize] & second == 0 {
            untried &= untried - 1;
        }
        untried != 0 || first & self.completing != 0
    }

    /// The transitions out of a state, in the order of the grammar's text.
    pub fn transitions(&self, state: u32) -> &[Transition] {
        let Range { start, end } = self.states[state as usize].transitions;
        &self.transitions[start as usize..end as usize]
    }
}

/// The states by which part of a pattern is entered and left.
struct Fragment {
    first: Vec<u32>,
    last: Vec<u32>,
    nullable: bool,
}

impl Fragment {
    const EMPTY: Self = Self { first: Vec::new(), last: Vec::new(), nullable: true };
}

/// What a rule's pattern turned out to hold.
pub(super) struct Added {
    pub labels: Vec<Name>,
    pub steps: Vec<u32>,
}

pub(super) struct Builder {
    states: Vec<State>,
    links: Vec<(u32, u32)>,
    nullable: Vec<u32>,
    /// The number and labels of the rule being added.
    rule: u32,
    labels: Vec<Name>,
}

impl Default for Builder {
    fn default() -> Self {
        let states = vec![State::default()];
        Self { states, links: Vec::new(), nullable: Vec::new(), rule: 0, labels: Vec::new() }
    }
}

impl Builder {
    /// Adds the next rule.
    pub fn add(&mut self, pattern: &Pattern) -> Result<Added, Limit> {
        let before = self.states.len();
        let whole = self.fragment(pattern, 0)?;
        self.link(&[START], &whole.first)?;
        whole.last.iter().for_each(|&state| self.states[state as usize].accepts = true);
        self.nullable.extend(whole.nullable.then_some(self.rule));
        self.rule += 1;
        let steps = self.states[before..].iter().map(|state| state.step).collect();
        Ok(Added { labels: std::mem::take(&mut self.labels), steps })
    }

    fn fragment(&mut self, pattern: &Pattern, labels: Labels) -> Result<Fragment, Limit> {
        let mut whole = Fragment::EMPTY;
        match &pattern.shape {
            &Shape::Step(step) => {
                if self.states.len() > MAX_STATES {
                    return Err(Limit::States);
                }
                let state = vec![self.states.len() as u32];
                self.states.push(State { step, rule: self.rule, labels, ..State::default() });
                whole = Fragment { first: state.clone(), last: state, nullable: false };
            }
            Shape::Sequence(parts) => {
                for part in parts {
                    let part = self.fragment(part, labels)?;
                    self.append(&mut whole, part)?;
                }
            }
            Shape::Choice(branches) => {
                whole.nullable = false;
                for branch in branches {
                    let branch = self.fragment(branch, labels)?;
                    whole.first.extend(branch.first);
                    whole.last.extend(branch.last);
                    whole.nullable |= branch.nullable;
                }
            }
            Shape::Repeat { body, min, max: None } => {
                whole = self.fragment(body, labels)?;
                self.link(&whole.last, &whole.first)?;
                whole.nullable |= *min == 0;
            }
            Shape::Repeat { body, min, max: Some(max) } => {
                // A chain of copies that can be left after any from the `min`th on.
                let mut exits = Vec::new();
                for copies in 1..=*max {
                    let copy = self.fragment(body, labels)?;
                    if copies >= *min || copy.nullable {
                        exits.extend(&copy.last);
                    }
                    self.append(&mut whole, copy)?;
                }
                whole.last = exits;
                whole.nullable |= *min == 0;
            }
            Shape::Labelled(label, body) => {
                if !self.labels.contains(label) {
                    self.labels.push(*label);
                }
                let place = self.labels.iter().take_while(|&known| known != label).count();
                let bit = Labels::checked_shl(1, place as u32).ok_or(Limit::Labels)?;
                whole = self.fragment(body, labels | bit)?;
            }
        }
        Ok(whole)
    }

    fn append(&mut self, whole: &mut Fragment, next: Fragment) -> Result<(), Limit> {
        self.link(&whole.last, &next.first)?;
        if whole.nullable {
            whole.first.extend(next.first);
        }
        if !next.nullable {
            whole.last.clear();
        }
        whole.last.extend(next.last);
        whole.nullable &= next.nullable;
        Ok(())
    }

    fn link(&mut self, sources: &[u32], targets: &[u32]) -> Result<(), Limit> {
        if self.links.len() + sources.len().saturating_mul(targets.len()) > MAX_TRANSITIONS {
            return Err(Limit::Transitions);
        }
        for &source in sources {
            self.links.extend(targets.iter().map(|&target| (source, target)));
        }
        Ok(())
    }

    pub fn finish(self, tables: &Tables) -> Automaton {
        let Self { mut states, mut links, nullable, .. } = self;
        let bit_of = |anchor: u32| (1 + anchor % (Signature::BITS - 1)) as u8;
        let (mut anchors, mut watched) = (Numbered::default(), Vec::new());
        let mut bits = vec![0; states.len()];
        for (state, bit) in states.iter().zip(&mut bits).skip(1) {
            let step = &tables.steps[state.step];
            *bit = anchor(tables, state.step).map_or(0, |test| bit_of(anchors.number(test)));
            for &test in step.required.iter().chain(&step.forbidden) {
                watch(tables, test, &mut watched);
            }
        }

        links.sort_unstable();
        links.dedup();
        let mut transitions = Vec::with_capacity(links.len());
        for links in links.chunk_by(|a, b| a.0 == b.0) {
            let source = &mut states[links[0].0 as usize];
            source.transitions = transitions.len() as u32..(transitions.len() + links.len()) as u32;
            for &(_, target) in links {
                let bit = bits[target as usize];
                source.onward |= 1 << bit;
                transitions.push(Transition { target, bit });
            }
        }
        let openings = links.iter().take_while(|link| link.0 == START);
        let (mut completing, mut second_steps) = (0, vec![0; Signature::BITS as usize]);
        for first in openings.clone().map(|link| link.1 as usize) {
            completing |= Signature::from(states[first].accepts) << bits[first];
            second_steps[usize::from(bits[first])] |= states[first].onward;
        }
        let opening_kinds = openings
            .map(|link| anchor(tables, states[link.1 as usize].step))
            .map(|test| Some(tables.tests[test?].kind))
            .collect::<Option<_>>()
            .filter(|_| nullable.is_empty());
        let anchors = anchors.items.into_iter().zip(0..).map(|(test, n)| (test, 1 << bit_of(n)));
        Automaton {
            states,
            transitions,
            nullable,
            anchors: anchors.collect(),
            completing,
            second_steps,
            watched,
            opening_kinds,
        }
    }
}

fn anchor(tables: &Tables, step: u32) -> Option<u32> {
    tables.steps[step].required.iter().copied().max_by_key(|&test| {
        let test = &tables.tests[test];
        // Every word is a token, so a test on any other type says more.
        (tables.kinds.word(test.kind) != "Token", test.atoms.iter().filter(|atom| atom.1).count())
    })
}

fn watch(tables: &Tables, test: u32, watched: &mut Vec<Kind>) {
    for &(probe, _) in &tables.tests[test].probes {
        if let Probe::Context(_, operand) = probe {
            let kind = tables.tests[operand].kind;
            if !watched.contains(&kind) {
                watched.push(kind);
            }
            watch(tables, operand, watched);
        }
    }
}
