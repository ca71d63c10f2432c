//! The ANNIE Sentence Splitter: a gazetteer of abbreviations, a grammar, and a last sentence.

use std::sync::Arc;

use ngalan_rules::store::{Annotation, Features, Store};
use ngalan_text::Span;

use super::gazetteer::{Gazetteer, Settings};
use super::{ANNIE, Processor, Resource, Steps, Subject, Transducer, add, set_named};
use crate::error::Result;
use crate::saved::Parameters;

pub(super) fn configure(parameters: &mut Parameters) -> Result<Steps> {
    let (input, output) = (parameters.set("inputASName")?, parameters.set("outputASName")?);
    let files = parameters.files()?;
    let mut file = |name, path| parameters.file(name, Some((ANNIE, path)));
    let index = file("gazetteerListsURL", "sentenceSplitter/gazetteer/lists.def")?;
    let grammar = file("transducerURL", "sentenceSplitter/grammar/main-single-nl.jape")?;
    let settings = Settings { set: input.clone(), ..Settings::default() };
    Ok(vec![
        Arc::new(Gazetteer::load(&index, files, settings)?),
        Arc::new(Transducer::load(&grammar, files, &input, &input)?),
        Arc::new(LastSentence { input, output }),
    ])
}

/// Makes a sentence of whatever follows the last split.
struct LastSentence {
    input: String,
    output: String,
}

impl Resource for LastSentence {
    fn start(self: Arc<Self>, store: &mut Store) -> Processor {
        let (input, output) = (set_named(store, &self.input), set_named(store, &self.output));
        let (sentence, token) = (store.symbol("Sentence"), store.symbol("Token"));
        Box::new(move |Subject { text, store, .. }| {
            if input != output {
                for id in store.in_order(input, sentence) {
                    store.insert(Annotation { set: output, ..store[id] });
                }
            }
            let spans = |set, kind| store.in_order(set, kind).into_iter().map(|id| store[id].span);
            let rest = match spans(output, sentence).map(|span| span.end).max() {
                None => Some(Span::new(0, text.len())),
                Some(covered) => spans(input, token)
                    .filter(|span| span.end > covered)
                    .reduce(|first, next| Span { end: first.end.max(next.end), ..first }),
            };
            rest.into_iter()
                .for_each(|span| _ = add(store, output, sentence, span, Features::NONE));
            Ok(())
        })
    }
}
