//! JAPE, from the text of a grammar to the annotations that it leaves.

mod actions;
mod agreement;
mod limits;
mod messages;
mod naive;
mod patterns;

use std::sync::Arc;

use ngalan_rules::jape::{Grammar, RunError, Transducer};
use ngalan_rules::store::{Store, Value};
use ngalan_text::Span;

/// A text whose words are `Token`s with `string` and `length`.
struct Sample {
    text: String,
    store: Store,
}

impl Sample {
    fn new(text: &str) -> Self {
        let mut store = Store::default();
        let [token, string, length] = ["Token", "string", "length"].map(|name| store.symbol(name));
        let mut start = 0;
        for word in text.split(' ') {
            let entries =
                [(string, store.text(word)), (length, store.text(&word.len().to_string()))];
            let features = store.features(&entries);
            store.add(token, Span::new(start, start + word.len()), features);
            start += word.len() + 1;
        }
        Self { text: text.to_owned(), store }
    }

    /// Adds an annotation over the first occurrence of `words`.
    fn with(mut self, kind: &str, words: &str, features: &[(&str, &str)]) -> Self {
        let store = &mut self.store;
        let start = self.text.find(words).unwrap();
        let entries: Vec<_> =
            features.iter().map(|f| (store.symbol(f.0), store.text(f.1))).collect();
        let (kind, features) = (store.symbol(kind), store.features(&entries));
        store.add(kind, Span::new(start, start + words.len()), features);
        self
    }

    fn try_run(&mut self, source: &str) -> Result<(), RunError> {
        let grammar = Grammar::parse("test.jape", source).unwrap_or_else(|error| panic!("{error}"));
        Transducer::new(Arc::new(grammar)).run(&self.text, &mut self.store)
    }

    /// Runs a grammar, and lists what then stands besides tokens, as `Type[text] name=value`.
    fn run(mut self, source: &str) -> Vec<String> {
        self.try_run(source).unwrap_or_else(|error| panic!("{error}"));
        let Self { text, store } = &self;
        let annotations = store.ids().map(|id| store[id]).filter(|a| store.name(a.kind) != "Token");
        let describe = |a: ngalan_rules::store::Annotation| {
            let feature = |&(name, value)| match value {
                Value::Text(symbol) => format!(" {}={}", store.name(name), store.name(symbol)),
                other => format!(" {}={other:?}", store.name(name)),
            };
            let mut features: Vec<_> = store.entries(a.features).iter().map(feature).collect();
            features.sort();
            format!("{}[{}]{}", store.name(a.kind), &text[a.span.range()], features.concat())
        };
        annotations.map(describe).collect()
    }

    /// The texts that `pattern` matches under appelt, with more options or `Input:` in `header`.
    fn matches(self, header: &str, pattern: &str) -> Vec<String> {
        let source = format!(
            "Phase: P Options: control = appelt {header} Rule: R ({pattern}):x --> :x.X = {{}}"
        );
        let found = self.run(&source).into_iter();
        found
            .filter_map(|line| Some(line.strip_prefix("X[")?.strip_suffix(']')?.to_owned()))
            .collect()
    }
}
