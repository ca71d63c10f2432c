use std::ops::Range;
use std::sync::Arc;

use ngalan_text::{Document, Entity, Source};

use super::Prepared;
use super::cache::WordCache;
use crate::features::windows;
use crate::layers::{Found, Lattice};
use crate::math::Ragged;
use crate::network::ContextTrace;
use crate::tags::Tag;
use crate::{Clues, Decoding, WordReader};

/// Tokens whose sentences are sorted by length together. The cache is only emptied between rounds.
const ROUND_TOKENS: usize = 16_384;

/// Tokens stepped together: enough rows for the matrix kernels, few enough for the L2 cache.
const BATCH_TOKENS: usize = 512;

/// What steers a tagger besides its weights.
#[derive(Clone, Copy, Debug, Default)]
pub struct Guidance {
    /// The entities that a document already has are evidence: each adds its score, times this, to
    /// the log-odds of its own tags.
    pub evidence: f32,
    /// Taken from the log-odds of every name tag.
    pub caution: f32,
    /// Replaces the model's own decoding.
    pub decoding: Option<Decoding>,
}

impl Guidance {
    /// The label of evidence that some words are in no name.
    pub const OUTSIDE: &str = "O";
}

/// Tags documents of one language on one thread.
pub struct TaggerWorker {
    tagger: Arc<Prepared>,
    knows_language: bool,
    cache: WordCache,
    round: Vec<Sentence>,
    /// The cache rows of the round's tokens.
    rows: Vec<u32>,
    batch: Ragged<u32>,
    trace: ContextTrace,
    lattice: Lattice,
    found: Vec<Found>,
}

struct Sentence {
    document: usize,
    tokens: Range<usize>,
    first_row: usize,
}

impl TaggerWorker {
    pub(super) fn new(tagger: Arc<Prepared>, reader: WordReader) -> Self {
        let (round, rows, batch, trace, lattice, found) = Default::default();
        let knows_language = tagger.model.manifest.languages.contains(reader.language().code());
        let cache = WordCache::new(reader);
        Self { tagger, knows_language, cache, round, rows, batch, trace, lattice, found }
    }

    /// Sets about how many words it remembers, in place of [`WordTable::CACHED_WORDS`].
    ///
    /// [`WordTable::CACHED_WORDS`]: ngalan_text::WordTable::CACHED_WORDS
    pub fn limit_cache(&mut self, words: usize) {
        self.cache.capacity = words;
    }

    /// Whether its model was trained on text in its language.
    pub fn knows_language(&self) -> bool {
        self.knows_language
    }

    /// The names in each of these tokenised documents, in order. A document's result depends on
    /// that document alone.
    ///
    /// A caller that has just read the same words can lend `clues` from its own cache. They must be
    /// those that the worker's reader would give.
    pub fn tag(
        &mut self,
        documents: &[Document],
        guidance: Guidance,
        mut clues: Option<&mut Clues<'_>>,
    ) -> Vec<Vec<Entity>> {
        let mut entities = vec![Vec::new(); documents.len()];
        for (number, document) in documents.iter().enumerate() {
            for tokens in windows(document) {
                let first_row = self.rows.len();
                self.round.push(Sentence { document: number, tokens: tokens.clone(), first_row });
                let clues = clues.as_deref_mut();
                self.cache.look_up(&self.tagger, document, tokens, clues, &mut self.rows);
                if self.rows.len() >= ROUND_TOKENS || self.cache.is_full() {
                    self.finish_round(documents, guidance, &mut entities);
                }
            }
        }
        self.finish_round(documents, guidance, &mut entities);
        for entities in &mut entities {
            entities.sort_unstable_by_key(|entity| entity.span);
        }
        entities
    }

    fn finish_round(
        &mut self,
        documents: &[Document],
        guidance: Guidance,
        entities: &mut [Vec<Entity>],
    ) {
        let Self { tagger, cache, round, rows, batch, trace, lattice, found, .. } = self;
        let decoding = guidance.decoding.unwrap_or(tagger.model.architecture().decoding);
        round.sort_unstable_by_key(|sentence| sentence.tokens.len());
        let mut waiting = &round[..];
        while !waiting.is_empty() {
            batch.clear();
            while batch.items.len() < BATCH_TOKENS && batch.len() < waiting.len() {
                let sentence = &waiting[batch.len()];
                batch.push(rows[sentence.first_row..][..sentence.tokens.len()].iter().copied());
            }
            cache.score(tagger, batch, trace);
            for (sentence, place) in waiting.iter().zip(batch.ranges()) {
                let (document, first) = (&documents[sentence.document], sentence.tokens.start);
                let scores = trace.scores.block_mut(place.start, place.len());
                guide(tagger, guidance, document, &sentence.tokens, scores);
                lattice.set_scores(&tagger.transitions, scores);
                lattice.sum_paths(&tagger.transitions);
                lattice.decode(&tagger.transitions, decoding, found);
                entities[sentence.document].extend(found.iter().map(|name| Entity {
                    span: document.span_of(first + name.tokens.start..first + name.tokens.end),
                    label: Arc::clone(&tagger.labels[name.label]),
                    score: name.probability.clamp(0.0, 1.0),
                    source: Source::Model,
                }));
            }
            waiting = &waiting[batch.len()..];
        }
        round.clear();
        rows.clear();
        if cache.is_full() {
            cache.clear();
        }
    }
}

fn guide(
    tagger: &Prepared,
    guidance: Guidance,
    document: &Document,
    sentence: &Range<usize>,
    scores: &mut [f32],
) {
    let tags = tagger.network.tags;
    scores.chunks_exact_mut(tags).for_each(|row| row[Tag::Outside.index()] += guidance.caution);
    if guidance.evidence == 0.0 {
        return;
    }
    let span = document.span_of(sentence.clone());
    let first = document.entities.partition_point(|entity| entity.span.end <= span.start);
    for entity in
        document.entities[first..].iter().take_while(|entity| entity.span.start < span.end)
    {
        let label = tagger.labels.iter().position(|label| *label == entity.label);
        if label.is_none() && &*entity.label != Guidance::OUTSIDE {
            continue;
        }
        for (position, token) in document.tokens_in(entity.span).enumerate() {
            if sentence.contains(&token) {
                let tag = label.map_or(Tag::Outside, |label| Tag::within(label, position)).index();
                scores[(token - sentence.start) * tags + tag] += guidance.evidence * entity.score;
            }
        }
    }
}
