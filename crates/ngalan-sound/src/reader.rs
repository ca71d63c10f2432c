//! Cuts a word into stretches of one script, and has the right table read each.

use ngalan_text::{CharClass, Script, normalize_into};

use crate::Transcriber;
use crate::gaps::Gaps;
use crate::table::{self, NFD, Scratch, Table, is_letter_or_mark};

/// Longer stretches are read in parts of this many characters, which keeps time linear.
const MAX_RUN: usize = 256;

/// Part of a word's transcription.
pub(crate) enum Piece<'a> {
    /// IPA in NFD.
    Sounds(&'a [char]),
    /// A character that has no sound.
    Other(char),
}

#[derive(Clone, Debug)]
pub(crate) struct Reader {
    transcriber: Transcriber,
    /// The shipped table for each script met so far.
    tables: Vec<(Script, Option<&'static Table>)>,
    normal: String,
    letters: Vec<char>,
    latin: Vec<char>,
    scratch: Scratch,
    pub gaps: Gaps,
}

impl Reader {
    pub fn new(transcriber: Transcriber) -> Self {
        Self {
            transcriber,
            tables: Vec::new(),
            normal: String::new(),
            letters: Vec::new(),
            latin: Vec::new(),
            scratch: Scratch::default(),
            gaps: Gaps::default(),
        }
    }

    pub fn read(&mut self, word: &str, mut emit: impl FnMut(Piece)) {
        self.decompose(word);
        let Self { transcriber, tables, letters, latin, scratch, gaps, .. } = self;
        let mut rest = &letters[..];
        while let Some(&first) = rest.first() {
            let window = &rest[..rest.len().min(MAX_RUN)];
            // A table may count an apostrophe as a letter, so a word can begin with one.
            let script = window.iter().take(2).find_map(|&c| Script::of_char(c));
            let loaded = transcriber.loaded.as_deref().filter(|table| {
                let same_script = window.iter().take_while(|&&c| Script::of_char(c) == script);
                table.knows(first)
                    || script.is_some() && same_script.clone().any(|&c| table.knows(c))
            });
            let table = loaded.or_else(|| shipped(tables, transcriber, script?));
            let belongs = |c: char| {
                table.is_some_and(|table| table.knows(c))
                    || is_letter_or_mark(c)
                        && Script::of_char(c).is_none_or(|own| Some(own) == script)
            };
            let (run, after) = rest.split_at(window.iter().take_while(|&&c| belongs(c)).count());
            rest = after;
            if run.is_empty() {
                emit(Piece::Other(first));
                rest = &rest[1..];
            } else if let Some(table) = table {
                emit(Piece::Sounds(table.transcribe(run, scratch, gaps)));
            } else {
                read_romanised(run, latin, scratch, gaps, &mut emit);
            }
        }
    }

    /// Leaves `word` in `letters`, normalised and in NFD.
    fn decompose(&mut self, word: &str) {
        let Self { transcriber: Transcriber { language, loaded }, normal, letters, .. } = self;
        normal.clear();
        let mut done = 0;
        if let Some(table) = loaded {
            // The table was not written with our fold in mind, so what it names is left alone.
            let is_kept = |c: char| {
                table.knows(c) && !CharClass::of(c).intersects(CharClass::UPPER | CharClass::MARK)
            };
            for (at, kept) in word.match_indices(is_kept) {
                normalize_into(&word[done..at], *language, normal);
                normal.push_str(kept);
                done = at + kept.len();
            }
        }
        normalize_into(&word[done..], *language, normal);
        letters.clear();
        if normal.is_ascii() {
            letters.extend(normal.bytes().map(char::from));
        } else {
            letters.extend(NFD.normalize(normal).chars());
        }
    }
}

fn shipped(
    met: &mut Vec<(Script, Option<&'static Table>)>,
    transcriber: &Transcriber,
    script: Script,
) -> Option<&'static Table> {
    met.iter().find(|entry| entry.0 == script).map(|entry| entry.1).unwrap_or_else(|| {
        let table = table::shipped(transcriber.language, script);
        met.push((script, table));
        table
    })
}

/// Reads letters of a script that has no table by way of their usual Latin spelling.
fn read_romanised(
    run: &[char],
    latin: &mut Vec<char>,
    scratch: &mut Scratch,
    gaps: &mut Gaps,
    emit: &mut impl FnMut(Piece),
) {
    let Some(table) = table::script_default(Script::LATIN) else { return };
    latin.clear();
    for letter in crate::transcriber::NFC.normalize_iter(run.iter().copied()) {
        let before = latin.len();
        table::romanise(letter, latin, gaps);
        if latin.len() == before {
            emit(Piece::Sounds(table.transcribe(latin, scratch, gaps)));
            emit(Piece::Other(letter));
            latin.clear();
        }
    }
    emit(Piece::Sounds(table.transcribe(latin, scratch, gaps)));
}
