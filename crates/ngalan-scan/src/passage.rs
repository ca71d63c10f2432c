//! Passages: the sentences that a person reads and answers. One that runs on is cut into several.

use std::ops::Range;

use ngalan_text::{Document, Entity, Span};

const MOST_TOKENS: usize = 80;

/// The tokens of each passage of a document.
pub fn passages(document: &Document) -> impl Iterator<Item = Range<usize>> {
    document.sentences.iter().flat_map(|sentence| {
        let length = sentence.len().div_ceil(sentence.len().div_ceil(MOST_TOKENS));
        sentence.clone().step_by(length).map(move |start| start..sentence.end.min(start + length))
    })
}

/// The positions, in a sorted layer, of the items that `span` overlaps.
pub fn overlapping<T>(layer: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> Range<usize> {
    let first = layer.partition_point(|item| span_of(item).end <= span.start);
    first..first + layer[first..].partition_point(|item| span_of(item).start < span.end)
}

/// The positions of the entities that `span` overlaps.
pub fn entities_in(document: &Document, span: Span) -> Range<usize> {
    overlapping(&document.entities, span, |entity| entity.span)
}

/// A passage as a document of its own. Its entities cover whole tokens, as a person's marks do.
pub fn excerpt(document: &Document, tokens: Range<usize>) -> Document {
    let whole = document.span_of(tokens.clone());
    let moved = |span: &Span| Span {
        start: span.start.max(whole.start) - whole.start,
        end: span.end.min(whole.end) - whole.start,
    };
    let unknown = &document.unknown[overlapping(&document.unknown, whole, |span| *span)];
    let mut excerpt = Document {
        tokens: document.tokens[tokens.clone()].iter().map(moved).collect(),
        sentences: Vec::from_iter(Some(0..tokens.len())),
        unknown: unknown.iter().map(moved).collect(),
        ..Document::new(document.slice(whole))
    };
    for entity in &document.entities[entities_in(document, whole)] {
        let tokens = excerpt.tokens_in(moved(&entity.span));
        if !tokens.is_empty() && excerpt.entity_at(excerpt.span_of(tokens.clone())).is_none() {
            excerpt.entities.push(Entity { span: excerpt.span_of(tokens), ..entity.clone() });
        }
    }
    excerpt
}
