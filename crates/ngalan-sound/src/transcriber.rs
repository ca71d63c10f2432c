//! The front of the crate: from a word to its IPA or its segments.

use std::path::Path;
use std::sync::Arc;

use icu_normalizer::ComposingNormalizerBorrowed;
use ngalan_text::Language;

use crate::reader::{Piece, Reader};
use crate::table::{self, Table};
use crate::{Gap, Segment, TableError, segment};

pub(crate) const NFC: ComposingNormalizerBorrowed<'static> = ComposingNormalizerBorrowed::new_nfc();

/// Converts spelling to sound for one language. Immutable, and cheap to make and to clone.
///
/// Each stretch of a word is read by the first of these that applies: a table given to
/// [`load`](Self::load); the language's table for that script; the script's default table; the
/// letters' usual Latin spelling, read by the Latin default.
#[derive(Clone, Debug)]
pub struct Transcriber {
    pub(crate) language: Language,
    pub(crate) loaded: Option<Arc<Table>>,
}

impl Transcriber {
    /// The transcriber that uses the shipped tables. It works for any language.
    pub fn for_language(language: Language) -> Self {
        Self { language, loaded: None }
    }

    /// Loads a table in Epitran's formats, given the path of its map, such as `tur-Latn.csv`.
    ///
    /// Rules and characters to strip are read from the `.pre`, `.post` and `.strip` files beside
    /// it, or from Epitran's `pre`, `post` and `strip` folders if the map is in `map`. A language
    /// code that begins the file's name decides how capitals are lowered.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or a row or rule is malformed.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, TableError> {
        let path = path.as_ref();
        let code = path.file_stem().and_then(|stem| stem.to_str()?.split('-').next());
        let language = code.and_then(|code| code.parse().ok()).unwrap_or(Language::UNDETERMINED);
        Ok(Self { language, loaded: Some(Arc::new(table::load(path)?)) })
    }

    /// The same transcriber, reading what its loaded table lacks as this language.
    pub fn with_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// The language and script codes of the shipped tables. Script defaults have the code `und`.
    pub fn shipped_tables() -> impl Iterator<Item = (&'static str, &'static str)> {
        table::shipped_names()
    }

    /// The buffers that one thread needs to transcribe.
    pub fn worker(&self) -> TranscriberWorker {
        TranscriberWorker {
            reader: Reader::new(self.clone()),
            sounds: Vec::new(),
            ipa: String::new(),
            segments: Vec::new(),
        }
    }
}

/// Transcribes one word at a time, without allocating once its buffers have grown.
#[derive(Clone, Debug)]
pub struct TranscriberWorker {
    reader: Reader,
    sounds: Vec<char>,
    ipa: String,
    segments: Vec<Segment>,
}

impl TranscriberWorker {
    /// The IPA for `word`, in NFC. Digits, punctuation and letters with no sound stay as they are.
    pub fn ipa(&mut self, word: &str) -> &str {
        let Self { reader, sounds, ipa, .. } = self;
        sounds.clear();
        reader.read(word, |piece| match piece {
            // Tables are often typed with the ASCII letter.
            Piece::Sounds(more) => {
                sounds.extend(more.iter().map(|&c| if c == 'g' { 'ɡ' } else { c }))
            }
            Piece::Other(c) => sounds.push(c),
        });
        ipa.clear();
        // Below the combining marks nothing composes, and neither does the tie or a Greek letter.
        if sounds.iter().all(|&c| c < '\u{300}' || matches!(c, '\u{361}' | 'α'..='ω')) {
            ipa.extend(sounds.iter());
        } else {
            ipa.extend(NFC.normalize_iter(sounds.iter().copied()));
        }
        ipa
    }

    /// The segments of `word`: at least one, unless it is empty.
    ///
    /// A digit, a punctuation mark or a letter with no sound gives a segment without features.
    pub fn segments(&mut self, word: &str) -> &[Segment] {
        let Self { reader, segments, .. } = self;
        segments.clear();
        reader.read(word, |piece| match piece {
            Piece::Sounds(sounds) => segment::split(sounds.iter().copied(), segments),
            Piece::Other(c) => segments.push(Segment::featureless(c)),
        });
        if segments.is_empty() {
            // The whole word is silent, as `h` is in Spanish.
            let letters = word.chars().flat_map(char::to_lowercase);
            segments.extend(letters.map(Segment::featureless));
        }
        segments
    }

    /// The letters that the tables have lacked so far, commonest first.
    pub fn gaps(&self) -> Vec<Gap> {
        self.reader.gaps.list()
    }
}
