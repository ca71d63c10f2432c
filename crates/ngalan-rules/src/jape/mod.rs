//! JAPE: regular expressions over annotations, with actions that add and change annotations.
//!
//! The language is GATE's, with declarative actions for what GATE needs Java to do.
//!
//! ```
//! use std::sync::Arc;
//!
//! use ngalan_rules::jape::{Grammar, Transducer};
//! use ngalan_rules::store::{Features, Store};
//! use ngalan_text::Span;
//!
//! let source = r#"
//!     Phase: People
//!     Input: Token
//!     Options: control = appelt
//!
//!     Rule: Marked
//!     {Token@string == "si"} (({Token@string =~ "^\\p{Lu}"})+):name --> :name.Person = {}
//! "#;
//! let mut transducer = Transducer::new(Arc::new(Grammar::parse("people.jape", source)?));
//!
//! let text = "si Leo Pairat miingon";
//! let mut store = Store::default();
//! let (token, person) = (store.symbol("Token"), store.symbol("Person"));
//! for (start, end) in [(0, 2), (3, 6), (7, 13), (14, 21)] {
//!     store.add(token, Span::new(start, end), Features::NONE);
//! }
//! transducer.run(text, &mut store)?;
//!
//! let names: Vec<_> = store.of_kind(person).map(|id| &text[store[id].span.range()]).collect();
//! assert_eq!(names, ["Leo Pairat"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod automaton;
mod diagnostic;
mod grammar;
mod matcher;
mod parser;
mod regex;
mod syntax;
mod transducer;

pub use action::Match;
pub use diagnostic::{Diagnostic, GrammarError, Place, RunError};
pub use grammar::{Grammar, sibling};
pub use matcher::{StandIns, clean_string};
pub use parser::unescape;
pub use regex::{JavaRegex, RegexError};
pub use syntax::{CodeBlock, CodeRole};
pub use transducer::{CodeRunner, Outcome, Sets, Transducer};
