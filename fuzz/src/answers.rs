//! A file of answers, through the scan that applies it and the review that follows.

use std::fs;

use ngalan::Engine;
use ngalan_scan::{Review, Scan};

const NEWS: &str = include_str!("../../crates/ngalan-cli/tests/fixtures/format-1/news.txt");

pub fn scan(input: &[u8]) {
    // A scan is slow, and the syntax of JSON is not ours to fuzz.
    if serde_json::from_slice::<serde_json::Value>(input).is_err() {
        return;
    }
    let files = [crate::save("news.txt", NEWS), crate::save("answers.json", input)];
    let out = files[0].with_file_name("out");
    let scan = Scan { engine: Engine::Rules, ..Scan::new("ceb".parse().unwrap(), &out) };
    // Faulty answers are passed over. They never stop a scan.
    scan.run(&files, |_| {}).unwrap().to_string();
    Review::new(&out).write(&out.join("review.html")).unwrap();
    fs::remove_dir_all(out).unwrap();
}
