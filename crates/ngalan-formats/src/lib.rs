//! Readers, writers and scoring for text labelled with names.

mod pending_file;

pub use pending_file::{PendingFile, write_by_rename};
