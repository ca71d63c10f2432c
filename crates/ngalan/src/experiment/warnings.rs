//! What would make an experiment's scores mislead.

use std::collections::BTreeSet;
use std::fmt;

use ngalan_sound::Gap;
use ngalan_text::WordTable;

use super::Experiment;
use super::corpus::{Corpus, names, texts};

/// With fewer names, F1's 95% interval is usually wider than four points on each side.
const FEWEST_TEST_NAMES: usize = 500;

/// Datelines and greetings repeat in any corpus, so less overlap than this percentage is usual.
const USUAL_OVERLAP: usize = 2;

/// Likewise a few foreign letters: fewer than one for so many distinct words.
const WORDS_PER_USUAL_GUESS: u64 = 100;

const LETTERS_SHOWN: usize = 8;

/// A reason to distrust an experiment's scores. Each names its corpus.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The test set is too small to tell systems apart.
    TinyTest {
        /// The corpus.
        corpus: String,
        /// The names in its test set.
        names: usize,
    },
    /// Test sentences also occur in a training set.
    Overlap {
        /// The corpus that is tested.
        corpus: String,
        /// The corpus that is trained on.
        trained: String,
        /// The share of the test sentences, rounded.
        percent: usize,
    },
    /// The target has labels that no source teaches.
    UntaughtLabels {
        /// The target.
        corpus: String,
        /// The labels.
        labels: Vec<String>,
    },
    /// The sound table lacks letters of the corpus.
    Letters {
        /// The corpus.
        corpus: String,
        /// Commonest first, counted over distinct words. All were guessed, or none.
        gaps: Vec<Gap>,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TinyTest { corpus, names } => write!(
                f,
                "{corpus}: the test set has only {names} names, so a few points of F1 mean little"
            ),
            Self::Overlap { corpus, trained, percent } => {
                write!(
                    f,
                    "{corpus}: {percent}% of the test sentences are in {trained}'s training set"
                )?;
                f.write_str(if corpus == trained { "; `drop_overlap` leaves them out" } else { "" })
            }
            Self::UntaughtLabels { corpus, labels } => write!(
                f,
                "{corpus}: no source has the labels {}; see `labels` and `rename`",
                labels.join(", ")
            ),
            Self::Letters { corpus, gaps } => {
                let guessed = gaps.iter().any(|gap| gap.guessed);
                let kind = if guessed { "whose sound was guessed" } else { "with no sound" };
                let shown = Vec::from_iter(gaps.iter().take(LETTERS_SHOWN).map(Gap::to_string));
                write!(f, "{corpus}: letters {kind}: {}", shown.join(", "))?;
                match gaps.len() - shown.len() {
                    0 => Ok(()),
                    more => write!(f, " and {more} more"),
                }
            }
        }
    }
}

impl Experiment {
    /// Reasons to distrust the scores, which can be known before any training.
    pub fn warnings(&self) -> Vec<Warning> {
        let corpora = || [&self.target].into_iter().chain(&self.sources);
        let mut warnings = Vec::new();
        for tested in corpora().filter(|corpus| !corpus.test.is_empty()) {
            let names = names(&tested.test).count();
            if names < FEWEST_TEST_NAMES {
                warnings.push(Warning::TinyTest { corpus: tested.name.clone(), names });
            }
            warnings.extend(corpora().filter_map(|trained| overlap(tested, trained)));
        }
        warnings.extend(self.untaught_labels());
        if self.systems.iter().any(|system| system.architecture.sounds.hidden > 0) {
            warnings.extend(corpora().flat_map(letters));
        }
        warnings
    }

    fn untaught_labels(&self) -> Option<Warning> {
        let taught = self.sources.iter().flat_map(|source| names(&source.train));
        let taught: BTreeSet<&str> = taught.map(|name| &*name.label).collect();
        let tested: BTreeSet<&str> = names(&self.target.test).map(|name| &*name.label).collect();
        let labels = Vec::from_iter(tested.difference(&taught).map(|&label| label.to_owned()));
        (!self.sources.is_empty() && !labels.is_empty())
            .then(|| Warning::UntaughtLabels { corpus: self.target.name.clone(), labels })
    }
}

fn overlap(tested: &Corpus, trained: &Corpus) -> Option<Warning> {
    let seen = texts(&trained.train);
    let shared = tested.test.iter().filter(|sentence| seen.contains(&*sentence.text)).count();
    let percent = (100.0 * shared as f64 / tested.test.len() as f64).round() as usize;
    (percent >= USUAL_OVERLAP).then(|| Warning::Overlap {
        corpus: tested.name.clone(),
        trained: trained.name.clone(),
        percent,
    })
}

fn letters(corpus: &Corpus) -> impl Iterator<Item = Warning> {
    let sentences = [&corpus.train, &corpus.dev, &corpus.test].into_iter().flatten();
    let words: WordTable =
        sentences.flat_map(|s| s.tokens.iter().map(|&token| s.slice(token))).collect();
    let mut worker = corpus.transcriber.worker();
    for word in words.words() {
        worker.segments(word);
    }
    let (mut guessed, soundless): (Vec<_>, _) =
        worker.gaps().into_iter().partition(|gap| gap.guessed);
    if guessed.iter().map(|gap| gap.count).sum::<u64>() * WORDS_PER_USUAL_GUESS < words.len() as u64
    {
        guessed.clear();
    }
    let kinds = [soundless, guessed].into_iter().filter(|gaps| !gaps.is_empty());
    kinds.map(|gaps| Warning::Letters { corpus: corpus.name.clone(), gaps })
}
