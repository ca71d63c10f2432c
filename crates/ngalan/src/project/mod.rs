//! Labels for a language that has none, carried over from one that has.
//!
//! [`Projector::project`] works from a translation of the labelled corpus, in five steps:
//!
//! 1. `echoes` learns how the translation spells names, and finds what sounds like each.
//! 2. `align` links the words of each pair of lines, with the echoes as a prior.
//! 3. `spans` gives each label to the stretch that its links and echoes support.
//! 4. `consistency` corrects each span from the other mentions of its name.
//! 5. `doubt` marks as unknown every other word that could be a name.
//!
//! [`Projector::translate`] needs only a dictionary.

mod align;
mod bitext;
mod consistency;
mod dictionary;
mod doubt;
mod echoes;
mod evidence;
mod hmm;
mod spans;
mod stems;
#[cfg(test)]
mod tests;
mod text;
mod translate;
mod transliteration;

use std::collections::BTreeSet;
use std::ops::Range;

use ngalan_text::{Document, Entity, Language, Source};

use align::Aligner;
use bitext::{Bitext, Role};
use dictionary::Dictionary;
use doubt::Usage;
use evidence::LineEvidence;
use spans::Habits;
use text::Sentence;

/// The most tokens in a line. Aligning one takes time in the square of its length.
const MAX_LINE_TOKENS: usize = 1000;

/// The most pairs of a source and a target token that share a line: some 150,000 lines of news.
const MAX_TOKEN_PAIRS: usize = 100_000_000;

/// Carries the labels of a corpus into another language.
///
/// ```
/// # use ngalan::project::Projector;
/// # use ngalan_text::{Document, Entity, Source};
/// let mut english = Document::default();
/// english.push_sentence(["Floods", "hit", "Mombasa"]);
/// let span = english.tokens[2];
/// english.entities.push(Entity { span, label: "LOC".into(), score: 1.0, source: Source::Input });
/// let mut russian = Document::default();
/// russian.push_sentence(["В", "Момбасе", "наводнение"]);
///
/// let projector = Projector::new("en".parse()?, "ru".parse()?);
/// let labelled = projector.project(&[english], &[russian])?;
/// assert_eq!(labelled.slice(labelled.entities[0].span), "Момбасе");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Projector {
    source: Language,
    target: Language,
    /// Words or phrases and their translations, in either direction.
    pub dictionary: Vec<(String, String)>,
    /// Labels to leave out, such as `MISC`. Their words still guide the alignment.
    pub dropped: Vec<String>,
}

/// Why labels could not be carried over.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProjectError {
    /// The source has no entity.
    #[error("the source has no labels to carry; give a labelled corpus, such as CoNLL")]
    Unlabelled,
    /// A label to drop is not one of the source's.
    #[error("the source has no label `{label}` to drop; it has {labels}")]
    NoSuchLabel {
        /// The label that was named.
        label: String,
        /// The source's labels.
        labels: String,
    },
    /// The two sides differ in length.
    #[error(
        "the source has {sentences} sentences but the translation has {lines} lines; \
         give one line for each sentence, blank where it has no translation"
    )]
    NotParallel {
        /// The source's sentences.
        sentences: usize,
        /// The translation's lines.
        lines: usize,
    },
    /// The line with this number, from one, is too long to align.
    #[error("sentence {0} has over {MAX_LINE_TOKENS} tokens; cut both sides into sentences")]
    LongLine(usize),
    /// The text is too large to align at once.
    #[error("the text is too large to align at once; project it in {0} parts")]
    TooLarge(usize),
    /// The dictionary has none of the source's words.
    #[error("neither column of the dictionary has a word of the source; is it for this language?")]
    UnrelatedDictionary,
}

impl Projector {
    /// A projector with no dictionary, which keeps every label.
    pub fn new(source: Language, target: Language) -> Self {
        Self { source, target, dictionary: Vec::new(), dropped: Vec::new() }
    }

    /// The sentences of `translation` as one document, with the labels of `source`.
    ///
    /// Both must be tokenised, and their sentences correspond in order. A document of the
    /// translation that has no tokens stands for one sentence that was not translated.
    ///
    /// # Errors
    ///
    /// If the source has no labels, the sides differ in length, or either passes a limit.
    pub fn project(
        &self,
        source: &[Document],
        translation: &[Document],
    ) -> Result<Document, ProjectError> {
        let source_lines = self.labelled_sentences(source)?;
        let lines = translated_lines(translation, &source_lines)?;
        let bitext =
            Bitext::new((&source_lines, self.source), (&lines, self.target), &self.dropped);
        let listed = self.oriented_dictionary(source)?.stem_pairs(&bitext, self.target);
        let mut aligner = Aligner::train(&bitext, &listed);
        let evidence: Vec<_> = (0..lines.len())
            .map(|line| LineEvidence::gather(&bitext, line, &aligner.links(line)))
            .collect();
        let habits = Habits::learn(&bitext, &evidence);
        let mut placements: Vec<_> =
            (0..lines.len()).map(|line| habits.place(line, &evidence[line])).collect();
        consistency::complete_phrases(&bitext, &evidence, &mut placements);
        consistency::follow_usual_renderings(&bitext, &evidence, &mut placements);
        consistency::withdraw_impostors(&bitext, &evidence, &mut placements);
        consistency::include_date_nouns(&bitext, &evidence, &mut placements);
        let usage = Usage::learn(&bitext, &evidence, &placements);

        let mut labelled = Document::default();
        for (line, (document, tokens)) in lines.into_iter().enumerate() {
            let spans = bitext.mentions[line].iter().zip(&placements[line]).filter_map(
                |(mention, placement)| {
                    let Role::Labelled(label) = mention.role else { return None };
                    Some((placement.tokens.clone()?, bitext.labels.word(label), placement.coverage))
                },
            );
            let doubts = usage.doubts(line, &evidence[line], &placements[line]);
            append(
                &mut labelled,
                tokens.map(|token| document.word(token)),
                spans.collect(),
                doubts,
            );
        }
        Ok(labelled)
    }

