use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use ngalan_text::Document;

use super::align::{Positions, check_text, check_tokens};
use super::{Counts, Misalignment};
use crate::{Record, Result};

/// The gold and predicted entities of a text, paired.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub(super) gold: Vec<Mention>,
    pub(super) predicted: Vec<Mention>,
    /// Where each gold sentence starts, or each line if there are no sentences.
    pub(super) sentences: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub positions: Range<usize>,
    pub label: Arc<str>,
    /// The document, and the entity in it.
    pub index: (usize, usize),
    /// The mention on the other side that it is paired with.
    pub partner: Option<usize>,
}

/// Pairs the entities of two copies of a text, which may differ in white space, tokens and where
/// documents end. A prediction that touches an unknown stretch of the gold data and pairs with
/// nothing is not counted.
pub fn evaluate<'a>(
    gold: impl IntoIterator<Item = &'a Document>,
    predicted: impl IntoIterator<Item = &'a Document>,
) -> Result<Evaluation, Misalignment> {
    let (gold, predicted) = (Vec::from_iter(gold), Vec::from_iter(predicted));
    check_text(&gold, &predicted)?;
    let (mut sentences, mut unknown, mut start) = (Vec::new(), Vec::new(), 0);
    for document in &gold {
        let mut positions = Positions::new(&document.text, start);
        unknown.extend(document.unknown.iter().map(|&span| positions.of(span)));
        let mut positions = Positions::new(&document.text, start);
        sentences.extend(sentence_starts(document).into_iter().map(|byte| positions.at(byte)));
        start = positions.at(document.text.len());
    }
    sentences.retain(|&position| position < start);
    sentences.dedup();

    let (mut gold, mut predicted) = (mentions(&gold), mentions(&predicted));
    let mut is_counted = vec![true; predicted.len()];
    overlaps(&unknown, &predicted, |_, found| is_counted[found] = false);
    pair(&mut gold, &mut predicted);
    let mut is_counted = is_counted.into_iter();
    predicted.retain(|mention| is_counted.next() == Some(true) || mention.partner.is_some());
    for (index, mention) in predicted.iter().enumerate() {
        mention.partner.into_iter().for_each(|partner| gold[partner].partner = Some(index));
    }
    Ok(Evaluation { gold, predicted, sentences })
}

/// As [`evaluate`], with an error that names the lines. Two CoNLL files must also have the same
/// tokens and sentences.
pub fn evaluate_records(gold: &[Record], predicted: &[Record]) -> Result<Evaluation> {
    let [ours, theirs] =
        [gold, predicted].map(|records| Vec::from_iter(records.iter().map(|r| &r.document)));
    let is_conll = gold.iter().chain(predicted).all(|record| record.conll.is_some());
    let checked = if is_conll { check_tokens(&ours, &theirs) } else { Ok(()) };
    checked.and_then(|()| evaluate(ours, theirs)).map_err(|fault| fault.in_files(gold, predicted))
}

fn sentence_starts(document: &Document) -> Vec<usize> {
    if document.sentences.is_empty() {
        [0].into_iter().chain(memchr::memchr_iter(b'\n', document.text.as_bytes())).collect()
    } else {
        document
            .sentences
            .iter()
            .map(|tokens| document.tokens[tokens.start].range().start)
            .collect()
    }
}

fn mentions(documents: &[&Document]) -> Vec<Mention> {
    let (mut mentions, mut start) = (Vec::new(), 0);
    for (number, document) in documents.iter().enumerate() {
        let mut positions = Positions::new(&document.text, start);
        mentions.extend(document.entities.iter().enumerate().map(|(index, entity)| Mention {
            positions: positions.of(entity.span),
            label: entity.label.clone(),
            index: (number, index),
            partner: None,
        }));
        start = positions.at(document.text.len());
    }
    mentions
}

/// Calls `visit` with the indices of each range and mention that overlap. Both are in order.
pub(super) fn overlaps<'a>(
    ranges: impl IntoIterator<Item = &'a Range<usize>>,
    mentions: &[Mention],
    mut visit: impl FnMut(usize, usize),
) {
    for (index, range) in ranges.into_iter().enumerate() {
        let first = mentions.partition_point(|mention| mention.positions.end <= range.start);
        let later =
            (first..mentions.len()).take_while(|&at| mentions[at].positions.start < range.end);
        later.for_each(|at| visit(index, at));
    }
}

/// Pairs one to one, as AnnotationDiff does: exact pairs first, then those with the fewest rivals.
fn pair(gold: &mut [Mention], predicted: &mut [Mention]) {
    let mut candidates = Vec::new();
    let (mut gold_rivals, mut predicted_rivals) = (vec![0; gold.len()], vec![0; predicted.len()]);
    overlaps(gold.iter().map(|mention| &mention.positions), predicted, |g, p| {
        if gold[g].label == predicted[p].label {
            candidates.push((g, p));
            gold_rivals[g] += 1;
            predicted_rivals[p] += 1;
        }
    });
    candidates.sort_by_key(|&(g, p)| {
        (gold[g].positions != predicted[p].positions, gold_rivals[g] + predicted_rivals[p])
    });
    for (g, p) in candidates {
        if gold[g].partner.is_none() && predicted[p].partner.is_none() {
            (gold[g].partner, predicted[p].partner) = (Some(p), Some(g));
        }
    }
}

impl Evaluation {
    /// The counts over all labels.
    pub fn overall(&self) -> Counts {
        self.outcomes().map(|(_, counts)| counts).sum()
    }

    /// The counts for each label that either side uses.
    pub fn by_label(&self) -> BTreeMap<&str, Counts> {
        let mut labels = BTreeMap::<_, Counts>::new();
        for (mention, counts) in self.outcomes() {
            *labels.entry(&*mention.label).or_default() += counts;
        }
        labels
    }

    /// Each pair, by its gold mention, and each unpaired mention, with what it adds to the counts.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = (&Mention, Counts)> {
        let gold = self.gold.iter().map(|mention| {
            let is_exact =
                mention.partner.map(|p| self.predicted[p].positions == mention.positions);
            let [correct, partial] =
                [true, false].map(|wanted| usize::from(is_exact == Some(wanted)));
            (mention, Counts { gold: 1, predicted: correct + partial, correct, partial })
        });
        let spurious = self.predicted.iter().filter(|mention| mention.partner.is_none());
        gold.chain(spurious.map(|mention| (mention, Counts { predicted: 1, ..Counts::default() })))
    }
}
