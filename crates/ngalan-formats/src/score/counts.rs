use std::iter::Sum;
use std::ops::AddAssign;

/// How many entities there were, and how many of them were paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    /// Entities in the gold data.
    pub gold: usize,
    /// Entities that were predicted.
    pub predicted: usize,
    /// Pairs with the same label and span.
    pub correct: usize,
    /// Pairs with the same label whose spans only overlap.
    pub partial: usize,
}

/// Percentages. One whose denominator is zero is 0, as in conlleval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Scores {
    /// The share of predictions that are right.
    pub precision: f64,
    /// The share of gold entities that were found.
    pub recall: f64,
    /// The harmonic mean of the two.
    pub f1: f64,
}

impl Counts {
    /// Gold entities that are in no pair.
    pub fn missing(self) -> usize {
        self.gold - self.correct - self.partial
    }

    /// Predictions that are in no pair.
    pub fn spurious(self) -> usize {
        self.predicted - self.correct - self.partial
    }

    /// Scores that count only correct pairs. These are conlleval's.
    pub fn strict(self) -> Scores {
        self.scores(0.0)
    }

    /// Scores that count partial pairs as right.
    pub fn lenient(self) -> Scores {
        self.scores(1.0)
    }

    /// The means of the strict and lenient scores, which Maynard et al. report.
    pub fn average(self) -> Scores {
        self.scores(0.5)
    }

    fn scores(self, credit: f64) -> Scores {
        let right = self.correct as f64 + credit * self.partial as f64;
        let percent = |total: usize| 100.0 * right / total.max(1) as f64;
        Scores {
            precision: percent(self.predicted),
            recall: percent(self.gold),
            f1: 2.0 * percent(self.gold + self.predicted),
        }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.gold += other.gold;
        self.predicted += other.predicted;
        self.correct += other.correct;
        self.partial += other.partial;
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        let mut total = Self::default();
        counts.for_each(|counts| total += counts);
        total
    }
}
