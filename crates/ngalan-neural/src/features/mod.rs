//! What the network is told about a word, out of context.

mod habits;
mod lookup;
mod parts;
mod reader;
mod traits;
mod vocabulary;
mod words;

pub use habits::Habits;
pub use lookup::VectorTable;
pub use reader::{Clues, WordReader};
pub(crate) use traits::Traits;
pub(crate) use vocabulary::{Form, Vocabulary, windows};
pub(crate) use words::Words;
