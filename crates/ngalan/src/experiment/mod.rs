//! Experiments: a grid of taggers, shares of the target's data and seeds, trained and scored.
//!
//! ```no_run
//! use std::path::Path;
//!
//! use ngalan::experiment::Experiment;
//!
//! let experiment = Experiment::load(Path::new("transfer.toml"), Path::new("data"))?;
//! let report = experiment.run(Path::new("results/cache"), 4, &|event| eprintln!("{event}"))?;
//! println!("{}", report.markdown());
//! # Ok::<(), ngalan::Error>(())
//! ```

mod cache;
mod corpus;
mod error;
mod plan;
mod report;
mod runner;
mod system;
mod trial;
mod vectors;
mod warnings;

use std::path::Path;

pub use error::ExperimentError;
pub use report::Report;
pub use runner::Event;
pub use warnings::Warning;

use self::cache::Cache;
use self::corpus::Corpus;
use self::plan::Plan;
use self::system::System;
use self::vectors::VectorStep;
use crate::Result;

/// An experiment's file, checked, with its corpora read.
pub struct Experiment {
    plan: Plan,
    /// The rows of its table.
    systems: Vec<System>,
    target: Corpus,
    sources: Vec<Corpus>,
    vectors: Option<VectorStep>,
}

/// A column of an experiment's table.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Column {
    /// Trained on the sources alone, and scored on this source's test set.
    Source(usize),
    /// Trained with this share of the target's data too, and scored on the target's test set.
    Share(f64),
}

impl Experiment {
    /// Reads the TOML file at `path`, whose own paths start from the folder `data`.
    ///
    /// # Errors
    ///
    /// If the file is malformed or contradicts itself, or a file that it names cannot be read.
    pub fn load(path: &Path, data: &Path) -> Result<Self> {
        let plan = Plan::read(path)?;
        let systems = System::all(&plan)?;
        let target = Corpus::read(&plan.target, &plan, data)?;
        let sources = plan.sources.iter().map(|files| Corpus::read(files, &plan, data));
        let sources = sources.collect::<Result<_>>()?;
        let vectors = plan.vectors.as_ref().filter(|_| systems.iter().any(|system| system.vectors));
        let vectors = vectors.map(|vectors| VectorStep::new(vectors, data)).transpose()?;
        Ok(Self { plan, systems, target, sources, vectors })
    }

    /// Trains and scores whatever the folder `cache` does not hold yet, `threads` cells at a time.
    ///
    /// Each result is saved as it comes, under a fingerprint of its settings and data, so a run
    /// that is stopped resumes, and experiments can share a cache. Threads change no result.
    ///
    /// # Errors
    ///
    /// If the cache cannot be written, or vectors or a tagger cannot be trained.
    pub fn run(
        &self,
        cache: &Path,
        threads: usize,
        observe: &(dyn Fn(Event<'_>) + Sync),
    ) -> Result<Report> {
        runner::run(self, &Cache::open(cache)?, threads.max(1), observe)
    }

    /// How many scores it takes, and how many of those the folder `cache` holds.
    pub fn progress(&self, cache: &Path) -> (usize, usize) {
        let (cache, trials) = (Cache::at(cache), trial::Trial::all(self));
        (trials.len(), trials.iter().filter(|trial| trial.saved(&cache).is_some()).count())
    }

    fn heading(&self, column: Column) -> String {
        match column {
            Column::Source(index) => format!("on {}", self.sources[index].name),
            Column::Share(share) => format!("{}%", (share * 1e6).round() / 1e4),
        }
    }
}
