use serde::{Deserialize, Serialize};

/// How a tagger is trained. The same data and settings give the same model, to the byte.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrainingSettings {
    /// Passes over the data. `None` suits them to its size. Dev data may stop training sooner.
    pub epochs: Option<usize>,
    /// The most that are planned when `epochs` is `None`, unless the data is tiny.
    pub usual_epochs: usize,
    /// About how many words each step learns from.
    pub batch_words: usize,
    /// The update rule.
    pub optimizer: Optimizer,
    /// The step size at its peak. It falls to nothing by the last epoch.
    pub learning_rate: f32,
    /// The step size for learned word vectors, which are updated far more rarely.
    pub word_learning_rate: f32,
    /// The longest gradient that a batch may have.
    pub clip: f32,
    /// The share of a word's features zeroed before the word LSTM.
    pub dropout: f32,
    /// The share of the word LSTM's output zeroed.
    pub output_dropout: f32,
    /// The chance that a word loses its learned vector, its fixed vectors, or what the lists say
    /// of it, each by itself. It teaches the tagger to manage words that it does not know.
    pub word_dropout: f32,
    /// The chance that a sentence is read as if its language had never been seen.
    pub stranger_share: f32,
    /// The chance that a sentence is read without its capitals.
    pub uncased_share: f32,
    /// The most words and word parts that get a new vector. The commonest are kept.
    pub new_parts: usize,
    /// Whether the model keeps labels that the corpora lack.
    pub keep_labels: bool,
    /// Decides the first weights, the order of the data and the dropout.
    pub seed: u64,
    /// The threads that share each batch.
    pub threads: usize,
}

/// The rule that turns gradients into steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Optimizer {
    /// Plain stochastic gradient descent, as in the paper.
    Sgd,
    /// Adam, with Adagrad for learned word vectors.
    Adam,
}

impl Default for TrainingSettings {
    fn default() -> Self {
        Self {
            epochs: None,
            usual_epochs: 30,
            batch_words: 400,
            optimizer: Optimizer::Adam,
            learning_rate: 0.004,
            word_learning_rate: 0.05,
            clip: 50.0,
            dropout: 0.4,
            output_dropout: 0.2,
            word_dropout: 0.25,
            stranger_share: 0.0,
            uncased_share: 0.05,
            new_parts: 400_000,
            keep_labels: false,
            seed: 1,
            threads: 1,
        }
    }
}

impl TrainingSettings {
    /// The paper's settings (section 2.5), with sentences in batches.
    pub fn paper() -> Self {
        Self {
            optimizer: Optimizer::Sgd,
            learning_rate: 0.05,
            word_learning_rate: 0.05,
            clip: 5.0,
            dropout: 0.5,
            output_dropout: 0.0,
            word_dropout: 0.0,
            uncased_share: 0.0,
            ..Self::default()
        }
    }

    pub(super) fn epochs_for(&self, words: usize) -> usize {
        const WORDS_IN_ALL: usize = 7_000_000;
        const FEWEST_STEPS: usize = 200;
        let for_tiny_data = FEWEST_STEPS.div_ceil(words.div_ceil(self.batch_words).max(1));
        self.epochs.unwrap_or(
            (WORDS_IN_ALL / words.max(1)).max(4).min(self.usual_epochs).max(for_tiny_data),
        )
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let chances = [
            self.dropout,
            self.output_dropout,
            self.word_dropout,
            self.stranger_share,
            self.uncased_share,
        ];
        if self.epochs == Some(0) || self.batch_words == 0 || self.threads == 0 {
            Some("`epochs`, `batch_words` and `threads` must be at least 1")
        } else if !chances.iter().all(|chance| (0.0..1.0).contains(chance)) {
            Some("dropouts and shares must be at least 0 and below 1")
        } else if !(self.learning_rate > 0.0 && self.word_learning_rate >= 0.0 && self.clip > 0.0) {
            Some("learning rates and `clip` must be positive")
        } else {
            None
        }
    }
}
