//! Finding the names of a collection: adapting to its text, and learning from the answers.

mod consensus;
mod finder;
mod habits;
mod learning;

use std::num::NonZeroUsize;
use std::{panic, thread};

use ngalan::learn::Model;
use ngalan::pack::Pack;
use ngalan::rules::Rules;
use ngalan::{Blend, Pipeline, PipelineBuilder};
use ngalan_formats::runs_of;
use ngalan_text::{Document, Span};

pub use finder::Finder;

use crate::Result;
use crate::answers::Answers;

/// Less text is not worth a thread.
const LEAST_SHARE_BYTES: usize = 128 << 10;

/// All that tagging needs but a model.
pub struct Tagging<'a> {
    pub builder: PipelineBuilder,
    pub pack: &'a Pack,
    pub answers: &'a Answers,
    pub threads: NonZeroUsize,
}

/// What tagging leaves beside the documents' entities, which include faint guesses.
pub struct Tagged {
    pub pipeline: Pipeline,
    /// The score at which a guess enters the table.
    pub threshold: f32,
    /// For each document, the stretches that answers show to hold no further names.
    pub cleared: Vec<Vec<Span>>,
}

impl Tagging<'_> {
    /// Replaces the entities with the model's guesses, corrected by the collection and the answers.
    pub fn tag(&self, model: Option<&Model>, documents: &mut [Document]) -> Result<Tagged> {
        let (builder, threshold) = match model {
            Some(model) => {
                (self.builder.clone().with_model(model.clone()), Blend::of(model).threshold)
            }
            None => (self.builder.clone(), Rules::WORTH_REPORTING),
        };
        let pipeline = builder.build()?;
        guess(&pipeline, documents, self.threads)?;
        consensus::reconcile(documents, self.pack);
        Ok(Tagged { pipeline, threshold, cleared: self.answers.apply(documents, self.pack) })
    }
}

/// Runs the pipeline, keeping its faint guesses, on an equal run of documents for each thread.
fn guess(pipeline: &Pipeline, documents: &mut [Document], threads: NonZeroUsize) -> Result<()> {
    let bytes: usize = documents.iter().map(|document| document.text.len()).sum();
    thread::scope(|scope| {
        let shares = runs_of(documents, bytes.div_ceil(threads.get()).max(LEAST_SHARE_BYTES));
        let workers = Vec::from_iter(shares.map(|share| {
            scope.spawn(|| {
                let mut worker = pipeline.worker();
                worker.share_memory(threads.get());
                Ok(worker.find_all(share)?)
            })
        }));
        workers.into_iter().try_for_each(|worker| {
            worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    })
}
