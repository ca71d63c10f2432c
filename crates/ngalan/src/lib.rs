//! Finds people, places, organisations and dates in languages with little or no labelled data.
//!
//! ```
//! let pipeline = ngalan::load("ceb")?;
//! let document = pipeline.tag("Miabot si Maria Santos sa Cebu.")?;
//! let names: Vec<_> = document.entities.iter().map(|name| document.slice(name.span)).collect();
//! assert_eq!(names, ["Maria Santos", "Cebu"]);
//! # Ok::<(), ngalan::Error>(())
//! ```
//!
//! A [`Pipeline`] is immutable, and threads share it. For many texts each thread keeps a
//! [`Worker`], which remembers the words that it has met. A [`Span`] counts bytes.
//!
//! ```
//! use ngalan::{Engine, Pipeline};
//!
//! let pipeline = Pipeline::builder("ceb".parse()?).engine(Engine::Rules).build()?;
//! let mut worker = pipeline.worker();
//! let documents = worker.tag_texts(["Baha sa Cebu.", "salamat kaayo"])?;
//! assert_eq!(documents[0].entities[0].span.range(), 8..12);
//! assert!(documents[1].entities.is_empty());
//! # Ok::<(), ngalan::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | choose a model, a pack or a table of names | [`PipelineBuilder`] |
//! | tag files of any size on several threads | [`stream`] |
//! | train or adapt a model | [`learn`] |
//! | read, check or draft a language pack | [`pack`] |
//! | carry labels across a translation | [`project`] |

mod credits;
mod error;
pub mod experiment;
pub mod learn;
pub mod pack;
mod pipeline;
pub mod project;
pub mod rules;
mod sentences;
pub mod stream;

pub use credits::{CREDITS, LICENCES};
pub use error::{Error, Result};
pub use ngalan_text::{Document, Entity, Language, LanguageError, Offsets, Source, Span, Unit};
pub use pipeline::{Blend, Engine, EngineError, Notice, Pipeline, PipelineBuilder, Worker, load};
pub use sentences::read_sentences;
