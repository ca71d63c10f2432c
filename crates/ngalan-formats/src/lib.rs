//! Readers, writers and scoring for text labelled with names.
