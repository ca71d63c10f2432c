//! Matching by sound. A word of the text is traded for the listed words that sound like it, and
//! these are then sought by their spelling, so phrases and affixes need nothing more.
//!
//! Listed words are filed under their [`sound_key`]. Hundreds can share one, so each also has a
//! sketch of its sounds in 64 bits, and only those with the nearest sketches are compared in full.

use std::collections::HashMap;

use ngalan_sound::{
    FEATURE_NAMES, SAME_NAME, Segment, Transcriber, TranscriberWorker, name_distance, sound_key,
};
use ngalan_text::{Language, Script, Span};

use super::forms::{Form, Forms, is_telling};
use super::key::push_key;
use super::search::Set;

/// The most bits by which the sketches of two words that sound alike are taken to differ.
const MAX_SKETCH_DISTANCE: u32 = 7;
/// How many words of each set are compared in full.
const SHORTLIST: usize = 4;
/// A word with fewer segments sounds like too many others; one with more is no name.
const SEGMENTS: std::ops::RangeInclusive<usize> = 3..=32;

/// Which listed words a word of the text is compared with by sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundScope {
    /// Those in another script. In a text in the lists' own script this costs nothing.
    OtherScripts,
    /// Those in its own script too, which finds respellings such as `Mekele` for `Mekelle`.
    All,
}

/// How a word sounds, in the two forms that are searched.
#[derive(Clone, Debug)]
pub(super) struct Heard {
    /// Its sound key, after a prefix that no key of a spelling has.
    pub key: String,
    pub sketch: u64,
}

impl Heard {
    /// The bytes of the key's prefix: a control character and the code of a script.
    const PREFIX_BYTES: usize = 5;

    pub fn new() -> Self {
        Self { key: "\u{1}Zzzz".to_owned(), sketch: 0 }
    }

    /// Takes the sounds of a word, and returns whether it can be sought by them.
    pub fn set(&mut self, segments: &[Segment]) -> bool {
        self.key.truncate(Self::PREFIX_BYTES);
        if SEGMENTS.contains(&segments.len()) {
            sound_key(segments, &mut self.key);
            self.sketch = sketch(segments);
        }
        self.key.len() > Self::PREFIX_BYTES
    }

    /// The greatest distance at which this word by itself is taken for one of `listed` words. The
    /// more of those there are, and the fewer consonants it has, the likelier a chance likeness.
    fn tolerance(&self, listed: usize) -> f32 {
        let consonants = self.key[Self::PREFIX_BYTES..].trim_start_matches('A').len();
        0.06 * consonants as f32 - 0.04 * (listed as f32 / 100.0).log10().max(0.0)
    }

    /// The key among the words of one script.
    pub fn key_in(&mut self, script: Script) -> &str {
        self.key.replace_range(1..Self::PREFIX_BYTES, script.code());
        &self.key
    }
}

