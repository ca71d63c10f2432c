//! Parts of speech, by the Hepple tagger: a lexicon, guesses for unknown words, and optional
//! context rules (Maynard et al. 2003, sections 3.1 and 3.2).
//!
//! ```
//! use ngalan_rules::lexicon::{Lexicon, PosTagger};
//!
//! let lexicon = Lexicon::parse("to TO\nthe DT\nflood NN VB", ' ')?;
//! let tagger = PosTagger::new(lexicon, "NN VB PREVTAG TO")?;
//! let mut tags = Vec::new();
//! tagger.tag(&["to", "flood", "Cebu"], &mut tags);
//! assert!(tags.iter().map(|&tag| tagger.name(tag)).eq(["TO", "VB", "NNP"]));
//! # Ok::<(), ngalan_rules::lexicon::LexiconError>(())
//! ```

mod context;
mod dictionary;
mod entries;
mod error;
mod guess;
mod tagger;

pub use entries::{Lexicon, Tag};
pub use error::LexiconError;
pub use tagger::PosTagger;
