//! Lists of names and clue words, and finding their entries in a text.
//!
//! A [`ListsBuilder`] compiles entries into [`Lists`], which a program can embed and use in place.
//! A [`ListMatcher`] searches several of those at once, for one language.
//!
//! ```
//! use ngalan_rules::lists::{Affixes, List, ListMatcher, ListsBuilder};
//! use ngalan_text::{Document, Tokenizer};
//!
//! let mut builder = ListsBuilder::default();
//! let places = builder.add_list(List { major: "location".into(), ..List::default() })?;
//! builder.add(places, "አዲስ አበባ", &[("code", "ET14")])?;
//!
//! let amharic = "amh".parse()?;
//! let mut matcher = ListMatcher::new(vec![builder.build()], amharic, Affixes::new(["በ"], ["ን"]));
//! let mut document = Document::new("በዐዲስ፡አበባ ይኖራል።");
//! Tokenizer::for_language(amharic).tokenize(&mut document);
//! let mut matches = Vec::new();
//! matcher.find(&document, &mut matches);
//!
//! assert_eq!(document.slice(matches[0].span), "ዐዲስ፡አበባ");
//! assert_eq!(matcher.entry(&matches[0]).feature("code"), Some("ET14"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod affixes;
mod builder;
mod compiled;
mod error;
mod forms;
mod index;
mod index_file;
mod key;
mod list;
mod listener;
mod matcher;
mod matches;
mod search;
mod sound_index;
mod sounds;

pub use affixes::Affixes;
pub use builder::ListsBuilder;
pub use compiled::Lists;
pub use error::ListError;
pub use index_file::{IndexLine, parse_entries, parse_index};
pub use list::{Entry, List, ListId};
pub use listener::SoundScope;
pub use matcher::ListMatcher;
pub use matches::{Edge, Fit, Match, Membership, Role, keep_longest};

pub(crate) use forms::{Cutter, Forms, is_telling};
pub(crate) use index_file::numbered_lines;
