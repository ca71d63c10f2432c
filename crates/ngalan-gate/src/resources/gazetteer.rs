//! The ANNIE Gazetteer, which matches characters and knows nothing of tokens.
//!
//! A table holds every entry, and every beginning of one that stops where a match could. For whole
//! words, `New York City` gives `New`, `New `, `New York`, `New York ` and itself. A match grows
//! from one such stop to the next for as long as the table knows what it has read.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use ngalan_rules::jape::sibling;
use ngalan_rules::lists::{parse_entries, parse_index};
use ngalan_rules::store::{Features, Store, Symbol};
use ngalan_text::{Span, WordTable};

use super::{DefaultFile, Processor, Resource, Subject, add, set_named, text_features};
use crate::error::Result;
use crate::saved::{Files, Parameters};

/// A space in an entry matches any run of white space. This keeps a huge run from taking long.
const MAX_MATCH_BYTES: usize = 4096;

pub(super) struct Settings {
    pub set: String,
    pub case_sensitive: bool,
    pub whole_words: bool,
    pub longest_only: bool,
    pub separator: Option<char>,
}

impl Default for Settings {
    fn default() -> Self {
        let (set, separator) = (String::new(), Some(':'));
        Self { set, case_sensitive: true, whole_words: true, longest_only: true, separator }
    }
}

/// What a match makes: an annotation's type and features, as numbers of [`Gazetteer::strings`].
#[derive(Clone, PartialEq, Eq, Hash)]
struct Lookup {
    kind: u32,
    features: Vec<(u32, u32)>,
    /// How many of the features come from the list, whose major type is the first.
    of_list: usize,
}

#[derive(Default)]
pub(super) struct Gazetteer {
    settings: Settings,
    keys: WordTable,
    /// The lookups of key `n` are `listed[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    listed: Vec<u32>,
    lookups: Vec<Lookup>,
    strings: WordTable,
}

impl Gazetteer {
    pub fn configure(parameters: &mut Parameters, default: DefaultFile) -> Result<Self> {
        let settings = Settings {
            set: parameters.set("annotationSetName")?,
            case_sensitive: parameters.parsed("caseSensitive", true)?,
            whole_words: parameters.parsed("wholeWordsOnly", true)?,
            longest_only: parameters.parsed("longestMatchOnly", true)?,
            separator: parameters.separator("gazetteerFeatureSeparator", ':')?,
        };
        Self::load(&parameters.file("listsURL", default)?, parameters.files()?, settings)
    }

    pub fn load(index: &Path, files: Files, settings: Settings) -> Result<Self> {
        let mut gazetteer = Self { settings, ..Self::default() };
        let (mut numbers, mut pairs, mut key) = (HashMap::default(), Vec::new(), String::new());
        for line in parse_index(&files.text(index)?).map_err(|error| error.in_file(index))? {
            let path = sibling(index, line.file);
            let (major, minor) = (line.list.major.as_str(), line.list.minor.as_str());
            let common = [("majorType", major), ("minorType", minor), ("language", line.language)];
            let plain = gazetteer.lookup(&mut numbers, line.annotation_type, &common);
            for entry in parse_entries(&files.text(&path)?, gazetteer.settings.separator) {
                let (entry, own) = entry.map_err(|error| error.in_file(&path))?;
                let lookup = match own.is_empty() {
                    true => plain,
                    false => gazetteer.lookup(
                        &mut numbers,
                        line.annotation_type,
                        &[&common, &*own].concat(),
                    ),
                };
                pairs.push((gazetteer.add_key(entry, &mut key), lookup));
            }
        }
        // An entry that two lists give the same features makes one annotation.
        pairs.sort_unstable();
        pairs.dedup();
        for same in pairs.chunk_by_mut(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
            let buckets = (4 * same.len()).div_ceil(3).next_power_of_two() as u32;
            same.sort_by_key(|&(_, lookup)| gazetteer.java_hash(lookup) % buckets);
        }
        gazetteer.bounds = vec![0; gazetteer.keys.len() + 1];
        pairs.iter().for_each(|&(key, _)| gazetteer.bounds[key as usize + 1] += 1);
        (0..gazetteer.keys.len())
            .for_each(|key| gazetteer.bounds[key + 1] += gazetteer.bounds[key]);
        gazetteer.listed = pairs.into_iter().map(|(_, lookup)| lookup).collect();
        Ok(gazetteer)
    }

    fn lookup(
        &mut self,
        numbers: &mut HashMap<Lookup, u32>,
        kind: &str,
        features: &[(&str, &str)],
    ) -> u32 {
        let mut number = |text: &str| self.strings.intern(text.trim());
        let kind = number(kind);
        let of_list = features.iter().take(3).filter(|feature| !feature.1.is_empty()).count();
        let given = features.iter().filter(|feature| !feature.1.trim().is_empty());
        let features = given.map(|(name, value)| (number(name), number(value))).collect();
        *numbers.entry(Lookup { kind, features, of_list }).or_insert_with_key(|lookup| {
            self.lookups.push(lookup.clone());
            self.lookups.len() as u32 - 1
        })
    }

