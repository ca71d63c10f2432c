//! Making models: from labelled corpora, from raw text, or from both.

mod kinship;
mod recipe;
mod self_training;
mod training;
mod tuning;

pub use ngalan_neural::{Architecture, Model, Progress, TrainingSettings, VectorTable, vectors};
pub use recipe::{Recipe, RecipeError};
pub use self_training::SelfTraining;
pub use training::{Observer, Stage, Training};

use ngalan_neural::WordReader;

use crate::Result;
use crate::pack::Pack;
use crate::rules::WordClues;

/// The model that ships: it finds `PER`, `LOC`, `ORG` and `DATE` in any language.
///
/// # Errors
///
/// Only if the embedded file is damaged, which the tests rule out.
pub fn starter() -> Result<Model> {
    static BYTES: &[u8] = include_bytes!("../../starter/starter.model");
    Ok(Model::from_bytes(BYTES, "the starter model")?)
}

/// The reader that gives the tagger a pack's sounds and lists.
pub fn word_reader(pack: &Pack) -> WordReader {
    let mut clues = WordClues::new(pack);
    WordReader::new(pack.language(), pack.transcriber())
        .with_clues(move |word| clues.of(word).bits())
}
