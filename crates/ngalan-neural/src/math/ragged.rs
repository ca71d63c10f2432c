use std::ops::{Index, Range};

/// Sequences of different lengths in one buffer: `[[a, b], [c]]` is items `a b c` and ends `2 3`.
#[derive(Clone, Debug)]
pub(crate) struct Ragged<T> {
    pub items: Vec<T>,
    ends: Vec<usize>,
}

impl<T> Default for Ragged<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: Vec::new() }
    }
}

impl<T> Ragged<T> {
    pub fn push(&mut self, sequence: impl IntoIterator<Item = T>) {
        self.items.extend(sequence);
        self.close();
    }

    /// Ends a sequence whose items were pushed straight onto `items`.
    pub fn close(&mut self) {
        self.ends.push(self.items.len());
    }

    /// Filters the items of the sequence that has not been closed yet.
    pub fn retain_open(&mut self, mut keep: impl FnMut(&T) -> bool) {
        let start = self.ends.last().copied().unwrap_or(0);
        self.items.extract_if(start.., |item| !keep(item)).for_each(drop);
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.ends.clear();
    }

    /// Replaces each item with what `map` gives for it, or drops it.
    pub fn filter_map(&mut self, mut map: impl FnMut(&T) -> Option<T>) {
        let (mut read, mut written) = (0, 0);
        for end in &mut self.ends {
            for at in read..*end {
                if let Some(item) = map(&self.items[at]) {
                    self.items[written] = item;
                    written += 1;
                }
            }
            (read, *end) = (*end, written);
        }
        self.items.truncate(written);
    }

    /// The number of sequences.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Where a sequence lies in `items`.
    #[inline(always)]
    pub fn range(&self, sequence: usize) -> Range<usize> {
        sequence.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[sequence]
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.len()).map(|sequence| self.range(sequence))
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.ranges().map(|range| &self.items[range])
    }
}

impl<T> Index<usize> for Ragged<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, sequence: usize) -> &[T] {
        &self.items[self.range(sequence)]
    }
}
