//! The name matcher: which mentions in a document are forms of one name.
//!
//! It is the orthomatcher of Maynard et al. (2003, section 3.5), by which an unknown `Pairat`
//! becomes a person because of `Leo Pairat`.
//!
//! ```
//! use ngalan_rules::lists::Affixes;
//! use ngalan_rules::names::{NameMatcher, NameWords, Relation};
//!
//! let words = NameWords::new(["Gov."], ["of", "and"], ["City", "Inc."]);
//! let mut matcher = NameMatcher::new("ceb".parse()?, Affixes::default(), words);
//! let [full, surname, other] = ["Gov. Roel Degamo", "DEGAMO", "Janice Degamo"].map(|n| matcher.name(n));
//! assert_eq!(surname.relation(&full, "PER"), Some(Relation::Part));
//! assert_eq!(other.relation(&full, "PER"), None);
//! # Ok::<(), ngalan_text::LanguageError>(())
//! ```

mod matcher;
mod name;
mod reader;

pub use matcher::NameMatcher;
pub use name::{Name, Relation};
pub use reader::NameWords;
