//! Spelling to IPA, articulatory features, sound keys and readable Latin.
//!
//! A [`Transcriber`] turns words into sounds with tables in Epitran's formats. Sounds are what
//! lets one name be recognised in two scripts:
//!
//! ```
//! use ngalan_sound::{Transcriber, name_distance, sound_key};
//!
//! let mut worker = Transcriber::for_language("amh".parse()?).worker();
//! assert_eq!(worker.ipa("ሰላም"), "səlam");
//!
//! let ethiopic = worker.segments("መቐለ").to_vec();
//! let latin = worker.segments("Mekelle");
//! let (mut key, mut other_key) = (String::new(), String::new());
//! sound_key(&ethiopic, &mut key);
//! sound_key(latin, &mut other_key);
//! assert_eq!(key, other_key);
//! assert!(name_distance(&ethiopic, latin) < 0.2);
//! # Ok::<(), ngalan_text::LanguageError>(())
//! ```

mod chart;
mod error;
mod features;
mod gaps;
mod names;
mod reader;
mod rewrite;
mod segment;
mod table;
mod transcriber;

pub use error::TableError;
pub use features::{FEATURE_COUNT, FEATURE_NAMES};
pub use gaps::Gap;
pub use names::{Pronunciation, SAME_NAME, name_distance, readable_latin, sound_key, sound_sketch};
pub use segment::Segment;
pub use transcriber::{Transcriber, TranscriberWorker};
