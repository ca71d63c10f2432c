//! One table: the characters to strip, the rules before the map, the map, and the rules after it.

mod by_char;
mod files;
mod map;
mod shipped;

use icu_normalizer::DecomposingNormalizerBorrowed;
use ngalan_text::{CharClass, Script};

use crate::error::FaultAt;
use crate::gaps::Gaps;
use crate::rewrite::{self, Rules};
pub(crate) use by_char::ByChar;
pub(crate) use files::load;
use map::Map;
pub(crate) use shipped::{script_default, shipped, shipped_names};

pub(crate) const NFD: DecomposingNormalizerBorrowed<'static> =
    DecomposingNormalizerBorrowed::new_nfd();

#[derive(Debug)]
pub(crate) struct Table {
    pre: Rules,
    map: Map,
    post: Rules,
    roles: ByChar<Role>,
}

/// What a table does with a character.
#[derive(Clone, Copy, Debug, Default)]
struct Role {
    /// The map, a rule's target or the strip file names it.
    known: bool,
    stripped: bool,
    /// A rule before the map writes it, so it may already be a sound.
    written: bool,
}

/// Buffers that survive between words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    letters: Vec<char>,
    sounds: Vec<char>,
    rules: rewrite::Scratch,
}

impl Table {
    /// Reads the texts of the map, pre, post and strip files. An error says which, by that order.
    fn parse(texts: [&str; 4]) -> Result<Self, (usize, FaultAt)> {
        let [map, pre, post, strip] =
            texts.map(|text| NFD.normalize(text.trim_start_matches('\u{FEFF}')));
        let map = Map::parse(&map).map_err(|fault| (0, fault))?;
        let pre = Rules::parse(&pre).map_err(|fault| (1, fault))?;
        let post = Rules::parse(&post).map_err(|fault| (2, fault))?;

        let mut roles = ByChar::<Role>::default();
        map.letters().chain(pre.targets()).for_each(|c| roles.get_mut(c).known = true);
        pre.replacements().for_each(|c| roles.get_mut(c).written = true);
        for c in strip.chars().filter(|&c| !c.is_whitespace() && c != '"') {
            *roles.get_mut(c) = Role { known: true, stripped: true, written: false };
        }
        Ok(Self { pre, map, post, roles })
    }

    #[inline]
    pub fn knows(&self, c: char) -> bool {
        self.roles.get(c).known
    }

    /// The sounds of one word, given in lower case and NFD.
    pub fn transcribe<'a>(
        &self,
        word: &[char],
        scratch: &'a mut Scratch,
        gaps: &mut Gaps,
    ) -> &'a [char] {
        let Scratch { letters, sounds, rules } = scratch;
        letters.clear();
        letters.extend(word.iter().filter(|&&c| !self.roles.get(c).stripped));
        self.pre.apply(letters, rules);
        sounds.clear();
        self.map_letters(letters, sounds, gaps);
        self.post.apply(sounds, rules);
        sounds
    }

    fn map_letters(&self, letters: &[char], sounds: &mut Vec<char>, gaps: &mut Gaps) {
        let mut at = 0;
        // Where the last match began, in the letters and in the sounds.
        let mut last = (0, 0);
        while let Some(&letter) = letters.get(at) {
            let here = (at, sounds.len());
            if let Some(entry) = self.map.longest(&letters[at..]) {
                entry.sound.iter().for_each(|&sound| sounds.push(sound));
                at += entry.spelling.len();
            } else if self.roles.get(letter).written || !is_letter_or_mark(letter) {
                sounds.push(letter);
                at += 1;
            } else {
                at = borrow(letters, at, last, sounds, gaps);
            }
            last = here;
        }
    }
}

/// Sounds the letter at `at`, which the map lacks, by its script's default. Returns its end.
#[cold]
fn borrow(
    letters: &[char],
    at: usize,
    (last, last_sound): (usize, usize),
    sounds: &mut Vec<char>,
    gaps: &mut Gaps,
) -> usize {
    let letter = letters[at];
    let is_mark = CharClass::of(letter).contains(CharClass::MARK);
    let script = Script::of_char(letter).or_else(|| Script::of_char(letters[last]));
    let default = script.and_then(script_default);
    let entry_at = |start: usize| default?.map.longest(&letters[start..]);

    // An accent belongs to the letter before it: `ç` is not `c` and then something.
    if is_mark
        && last + 1 == at
        && let Some(entry) = entry_at(last).filter(|entry| entry.spelling.len() > 1)
    {
        sounds.truncate(last_sound);
        sounds.extend(&entry.sound);
        gaps.guessed(&entry.spelling);
        return last + entry.spelling.len();
    }
    if let Some(entry) = entry_at(at) {
        sounds.extend(&entry.sound);
        gaps.guessed(&entry.spelling);
        return at + entry.spelling.len();
    }
    let mut latin = Vec::new();
    romanise(letter, &mut latin, gaps);
    let map = script_default(Script::LATIN).map(|table| &table.map);
    let mut rest = &latin[..];
    while !rest.is_empty() {
        let entry = map.and_then(|map| map.longest(rest));
        sounds.extend(entry.map_or(&rest[..1], |entry| &entry.sound));
        rest = &rest[entry.map_or(1, |entry| entry.spelling.len())..];
    }
    if latin.is_empty() {
        sounds.push(letter);
    }
    at + 1
}

/// The last resort: appends the small Latin letters that `letter` is usually written with, if any.
pub(crate) fn romanise(letter: char, latin: &mut Vec<char>, gaps: &mut Gaps) {
    let before = latin.len();
    let ascii = any_ascii::any_ascii_char(letter).chars().filter(char::is_ascii_alphabetic);
    latin.extend(ascii.map(|c| c.to_ascii_lowercase()));
    if latin.len() > before { gaps.guessed(&[letter]) } else { gaps.soundless(letter) }
}

pub(crate) fn is_letter_or_mark(c: char) -> bool {
    CharClass::of(c).intersects(CharClass::LETTER | CharClass::MARK)
}
