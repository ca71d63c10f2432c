use ngalan_neural::Model;
use ngalan_text::Document;
use serde::{Deserialize, Serialize};

use crate::pack::Pack;
use crate::{Blend, Pipeline, Result};

/// How a model learns from raw text: the rules and the tagger label it together, and the tagger is
/// trained on what they are sure of, with words hidden at random so that it must generalise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SelfTraining {
    /// How many times the text is labelled afresh.
    pub rounds: usize,
    /// The most words that a round learns from, repeats included.
    pub words: usize,
    /// The most passes over the text in a round.
    pub epochs: usize,
    /// A name at least this likely is a label.
    pub sure: f32,
    /// One that is less likely, but at least this, leaves its words unknown.
    pub doubtful: f32,
    /// The word dropout of these rounds.
    pub word_dropout: f32,
}

impl Default for SelfTraining {
    fn default() -> Self {
        Self { rounds: 2, words: 500_000, epochs: 4, sure: 0.55, doubtful: 0.12, word_dropout: 0.4 }
    }
}

impl SelfTraining {
    /// Replaces the labels of tokenised `documents` with the model's own.
    pub(super) fn label(
        self,
        model: &Model,
        pack: &Pack,
        documents: &mut [Document],
    ) -> Result<()> {
        // Names missed here would be learned as ordinary words, so the teacher is not cautious.
        let mut model = model.clone();
        Blend { caution: 0.0, ..Blend::of(&model) }.store(&mut model);
        let pipeline =
            Pipeline::builder(pack.language()).with_pack(pack.clone()).with_model(model).build()?;
        pipeline.worker().find_all(documents)?;
        for document in documents {
            let unsure = document.entities.extract_if(.., |name| name.score < self.sure);
            document.unknown =
                unsure.filter(|name| name.score >= self.doubtful).map(|name| name.span).collect();
        }
        Ok(())
    }
}
