//! Documents, offsets, folding, tokens and sentences for every script.
//!
//! Text is never altered: everything found in it is a [`Span`] of its bytes.

mod class;
mod document;
mod entity;
mod fold;
mod language;
mod offsets;
mod script;
mod shape;
mod span;
mod tokenizer;
mod word_table;

pub use class::CharClass;
pub use document::Document;
pub use entity::{Entity, Source};
pub use fold::{fold, fold_into, loose_fold, normalize, normalize_into, push_loose_fold};
pub use language::{Language, LanguageError};
pub use offsets::{Offsets, Unit};
pub use script::Script;
pub use shape::{Case, Kind, Shape};
pub use span::Span;
pub use tokenizer::Tokenizer;
pub use word_table::WordTable;
