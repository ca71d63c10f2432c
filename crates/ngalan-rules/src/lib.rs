//! Name lists, a lexicon tagger, JAPE grammars and a name matcher.

pub mod jape;
pub mod lexicon;
pub mod lists;
pub mod names;
pub mod store;
