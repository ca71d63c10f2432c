//! Matching by sound. A word of the text is traded for the listed words that sound like it, and
//! these are then sought by their spelling, so phrases and affixes need nothing more.

use ngalan_sound::{SAME_NAME, Transcriber, TranscriberWorker, name_distance};
use ngalan_text::{Script, Span, WordTable};

use super::Lists;
use super::forms::{Form, Forms, is_telling};
use super::key::push_key;
use super::search::Set;
use super::sounds::{Heard, Readers};

/// The most bits by which the sketches of two words that sound alike are taken to differ.
const MAX_SKETCH_DISTANCE: u32 = 7;
/// How many words of each set are compared in full, at most.
const SHORTLIST: usize = 4;
/// A word whose sketch is this many bits further than the nearest is not compared.
const SKETCH_MARGIN: u32 = 2;
/// The cache is emptied once its stems have this many bytes.
const MAX_CACHED_BYTES: usize = 1 << 22;

/// Which listed words a word of the text is compared with by sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundScope {
    /// Those in another script. In a text in the lists' own script this costs nothing.
    OtherScripts,
    /// Those in Latin letters, if the word is in another script. It suits long lists in many
    /// scripts, each of which would cost time and bring chance likenesses.
    LatinOnly,
}

/// A listed word that sounds like a stem.
#[derive(Clone, Copy, Debug)]
struct Echo {
    /// Its key, in [`Cache::keys`].
    key: Span,
    distance: f32,
    is_faint: bool,
}

/// The echoes of each stem, which all its affixed forms share.
#[derive(Clone, Debug, Default)]
struct Cache {
    stems: WordTable,
    ranges: Vec<Span>,
    echoes: Vec<Echo>,
    keys: String,
}

/// Finds the listed words that sound like those of a text.
#[derive(Clone, Debug)]
pub(super) struct Listener {
    scope: SoundScope,
    /// Each set of lists, once for each script in which it has words to find by sound.
    indexes: Vec<(Lists, Script)>,
    text_reader: TranscriberWorker,
    list_readers: Readers,
    heard: Heard,
    cache: Cache,
    /// The echoes of the word in hand, each with the form that it echoes.
    alike: Vec<(Echo, Form)>,
}

impl SoundScope {
    fn covers(self, listed: Script, own: Script) -> bool {
        listed != own && (self == Self::OtherScripts || listed == Script::LATIN)
    }
}

impl Listener {
    pub fn new(transcriber: &Transcriber, scope: SoundScope, sets: &[Set]) -> Self {
        let indexes = sets.iter().flat_map(|set| {
            set.lists.sound_scripts().iter().map(|&script| (set.lists.clone(), script))
        });
        let (list_readers, cache, alike) = Default::default();
        let (indexes, text_reader, heard) = (indexes.collect(), transcriber.worker(), Heard::new());
        Self { scope, indexes, text_reader, list_readers, heard, cache, alike }
    }

    /// To the forms of `word`, which are those from `first` on, adds one for each listed word that
    /// sounds like one of them: whole forms first, and then the nearest first.
    pub fn add_forms(&mut self, word: &str, first: usize, forms: &mut Forms) {
        let Some(own) = Script::of_word(word) else { return };
        if !self.indexes.iter().any(|index| self.scope.covers(index.1, own)) {
            return;
        }
        if self.cache.stems.text_len() > MAX_CACHED_BYTES {
            self.cache = Cache::default();
        }
        self.alike.clear();
        // Without spaces, every syllable is a form, and some would sound like a name by chance.
        let spelt = forms.all.len();
        for &form in &forms.all[first..if own.is_unspaced() { first + 1 } else { spelt }] {
            let stem = &word[form.span.range()];
            if is_telling(stem, form.start, form.end) {
                let number = self.cache.stems.intern(stem) as usize;
                if number == self.cache.ranges.len() {
                    self.listen(stem);
                }
                let echoes = &self.cache.echoes[self.cache.ranges[number].range()];
                self.alike.extend(echoes.iter().map(|&echo| (echo, form)));
            }
        }
        // With or without a light prefix, a word can sound like one name. The nearer form has it.
        self.alike.sort_by(|a, b| a.0.distance.total_cmp(&b.0.distance));
        for &(Echo { key, is_faint, .. }, form) in &self.alike {
            let listed = &self.cache.keys[key.range()];
            if forms.all[first..].iter().all(|known| forms.key(known) != listed) {
                let key = Span::new(forms.keys.len(), forms.keys.len() + listed.len());
                forms.keys.push_str(listed);
                forms.all.push(Form { key, by_sound: true, is_faint, ..form });
            }
        }
        forms.all[spelt..].sort_by_key(|form| !form.is_whole());
    }

    /// Caches the echoes of a new stem.
    fn listen(&mut self, stem: &str) {
        let Cache { ranges, echoes, keys, .. } = &mut self.cache;
        let (first, segments) = (echoes.len(), self.text_reader.segments(stem));
        let own = Script::of_word(stem).filter(|_| self.heard.set(segments));
        for (lists, script) in &self.indexes {
            if !own.is_some_and(|own| self.scope.covers(*script, own)) {
                continue;
            }
            let (sketch, tolerance) =
                (self.heard.sketch, self.heard.tolerance(lists.sound_count()));
            let words = lists.words_that_sound(self.heard.key_in(*script));
            for item in shortlist(words.map(|(other, item)| ((sketch ^ other).count_ones(), item)))
            {
                let (listed, language) = (lists.entry(item).name(), lists.list(item).language);
                let distance =
                    name_distance(segments, self.list_readers.segments(listed, language));
                if distance <= SAME_NAME {
                    let start = keys.len();
                    push_key(listed, keys, |_, _, _| {});
                    let key = Span::new(start, keys.len());
                    echoes.push(Echo { key, distance, is_faint: distance > tolerance });
                }
            }
        }
        ranges.push(Span::new(first, echoes.len()));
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
    let limit = best[0].0 + SKETCH_MARGIN;
    best.into_iter().filter(move |entry| entry.0 <= limit).filter_map(|entry| entry.1)
}
