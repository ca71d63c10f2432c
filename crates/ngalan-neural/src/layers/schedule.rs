use std::cmp::Reverse;
use std::ops::Range;

use crate::math::Ragged;

/// The order in which an LSTM visits the items of many sequences at once, without padding.
///
/// Sequences go longest first, so those still running are always the first rows of the state.
/// For `[[0], [1, 2, 3]]` the forward steps are `[1, 0] [2] [3]` and the backward `[3, 0] [2] [1]`.
#[derive(Debug, Default)]
pub(super) struct Schedule {
    sequences: Vec<Range<usize>>,
    /// For each direction, the items of each step.
    pub steps: [Ragged<u32>; 2],
}

impl Schedule {
    /// How many sequences it steps through.
    pub fn sequences(&self) -> usize {
        self.sequences.len()
    }

    pub fn plan(&mut self, sequences: impl Iterator<Item = Range<usize>>) {
        self.sequences.clear();
        self.sequences.extend(sequences);
        self.sequences.sort_unstable_by_key(|sequence| (Reverse(sequence.len()), sequence.start));
        let [forward, backward] = &mut self.steps;
        forward.clear();
        backward.clear();
        for step in 0..self.sequences.first().map_or(0, Range::len) {
            let running = &self.sequences[..self.sequences.partition_point(|s| s.len() > step)];
            forward.push(running.iter().map(|sequence| (sequence.start + step) as u32));
            backward.push(running.iter().map(|sequence| (sequence.end - 1 - step) as u32));
        }
    }
}
