//! Tests of the crate as its users call it.

mod loading;
mod names;
mod segments;
mod transcription;

use ngalan_sound::{Transcriber, TranscriberWorker};

fn worker(language: &str) -> TranscriberWorker {
    Transcriber::for_language(language.parse().unwrap()).worker()
}
