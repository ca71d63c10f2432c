//! Structured skip-gram (Ling et al. 2015), with fastText's subwords.
//!
//! A word's vector `h` is the scaled sum of its pieces' vectors. It learns to tell the context `c`
//! that stands at offset `p` from contexts `n` drawn at random, with an output matrix `Oₚ` for
//! each offset:
//!
//! ```text
//! maximise  log σ(h · Oₚ[c]) + Σₙ log σ(−h · Oₚ[n])
//! ```

mod batch;
mod corpus;
mod pieces;
mod predictor;
mod training;

use std::num::NonZeroUsize;
use std::thread;

use ngalan_text::{Document, Language};

use self::corpus::Corpus;
use self::training::Training;
use super::WordVectors;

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
    /// Zero means every core. No more are used than twice the window.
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
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = if self.threads == 0 { cores() } else { self.threads }.min(2 * self.window);
        let mut vectors = WordVectors::new(self.dimensions);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
            let mut training = Training::new(self, corpus);
            training.run(self.epochs, progress);
            training.each_vector(kept, |word, row| {
                vectors.push(corpus.words.word(word), &row[..self.dimensions]);
            });
        });
        Ok(vectors)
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
        document.push_sentence(["Pedroa"]);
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
    fn a_rare_word_takes_after_the_kind_of_one_spelled_like_it() {
        // The towns all have the same contexts, so which of them is nearest is chance.
        for seed in 1..4 {
            let vectors = train(&SkipGram { seed, ..SkipGram::default() }).unwrap();
            for (rare, kind) in [("davaoa", TOWNS), ("pedroa", PEOPLE)] {
                let found = neighbours(&vectors, rare, 2);
                assert!(
                    found.iter().any(|word| kind.contains(&word.as_str())),
                    "{rare}: {found:?}"
                );
            }
        }
    }

    #[test]
    fn the_seed_decides_the_result() {
        let run =
            |seed, threads| train(&SkipGram { seed, threads, ..SkipGram::default() }).unwrap();
        assert_eq!(run(1, 9), run(1, 9));
        // Threads change only the order in which numbers are added.
        let (one, six) = (run(1, 1), run(1, 6));
        let pairs = one.iter().zip(six.iter()).flat_map(|(a, b)| a.1.iter().zip(b.1));
        assert!(pairs.map(|(a, b)| (a - b).abs()).all(|difference| difference < 0.01));
        assert_ne!(run(1, 1), run(2, 1));
    }

    #[test]
    fn words_come_most_frequent_first_and_progress_reaches_one() {
        let mut shares = Vec::new();
        let vectors = SkipGram::default()
            .train([&text()], "ceb".parse().unwrap(), |share| shares.push(share))
            .unwrap();
        let words: Vec<_> = vectors.iter().map(|(word, _)| word).collect();
        assert_eq!((words[0], words[9], words.len()), ("sa", "davaoa", 11));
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
