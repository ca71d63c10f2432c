//! The GATE Unicode Tokeniser: an automaton over the general categories of characters.

mod automaton;
mod rules;

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use ngalan_rules::store::{Features, Store, Symbol};
use ngalan_text::Span;

use super::{Processor, Resource, Steps, Subject, Transducer, add, set_named, text_features};
use crate::error::Result;
use crate::saved::{Files, Parameters};
use automaton::Automaton;
use rules::Output;

/// Where a plugin keeps its rules.
pub(super) const RULES: &str = "tokeniser/DefaultTokeniser.rules";

/// The English tokeniser: the Unicode one, and then a grammar that joins and splits its tokens.
pub(super) fn with_grammar(parameters: &mut Parameters, plugin: &str) -> Result<Steps> {
    let (files, set) = (parameters.files()?, parameters.set("annotationSetName")?);
    let rules = parameters.file("tokeniserRulesURL", Some((plugin, RULES)))?;
    let grammar = Some((plugin, "tokeniser/postprocess.jape"));
    let grammar =
        Transducer::load(&parameters.file("transducerGrammarURL", grammar)?, files, &set, &set)?;
    Ok(vec![Arc::new(Tokeniser::load(&rules, files, set)?), Arc::new(grammar)])
}

pub(super) struct Tokeniser {
    automaton: Automaton,
    outputs: Vec<Output>,
    /// For a character that no rule takes.
    fallback: Output,
    set: String,
}

impl Tokeniser {
    pub fn load(path: &Path, files: Files, set: String) -> Result<Self> {
        let file = files.place(path)?;
        let (graph, outputs) = rules::parse(&file)?;
        let automaton = Automaton::new(&graph)
            .ok_or_else(|| file.diagnose("these rules make too large an automaton"))?;
        let features = vec![("type".to_owned(), "UNKNOWN".to_owned())];
        Ok(Self {
            automaton,
            outputs,
            fallback: Output { kind: "DEFAULT_TOKEN".to_owned(), features },
            set,
        })
    }

    fn describe(&self, store: &mut Store, word: &str, rule: Option<usize>) -> (Symbol, Features) {
        let output = rule.map_or(&self.fallback, |rule| &self.outputs[rule]);
        let length = word.encode_utf16().count().to_string();
        let own = output.features.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let features = [("string", word), ("length", &length)].into_iter().chain(own);
        (store.symbol(&output.kind), text_features(store, features))
    }
}

impl Resource for Tokeniser {
    fn start(self: Arc<Self>, store: &mut Store) -> Processor {
        let set = set_named(store, &self.set);
        let mut described = HashMap::default();
        Box::new(move |Subject { text, store, .. }| {
            let mut start = 0;
            while start < text.len() {
                let (length, rule) = self.automaton.next_token(&text[start..]);
                let span = Span::new(start, start + length);
                let word = &text[span.range()];
                let known = described.entry((store.symbol(word), rule));
                let (kind, features) = *known.or_insert_with(|| self.describe(store, word, rule));
                add(store, set, kind, span, features);
                start += length;
            }
            Ok(())
        })
    }
}
