//! A tokeniser's rules, made deterministic by the subset construction.

use std::collections::BTreeSet;

use foldhash::HashMap;
use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;

use super::rules::State;

const MAX_STATES: usize = 10_000;

/// The state for the empty set, in which a token has ended.
const DEAD: u16 = 0;
const START: u16 = 1;

pub(super) struct Automaton {
    /// For each state, the next for each category.
    next: Vec<[u16; 32]>,
    /// For each state, the last rule that it completes.
    rules: Vec<Option<usize>>,
}

impl Automaton {
    /// `None` if it would be too large.
    pub fn new(graph: &[State]) -> Option<Self> {
        let mut subsets = vec![BTreeSet::new(), closure(graph, vec![0])];
        let mut numbers: HashMap<_, _> = subsets.iter().cloned().zip([DEAD, START]).collect();
        let mut automaton = Self { next: Vec::new(), rules: Vec::new() };
        while let Some(subset) = subsets.get(automaton.next.len()) {
            let mut targets: [Vec<usize>; 32] = Default::default();
            for &(category, target) in subset.iter().flat_map(|&state| &graph[state].edges) {
                category.into_iter().for_each(|category| targets[category as usize].push(target));
            }
            automaton.rules.push(subset.iter().filter_map(|&state| graph[state].rule).max());
            automaton.next.push(targets.map(|targets| {
                *numbers.entry(closure(graph, targets)).or_insert_with_key(|subset| {
                    subsets.push(subset.clone());
                    subsets.len() as u16 - 1
                })
            }));
            if subsets.len() > MAX_STATES {
                return None;
            }
        }
        Some(automaton)
    }

    /// The length of the token that `text` begins with, and its rule unless it has none.
    ///
    /// GATE never backs up. A token runs for as long as any rule could go on, and is of the last
    /// rule that was complete on the way.
    pub fn next_token(&self, text: &str) -> (usize, Option<usize>) {
        let categories = CodePointMapData::<GeneralCategory>::new();
        let (mut state, mut rule, mut end) = (START, None, text.len());
        for (at, character) in text.char_indices() {
            state = self.next[usize::from(state)][categories.get(character) as usize];
            if state == DEAD {
                end = at;
                break;
            }
            rule = self.rules[usize::from(state)].or(rule);
        }
        (if rule.is_some() { end } else { text.ceil_char_boundary(1) }, rule)
    }
}

/// These states, and all that they reach without taking a character.
fn closure(graph: &[State], mut waiting: Vec<usize>) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    while let Some(state) = waiting.pop() {
        if reached.insert(state) {
            waiting.extend(graph[state].edges.iter().filter(|e| e.0.is_none()).map(|e| e.1));
        }
    }
    reached
}
