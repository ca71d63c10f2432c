//! The fast path: a model made ready to run, and the workers that run it.

mod cache;
mod worker;

use std::sync::Arc;

pub use worker::{Guidance, TaggerWorker};

use crate::layers::{Transitions, Weights};
use crate::network::Network;
use crate::{Error, Model, Precision, WordReader};

/// A model laid out for this processor. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Tagger(Arc<Prepared>);

struct Prepared {
    model: Model,
    network: Network,
    weights: Weights,
    transitions: Transitions,
    labels: Vec<Arc<str>>,
    precision: Precision,
}

impl Tagger {
    /// Prepares `model` for tagging.
    ///
    /// # Errors
    ///
    /// If the model has not been trained.
    pub fn new(model: Model, precision: Precision) -> Result<Self, Error> {
        let network = Network::new(&model);
        let values = model.weights_for(&network.layout).ok_or(Error::Untrained)?;
        let weights = Weights::new(&network.layout, values, precision);
        let transitions = network.crf(&weights);
        let labels = model.labels().iter().map(|label| label.as_str().into()).collect();
        Ok(Self(Arc::new(Prepared { model, network, weights, transitions, labels, precision })))
    }

    /// The model that it runs.
    pub fn model(&self) -> &Model {
        &self.0.model
    }

    /// A worker for the language of `reader`, with its own buffers and cache.
    pub fn worker(&self, reader: WordReader) -> TaggerWorker {
        TaggerWorker::new(Arc::clone(&self.0), reader)
    }
}
