//! How right the table is, judged by the random sentences that a speaker marked unaided.

use std::collections::BTreeMap;

use ngalan_formats::score::evaluate;
use ngalan_text::Document;

use super::Answers;
use super::apply::given;
use crate::passage::{excerpt, passages};

/// With fewer names, resampling gives an interval that is narrow by accident.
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
        let interval = evaluation.intervals(0).overall;
        (names >= FEWEST_NAMES).then_some(Accuracy {
            precision: scores.precision,
            recall: scores.recall,
            f1: scores.f1,
            interval: (interval.low, interval.high),
            sentences: gold.len(),
            names,
        })
    }
}
