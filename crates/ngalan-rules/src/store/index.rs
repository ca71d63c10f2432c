//! The annotations of one type, ordered so that they can be found by position.

use ngalan_text::Span;

use super::AnnotationId;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub span: Span,
    pub id: AnnotationId,
    /// The furthest end of this entry and those before it in its run.
    reach: u32,
}

/// Runs of entries, each sorted by start and then by age.
///
/// Stages add in document order, so there is usually one run for each. A run is merged into the one
/// before it unless it is under half as long: any order of adding takes O(n log n) time.
#[derive(Debug, Default)]
pub(super) struct KindIndex {
    entries: Vec<Entry>,
    /// Where each run but the first begins.
    breaks: Vec<usize>,
    /// Counts additions, removals and changes.
    pub version: u64,
}

impl KindIndex {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.breaks.clear();
    }

    #[inline]
    pub fn push(&mut self, span: Span, id: AnnotationId) {
        self.version += 1;
        let mut reach = span.end;
        match self.entries.last() {
            Some(last) if last.span.start > span.start => self.begin_run(),
            Some(last) => reach = reach.max(last.reach),
            None => {}
        }
        self.entries.push(Entry { span, id, reach });
    }

    fn begin_run(&mut self) {
        while let Some(&middle) = self.breaks.last() {
            let first = self.breaks.iter().rev().nth(1).copied().unwrap_or(0);
            if 2 * (self.entries.len() - middle) < middle - first {
                break;
            }
            self.breaks.pop();
            merge(&mut self.entries[first..]);
        }
        self.breaks.push(self.entries.len());
    }

    /// Merges all runs into one.
    pub fn settle(&mut self) {
        if !self.breaks.is_empty() {
            self.breaks.clear();
            merge(&mut self.entries);
        }
    }

    /// Every entry: in document order after [`settle`](Self::settle).
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// A superset of the entries that start in `first..=last` and end at or after `reach`.
    pub fn near(&self, first: u32, last: u32, reach: u32) -> impl Iterator<Item = &Entry> {
        let starts = [0].into_iter().chain(self.breaks.iter().copied());
        let ends = self.breaks.iter().copied().chain([self.entries.len()]);
        starts.zip(ends).flat_map(move |(start, end)| {
            let run = &self.entries[start..end];
            let from = run.partition_point(|entry| entry.span.start < first || entry.reach < reach);
            run[from..].iter().take_while(move |entry| entry.span.start <= last)
        })
    }
}

fn merge(runs: &mut [Entry]) {
    // The stable sort finds the runs and merges them, and leaves ties in order of age.
    runs.sort_by_key(|entry| entry.span.start);
    let mut reach = 0;
    for entry in runs {
        reach = reach.max(entry.span.end);
        entry.reach = reach;
    }
}
