//! A table of sounds and its rewrite rules.

use ngalan_sound::{Transcriber, sound_key};

/// NULs part the input into the rules before the map, the map, the rules after it and what to strip.
pub fn transcribe(input: &[u8]) {
    let mut files = input.split(|&byte| byte == 0);
    let [_, map, ..] = ["pre", "csv", "post", "strip"]
        .map(|kind| crate::save(&format!("table.{kind}"), files.next().unwrap_or_default()));
    let mut worker = match Transcriber::load(map) {
        Ok(transcriber) => transcriber.worker(),
        Err(error) => return drop(error.to_string()),
    };
    // The table's own words are the likeliest to set off its rules.
    let own = String::from_utf8_lossy(input);
    for word in crate::TEXT.split_whitespace().chain(own.split_whitespace().take(40)) {
        worker.ipa(word);
        let segments = worker.segments(word);
        assert!(!segments.is_empty());
        sound_key(segments, &mut String::new());
    }
}
