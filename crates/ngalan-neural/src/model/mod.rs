//! A tagger as plain data: what training produces and a file stores.

mod file;
mod parts;

use std::collections::{BTreeMap, BTreeSet};

use ngalan_text::Language;
use serde::{Deserialize, Serialize};

pub(crate) use parts::PartTable;

use crate::layers::Layout;
use crate::math::Matrix;
use crate::{Architecture, Habits, TrainingSettings, VectorTable};

/// A tagger as plain data. [`Tagger`](crate::Tagger) runs one, and [`train`](crate::train) makes one
/// from another, trained or not. Clones share the large tables.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) manifest: Manifest,
    pub(crate) weights: BTreeMap<String, Matrix>,
    pub(crate) parts: PartTable,
    vectors: Vec<VectorTable>,
    habits: BTreeMap<String, Habits>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub architecture: Architecture,
    pub labels: Vec<String>,
    /// The segments and the letters that have an identity vector, in the order of their rows.
    pub alphabets: [Vec<u64>; 2],
    /// The languages that it was trained on.
    pub languages: BTreeSet<String>,
    /// A record of the last training. It is free-form, so that settings can change between releases.
    training: serde_json::Value,
    credits: Vec<String>,
    notes: BTreeMap<String, serde_json::Value>,
}

impl Model {
    /// A model that has yet to be trained.
    pub fn new(architecture: Architecture) -> Self {
        let (labels, alphabets, languages, training, credits, notes) = Default::default();
        Self {
            manifest: Manifest {
                architecture,
                labels,
                alphabets,
                languages,
                training,
                credits,
                notes,
            },
            weights: BTreeMap::new(),
            parts: PartTable::default(),
            vectors: Vec::new(),
            habits: BTreeMap::new(),
        }
    }

    /// The shape of its network.
    pub fn architecture(&self) -> &Architecture {
        &self.manifest.architecture
    }

    /// The labels that it finds.
    pub fn labels(&self) -> &[String] {
        &self.manifest.labels
    }

    /// Calls a label something else, so that training on a corpus that uses `new` builds on it.
    pub fn rename_label(&mut self, old: &str, new: &str) {
        if let Some(label) = self.manifest.labels.iter_mut().find(|label| *label == old) {
            new.clone_into(label);
        }
    }

    /// The sources that it learned from. Models trained from it inherit them.
    pub fn credits(&self) -> &[String] {
        &self.manifest.credits
    }

    /// Names one more source.
    pub fn add_credit(&mut self, credit: String) {
        if !self.manifest.credits.contains(&credit) {
            self.manifest.credits.push(credit);
        }
    }

    /// What the program around the tagger stored under `name`, if it has this type.
    pub fn note<T: for<'a> Deserialize<'a>>(&self, name: &str) -> Option<T> {
        T::deserialize(self.manifest.notes.get(name)?).ok()
    }

    /// Stores something for the program around the tagger.
    pub fn set_note(&mut self, name: &str, note: impl Serialize) {
        self.manifest.notes.insert(name.to_owned(), serde_json::to_value(note).unwrap_or_default());
    }

    /// Its fixed word vectors.
    pub fn vectors(&self) -> &[VectorTable] {
        &self.vectors
    }

    /// Adds fixed word vectors. The model must be trained before it can tag again.
    pub fn add_vectors(&mut self, table: VectorTable) {
        self.vectors.push(table);
    }

    /// What it knows of how a language uses its words.
    pub fn habits(&self, language: Language) -> Option<&Habits> {
        self.habits.get(language.code())
    }

    /// Replaces a language's habits. They take effect without training.
    pub fn set_habits(&mut self, language: Language, habits: Habits) {
        self.habits.insert(language.code().to_owned(), habits);
    }

    pub(crate) fn record_training(&mut self, settings: &TrainingSettings) {
        self.manifest.training = serde_json::to_value(settings).unwrap_or_default();
    }

    pub(crate) fn vector_width(&self) -> usize {
        self.vectors.iter().map(VectorTable::width).sum()
    }

    /// Its weights in the order of `layout`, if it has them all, in the right shapes.
    pub(crate) fn weights_for(&self, layout: &Layout) -> Option<Vec<f32>> {
        let mut values = Vec::new();
        for (name, _, parameter) in &layout.entries {
            let matrix = self.weights.get(name)?;
            if (matrix.values.len(), matrix.columns) != (parameter.range().len(), parameter.columns)
            {
                return None;
            }
            values.extend_from_slice(&matrix.values);
        }
        Some(values)
    }

    pub(crate) fn set_weights(&mut self, layout: &Layout, values: &[f32]) {
        let matrices = layout.entries.iter().map(|(name, _, parameter)| {
            (
                name.clone(),
                Matrix::new(values[parameter.range()].iter().copied(), parameter.columns),
            )
        });
        self.weights = matrices.collect();
    }
}
