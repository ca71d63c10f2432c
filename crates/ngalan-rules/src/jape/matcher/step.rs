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
    passing: Vec<u32>,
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
            if !self.passing.is_empty() {
                return Ok(1);
            }
        }
        let Some((&first, others)) = step.required.split_first() else {
            self.tuples.extend(items);
            return Ok(1);
        };
        self.select(scene, first, items.clone())?;
        std::mem::swap(&mut self.tuples, &mut self.passing);
        for (&test, width) in others.iter().zip(1..) {
            if self.tuples.is_empty() {
                break;
            }
            self.select(scene, test, items.clone())?;
            self.combine(width)?;
        }
        Ok(step.required.len())
    }

    /// Puts in `passing` those of `items` that pass a test.
    #[inline]
    fn select(&mut self, scene: &Scene, test: u32, items: Range<u32>) -> Result<(), Exhausted> {
        let test = &scene.tables.tests[test];
        self.passing.clear();
        for item in items {
            let Item { kind, class, span, .. } = self.view.items[item as usize];
            if kind == test.kind && self.tester.passes(scene, &mut self.work, test, class, span)? {
                self.passing.push(item);
            }
        }
        Ok(())
    }

    /// Extends each tuple of `width` items by each passing item.
    fn combine(&mut self, width: usize) -> Result<(), Exhausted> {
        let size = self.tuples.len().saturating_mul(self.passing.len());
        Work::hold(size)?;
        self.work.spend(size)?;
        std::mem::swap(&mut self.tuples, &mut self.spare);
        self.tuples.clear();
        for tuple in self.spare.chunks(width) {
            for &item in &self.passing {
                let (before, after) = tuple.split_at(tuple.partition_point(|&other| other < item));
                self.tuples.extend(before.iter().chain([&item]).chain(after));
            }
        }
        Ok(())
    }
}
