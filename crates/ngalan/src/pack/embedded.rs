//! The packs inside the binary. Paths are relative to the crate's `packs` folder.

use ngalan_text::Language;

// FILES: the path and text of every file.
// LANGUAGE_PARTS: a language's code, and the path of a pack or a single list file that is for it.
// COMPILED: the path of a pack or single file, its compiled lists and its plain words.
include!(concat!(env!("OUT_DIR"), "/packs.rs"));

/// The paths, within the pack, and the texts of one pack's files.
pub fn files(pack: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES
        .iter()
        .filter_map(move |&(path, text)| Some((path.strip_prefix(pack)?.strip_prefix('/')?, text)))
}

/// The names of all packs.
pub fn packs() -> impl Iterator<Item = &'static str> {
    FILES.iter().filter_map(|(path, _)| path.strip_suffix("/pack.toml"))
}

fn parts(language: Language) -> impl Iterator<Item = &'static str> {
    LANGUAGE_PARTS.iter().filter(move |part| part.0 == language.code()).map(|part| part.1)
}

/// The name of the language's own pack.
pub fn pack_for(language: Language) -> Option<&'static str> {
    parts(language).find(|path| !path.contains('/'))
}

/// The paths and texts of the generated list files that every pack for `language` gets.
pub fn supplements(language: Language) -> impl Iterator<Item = (&'static str, &'static str)> {
    parts(language).filter_map(|path| FILES.iter().find(|file| file.0 == path).copied())
}

/// The lists and plain words of a pack or single file, if the build compiled them.
pub fn compiled(path: &str) -> Option<(&'static [u8], &'static str)> {
    COMPILED.iter().find(|part| part.0 == path).map(|part| (part.1, part.2))
}
