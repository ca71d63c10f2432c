//! Runs applications that GATE saved, without Java.
//!
//! An application may be made of ANNIE's parts: reset, tokenisers, gazetteers, sentence splitters,
//! the Hepple tagger, JAPE grammars and the orthomatcher. Each does what GATE's does, quirks
//! included. What cannot be run is refused when the application is loaded.
//!
//! ```no_run
//! use std::path::Path;
//!
//! use ngalan_gate::Application;
//! use ngalan_text::Document;
//!
//! let application = Application::load(Path::new("news.gapp"), &["gate/plugins".into()])?;
//! let mut document = Document::new("Mr. Adams flew to Cardiff.");
//! application.runner().tag(&mut document)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod application;
mod entities;
mod error;
mod java;
mod resources;
mod saved;

pub use application::{Application, Runner};
pub use error::LoadError;
pub use ngalan_rules::jape::RunError;
