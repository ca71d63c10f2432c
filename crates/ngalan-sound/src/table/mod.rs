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
    borrowed: Vec<char>,
    rules: rewrite::Scratch,
}

impl Table {
    /// Reads the texts of the map, pre, post and strip files. An error says which, by that order.
    fn parse(texts: [&str; 4]) -> Result<Self, (usize, FaultAt)> {
        let [map, pre, post, strip] = texts.map(|text| {
            let text = NFD.normalize(text.trim_start_matches('\u{FEFF}'));
            text.replace("\r\n", "\n").replace('\r', "\n")
        });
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
        scratch.letters.clear();
        scratch.letters.extend(word.iter().filter(|&&c| !self.roles.get(c).stripped));
        self.pre.apply(&mut scratch.letters, &mut scratch.rules);
        self.map_letters(scratch, gaps);
        self.post.apply(&mut scratch.sounds, &mut scratch.rules);
        &scratch.sounds
    }

    fn map_letters(&self, scratch: &mut Scratch, gaps: &mut Gaps) {
        scratch.sounds.clear();
        let mut at = 0;
        let mut last = Place::default();
        while let Some(&letter) = scratch.letters.get(at) {
            let here = Place { letter: at, sound: scratch.sounds.len() };
            if let Some(entry) = self.map.longest(&scratch.letters[at..]) {
                entry.sound.iter().for_each(|&sound| scratch.sounds.push(sound));
                at += entry.spelling.len();
            } else if self.roles.get(letter).written || !is_letter_or_mark(letter) {
                scratch.sounds.push(letter);
                at += 1;
            } else {
                at = borrow(here, last, scratch, gaps);
            }
            last = here;
        }
    }
}

/// Where a match of the map begins, in the letters and in the sounds.
#[derive(Clone, Copy, Default)]
struct Place {
    letter: usize,
    sound: usize,
}

/// Sounds a letter that the map lacks by its script's default, and returns where it ends.
#[cold]
fn borrow(here: Place, last: Place, scratch: &mut Scratch, gaps: &mut Gaps) -> usize {
    let Scratch { letters, sounds, borrowed, rules } = scratch;
    let letter = letters[here.letter];
    let script = Script::of_char(letter).or_else(|| Script::of_char(letters[last.letter]));
    borrowed.clear();

    if let Some(default) = script.and_then(script_default) {
        let entry_at = |place: Place| Some((place, default.map.longest(&letters[place.letter..])?));
        // An accent belongs to the letter before it: `č` is not `c` and then something.
        let is_accent =
            last.letter + 1 == here.letter && CharClass::of(letter).contains(CharClass::MARK);
        let accented = entry_at(last).filter(|(_, entry)| is_accent && entry.spelling.len() > 1);
        if let Some((start, entry)) = accented.or_else(|| entry_at(here)) {
            // The default's map may write markers that only its own rules understand.
            borrowed.extend(&entry.sound);
            default.post.apply(borrowed, rules);
            sounds.truncate(start.sound);
            sounds.append(borrowed);
            gaps.guessed(&entry.spelling);
            return start.letter + entry.spelling.len();
        }
    }

    romanise(letter, borrowed, gaps);
    if borrowed.is_empty() {
        sounds.push(letter);
    }
    let mut rest = &borrowed[..];
    while let Some(entry) = script_default(Script::LATIN).and_then(|latin| latin.map.longest(rest))
    {
        sounds.extend(&entry.sound);
        rest = &rest[entry.spelling.len()..];
    }
    here.letter + 1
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
