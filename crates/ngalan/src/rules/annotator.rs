//! Turns a tokenised document into the `Token` and `Lookup` annotations that a grammar reads.

use std::sync::Arc;

use ngalan_rules::jape::Grammar;
use ngalan_rules::lists::{Edge, Fit, List, Match};
use ngalan_rules::store::{Features, Store};
use ngalan_text::{Document, Language, Span, WordTable, push_loose_fold};

use super::casing::{self, Casing};
use super::features::{self, FITS, STATES, TokenFeatures};
use super::parts_of_speech::PartsOfSpeech;
use super::word::{NameLike, Usage, Word};
use super::{Clues, WordClues};
use crate::pack::Pack;

pub struct Annotator {
    pack: Pack,
    grammar: Arc<Grammar>,
    pub listed: WordClues,
    lists: Vec<ListFacts>,
    cache: Cache,
    parts_of_speech: PartsOfSpeech,
    matches: Vec<Match>,
    /// For each token of the document: its word and its casing.
    words: Vec<Word>,
    casings: Vec<Casing>,
    /// For each token, the part of it that a name keeps.
    cores: Vec<Span>,
    key: String,
}

#[derive(Clone, Copy)]
struct ListFacts {
    clues: Clues,
    holds_names: bool,
    /// Whether it only describes words, so that a token's features say all there is to say.
    is_vocabulary: bool,
    /// Whether it belongs to no language, and so stands beside the lists of every one.
    is_shared: bool,
}

/// Valid for one epoch of the store, whose feature maps it holds. Words have the matcher's numbers.
#[derive(Default)]
struct Cache {
    epoch: Option<u64>,
    words: Vec<Word>,
    tokens: Vec<[Features; STATES]>,
    token_features: Option<TokenFeatures>,
    keys: WordTable,
    /// By key. It is cleared after each document.
    usage: Vec<Usage>,
    /// By list, casing, fit and whether the entry has several words.
    lookups: Vec<[[[Features; 2]; FITS.len()]; Casing::COUNT]>,
}

impl Cache {
    /// Empties it for a new epoch, keeping its memory.
    fn restart(&mut self, epoch: u64, lists: usize) {
        (self.epoch, self.token_features) = (Some(epoch), None);
        self.words.clear();
        self.tokens.clear();
        self.keys.clear();
        self.lookups = vec![Default::default(); lists];
    }
}

impl Annotator {
    pub fn new(pack: &Pack, grammar: Arc<Grammar>) -> Self {
        let listed = WordClues::new(pack);
        let facts = |list: &List| ListFacts {
            clues: Clues::of_type(&list.major, &list.minor),
            holds_names: matches!(&*list.major, "person" | "location" | "organization"),
            is_vocabulary: matches!(&*list.major, "function" | "common" | "english"),
            is_shared: list.language == Some(Language::UNDETERMINED),
        };
        let (cache, parts_of_speech, matches, words, casings, cores, key) = Default::default();
        Self {
            pack: pack.clone(),
            lists: listed.matcher.lists().map(facts).collect(),
            grammar,
            listed,
            cache,
            parts_of_speech,
            matches,
            words,
            casings,
            cores,
            key,
        }
    }

    /// Replaces what `store` holds with the annotations of `document`, and notes which of its
    /// sentences are [uncased](Document::uncased).
    pub fn annotate(&mut self, document: &mut Document, store: &mut Store) {
        if store.is_full() || self.listed.matcher.is_full() {
            store.reset();
        }
        if self.cache.epoch != Some(store.epoch()) {
            self.listed.matcher.forget_words();
            self.cache.restart(store.epoch(), self.lists.len());
        }
        store.clear();
        self.listed.matcher.find(document, &mut self.matches);
        self.read_words(document);
        self.casings.clear();
        let split = store.symbol("Split");
        for sentence in &document.sentences {
            casing::read(&self.words[sentence.clone()], &mut self.casings);
            // No pattern can step over the space between two sentences.
            if let Some(next) = document.tokens.get(sentence.end) {
                let start = document.tokens[sentence.end - 1].end;
                store.add(split, Span { start, end: next.start }, Features::NONE);
            }
        }
        casing::overlook_careless_lines(document, &self.words, &mut self.casings);
        self.add_tokens(document, store);
        self.add_lookups(document, store);
    }

