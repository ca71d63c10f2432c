//! Structured skip-gram (Ling et al. 2015), with fastText's subwords.
//!
//! A word's vector `h` is the scaled sum of its pieces' vectors. It learns to tell the context `c`
//! that stands at offset `p` from contexts `n` drawn at random, with an output matrix `Oₚ` for
//! each offset:
//!
//! ```text
//! maximise  log σ(h · Oₚ[c]) + Σₙ log σ(−h · Oₚ[n])
//! ```
//!
//! word2vec lets its threads race on shared weights. Here a batch goes through three steps, and in
//! each every weight has one owner, so training needs no locks and can be repeated exactly:
//!
//! 1. compose `h` once for each distinct word of the batch;
//! 2. each [`Predictor`] trains the output rows that it owns, and notes the gradient for `h`;
//! 3. each thread adds those gradients to the pieces that it owns.

mod corpus;
mod pieces;
mod predictor;

use ngalan_text::{Document, Language};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use self::corpus::Corpus;
use self::pieces::Pieces;
use self::predictor::{Occurrence, Predictor};
use super::WordVectors;
use crate::math::Matrix;

/// The most tokens that a step learns from. Far fewer leave threads waiting for each other.
const BATCH_TOKENS: usize = 4096;

/// A batch is at most one such part of the text, so that a short text still gets many steps.
const TEXT_PARTS: usize = 50;

/// As in word2vec, a word that makes up more of the text is trained on only some occurrences.
const COMMON_SHARE: f32 = 2e-4;

/// However short the text, a word needs this many occurrences to be common.
const COMMON_COUNT: f32 = 50.0;

/// How word vectors are trained. The defaults suit 50,000 to a few million words of text.
///
/// ```
/// use ngalan_neural::vectors::SkipGram;
/// use ngalan_text::Document;
///
/// let mut document = Document::default();
/// document.push_sentence(["Miadto", "siya", "sa", "Cebu"]);
/// let vectors = SkipGram::default().train([&document], "ceb".parse()?, |_share| ())?;
/// assert_eq!(vectors.get("cebu").map(<[f32]>::len), Some(32));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkipGram {
    /// The length of each vector, up to 1,024.
    pub dimensions: usize,
    /// How many words on each side are predicted, up to 10.
    pub window: usize,
    /// How many random contexts are drawn for each real one, up to 100.
    pub negatives: usize,
    /// Passes over the text, up to 1,000.
    pub epochs: usize,
    /// Whether words share the vectors of their letter sequences. Without, it is Ling's model.
    pub subwords: bool,
    /// Words that occur less often are left out of the result.
    pub min_count: usize,
    /// The same seed, text and number of threads give the same vectors.
    pub seed: u64,
    /// Zero means every core.
    pub threads: usize,
}

impl Default for SkipGram {
    fn default() -> Self {
        Self {
            dimensions: 32,
            window: 3,
            negatives: 3,
            epochs: 12,
            subwords: true,
            min_count: 1,
            seed: 1,
            threads: 0,
        }
    }
}

