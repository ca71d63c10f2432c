//! JAPE, and the Java in its actions.

use std::io;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use ngalan_gate::Application;
use ngalan_rules::jape::{Grammar, Transducer};
use ngalan_rules::store::{Store, Value};
use ngalan_text::{Document, Language, Tokenizer};

use crate::TEXT;

/// A NUL parts the input into files, which are handed out in turn as the grammar asks for them.
pub fn jape(input: &[u8]) {
    let Ok(input) = str::from_utf8(input) else { return };
    let mut files = input.split('\0').map(str::to_owned);
    let next_file = |_: &Path| files.next().ok_or(io::ErrorKind::NotFound.into());
    let grammar = match Grammar::load_with_code(Path::new("main.jape"), next_file) {
        Ok(grammar) => grammar,
        Err(error) => return drop(error.to_string()),
    };
    grammar.warnings().iter().for_each(|warning| drop(warning.to_string()));
    let mut store = Store::default();
    annotate(&mut store);
    match Transducer::new(Arc::new(grammar)).run(TEXT, &mut store) {
        Ok(()) => check_spans(&store),
        Err(error) => drop(error.to_string()),
    }
}

/// The input is the action of a rule.
pub fn java(input: &[u8]) {
    let Ok(code) = str::from_utf8(input) else { return };
    let source = format!(
        "Imports: {{ import static gate.Utils.*; }} Phase: P Input: Token Options: control = once
        Rule: R ({{Token.orth == none}})?:title ({{Token.orth == upperInitial}})+:name -->
        :name {{ Object result = null;\n{code}\n}}"
    );
    match Application::from_grammar(&crate::save("action.jape", source)) {
        Ok(application) => match application.runner().annotate(TEXT, annotate) {
            Ok(store) => check_spans(store),
            Err(error) => drop(error.to_string()),
        },
        Err(error) => drop(error.to_string()),
    }
}

/// Gives the text its tokens, and some overlapping annotations of the types that the seeds use.
fn annotate(store: &mut Store) {
    static DOCUMENT: LazyLock<Document> = LazyLock::new(|| {
        let mut document = Document::new(TEXT);
        Tokenizer::for_language(Language::UNDETERMINED).tokenize(&mut document);
        document
    });
    for (at, &span) in DOCUMENT.tokens.iter().enumerate() {
        let word = DOCUMENT.slice(span);
        let orth = if word.starts_with(char::is_uppercase) { "upperInitial" } else { "lowercase" };
        let entries = [
            (store.symbol("string"), store.text(word)),
            (store.symbol("orth"), store.text(orth)),
            (store.symbol("label"), store.text("LOC")),
            (store.symbol("length"), Value::Integer(word.len() as i64)),
            (store.symbol("score"), Value::Float(0.5)),
        ];
        let features = store.features(&entries);
        let [token, other] =
            ["Token", ["Name", "Lookup", "Split"][at % 3]].map(|k| store.symbol(k));
        store.add(token, span, features);
        store.add(other, DOCUMENT.span_of(at.saturating_sub(at % 4)..at + 1), features);
    }
}

fn check_spans(store: &Store) {
    assert!(store.ids().all(|id| TEXT.get(store[id].span.range()).is_some()));
}
