//! The breadth-first search for matches from one position.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::ops::Range;

use foldhash::HashMap;

use super::step::Stepper;
use super::{Exhausted, Link, ROOT, Scene, Work};
use crate::jape::automaton::START;

/// How many marks there may be before those behind the search are swept away.
const FEWEST_MARKS_SWEPT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The match with the fewest steps.
    First,
    /// The longest match, then that of the highest priority, then that of the earliest rule.
    Best,
    /// As `Best`, recording every edge taken.
    Every,
}

/// A state reached at a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    state: u32,
    pub position: u32,
    /// The last link of the first path that reached it.
    last: u32,
    /// Where the edges out of it begin.
    first_edge: u32,
}

/// One way to take one step.
#[derive(Clone, Debug)]
pub(super) struct Edge {
    pub state: u32,
    /// The node that it leads to, unless nothing can follow.
    pub target: Option<u32>,
    /// The items that it consumes, in [`Search::consumed`].
    pub items: Range<u32>,
    pub end: u32,
}

/// The match that wins under the styles that choose one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Winner {
    pub rule: u32,
    pub end: u32,
    pub last: u32,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub consumed: Vec<u32>,
    pub busy_rule: u32,
    /// The serial number of the node for each position and state visited.
    ///
    /// A mark from an earlier search that this one meets led to no match: had it led to one, that
    /// match would have been longer than the winner, after whose end this search began. The styles
    /// for which that is untrue [`unmark`](Self::unmark) their nodes.
    marks: HashMap<u64, u64>,
    /// The serial number of this search's first node.
    serial: u64,
    sweep_at: usize,
    /// The furthest position that any search has reached.
    horizon: u32,
}

fn key(position: u32, state: u32) -> u64 {
    u64::from(position) << 32 | u64::from(state)
}

impl Search {
    /// Prepares for another phase.
    pub fn restart(&mut self) {
        (self.horizon, self.busy_rule) = (0, 0);
        self.forget();
    }

    /// Forgets which nodes lead nowhere.
    pub fn forget(&mut self) {
        self.marks.clear();
        self.shrink();
    }

    /// Keeps the table small, since clearing and sweeping cost as much as its capacity.
    fn shrink(&mut self) {
        self.sweep_at = FEWEST_MARKS_SWEPT.max(2 * self.marks.len());
        self.marks.shrink_to(2 * self.sweep_at);
    }

    /// Lets later searches visit a node of this one again.
    pub fn unmark(&mut self, node: usize) {
        let Node { position, state, .. } = self.nodes[node];
        self.marks.remove(&key(position, state));
    }

    /// The edges out of a node, if the goal was `Every`.
    pub fn edges_of(&self, node: u32) -> Range<usize> {
        let first_edge = |node: &Node| node.first_edge as usize;
        let end = self.nodes.get(node as usize + 1).map_or(self.edges.len(), first_edge);
        first_edge(&self.nodes[node as usize])..end
    }

    /// Searches from `start`, adding to `links` the paths that it takes.
    ///
    /// Of equally good paths the first found wins: that with the fewest steps, then that which
    /// takes the earlier alternative or the older annotation at the first step where they differ.
    pub fn run(
        &mut self,
        scene: &Scene,
        stepper: &mut Stepper,
        start: u32,
        goal: Goal,
        links: &mut Vec<Link>,
    ) -> Result<Option<Winner>, Exhausted> {
        self.set_out(start);
        let automaton = &scene.phase.automaton;
        let rank = |rule: u32, end| (end, scene.phase.rules[rule as usize].priority, Reverse(rule));
        let mut winner: Option<Winner> = None;
        let mut next_node = 0;
        while let Some(node) = self.nodes.get_mut(next_node) {
            node.first_edge = self.edges.len() as u32;
            let node = *node;
            next_node += 1;
            let present = stepper.view.positions[node.position as usize].present;
            let transitions = automaton.transitions(node.state);
            self.charge(&mut stepper.work, node.position, transitions.len(), links.len())?;

            for transition in transitions.iter().filter(|t| present >> t.bit & 1 == 1) {
                let state = &automaton.states[transition.target as usize];
                self.busy_rule = state.rule;
                let width = stepper.take(scene, &scene.tables.steps[state.step], node.position)?;
                let view = &stepper.view;
                for tuple in stepper.tuples.chunks(width) {
                    let items = tuple.iter().map(|&item| &view.items[item as usize]);
                    let end = items.clone().fold(0, |end, item| end.max(item.span.end));
                    let position = view.after(node.position, end);
                    let last = (links.len() + width - 1) as u32;

                    let wins = state.accepts
                        && winner.is_none_or(|w| rank(state.rule, end) > rank(w.rule, w.end));
                    let nodes_before = self.nodes.len();
                    let target = match view.positions[position as usize].present & state.onward {
                        0 => None,
                        _ => self.visit(transition.target, position, last),
                    };
                    if wins || self.nodes.len() > nodes_before {
                        let mut previous = node.last;
                        for item in items {
                            links.push(Link { previous, id: item.id, labels: state.labels });
                            previous = links.len() as u32 - 1;
                        }
                    }
                    if wins {
                        winner = Some(Winner { rule: state.rule, end, last });
                        if goal == Goal::First {
                            (0..self.nodes.len()).for_each(|node| self.unmark(node));
                            return Ok(winner);
                        }
                    }
                    if goal == Goal::Every && (state.accepts || target.is_some()) {
                        let first = self.consumed.len() as u32;
                        self.consumed.extend(tuple);
                        let items = first..self.consumed.len() as u32;
                        self.edges.push(Edge { state: transition.target, target, items, end });
                    }
                }
            }
        }
        Ok(winner)
    }

    fn set_out(&mut self, start: u32) {
        if self.marks.len() > self.sweep_at {
            self.marks.retain(|&marked, _| marked >= key(start, START));
            self.shrink();
        }
        self.serial += self.nodes.len() as u64;
        self.nodes.clear();
        self.edges.clear();
        self.consumed.clear();
        self.nodes.push(Node { state: START, position: start, last: ROOT, first_edge: 0 });
    }

    fn charge(
        &mut self,
        work: &mut Work,
        position: u32,
        steps: usize,
        links: usize,
    ) -> Result<(), Exhausted> {
        if position > self.horizon {
            work.earn(position - self.horizon);
            self.horizon = position;
        }
        Work::hold(links + self.edges.len())?;
        work.spend(steps)
    }

    /// The node for a state at a position, added if new; `None` if it is known to lead nowhere.
    #[inline]
    fn visit(&mut self, state: u32, position: u32, last: u32) -> Option<u32> {
        let serial = match self.marks.entry(key(position, state)) {
            Entry::Occupied(mark) => *mark.get(),
            Entry::Vacant(mark) => {
                let serial = *mark.insert(self.serial + self.nodes.len() as u64);
                self.nodes.push(Node { state, position, last, first_edge: 0 });
                serial
            }
        };
        serial.checked_sub(self.serial).map(|node| node as u32)
    }
}
