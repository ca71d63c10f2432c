//! Matches one brace group at one position.

use std::ops::Range;

use super::tester::Tester;
use super::view::{Item, View};
use super::{Exhausted, Scene, Work};
use crate::jape::syntax::Step;

#[derive(Debug, Default)]
pub(super) struct Stepper {
    pub view: View,
    pub tester: Tester,
    pub work: Work,
    /// The ways in which the last step matched: groups of items, all of one width, each sorted.
    pub tuples: Vec<u32>,
    spare: Vec<u32>,
}

impl Stepper {
    /// Fills `tuples` for a step, and returns their width.
    #[inline]
    pub fn take(&mut self, scene: &Scene, step: &Step, position: u32) -> Result<usize, Exhausted> {
        let items = self.view.items_at(position);
        self.work.spend(items.len() * (step.required.len() + step.forbidden.len()))?;
        self.tuples.clear();
        for &test in &step.forbidden {
            self.select(scene, test, items.clone())?;
            if !self.tuples.is_empty() {
                self.tuples.clear();
                return Ok(1);
            }
        }
        let Some((&first, others)) = step.required.split_first() else {
            self.tuples.extend(items);
            return Ok(1);
        };
        self.select(scene, first, items.clone())?;
        for (&test, width) in others.iter().zip(1..) {
            let so_far = self.tuples.len();
            if so_far == 0 {
                break;
            }
            self.select(scene, test, items.clone())?;
            self.combine(so_far, width)?;
        }
        Ok(step.required.len())
    }

    /// Appends to `tuples` those of `items` that pass a test.
    #[inline]
    fn select(&mut self, scene: &Scene, test: u32, items: Range<u32>) -> Result<(), Exhausted> {
        let test = &scene.tables.tests[test];
        for item in items {
            let Item { kind, class, span, .. } = self.view.items[item as usize];
            if kind == test.kind && self.tester.passes(scene, &mut self.work, test, class, span)? {
                self.tuples.push(item);
            }
        }
        Ok(())
    }

    /// Extends each tuple of `width` items before `boundary` by each item after it.
    fn combine(&mut self, boundary: usize, width: usize) -> Result<(), Exhausted> {
        let size = boundary.saturating_mul(self.tuples.len() - boundary);
        Work::hold(size)?;
        self.work.spend(size)?;
        std::mem::swap(&mut self.tuples, &mut self.spare);
        self.tuples.clear();
        let (shorter, passing) = self.spare.split_at(boundary);
        for tuple in shorter.chunks(width) {
            for &item in passing {
                let (before, after) = tuple.split_at(tuple.partition_point(|&other| other < item));
                self.tuples.extend(before.iter().chain([&item]).chain(after));
            }
        }
        Ok(())
    }
}
