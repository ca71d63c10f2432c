//! Times the tokeniser and the list matcher on one thread, taking the best of five runs.
//!
//! ```text
//! cargo run --release --example list_speed -- LANGUAGE TEXT NAMES [sound]
//! ```
//!
//! Each line of TEXT is a document, and each line of NAMES an entry.

use std::error::Error;
use std::fs;
use std::time::Instant;

use ngalan_rules::lists::{Affixes, List, ListMatcher, ListsBuilder, SoundScope};
use ngalan_sound::Transcriber;
use ngalan_text::{Document, Language, Tokenizer, WordTable};

fn nanoseconds_each(count: usize, mut work: impl FnMut()) -> f64 {
    let run = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..5).map(run).min().unwrap_or_default().as_nanos() as f64 / count as f64
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [language, text, names, rest @ ..] = &arguments[..] else {
        return Err("usage: list_speed LANGUAGE TEXT NAMES [sound]".into());
    };
    let (language, by_sound): (Language, _) = (language.parse()?, !rest.is_empty());

    let tokenizer = Tokenizer::for_language(language);
    let mut documents: Vec<_> = fs::read_to_string(text)?.lines().map(Document::new).collect();
    documents.iter_mut().for_each(|document| tokenizer.tokenize(document));
    let tokens = documents.iter().map(|document| document.tokens.len()).sum();
    let time =
        nanoseconds_each(tokens, || documents.iter_mut().for_each(|d| tokenizer.tokenize(d)));
    println!("tokenise: {time:.0} ns for each of {tokens} tokens");

    let names = fs::read_to_string(names)?;
    let start = Instant::now();
    let mut builder = ListsBuilder::default();
    let list = builder.add_list(List { by_sound, ..List::default() })?;
    names.lines().try_for_each(|name| builder.add(list, name, &[]))?;
    let lists = builder.build();
    let (time, entries) = (start.elapsed(), names.lines().count());
    println!("compile: {time:.2?} for {entries} entries, {} bytes", lists.to_bytes().len());

    let mut fresh = ListMatcher::new(vec![lists], language, Affixes::default());
    if by_sound {
        fresh.match_sounds(Transcriber::for_language(language), SoundScope::LatinOnly);
    }
    let (mut matches, mut found) = (Vec::new(), 0);
    let time = nanoseconds_each(tokens, || {
        let mut matcher = fresh.clone();
        found = 0;
        for document in &documents {
            matcher.find(document, &mut matches);
            found += matches.len();
        }
    });
    println!("match from an empty cache: {time:.0} ns a token, {found} matches");

    let words: WordTable =
        documents.iter().flat_map(|d| d.tokens.iter().map(|&t| d.slice(t))).collect();
    let time = nanoseconds_each(words.len(), || {
        let mut matcher = fresh.clone();
        found = words.words().map(|word| matcher.memberships(word).len()).sum();
    });
    println!("memberships: {time:.0} ns for each of {} words, {found} found", words.len());
    Ok(())
}