/// Why word vectors could not be trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SkipGramError {
    /// A setting is out of range.
    #[error("`{name}` must be from 1 to {limit}, not {value}")]
    Setting {
        /// The field of [`SkipGram`].
        name: &'static str,
        /// What it was set to.
        value: usize,
        /// Its greatest value.
        limit: usize,
    },
    /// The text is empty, or all its words are rarer than `min_count`.
    #[error("the text has no word that occurs {0} or more times; give more text")]
    NoWords(usize),
    /// The system refused to start threads.
    #[error("cannot start threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl SkipGram {
    /// Learns a vector for the fold of each word in tokenised `documents`.
    ///
    /// `progress` is told the share of the work that is done, from 0 to 1.
    ///
    /// # Errors
    ///
    /// If a setting is out of range or the documents hold no words.
    pub fn train<'a>(
        &self,
        documents: impl IntoIterator<Item = &'a Document>,
        language: Language,
        mut progress: impl FnMut(f32) + Send,
    ) -> Result<WordVectors, SkipGramError> {
        self.check()?;
        self.train_on(&Corpus::new(&mut documents.into_iter(), language), &mut progress)
    }

    /// Checks that every setting is in its range, as [`train`](Self::train) does first.
    pub fn check(&self) -> Result<(), SkipGramError> {
        let ranges = [
            ("dimensions", self.dimensions, 1024),
            ("window", self.window, 10),
            ("negatives", self.negatives, 100),
            ("epochs", self.epochs, 1000),
        ];
        match ranges.into_iter().find(|&(_, value, limit)| value == 0 || value > limit) {
            Some((name, value, limit)) => Err(SkipGramError::Setting { name, value, limit }),
            None => Ok(()),
        }
    }

    /// Rows are padded to whole registers. The padding starts as zeros, and no gradient reaches it.
    fn width(&self) -> usize {
        self.dimensions.next_multiple_of(16)
    }

    fn train_on(
        &self,
        corpus: &Corpus,
        progress: &mut (dyn FnMut(f32) + Send),
    ) -> Result<WordVectors, SkipGramError> {
        let kept = corpus.counts.partition_point(|&count| count >= self.min_count);
        if kept == 0 {
            return Err(SkipGramError::NoWords(self.min_count.max(1)));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        let mut rows = Matrix::default();
        pool.install(|| {
            let words: Vec<u32> = (0..kept as u32).collect();
            Training::new(self, corpus).run(self.epochs, progress).compose(&words, &mut rows);
        });
        let mut vectors = WordVectors::new(self.dimensions);
        for (word, row) in corpus.words.words().zip(rows.rows()) {
            vectors.push(word, &row[..self.dimensions]);
        }
        Ok(vectors)
    }
}

/// The weights, and the batch that is being gathered.
struct Training<'a> {
    corpus: &'a Corpus,
    random: Pcg64Mcg,
    pieces: Pieces,
    predictors: Vec<Predictor>,
    occurrences: Vec<Occurrence>,
    /// The distinct words of the batch. A word's index here is its slot.
    words: Vec<u32>,
    slots: Vec<Option<u32>>,
    /// By slot.
    vectors: Matrix,
}

impl<'a> Training<'a> {
    fn new(settings: &SkipGram, corpus: &'a Corpus) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(settings.seed);
        Self {
            corpus,
            pieces: Pieces::new(settings, corpus, &mut random),
            predictors: Predictor::all(settings, corpus, rayon::current_num_threads(), &mut random),
            random,
            occurrences: Vec::new(),
            words: Vec::new(),
            slots: vec![None; corpus.counts.len()],
            vectors: Matrix::default(),
        }
    }

    fn run(mut self, epochs: usize, progress: &mut dyn FnMut(f32)) -> Pieces {
        let corpus = self.corpus;
        let batch = corpus.tokens.len().div_ceil(TEXT_PARTS).min(BATCH_TOKENS);
        let common = (COMMON_SHARE * corpus.tokens.len() as f32).max(COMMON_COUNT);
        let chances: Vec<f32> =
            corpus.counts.iter().map(|&count| (common / count as f32).sqrt()).collect();
        let mut sentences = corpus.sentences.clone();
        let (mut done, total) = (0, epochs * corpus.tokens.len());
        for _ in 0..epochs {
            sentences.shuffle(&mut self.random);
            for sentence in &sentences {
                for token in sentence.clone() {
                    let word = corpus.tokens[token];
                    if self.random.random::<f32>() < chances[word as usize] {
                        let slot = self.slot_of(word);
                        self.occurrences.push(Occurrence {
                            token,
                            sentence: sentence.clone(),
                            slot,
                        });
                    }
                    done += 1;
                    if self.occurrences.len() == batch || done == total {
                        let share = done as f32 / total as f32;
                        self.learn_batch(1.0 - share);
                        progress(share);
                    }
                }
            }
        }
        self.pieces
    }

