//! Documents, offsets, folding, tokens and sentences for every script.
//!
//! Text is never altered: everything found in it is a [`Span`] of its bytes.

mod document;
mod entity;
mod fold;
mod language;
mod span;
mod word_table;

pub use document::Document;
pub use entity::{Entity, Source};
pub use fold::{fold, fold_into};
pub use language::{Language, LanguageError};
pub use span::Span;
pub use word_table::WordTable;
