//! The keys under which a word's learned vectors are filed. Stored models depend on these hashes.
//!
//! Parts are taken from the sounds, so that they carry over between spellings and scripts.

use ngalan_text::Language;

const PREFIXES: [usize; 3] = [2, 4, 6];
const SUFFIXES: [usize; 3] = [1, 2, 4];
const WINDOW: usize = 4;

/// Stands before and after a word, so that the first and last windows are its edges.
const EDGE: u64 = u64::MAX;

/// A shorter sound key is shared by too many unrelated words.
const SHORTEST_SOUND_KEY: usize = 3;

#[derive(Clone, Copy)]
enum Part {
    Word,
    Language,
    Sounds,
    SoundKey,
    Prefix,
    Suffix,
    Window,
}

fn key(part: Part, items: impl IntoIterator<Item = u64>) -> u32 {
    let mix = |hash: u64, item: u64| {
        let hash = (hash ^ item).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        hash ^ hash >> 29
    };
    (items.into_iter().fold(mix(1, part as u64 + 2), mix) >> 32) as u32
}

/// The key of a whole word. It includes the language: Cebuano `usa` is not English `usa`.
pub(super) fn word_key(folded: &str, language: Language) -> u32 {
    key(Part::Word, language.code().bytes().chain(folded.bytes()).map(u64::from))
}

/// Appends the keys that a word shares with others.
pub(super) fn push_part_keys(
    sounds: &[u64],
    sound_key: &str,
    language: Language,
    keys: &mut Vec<u32>,
) {
    let length = sounds.len();
    let of = |part: Part, sounds: &[u64]| key(part, sounds.iter().copied());
    keys.push(key(Part::Language, language.code().bytes().map(u64::from)));
    keys.push(of(Part::Sounds, sounds));
    if sound_key.len() >= SHORTEST_SOUND_KEY {
        keys.push(key(Part::SoundKey, sound_key.bytes().map(u64::from)));
    }
    keys.extend(PREFIXES.iter().filter(|&&n| n < length).map(|&n| of(Part::Prefix, &sounds[..n])));
    keys.extend(
        SUFFIXES.iter().filter(|&&n| n < length).map(|&n| of(Part::Suffix, &sounds[length - n..])),
    );
    if length >= WINDOW {
        let padded = |at: usize| sounds.get(at.wrapping_sub(1)).copied().unwrap_or(EDGE);
        keys.extend(
            (0..=length + 2 - WINDOW).map(|at| key(Part::Window, (at..at + WINDOW).map(padded))),
        );
    }
}