    /// The part of an annotation's span that is the name, without its affixes.
    pub fn core(&self, document: &Document, span: Span) -> Span {
        let cores = &self.cores[document.tokens_in(span)];
        let core =
            cores.first().zip(cores.last()).map(|(a, b)| Span { start: a.start, end: b.end });
        // Two entries may cut one word in ways that leave nothing.
        core.filter(|core| core.start < core.end).unwrap_or(span)
    }

    /// The casing of each token of the last document.
    pub fn casings(&self) -> &[Casing] {
        &self.casings
    }

    /// The tokens of the last document that look like names and are ordinary words: those with a
    /// capital only for opening a sentence, and function words that a list of names also holds.
    pub fn lookalikes(&self) -> impl Iterator<Item = usize> {
        let tokens = self.words.iter().zip(&self.casings).enumerate();
        let is_lookalike = |word: &Word, casing: Casing| match casing {
            Casing::Initial => {
                word.name_like(casing, Usage::default()) == NameLike::No && word.is_spelled
            }
            Casing::Blind => word.is_grammatical() && word.clues.is_listed(Clues::NAMES),
            Casing::Capital | Casing::Lower => false,
        };
        tokens
            .filter(move |&(_, (word, &casing))| is_lookalike(word, casing))
            .map(|(token, _)| token)
    }

    fn read_words(&mut self, document: &Document) {
        self.words.clear();
        self.cores.clear();
        for (index, &token) in (0..).zip(&document.tokens) {
            let number = self.listed.matcher.word_numbers()[index as usize];
            if number as usize == self.cache.words.len() {
                self.learn(document.slice(token), index);
            }
            let word = self.cache.words[number as usize];
            self.words.push(word);
            let (start, end) = (token.start + word.core.start, token.start + word.core.end);
            self.cores.push(Span { start, end });
        }
    }

    /// Caches a new word, from the matches that lie within the token at `index`.
    fn learn(&mut self, text: &str, index: u32) {
        let first = self.matches.partition_point(|found| found.tokens.start < index);
        let here = self.matches[first..].iter().take_while(|found| found.tokens.start == index);
        let (mut clues, mut as_acronym) = (self.listed.forms.clues(text), Clues::empty());
        for found in here.filter(|found| found.tokens.len() == 1) {
            let list = self.lists[found.list.index()];
            let said = list.clues.weakened(is_affixed(found), found.fit == Fit::Sound);
            // The `Ana` of `Ana-Marie` makes no function word of it.
            let is_part = found.start == Edge::Joined || found.end == Edge::Joined;
            if !list.holds_names {
                if !(is_part && list.is_vocabulary || self.is_false_friend(found)) {
                    clues |= said;
                }
            } else if self.is_chance(found, text) {
                continue;
            } else if found.lost_capitals && is_acronym(self.listed.matcher.entry(found).name()) {
                as_acronym |= said;
            } else {
                clues |= said;
            }
        }
        // `Unicef` is `UNICEF`, but `who` is not `WHO`.
        if text.len() > 2 && !clues.intersects(Clues::FUNCTION | Clues::COMMON | Clues::ENGLISH) {
            clues |= as_acronym;
        }
        self.key.clear();
        text.chars().for_each(|character| push_loose_fold(character, &mut self.key));
        let key = self.cache.keys.intern(&self.key);
        self.cache.usage.resize(self.cache.keys.len(), Usage::default());
        self.cache.words.push(Word::new(text, clues, key, &self.listed.forms));
        self.cache.tokens.push(Default::default());
    }

    /// Whether a name of the world's lists, which hold most short strings, is in `word` by chance.
    fn is_chance(&self, found: &Match, word: &str) -> bool {
        let list = self.lists[found.list.index()];
        let is_part = found.start == Edge::Joined || found.end == Edge::Joined;
        let is_slight = found.span.len() < 5 || !word.contains(char::is_uppercase);
        // The `Dul` of `Dul-an`, and the `Ase` of `àṣẹ`.
        let is_person_in_part =
            list.clues.intersects(Clues::GIVEN_NAME | Clues::SURNAME) && is_part && is_slight;
        let has_own_marks = found.fit == Fit::Unaccented && found.lost_capitals && !word.is_ascii();
        list.is_shared && (is_person_in_part || has_own_marks)
    }