    /// The hash by which Java's `HashSet` orders the lookups of one entry.
    ///
    /// Their order decides which of them a rule binds: whether `Mexico` is a country or a city.
    fn java_hash(&self, lookup: u32) -> u32 {
        let Lookup { features, of_list, .. } = &self.lookups[lookup as usize];
        let text = |&(name, value): &_| (self.strings.word(name), self.strings.word(value));
        let mut features: Vec<_> = features.iter().map(text).collect();
        let (list, own) = features.split_at_mut(*of_list);
        let mut described = format!("{}.", list[0].1);
        if list.get(1).is_some_and(|second| second.0 == "minorType") {
            described += &list[1..].iter().map(|part| part.1).collect::<Vec<_>>().join(".");
        }
        own.sort_unstable();
        described.extend(own.iter().flat_map(|&(name, value)| ["|", name, ":", value]));
        let step = |hash: u32, unit| hash.wrapping_mul(31).wrapping_add(u32::from(unit));
        let hash = described.encode_utf16().fold(0, step);
        hash ^ hash >> 16
    }

    /// Adds an entry and its beginnings to the table, and returns the entry's number.
    fn add_key(&mut self, entry: &str, key: &mut String) -> u32 {
        key.clear();
        for character in entry.chars().take(MAX_MATCH_BYTES) {
            if !key.is_empty() && (self.may_end_before(character) || key.ends_with(' ')) {
                self.keys.intern(key);
            }
            self.extend(key, character);
        }
        self.keys.intern(key)
    }

    #[inline]
    fn may_end_before(&self, next: char) -> bool {
        !self.settings.whole_words || !is_word_internal(next)
    }

    #[inline(always)]
    fn extend(&self, key: &mut String, character: char) {
        if character.is_whitespace() {
            key.extend((!key.ends_with(' ')).then_some(' '));
        } else if self.settings.case_sensitive {
            key.push(character);
        } else {
            let mut upper = character.to_uppercase();
            key.push(if upper.len() == 1 { upper.next().unwrap_or(character) } else { character });
        }
    }

    /// Puts in `found` the length and lookups of each entry that `text` begins with.
    fn match_at<'a>(&'a self, text: &str, key: &mut String, found: &mut Vec<(usize, &'a [u32])>) {
        let mut characters = text.char_indices().peekable();
        key.clear();
        while let Some((at, character)) = characters.next().filter(|next| next.0 < MAX_MATCH_BYTES)
        {
            self.extend(key, character);
            if characters.peek().is_none_or(|next| self.may_end_before(next.1)) {
                let Some(number) = self.keys.get(key).map(|number| number as usize) else { return };
                let lookups =
                    &self.listed[self.bounds[number] as usize..self.bounds[number + 1] as usize];
                if !lookups.is_empty() {
                    if self.settings.longest_only {
                        found.clear();
                    }
                    found.push((at + character.len_utf8(), lookups));
                }
            }
        }
    }

    fn intern(&self, store: &mut Store, lookup: u32) -> (Symbol, Features) {
        let (Lookup { kind, features, .. }, text) =
            (&self.lookups[lookup as usize], |n| self.strings.word(n));
        let features = features.iter().map(|&(name, value)| (text(name), text(value)));
        (store.symbol(text(*kind)), text_features(store, features))
    }
}

/// Letters and the marks on them. Digits, hyphens and apostrophes end a word.
#[inline]
fn is_word_internal(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphabetic();
    }
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    GeneralCategoryGroup::Letter.contains(category)
        || matches!(category, GeneralCategory::NonspacingMark | GeneralCategory::SpacingMark)
}

impl Resource for Gazetteer {
    fn start(self: Arc<Self>, store: &mut Store) -> Processor {
        let set = set_named(store, &self.settings.set);
        let mut interned = vec![None; self.lookups.len()];
        let mut key = String::new();
        Box::new(move |Subject { text, store, .. }| {
            let (mut found, mut may_start) = (Vec::new(), true);
            for (start, character) in text.char_indices() {
                if may_start {
                    self.match_at(&text[start..], &mut key, &mut found);
                }
                may_start = self.may_end_before(character);
                for (length, lookups) in found.drain(..) {
                    for &lookup in lookups {
                        let known = &mut interned[lookup as usize];
                        let (kind, features) =
                            *known.get_or_insert_with(|| self.intern(store, lookup));
                        add(store, set, kind, Span::new(start, start + length), features);
                    }
                }
            }
            Ok(())
        })
    }
}
