//! A phonological BiLSTM-CRF tagger, its trainer and word vectors.

pub mod vectors;