    fn oriented_dictionary(&self, source: &[Document]) -> Result<Dictionary<'_>, ProjectError> {
        Dictionary::oriented(&self.dictionary, source, self.source)
    }

    fn labelled_sentences<'a>(
        &self,
        source: &'a [Document],
    ) -> Result<Vec<Sentence<'a>>, ProjectError> {
        let entities = source.iter().flat_map(|document| &document.entities);
        let labels: BTreeSet<_> = entities.map(|entity| &*entity.label).collect();
        if labels.iter().all(|label| self.dropped.iter().any(|dropped| dropped == label)) {
            return Err(ProjectError::Unlabelled);
        }
        if let Some(label) = self.dropped.iter().find(|label| !labels.contains(label.as_str())) {
            let labels = Vec::from_iter(labels).join(", ");
            return Err(ProjectError::NoSuchLabel { label: label.clone(), labels });
        }
        Ok(source.iter().flat_map(sentences).collect())
    }
}

fn sentences(document: &Document) -> impl Iterator<Item = Sentence<'_>> {
    document.sentences.iter().map(move |tokens| (document, tokens.clone()))
}

/// A line for each sentence of the source.
fn translated_lines<'a>(
    translation: &'a [Document],
    source: &[Sentence],
) -> Result<Vec<Sentence<'a>>, ProjectError> {
    let blank = |document: &'a Document| document.tokens.is_empty().then_some((document, 0..0));
    let mut lines: Vec<_> = translation.iter().flat_map(|d| sentences(d).chain(blank(d))).collect();
    while lines.len() > source.len() && lines.pop_if(|line| line.0.tokens.is_empty()).is_some() {}
    if lines.len() != source.len() {
        return Err(ProjectError::NotParallel { sentences: source.len(), lines: lines.len() });
    }
    let sizes = || source.iter().zip(&lines).map(|((_, a), (_, b))| (a.len(), b.len()));
    if let Some(line) = sizes().position(|(a, b)| a.max(b) > MAX_LINE_TOKENS) {
        return Err(ProjectError::LongLine(line + 1));
    }
    match sizes().map(|(a, b)| a * b).sum::<usize>().div_ceil(MAX_TOKEN_PAIRS) {
        parts @ 2.. => Err(ProjectError::TooLarge(parts)),
        _ => Ok(lines),
    }
}

/// The tokens of a sentence's entities, with their labels, and of its unknown stretches, in order.
fn stretches(document: &Document, sentence: Range<usize>) -> Vec<(Range<usize>, Option<&str>)> {
    let within = document.span_of(sentence.clone());
    let first = document.entities.partition_point(|entity| entity.span.end <= within.start);
    let entities = document.entities[first..].iter().map(|e| (e.span, Some(&*e.label)));
    let first = document.unknown.partition_point(|span| span.end <= within.start);
    let unknown = document.unknown[first..].iter().map(|&span| (span, None));
    let mut stretches: Vec<_> = (entities.take_while(|(span, _)| span.start < within.end))
        .chain(unknown.take_while(|(span, _)| span.start < within.end))
        .map(|(span, label)| {
            let tokens = document.tokens_in(span);
            (tokens.start.max(sentence.start)..tokens.end.min(sentence.end), label)
        })
        .filter(|(tokens, _)| !tokens.is_empty())
        .collect();
    stretches.sort_by_key(|(tokens, _)| tokens.start);
    // Two entities may share a token, which can have only one label.
    stretches.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    stretches
}

/// Adds a sentence with its spans, each with a label and a score. Spans override `doubts`.
fn append<'a>(
    document: &mut Document,
    words: impl IntoIterator<Item = &'a str>,
    mut spans: Vec<(Range<usize>, &str, f32)>,
    mut doubts: Vec<bool>,
) {
    let first = document.tokens.len();
    document.push_sentence(words);
    spans.sort_by_key(|(tokens, ..)| tokens.start);
    for (tokens, label, score) in spans {
        let span = document.span_of(first + tokens.start..first + tokens.end);
        document.entities.push(Entity { span, label: label.into(), score, source: Source::Input });
        doubts[tokens].fill(false);
    }
    let mut start = first;
    for run in doubts.chunk_by(|a, b| a == b) {
        if run[0] {
            document.unknown.push(document.span_of(start..start + run.len()));
        }
        start += run.len();
    }
}