    /// Whether an English clue word is there by chance: `Sec` is no title where others write `sec`.
    fn is_false_friend(&self, found: &Match) -> bool {
        let is_chance = found.lost_capitals && found.span.len() <= 4 || found.start == Edge::Affix;
        is_chance && self.lists[found.list.index()].is_shared
    }

    fn add_tokens(&mut self, document: &Document, store: &mut Store) {
        let Cache { usage, tokens, token_features, .. } = &mut self.cache;
        let token_features =
            token_features.get_or_insert_with(|| TokenFeatures::new(&self.grammar, store));
        for (word, &casing) in self.words.iter().zip(&self.casings) {
            let usage = &mut usage[word.key as usize];
            usage.with_capital |= casing == Casing::Capital;
            usage.in_lower_case |= casing == Casing::Lower;
        }
        let (kind, numbers) = (store.symbol("Token"), self.listed.matcher.word_numbers());
        let has_lexicon = self.pack.has_lexicon();
        if has_lexicon {
            self.parts_of_speech.tag(document, &self.pack);
        }
        for (index, (word, &casing)) in self.words.iter().zip(&self.casings).enumerate() {
            let span = document.tokens[index];
            let name = word.name_like(casing, usage[word.key as usize]);
            let features = &mut tokens[numbers[index] as usize][features::state(casing, name)];
            if *features == Features::NONE {
                let (text, tagger) = (document.slice(span), self.pack.pos_tagger());
                let category = tagger.name(tagger.default_tag(text));
                *features = token_features.of((text, category), word, (casing, name), store);
            }
            match has_lexicon {
                true => self.parts_of_speech.add(document, index, *features, store),
                false => _ = store.add(kind, span, *features),
            }
        }
        for word in &self.words {
            usage[word.key as usize] = Usage::default();
        }
    }

    fn add_lookups(&mut self, document: &Document, store: &mut Store) {
        let kind = store.symbol("Lookup");
        for found in &self.matches {
            let list = self.lists[found.list.index()];
            let (first, last) = (found.tokens.start as usize, found.tokens.end as usize - 1);
            let (word, casing, several) = (self.words[first], self.casings[first], last > first);
            if list.is_vocabulary || self.is_false_friend(found) && !list.holds_names {
                continue;
            }
            if list.holds_names {
                // The word's clues have been spared what misleads, and say so the quickest.
                let is_clue = word
                    .clues
                    .intersects(list.clues.weakened(is_affixed(found), found.fit == Fit::Sound));
                let may_lack_capital = several || list.clues == Clues::COUNTRY;
                if !several && !is_clue || casing == Casing::Lower && !may_lack_capital {
                    continue;
                }
            }
            let span = document.span_of(first..last + 1);
            if list.holds_names && is_affixed(found) {
                // A compound keeps its other half if that has a capital too: `DENR-MGB`.
                let is_affix =
                    |start, end| !document.slice(Span { start, end }).contains(char::is_uppercase);
                if self.cores[first].start == span.start && is_affix(span.start, found.span.start) {
                    self.cores[first].start = found.span.start;
                }
                if self.cores[last].end == span.end && is_affix(found.span.end, span.end) {
                    self.cores[last].end = found.span.end;
                }
            }
            let fit = if found.fit == Fit::Sound { 2 } else { usize::from(is_affixed(found)) };
            let lookups = &mut self.cache.lookups[found.list.index()];
            let features = &mut lookups[casing as usize][fit][usize::from(several)];
            if *features == Features::NONE {
                *features = features::of_lookup(
                    self.listed.matcher.list(found.list),
                    casing,
                    fit,
                    several,
                    store,
                );
            }
            store.add(kind, span, *features);
        }
    }
}

fn is_affixed(found: &Match) -> bool {
    (found.start, found.end) != (Edge::Whole, Edge::Whole)
}

fn is_acronym(entry: &str) -> bool {
    !entry.contains(char::is_lowercase)
}
