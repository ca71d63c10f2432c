use ngalan_neural::vectors::SkipGram;
use ngalan_neural::{Architecture, Model, TrainingSettings};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::SelfTraining;

/// Every choice in making a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The shape of a new model. One that is trained further keeps its own.
    #[serde(flatten)]
    pub architecture: Architecture,
    /// How it learns from labels.
    #[serde(flatten)]
    pub settings: TrainingSettings,
    /// How word vectors are learned from raw text. With 0 dimensions none are.
    pub text_vectors: SkipGram,
    /// How it learns from its own labels for raw text.
    pub self_training: SelfTraining,
    /// Whether the rules are fitted to the corpora: they take the corpora's names for their labels,
    /// and count for less the more names there are, or as dev data shows. Turn it off for a model
    /// that is meant for other languages.
    pub tune_blend: bool,
}

/// A setting that a [`Recipe`] does not have, or a value that does not suit it.
#[derive(Debug, thiserror::Error)]
pub enum RecipeError {
    /// No setting has this name.
    #[error("`{name}` is not a setting; the settings are {}", known.join(", "))]
    Unknown {
        /// The name given.
        name: String,
        /// The names that exist.
        known: Vec<String>,
    },
    /// The value has the wrong type.
    #[error("`{name}` cannot be `{value}`: {cause}")]
    Value {
        /// The setting.
        name: String,
        /// The value given.
        value: String,
        /// What was expected.
        cause: serde_json::Error,
    },
}

impl Default for Recipe {
    /// For training from random weights.
    fn default() -> Self {
        Self {
            architecture: Architecture::default(),
            settings: TrainingSettings::default(),
            text_vectors: SkipGram { min_count: 2, ..SkipGram::default() },
            self_training: SelfTraining::default(),
            tune_blend: true,
        }
    }
}

impl Recipe {
    /// The best Spanish configuration of Bharadwaj et al.
    pub fn paper() -> Self {
        Self {
            architecture: Architecture::paper(),
            settings: TrainingSettings::paper(),
            text_vectors: SkipGram { dimensions: 100, ..SkipGram::default() },
            self_training: SelfTraining { rounds: 0, ..SelfTraining::default() },
            tune_blend: true,
        }
    }

    /// For training `model` further, with steps small enough to keep what it knows.
    pub fn continuing(model: &Model) -> Self {
        let settings = TrainingSettings {
            usual_epochs: 14,
            learning_rate: 0.003,
            word_learning_rate: 0.04,
            ..TrainingSettings::default()
        };
        Self { architecture: model.architecture().clone(), settings, ..Self::default() }
    }

    /// Changes one setting, such as `dropout` or `sounds.attention`.
    ///
    /// # Errors
    ///
    /// If there is no such setting, or the value does not suit it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), RecipeError> {
        let mut tree = serde_json::to_value(&*self).unwrap_or_default();
        let Some(setting) = tree.pointer_mut(&format!("/{}", name.replace('.', "/"))) else {
            return Err(RecipeError::Unknown { name: name.to_owned(), known: names_in(&tree) });
        };
        *setting = serde_json::from_str(value).unwrap_or_else(|_| value.into());
        let unsuitable =
            |cause| RecipeError::Value { name: name.to_owned(), value: value.to_owned(), cause };
        *self = serde_json::from_value(tree).map_err(unsuitable)?;
        Ok(())
    }
}

fn names_in(tree: &Value) -> Vec<String> {
    let entries = tree.as_object().into_iter().flatten();
    let names = entries.flat_map(|(name, value)| match &names_in(value)[..] {
        [] => vec![name.clone()],
        inner => inner.iter().map(|inner| format!("{name}.{inner}")).collect(),
    });
    names.collect()
}
