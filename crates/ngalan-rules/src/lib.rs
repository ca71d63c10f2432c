//! Name lists, a lexicon tagger, JAPE grammars and a name matcher.

pub mod lexicon;
pub mod lists;
pub mod names;