const fn feature(name: &str) -> usize {
    let mut index = 0;
    while !FEATURE_NAMES[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    index
}

/// A bit for each sound, chosen by its rough kind and by how many consonants have come before.
/// It records what the sound key leaves out: vowels, glides, voicing and manner.
fn sketch(segments: &[Segment]) -> u64 {
    const USED: [usize; 8] = [
        feature("syl"),
        feature("cons"),
        feature("hi"),
        feature("lo"),
        feature("round"),
        feature("voi"),
        feature("cont"),
        feature("ant"),
    ];
    let (mut sketch, mut consonants, mut previous) = (0, 0, None);
    for &segment in segments {
        let features = segment.features();
        let [vowel, consonant, high, low, round, voiced, continuant, front] =
            USED.map(|feature| u32::from(features[feature] > 0));
        let kind = if vowel == 1 || consonant == 0 && high == 1 {
            if low == 1 { 4 } else { high * 2 + round }
        } else if consonant == 0 {
            5 + continuant
        } else {
            consonants += u32::from(previous != Some(segment));
            8 + voiced * 4 + continuant * 2 + front
        };
        sketch |= 1 << (consonants % 4 * 16 + kind);
        previous = Some(segment);
    }
    sketch
}

/// A transcriber for each language that lists are spelt in, made when first needed.
#[derive(Clone, Debug, Default)]
pub(super) struct Readers(
    HashMap<Option<Language>, TranscriberWorker, foldhash::fast::RandomState>,
);

impl Readers {
    pub fn segments(&mut self, word: &str, language: Option<Language>) -> &[Segment] {
        let reader =
            || Transcriber::for_language(language.unwrap_or(Language::UNDETERMINED)).worker();
        self.0.entry(language).or_insert_with(reader).segments(word)
    }
}

/// Finds the listed words that sound like those of a text.
#[derive(Clone, Debug)]
pub(super) struct Listener {
    scope: SoundScope,
    text_reader: TranscriberWorker,
    list_readers: Readers,
    heard: Heard,
    /// A form for each listed word that sounds like a part of the word in hand, with its distance.
    alike: Vec<(f32, Form)>,
}

impl Listener {
    pub fn new(transcriber: &Transcriber, scope: SoundScope) -> Self {
        let (list_readers, alike) = Default::default();
        Self { scope, text_reader: transcriber.worker(), list_readers, heard: Heard::new(), alike }
    }

    /// To the forms of `word`, which are those from `first` on, adds one for each listed word that
    /// sounds like one of them: whole forms first, and then the nearest first.
    pub fn add_forms(&mut self, word: &str, first: usize, forms: &mut Forms, sets: &[Set]) {
        let Some(own) = Script::of_word(word) else { return };
        let scope = self.scope;
        let wanted = |script: &&Script| scope == SoundScope::All || **script != own;
        let indexes = || {
            sets.iter().flat_map(move |set| {
                set.lists.sound_scripts().iter().filter(wanted).map(|&script| (&set.lists, script))
            })
        };
        if indexes().next().is_none() {
            return;
        }
        // Without spaces, every syllable is a form, and some would sound like a name by chance.
        let last = if own.is_unspaced() { first + 1 } else { forms.all.len() };
        self.alike.clear();
        for index in first..last {
            let form = forms.all[index];
            let text = &word[form.span.range()];
            let segments = self.text_reader.segments(text);
            if !is_telling(text, form.start, form.end) || !self.heard.set(segments) {
                continue;
            }
            for (lists, script) in indexes() {
                let sketch = self.heard.sketch;
                let words = lists.words_that_sound(self.heard.key_in(script));
                for item in
                    shortlist(words.map(|(other, item)| ((sketch ^ other).count_ones(), item)))
                {
                    let (listed, language) = (lists.entry(item).name(), lists.list(item).language);
                    let distance =
                        name_distance(segments, self.list_readers.segments(listed, language));
                    if distance <= SAME_NAME {
                        let start = forms.keys.len();
                        push_key(listed, &mut forms.keys, |_, _, _| {});
                        let is_faint = distance > self.heard.tolerance(lists.sound_count());
                        let key = Span::new(start, forms.keys.len());
                        self.alike.push((distance, Form { key, by_sound: true, is_faint, ..form }));
                    }
                }
            }
        }
        // With or without a light prefix, a word can sound like one name. The nearer form has it.
        self.alike.sort_by(|a, b| a.0.total_cmp(&b.0));
        let spelt = forms.all.len();
        for &(_, form) in &self.alike {
            if forms.all[first..].iter().all(|known| forms.key(known) != forms.key(&form)) {
                forms.all.push(form);
            }
        }
        forms.all[spelt..].sort_by_key(|form| !form.is_whole());
    }
}

/// The few items with the least distances, the earlier of equals first.
fn shortlist<T: Copy>(items: impl Iterator<Item = (u32, T)>) -> impl Iterator<Item = T> {
    let mut best = [(MAX_SKETCH_DISTANCE + 1, None); SHORTLIST];
    for (distance, item) in items {
        if distance < best[SHORTLIST - 1].0 {
            best[SHORTLIST - 1] = (distance, Some(item));
            best.sort_by_key(|entry| entry.0);
        }
    }
    best.into_iter().filter_map(|entry| entry.1)
}
