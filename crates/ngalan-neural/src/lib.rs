//! A phonological BiLSTM-CRF tagger, its trainer and word vectors.
//!
//! A [`Model`] is plain data. [`train`] makes one from labelled documents, and a [`Tagger`] runs it:
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use ngalan_neural::*;
//! use ngalan_sound::Transcriber;
//! use ngalan_text::{Document, Entity, Source};
//!
//! let mut document = Document::default();
//! document.push_sentence(["Miabot", "si", "Ana", "."]);
//! let span = document.tokens[2];
//! document.entities.push(Entity { span, label: "PER".into(), score: 1.0, source: Source::Input });
//! let documents = [document];
//!
//! let language = "ceb".parse()?;
//! let reader = || WordReader::new(language, &Transcriber::for_language(language));
//! let corpora = vec![Corpus::new(reader(), &documents)];
//! let untrained = Model::new(Architecture::default());
//! let settings = TrainingSettings::default();
//! let model = train(&untrained, corpora, vec![], &settings, |_| ControlFlow::Continue(()))?;
//!
//! let mut worker = Tagger::new(model, Precision::Int8)?.worker(reader());
//! assert_eq!(worker.tag(&documents, Guidance::default(), None)[0][0].span, span);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod architecture;
mod error;
mod features;
mod layers;
mod math;
mod model;
mod network;
mod tagger;
mod tags;
mod train;
pub mod vectors;

pub use architecture::{Architecture, CharacterSizes, Decoding};
pub use error::Error;
pub use features::{Clues, Habits, VectorTable, WordReader};
pub use math::Precision;
pub use model::Model;
pub use tagger::{Guidance, Tagger, TaggerWorker};
pub use train::{Corpus, Optimizer, Progress, TrainingSettings, train};
