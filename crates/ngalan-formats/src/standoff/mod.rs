//! Other tools' formats, which keep annotations apart from the text. Theirs may overlap, have
//! features and be related, as a document's entities may not, so they pass through a wider model.

pub(crate) mod bdoc;
pub(crate) mod brat;
mod entities;
pub(crate) mod gate;
pub(crate) mod label_studio;
mod model;
mod offsets;
pub(crate) mod spans;

pub use entities::rounded;
pub(crate) use model::{Annotation, AnnotationSet, Feature, Relation, Standoff};
