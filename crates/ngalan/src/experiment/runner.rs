//! Running the trials that the cache lacks, several at a time.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{fmt, panic, thread};

use ngalan_neural::VectorTable;
use ngalan_text::Language;

use super::cache::Cache;
use super::report::{Report, Run};
use super::trial::Trial;
use super::vectors::Alignments;
use super::{Experiment, ExperimentError};
use crate::Result;

/// A step of an experiment, for showing progress.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A language's word vectors are about to be trained.
    TrainingVectors(Language),
    /// A tagger has been trained and scored.
    Scored {
        /// Its system, column and seed.
        trial: &'a str,
        /// In percent.
        f1: f64,
        /// How many scores there are now, with those from earlier runs.
        done: usize,
        /// How many there will be.
        total: usize,
    },
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TrainingVectors(language) => {
                write!(f, "Learning vectors for {}", language.name())
            }
            Self::Scored { trial, f1, done, total } => {
                write!(f, "[{done}/{total}] {trial}: F1 {f1:.1}")
            }
        }
    }
}

pub fn run(
    experiment: &Experiment,
    cache: &Cache,
    threads: usize,
    observe: &(dyn Fn(Event<'_>) + Sync),
) -> Result<Report> {
    let (mut runs, mut pending) = (Vec::new(), Vec::new());
    for trial in Trial::all(experiment) {
        match trial.saved(cache) {
            Some(score) => runs.push(Run::new(&trial, score)),
            None => pending.push(trial),
        }
    }
    let (vectors, alignments) = match &experiment.vectors {
        None => (None, Alignments::new()),
        Some(step) => match step.saved_alignments(cache) {
            Some(saved) if !pending.iter().any(|trial| trial.system().vectors) => (None, saved),
            _ => step.run(cache, threads, observe).map(|(table, how)| (Some(table), how))?,
        },
    };

    let threads = threads.min(pending.len());
    let crew = Crew {
        cache,
        vectors,
        observe,
        done: AtomicUsize::new(runs.len()),
        total: runs.len() + pending.len(),
        queue: Mutex::new(interleaved(pending, threads)),
    };
    thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads).map(|_| scope.spawn(|| crew.work())));
        workers.into_iter().try_for_each(|worker| {
            runs.extend(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?);
            Result::<_>::Ok(())
        })
    })?;
    Ok(Report::new(experiment, runs, alignments))
}

/// The trials of one system and seed wait for one source model. So `threads` such families take
/// turns, which keeps every thread busy and few models in memory.
fn interleaved(trials: Vec<Trial<'_>>, threads: usize) -> VecDeque<Trial<'_>> {
    let families = trials.chunk_by(|a, b| (a.row, a.seed) == (b.row, b.seed)).enumerate();
    let turns = families.flat_map(|(at, family)| (0..family.len()).map(move |n| (at / threads, n)));
    let mut trials = Vec::from_iter(Vec::from_iter(turns).into_iter().zip(trials));
    trials.sort_by_key(|&(turn, _)| turn);
    trials.into_iter().map(|(_, trial)| trial).collect()
}

/// What the threads share.
struct Crew<'a> {
    cache: &'a Cache,
    vectors: Option<VectorTable>,
    observe: &'a (dyn Fn(Event<'_>) + Sync),
    done: AtomicUsize,
    total: usize,
    queue: Mutex<VecDeque<Trial<'a>>>,
}

impl Crew<'_> {
    /// Runs trials until none is left. A failure leaves none for the other threads either.
    fn work(&self) -> Result<Vec<Run>> {
        let queue = || self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        std::iter::from_fn(|| queue().pop_front())
            .map(|trial| self.finish(&trial).inspect_err(|_| queue().clear()))
            .collect()
    }

    fn finish(&self, trial: &Trial<'_>) -> Result<Run> {
        let name = trial.to_string();
        // Another row may have come to the same trial meanwhile, as at a share of zero.
        let score = trial.saved(self.cache).map_or_else(|| trial.run(self.vectors.as_ref()), Ok);
        let score =
            score.map_err(|cause| ExperimentError::Training { trial: name.clone(), cause })?;
        self.cache.put(trial.key(), &score)?;
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        (self.observe)(Event::Scored { trial: &name, f1: score.f1, done, total: self.total });
        Ok(Run::new(trial, score))
    }
}
