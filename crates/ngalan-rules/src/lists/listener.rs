//! Matching by sound. A word of the text is traded for the listed words that sound like it, and
//! these are then sought by their spelling, so phrases and affixes need nothing more.

use ngalan_sound::{Pronunciation, SAME_NAME, Transcriber, TranscriberWorker};
use ngalan_text::{Script, Span, WordTable};

use super::Lists;
use super::forms::{Form, Forms, is_telling};
use super::key::push_key;
use super::search::Set;
use super::sounds::Heard;

/// The most bits by which the sketches of two words that sound alike are taken to differ.
const MAX_SKETCH_DISTANCE: u32 = 7;
/// How many words of each set are compared in full, at most.
const SHORTLIST: usize = 4;
/// A word whose sketch is this many bits further than the nearest is not compared.
const SKETCH_MARGIN: u32 = 2;
/// Stems that have more bytes than this, on average, fill the cache sooner.
const BYTES_A_STEM: usize = 24;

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
    reader: TranscriberWorker,
    /// Of the stem in hand, and of a listed word.
    pronunciations: [Pronunciation; 2],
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
        let (pronunciations, heard, cache, alike) = Default::default();
        let (indexes, reader) = (indexes.collect(), transcriber.worker());
        Self { scope, indexes, reader, pronunciations, heard, cache, alike }
    }

    /// To the forms of `word`, which are those from `first` on, adds one for each listed word that
    /// sounds like one of them: whole forms first, and then the nearest first. It remembers up to
    /// `capacity` stems.
    pub fn add_forms(&mut self, word: &str, first: usize, forms: &mut Forms, capacity: usize) {
        let Some(own) = Script::of_word(word) else { return };
        if !self.indexes.iter().any(|index| self.scope.covers(index.1, own)) {
            return;
        }
        let Cache { stems, ranges, echoes, keys } = &mut self.cache;
        if stems.len().max(stems.text_len() / BYTES_A_STEM) > capacity {
            stems.clear();
            ranges.clear();
            echoes.clear();
            keys.clear();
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
        let (first, segments) = (echoes.len(), self.reader.segments(stem));
        let own = Script::of_word(stem).filter(|_| self.heard.set(segments));
        let [said, listed] = &mut self.pronunciations;
        said.set(segments.iter().copied());
        for (lists, script) in &self.indexes {
            if !own.is_some_and(|own| self.scope.covers(*script, own)) {
                continue;
            }
            let Some(words) = lists.words_that_sound(self.heard.key_in(*script)) else { continue };
            for word in shortlist(self.heard.sketch, words.sketches) {
                listed.set(words.segments(word));
                let Some(distance) = said.distance_within(listed, SAME_NAME) else { continue };
                let start = keys.len();
                push_key(lists.entry(words.item(word)).name(), keys, |_, _, _| {});
                let is_faint = distance > self.heard.tolerance(lists.sound_count());
                echoes.push(Echo { key: Span::new(start, keys.len()), distance, is_faint });
            }
        }
        ranges.push(Span::new(first, echoes.len()));
    }
}

/// The places of the few `others` that are nearest to `sketch`, the earlier of equals first.
fn shortlist(sketch: u64, others: &[[u8; 8]]) -> impl Iterator<Item = usize> + use<> {
    const BLOCK: usize = 32;
    // Each is a distance in the high half and a place in the low, so that they sort as numbers.
    let mut best = [u64::from(MAX_SKETCH_DISTANCE + 1) << 32; SHORTLIST];
    let limit = |best: &[u64; SHORTLIST]| {
        (best[SHORTLIST - 1] >> 32).min((best[0] >> 32) + u64::from(SKETCH_MARGIN) + 1)
    };
    for (first, block) in (0..).step_by(BLOCK).zip(others.chunks(BLOCK)) {
        // Counting bits vectorises only in a loop of its own, and one key can have thousands.
        let mut distances = [0; BLOCK];
        for (distance, other) in distances.iter_mut().zip(block) {
            *distance = u64::from((sketch ^ u64::from_le_bytes(*other)).count_ones());
        }
        let near = limit(&best);
        for (place, &distance) in (first..).zip(&distances[..block.len()]) {
            if distance < near {
                let mut entry = distance << 32 | place;
                for kept in &mut best {
                    (*kept, entry) = (entry.min(*kept), entry.max(*kept));
                }
            }
        }
    }
    let limit = MAX_SKETCH_DISTANCE.min((best[0] >> 32) as u32 + SKETCH_MARGIN);
    let near = best.into_iter().filter(move |entry| (entry >> 32) as u32 <= limit);
    near.map(|entry| entry as u32 as usize)
}