    fn slot_of(&mut self, word: u32) -> u32 {
        *self.slots[word as usize].get_or_insert_with(|| {
            self.words.push(word);
            self.words.len() as u32 - 1
        })
    }

    /// `pace` scales the learning rates, and falls from one to zero.
    fn learn_batch(&mut self, pace: f32) {
        self.pieces.compose(&self.words, &mut self.vectors);
        self.predictors.par_iter_mut().for_each(|predictor| {
            predictor.learn(self.corpus, &self.occurrences, &self.vectors, pace);
        });
        // The vectors have served, and their memory takes the gradients.
        Predictor::sum_gradients(&self.predictors, &mut self.vectors);
        self.pieces.learn(&self.words, &self.vectors, pace);
        self.occurrences.clear();
        for word in self.words.drain(..) {
            self.slots[word as usize] = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOWNS: [&str; 4] = ["cebu", "bohol", "davao", "iloilo"];
    const PEOPLE: [&str; 4] = ["ana", "pedro", "maria", "juan"];

    /// Towns and people have the same neighbour, on opposite sides.
    fn text() -> Document {
        let mut document = Document::default();
        for _ in 0..100 {
            for (town, person) in TOWNS.into_iter().zip(PEOPLE) {
                document.push_sentence(["sa", town]);
                document.push_sentence([person, "sa"]);
            }
        }
        document.push_sentence(["Davaoa"]);
        document
    }

    fn train(settings: &SkipGram) -> Result<WordVectors, SkipGramError> {
        settings.train([&text()], "ceb".parse().unwrap(), |_| ())
    }

    fn neighbours(vectors: &WordVectors, word: &str, count: usize) -> Vec<String> {
        let found = vectors.nearest(vectors.get(word).unwrap(), count, |other| other != word);
        found.into_iter().map(|(word, _)| word.to_owned()).collect()
    }

    #[test]
    fn word_order_tells_words_apart_on_any_number_of_threads() {
        for threads in [1, 9] {
            let settings = SkipGram { threads, min_count: 2, ..SkipGram::default() };
            let vectors = train(&settings).unwrap();
            for group in [TOWNS, PEOPLE] {
                let found = neighbours(&vectors, group[0], 3);
                assert!(found.iter().all(|word| group.contains(&word.as_str())), "{found:?}");
            }
        }
    }

    #[test]
    fn a_rare_word_takes_after_one_spelled_like_it() {
        assert_eq!(neighbours(&train(&SkipGram::default()).unwrap(), "davaoa", 1), ["davao"]);
    }

    #[test]
    fn the_seed_decides_the_result() {
        let run =
            |seed, threads| train(&SkipGram { seed, threads, ..SkipGram::default() }).unwrap();
        assert_eq!(run(1, 9), run(1, 9));
        assert_eq!(run(1, 1), run(1, 6));
        assert_ne!(run(1, 1), run(2, 1));
    }

    #[test]
    fn words_come_most_frequent_first_and_progress_reaches_one() {
        let mut shares = Vec::new();
        let vectors = SkipGram::default()
            .train([&text()], "ceb".parse().unwrap(), |share| shares.push(share))
            .unwrap();
        let words: Vec<_> = vectors.iter().map(|(word, _)| word).collect();
        assert_eq!((words[0], words[9], words.len()), ("sa", "davaoa", 10));
        assert!(shares.is_sorted());
        assert_eq!(shares.last(), Some(&1.0));
    }

    #[test]
    fn impossible_settings_are_refused() {
        let message = |settings| train(&settings).unwrap_err().to_string();
        assert!(message(SkipGram { window: 0, ..SkipGram::default() }).contains("`window`"));
        assert!(
            message(SkipGram { min_count: 900, ..SkipGram::default() }).contains("900 or more")
        );
    }
}
