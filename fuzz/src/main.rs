//! Fuzzes the parser that `NGALAN_FUZZ` names, and runs whatever it accepts. See `README.md`.

#![no_main]

mod answers;
mod conll;
mod grammars;
mod model;
mod sounds;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use ngalan_text::Document;
use tempfile::TempDir;

/// What grammars, tables and models are run on.
const TEXT: &str =
    "🙏 Si Gov. Ana  Niño miadto sa Cebu (DOH-7), 5 Marso 2021.\nመቐለ ئۈرۈمچى e\u{301}";

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| match env::var("NGALAN_FUZZ").as_deref() {
    Ok("answers") => answers::scan,
    Ok("conll") => conll::convert,
    Ok("jape") => grammars::jape,
    Ok("java") => grammars::java,
    Ok("model") => model::tag,
    Ok("sounds") => sounds::transcribe,
    _ => panic!("set NGALAN_FUZZ to answers, conll, jape, java, model or sounds"),
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));

/// Saves a file for a parser that reads only files.
fn save(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    let path = FOLDER.path().join(name);
    fs::write(&path, contents).unwrap();
    path
}

/// Checks that the names lie in the text, in order and apart, with scores that are probabilities.
fn check_names(document: &Document) {
    for name in &document.entities {
        assert!(!document.slice(name.span).is_empty());
        assert!((0.0..=1.0).contains(&name.score), "{name:?}");
    }
    assert!(document.entities.is_sorted_by(|a, b| a.span.end <= b.span.start));
}
