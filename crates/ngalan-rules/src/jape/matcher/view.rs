//! What a phase sees: its input annotations, grouped by the offset at which they start.

use std::ops::Range;

use ngalan_text::Span;

use super::tester::Tester;
use super::{Exhausted, Scene};
use crate::jape::automaton::{ANYTHING, Automaton, START, Signature};
use crate::jape::syntax::Kind;
use crate::store::{AnnotationId, Symbol};

/// A visible annotation.
#[derive(Clone, Copy, Debug)]
pub(in crate::jape) struct Item {
    pub span: Span,
    pub id: AnnotationId,
    /// Past the grammar's types if it never mentions this one.
    pub kind: Kind,
    pub class: u32,
}

/// An offset at which items start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub offset: u32,
    /// The furthest end of its items.
    reach: u32,
    first_item: u32,
    /// The anchors that its items may satisfy.
    pub present: Signature,
}

/// The anchors of one phase that each type and each class of feature map may satisfy.
#[derive(Debug, Default)]
pub(super) struct Signatures {
    by_kind: Vec<Signature>,
    /// Zero until computed.
    by_class: Vec<Signature>,
}

impl Signatures {
    fn prepare(&mut self, scene: &Scene, automaton: &Automaton) {
        if self.by_kind.is_empty() {
            self.by_kind = vec![ANYTHING; scene.tables.kinds.len() + 1];
            for &(test, bit) in &automaton.anchors {
                self.by_kind[scene.tables.tests[test].kind as usize] |= bit;
            }
        }
    }

    #[cold]
    fn learn(&mut self, scene: &Scene, tester: &Tester, class: u32) -> Signature {
        let anchors = scene.phase.automaton.anchors.iter();
        let admitted = anchors.filter(|anchor| tester.admits(&scene.tables.tests[anchor.0], class));
        let signature = admitted.fold(ANYTHING, |signature, anchor| signature | anchor.1);
        self.by_class.resize(self.by_class.len().max(class as usize + 1), 0);
        self.by_class[class as usize] = signature;
        signature
    }
}

#[derive(Debug, Default)]
pub(super) struct View {
    /// By start, and then by age.
    pub items: Vec<Item>,
    /// Ends with one past the text, at which nothing is present.
    pub positions: Vec<Position>,
    /// The types that `items` holds, each with its version at the time.
    loaded: Vec<(Kind, u64)>,
    spare: Vec<Item>,
}

impl View {
    pub fn clear(&mut self) {
        self.items.clear();
        self.loaded.clear();
    }

    /// Takes in the annotations of `kinds`, whose indexes must be settled.
    ///
    /// Phases mostly see the same tokens, so the items of types that have not changed are kept.
    pub fn fill(
        &mut self,
        scene: &Scene,
        kinds: impl Iterator<Item = (Kind, Symbol)> + Clone,
        tester: &mut Tester,
        signatures: &mut Signatures,
    ) -> Result<(), Exhausted> {
        let stamp = |(kind, symbol)| (kind, scene.store.version(scene.input, symbol));
        let before = self.loaded.len();
        // The types that the grammar never mentions share a number, and so are never kept.
        self.loaded.retain(|&loaded| {
            let is_named = (loaded.0 as usize) < scene.tables.kinds.len();
            is_named && kinds.clone().any(|kind| kind.0 == loaded.0 && stamp(kind) == loaded)
        });
        let kept = self.loaded.len();
        if kept < before {
            self.items.retain(|item| self.loaded.iter().any(|loaded| loaded.0 == item.kind));
        }
        for (kind, symbol) in kinds {
            if self.loaded[..kept].iter().all(|loaded| loaded.0 != kind) {
                self.merge_in(scene, kind, symbol, tester)?;
                self.loaded.push(stamp((kind, symbol)));
            }
        }
        signatures.prepare(scene, &scene.phase.automaton);
        self.positions.clear();
        for (item, first_item) in self.items.iter().zip(0..) {
            let by_class = match signatures.by_class.get(item.class as usize) {
                Some(&signature) if signature != 0 => signature,
                _ => signatures.learn(scene, tester, item.class),
            };
            let (offset, present) =
                (item.span.start, by_class & signatures.by_kind[item.kind as usize]);
            let reach = item.span.end;
            match self.positions.last_mut() {
                Some(position) if position.offset == offset => {
                    position.present |= present;
                    position.reach = position.reach.max(reach);
                }
                _ => self.positions.push(Position { offset, reach, first_item, present }),
            }
        }
        let first_item = self.items.len() as u32;
        self.positions.push(Position { offset: u32::MAX, reach: 0, first_item, present: 0 });
        Ok(())
    }

    fn merge_in(
        &mut self,
        scene: &Scene,
        kind: Kind,
        symbol: Symbol,
        tester: &mut Tester,
    ) -> Result<(), Exhausted> {
        std::mem::swap(&mut self.items, &mut self.spare);
        self.items.clear();
        let mut earlier = self.spare.as_slice();
        for id in scene.store.indexed(scene.input, symbol) {
            let annotation = &scene.store[id];
            let span = annotation.span;
            if span.is_empty() {
                continue;
            }
            while let [item, rest @ ..] = earlier
                && (item.span.start, item.id) < (span.start, id)
            {
                self.items.push(*item);
                earlier = rest;
            }
            let class = tester.class(scene, annotation.features)?;
            self.items.push(Item { span, id, kind, class });
        }
        self.items.extend_from_slice(earlier);
        Ok(())
    }

    /// The first position from `from` on at which a match may begin, to judge by two steps.
    pub fn next_opening(&self, automaton: &Automaton, from: u32) -> Option<u32> {
        let opening = automaton.states[START as usize].onward;
        let may_open = |[here, next]: &[Position; 2]| {
            !automaton.nullable.is_empty()
                || here.present & opening != 0
                    && (here.reach > next.offset || automaton.may_open(here.present, next.present))
        };
        let skipped = self.positions[from as usize..].array_windows().position(may_open)?;
        Some(from + skipped as u32)
    }

    /// The items that start at a position other than the last.
    #[inline]
    pub fn items_at(&self, position: u32) -> Range<u32> {
        let position = position as usize;
        self.positions[position].first_item..self.positions[position + 1].first_item
    }

    /// The first position after `position` whose offset is `end` or more.
    #[inline]
    pub fn after(&self, position: u32, end: u32) -> u32 {
        // Nearly always the very next, so the search gallops outwards.
        let later = &self.positions[position as usize + 1..];
        let mut bound = 0;
        while later.get(bound).is_some_and(|position| position.offset < end) {
            bound = 2 * bound + 1;
        }
        let skipped = later[..bound.min(later.len())].partition_point(|p| p.offset < end);
        position + 1 + skipped as u32
    }
}
