//! How right the table is, judged by the random sentences that a speaker marked unaided.

use std::collections::BTreeMap;

use ngalan_formats::score::{Counts, evaluate};
use ngalan_text::Document;

use super::Answers;
use super::apply::given;
use crate::passage::{excerpt, passages};

/// With fewer names, the interval is too wide to tell anything.
const FEWEST_NAMES: usize = 10;

/// An estimate of the table's accuracy, in percent, over all labels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accuracy {
    /// The share of the table's mentions that are right.
    pub precision: f64,
    /// The share of the text's names that it has.
    pub recall: f64,
    /// Their harmonic mean.
    pub f1: f64,
    /// The 95% interval of `f1`.
    pub interval: (f64, f64),
    /// The sentences that it rests on.
    pub sentences: usize,
    /// The names in them.
    pub names: usize,
}

impl Answers {
    /// Scores the entities at or above `threshold`. The held-out answers must not be applied yet.
    pub fn accuracy(&self, documents: &[Document], threshold: f32) -> Option<Accuracy> {
        let held_out = self.sentences.iter().filter(|(_, (_, is_held_out))| *is_held_out);
        let mut marks: BTreeMap<_, _> = held_out
            .filter_map(|(text, (poll, _))| Some((&**text, poll.verdict()?.value)))
            .collect();
        let (mut gold, mut found) = (Vec::new(), Vec::new());
        for document in documents {
            for tokens in passages(document) {
                let text = document.slice(document.span_of(tokens.clone()));
                let Some(marks) = marks.remove(text) else { continue };
                let names =
                    marks.iter().filter_map(|mark| Some(given(mark.span_in(text)?, &mark.label)));
                let mut passage = excerpt(document, tokens);
                passage.entities.retain(|entity| entity.score >= threshold);
                gold.push(Document { entities: names.collect(), ..passage.clone() });
                found.push(passage);
            }
        }
        let evaluation = evaluate(&gold, &found).ok()?;
        let (scores, names) = (evaluation.overall().strict(), evaluation.overall().gold);
        let (resampled, (low, high)) =
            (evaluation.intervals(0).overall, wilson(evaluation.overall()));
        (names >= FEWEST_NAMES).then_some(Accuracy {
            precision: scores.precision,
            recall: scores.recall,
            f1: scores.f1,
            interval: (resampled.low.min(low), resampled.high.max(high)),
            sentences: gold.len(),
            names,
        })
    }
}

/// Wilson's 95% interval for F1. Resampling alone claims certainty if a small sample has no mistake.
///
/// Of the names that are true or found, the share `j` that are both is a proportion, and F1 = 2j / (1 + j).
fn wilson(counts: Counts) -> (f64, f64) {
    const Z: f64 = 1.96;
    let n = (counts.gold + counts.predicted - counts.correct).max(1) as f64;
    let right = counts.correct as f64;
    let spread = Z * (right * (n - right) / n + Z * Z / 4.0).sqrt();
    let f1 = |spread: f64| {
        let j = (right + Z * Z / 2.0 + spread) / (n + Z * Z);
        200.0 * j / (1.0 + j)
    };
    (f1(-spread), f1(spread))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_sample_without_mistakes_is_not_certain() {
        let (low, high) = wilson(Counts { gold: 10, predicted: 10, correct: 10, partial: 0 });
        assert_eq!((low.round(), high.round()), (84.0, 100.0));
    }
}
