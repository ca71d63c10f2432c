//! The answers as a partly labelled corpus.

use std::io::{self, Write};

use ngalan_formats::{Format, Origin, Record, WriteOptions, Writer};
use ngalan_text::{Document, Source, Span};

use crate::passage::{excerpt, passages};

/// Makes every token unknown that is in no entity and no `cleared` stretch, if `is_open` holds of it.
pub fn leave_unknown(document: &mut Document, cleared: &[Span], is_open: impl Fn(Span) -> bool) {
    let mut is_known = vec![false; document.tokens.len()];
    for span in document.entities.iter().map(|entity| entity.span).chain(cleared.iter().copied()) {
        is_known[document.tokens_in(span)].fill(true);
    }
    let open = document
        .tokens
        .iter()
        .zip(is_known)
        .filter(|&(&token, is_known)| !is_known && is_open(token));
    document.unknown = open.map(|(&token, _)| token).collect();
}

/// Writes, as CoNLL, each passage of which an answer says anything. The other words are `?`.
pub fn write_corpus(
    out: &mut (impl Write + Send),
    documents: &[Document],
    cleared: &[Vec<Span>],
) -> io::Result<()> {
    let options = WriteOptions::new(Format::Conll);
    let mut writer = Writer::new(out, options);
    for (document, cleared) in documents.iter().zip(cleared) {
        let mut document = document.clone();
        document.entities.retain(|entity| entity.source == Source::Input);
        leave_unknown(&mut document, cleared, |_| true);
        let passages = passages(&document).map(|tokens| excerpt(&document, tokens));
        let answered = passages.filter(|passage| passage.unknown.len() < passage.tokens.len());
        let records = answered.map(|passage| Record::new(passage, Origin::new("answers")));
        let rendered = options.render(records.collect()).map_err(io::Error::other)?;
        writer.write(rendered).map_err(io::Error::other)?;
    }
    writer.finish().map_err(io::Error::other)
}
