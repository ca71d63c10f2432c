//! How much the scores would vary over other samples of the same kind of text.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Counts, Evaluation};

const RESAMPLES: usize = 1000;

/// A 95% interval of strict F1, in percent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// The intervals of an [`Evaluation`].
#[derive(Clone, Debug, PartialEq)]
pub struct Intervals<'a> {
    /// Over all labels.
    pub overall: Interval,
    /// For each label.
    pub by_label: BTreeMap<&'a str, Interval>,
}

impl Evaluation {
    /// Percentile intervals from 1,000 resamples of the sentences. A seed always gives the same.
    pub fn intervals(&self, seed: u64) -> Intervals<'_> {
        let labels: Vec<_> = self.by_label().into_keys().collect();
        let outcomes = Vec::from_iter(self.outcomes().map(|(mention, counts)| {
            let sentence =
                self.sentences.partition_point(|&start| start <= mention.positions.start);
            (
                sentence.saturating_sub(1),
                labels.partition_point(|&label| label < &*mention.label),
                counts,
            )
        }));
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut draws = vec![0; self.sentences.len().max(1)];
        let (mut overall, mut by_label) = (Vec::new(), vec![Vec::new(); labels.len()]);
        for _ in 0..RESAMPLES {
            draws.fill(0);
            for _ in 0..draws.len() {
                let sentence = random.random_range(0..draws.len());
                draws[sentence] += 1;
            }
            let mut totals = vec![Counts::default(); labels.len()];
            for &(sentence, label, counts) in &outcomes {
                totals[label] += counts.times(draws[sentence]);
            }
            overall.extend(f1(totals.iter().copied().sum()));
            by_label.iter_mut().zip(totals).for_each(|(scores, total)| scores.extend(f1(total)));
        }
        let by_label = labels.into_iter().zip(by_label.into_iter().map(interval)).collect();
        Intervals { overall: interval(overall), by_label }
    }
}

impl Counts {
    fn times(self, factor: usize) -> Self {
        let [gold, predicted, correct, partial] =
            [self.gold, self.predicted, self.correct, self.partial].map(|count| count * factor);
        Self { gold, predicted, correct, partial }
    }
}

/// A resample in which a label does not occur says nothing about it.
fn f1(counts: Counts) -> Option<f64> {
    (counts.gold + counts.predicted > 0).then(|| counts.strict().f1)
}

/// The range that is left when 2.5% of the scores are cut from each end.
fn interval(mut scores: Vec<f64>) -> Interval {
    scores.sort_unstable_by(f64::total_cmp);
    let tail = scores.len() / 40;
    let [low, high] =
        [scores.get(tail), scores.iter().nth_back(tail)].map(|end| end.copied().unwrap_or(0.0));
    Interval { low, high }
}
