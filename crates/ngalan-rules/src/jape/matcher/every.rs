//! Spells out every distinct match in the graph that a search recorded.
//!
//! Two paths are one match if they take the same annotations under the same labels of the same
//! rule. Following all such paths together, as the subset construction does, gives 30 optional
//! elements 30 matches rather than a billion.

use std::cmp::Reverse;
use std::ops::Range;

use ngalan_text::Span;

use super::search::{Edge, Search, Winner};
use super::step::Stepper;
use super::{Exhausted, Found, Link, Matches, ROOT, Scene, Work, widen};

/// A prefix costs far more than a step of the search, above all in memory.
const STEPS_PER_PREFIX: usize = 32;

/// The beginning of one or more matches.
#[derive(Clone, Debug)]
struct Prefix {
    /// The nodes that it can end in, in [`Speller::members`].
    nodes: Range<usize>,
    /// Its annotations and spans. `None` for the empty prefix, which belongs to no one rule.
    so_far: Option<Found>,
}

#[derive(Debug, Default)]
pub(super) struct Speller {
    /// Whether a wanted match can be completed from each node.
    live: Vec<bool>,
    order: Vec<u32>,
    prefixes: Vec<Prefix>,
    members: Vec<u32>,
    edges: Vec<Edge>,
}

impl Speller {
    /// Adds to `matches` every match, or those with the rule and end of `like`, fewest steps first.
    pub fn spell(
        &mut self,
        scene: &Scene,
        stepper: &mut Stepper,
        search: &mut Search,
        like: Option<Winner>,
        matches: &mut Matches,
    ) -> Result<(), Exhausted> {
        let state = |edge: &Edge| &scene.phase.automaton.states[edge.state as usize];
        let completes = |edge: &Edge| {
            state(edge).accepts
                && like.is_none_or(|like| (like.rule, like.end) == (state(edge).rule, edge.end))
        };
        self.find_live(search, completes);
        let Self { live, prefixes, members, edges, .. } = self;
        let live_target = |edge: &Edge| edge.target.filter(|&node| live[node as usize]);
        let items =
            |edge: &Edge| &search.consumed[edge.items.start as usize..edge.items.end as usize];
        let meaning = |edge: &Edge| (state(edge).rule, state(edge).labels, items(edge));

        members.clear();
        members.push(0);
        prefixes.clear();
        prefixes.push(Prefix { nodes: 0..1, so_far: None });
        let mut next_prefix = 0;
        while let Some(Prefix { nodes, so_far }) = prefixes.get(next_prefix).cloned() {
            next_prefix += 1;
            edges.clear();
            for &node in &members[nodes] {
                let onward = &search.edges[search.edges_of(node)];
                stepper.work.spend(onward.len())?;
                let useful = onward.iter().filter(|e| completes(e) || live_target(e).is_some());
                edges.extend(useful.cloned());
            }
            edges.sort_unstable_by_key(|edge| (meaning(edge), edge.target));

            for alike in edges.chunk_by(|a, b| meaning(a) == meaning(b)) {
                let (rule, labels, items) = meaning(&alike[0]);
                let label_count = scene.phase.rules[rule as usize].labels.len();
                search.busy_rule = rule;
                stepper.work.spend(STEPS_PER_PREFIX + label_count)?;
                Work::hold(matches.spans.len() + 4 * prefixes.len() + members.len())?;

                let mut longer = matches.branch(so_far, rule, label_count);
                for item in items.iter().map(|&item| &stepper.view.items[item as usize]) {
                    matches.links.push(Link { previous: longer.last, id: item.id, labels });
                    longer.last = matches.links.len() as u32 - 1;
                    longer.length += 1;
                    widen(&mut matches.spans[longer.spans as usize..], labels, item.span);
                }
                if alike.iter().any(completes) {
                    matches.found.push(longer);
                }
                let first = members.len();
                let targets = alike.chunk_by(|a, b| a.target == b.target);
                members.extend(targets.filter_map(|same| live_target(&same[0])));
                prefixes.push(Prefix { nodes: first..members.len(), so_far: Some(longer) });
            }
        }
        Ok(())
    }

    /// Works backwards through the text, since every edge leads forwards.
    fn find_live(&mut self, search: &mut Search, completes: impl Fn(&Edge) -> bool) {
        self.live.clear();
        self.live.resize(search.nodes.len(), false);
        self.order.clear();
        self.order.extend(0..search.nodes.len() as u32);
        self.order.sort_unstable_by_key(|&node| Reverse(search.nodes[node as usize].position));
        for &node in &self.order {
            let leads_on = |edge: &Edge| edge.target.is_some_and(|next| self.live[next as usize]);
            if search.edges[search.edges_of(node)].iter().any(|e| completes(e) || leads_on(e)) {
                self.live[node as usize] = true;
                search.unmark(node as usize);
            }
        }
    }
}

impl Matches {
    /// A copy of a prefix, with spans of its own.
    fn branch(&mut self, prefix: Option<Found>, rule: u32, labels: usize) -> Found {
        let spans = self.spans.len() as u32;
        let Some(prefix) = prefix else {
            self.spans.resize(self.spans.len() + labels, Span::default());
            return Found { rule, length: 0, last: ROOT, spans };
        };
        self.spans.extend_from_within(prefix.spans as usize..prefix.spans as usize + labels);
        Found { spans, ..prefix }
    }
}
