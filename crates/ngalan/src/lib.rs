//! Finds people, places, organisations and dates in languages with little or no labelled data.

mod error;
pub mod experiment;
pub mod learn;
pub mod pack;
mod pipeline;
pub mod project;
pub mod rules;
mod sentences;
pub mod stream;

pub use error::{Error, Result};
pub use pipeline::{Blend, Engine, EngineError, Notice, Pipeline, PipelineBuilder, Worker};
pub use sentences::read_sentences;
