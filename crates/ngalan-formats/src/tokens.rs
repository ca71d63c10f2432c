//! Reconciles tokens with entities, which need not agree on where words end.

use std::ops::Range;

use ngalan_text::{Document, Entity, Span};

/// Cuts tokens at the edges of entities and joins sentences that an entity runs across, so that a
/// tag for each token says exactly where the entities are.
pub fn fit_tokens(document: &mut Document) {
    let spans = document.entities.iter().map(|entity| entity.span);
    let mut edges = spans.flat_map(|span| [span.start, span.end]).peekable();
    let mut tokens = Vec::with_capacity(document.tokens.len());
    for &Span { mut start, end } in &document.tokens {
        while let Some(edge) = edges.next_if(|&edge| edge < end) {
            if edge > start {
                tokens.push(Span { start, end: edge });
                start = edge;
            }
        }
        tokens.push(Span { start, end });
    }
    if tokens.len() != document.tokens.len() {
        document.parts_of_speech.clear();
    }
    let is_inside_entity = |at: u32| {
        let next = document.entities.partition_point(|entity| entity.span.end <= at);
        document.entities.get(next).is_some_and(|entity| entity.span.start < at)
    };
    let starts = document.sentences.iter().map(|sentence| document.tokens[sentence.start].start);
    document.sentences = sentences_from(&tokens, starts.filter(|&at| !is_inside_entity(at)));
    document.tokens = tokens;
}

/// Gives the document another tool's tokens and sentences, unless the tokens overlap.
pub(crate) fn adopt_tokens(document: &mut Document, mut tokens: Vec<Span>, sentences: &[Span]) {
    tokens.retain(|&token| !document.slice(token).trim().is_empty());
    tokens.sort_unstable();
    if tokens.is_sorted_by(|a, b| a.end <= b.start) {
        document.sentences = sentences_from(&tokens, sentences.iter().map(|span| span.start));
        document.tokens = tokens;
    }
}

/// The sentences that start at these bytes, and between them hold every token.
fn sentences_from(tokens: &[Span], starts: impl Iterator<Item = u32>) -> Vec<Range<usize>> {
    let firsts = starts.map(|start| tokens.partition_point(|token| token.start < start));
    let mut cuts: Vec<_> = firsts.chain([0, tokens.len()]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Each entity with the whole tokens that it touches. Of two in one token, the first has it.
pub(crate) fn entity_tokens(document: &Document) -> impl Iterator<Item = (Range<usize>, &Entity)> {
    let mut taken = 0;
    document.entities.iter().filter_map(move |entity| {
        let touched = document.tokens_in(entity.span);
        let free = touched.start.max(taken)..touched.end;
        taken = taken.max(touched.end);
        (!free.is_empty()).then_some((free, entity))
    })
}
