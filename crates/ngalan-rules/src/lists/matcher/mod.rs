mod memberships;
mod phrases;

use std::cmp::Reverse;
use std::ops::Range;

use ngalan_sound::Transcriber;
use ngalan_text::{Document, Language, Span, WordTable};

use super::forms::{Cutter, Form, Forms};
use super::index::KeyHash;
use super::key::ZERO_WIDTH_SPACE;
use super::listener::{Listener, SoundScope};
use super::search::{Judge, Search, Set};
use super::{Affixes, Edge, Entry, Fit, List, ListId, Lists, Match, Membership, Role};

/// Words that have more forms or more bytes than this, on average, fill the cache sooner.
const FORMS_A_WORD: usize = 3;
const BYTES_A_WORD: usize = 24;

/// Finds the entries of some lists in the texts of one language. Each thread has its own.
///
/// All that depends on one word is worked out once, so a word that was seen before and begins no
/// entry costs one hash look-up, however many lists and entries there are.
#[derive(Clone, Debug)]
pub struct ListMatcher {
    sets: Vec<Set>,
    cutter: Cutter,
    listener: Option<Listener>,
    judge: Judge,
    cache: Cache,
    capacity: usize,
    /// The number of each token's word in the cache.
    numbers: Vec<u32>,
    /// Searches that are yet to read a token, with that token.
    pending: Vec<(Search, usize)>,
    query: Forms,
    memberships: Vec<Membership>,
}

#[derive(Clone, Debug, Default)]
struct Cache {
    numbers: WordTable,
    words: Vec<Word>,
    forms: Forms,
    /// The entries that are a single word. Spans count from the start of the word.
    matches: Vec<Match>,
    /// The searches that a following word could continue.
    openings: Vec<Search>,
}

/// The parts of the cache's vectors that belong to one word.
#[derive(Clone, Copy, Debug)]
struct Word {
    forms: Span,
    matches: Span,
    openings: Span,
}

impl ListMatcher {
    /// A matcher over several sets of lists, which are numbered in this order.
    pub fn new(sets: Vec<Lists>, language: Language, affixes: Affixes) -> Self {
        let mut count = 0;
        let sets = sets.into_iter().map(|lists| {
            let offset = count;
            count += lists.lists().len() as u32;
            Set { lists, offset }
        });
        let (cutter, judge) = (Cutter::new(language, affixes), Judge::new(language));
        let (cache, numbers, pending, query, memberships) = Default::default();
        Self {
            sets: sets.collect(),
            listener: None,
            cutter,
            judge,
            cache,
            capacity: WordTable::CACHED_WORDS,
            numbers,
            pending,
            query,
            memberships,
        }
    }

    /// Also finds the entries of lists that are marked [`by_sound`](List::by_sound) by how they
    /// sound, reading the text with `transcriber`.
    pub fn match_sounds(&mut self, transcriber: Transcriber, scope: SoundScope) {
        self.listener = Some(Listener::new(&transcriber, scope, &self.sets));
        self.forget_words();
    }

    /// Every list, in the order of [`ListId::index`].
    pub fn lists(&self) -> impl Iterator<Item = &List> {
        self.sets.iter().flat_map(|set| set.lists.lists())
    }

    /// The list that a match or membership of this matcher names.
    pub fn list(&self, list: ListId) -> &List {
        let set = self.set_of(list);
        &set.lists.lists()[list.index() - set.offset as usize]
    }

    fn set_of(&self, list: ListId) -> &Set {
        &self.sets[self.sets.partition_point(|set| set.offset <= list.0) - 1]
    }

    /// The entry that matched. Of several that fit equally well, it is the first that was added.
    pub fn entry(&self, found: &Match) -> Entry<'_> {
        self.entries_from(found).next().unwrap_or(Entry(""))
    }

    /// The entry that matched, and each later one of its list that is spelt alike.
    pub fn homonyms(&self, found: &Match) -> impl Iterator<Item = Entry<'_>> {
        let mut judge = self.judge.clone();
        let (name, exact) = (self.entry(found).name(), found.fit == Fit::Exact);
        self.entries_from(found)
            .filter(move |entry| !exact || judge.fit(entry.name(), name) == Fit::Exact)
    }

    fn entries_from(&self, found: &Match) -> impl Iterator<Item = Entry<'_>> + use<'_> {
        let (set, list) = (self.set_of(found.list), found.list);
        let items = set.lists.items_from(found.item).map(|(_, item)| item);
        items
            .take_while(move |item| set.list_id(item.list) == list && item.role == Role::Whole)
            .map(|item| set.lists.entry(item))
    }

    /// Whether the next [`find`](Self::find) will forget the words so far, and number them afresh.
    pub fn is_full(&self) -> bool {
        let Cache { forms, numbers, .. } = &self.cache;
        let words = numbers.len().max(forms.all.len() / FORMS_A_WORD);
        words.max(numbers.text_len() / BYTES_A_WORD) > self.capacity
    }

    /// Sets about how many words it remembers, in place of [`WordTable::CACHED_WORDS`].
    pub fn limit_cache(&mut self, words: usize) {
        self.capacity = words;
    }

    /// Forgets the words so far.
    pub fn forget_words(&mut self) {
        let Cache { numbers, words, forms, matches, openings } = &mut self.cache;
        numbers.clear();
        words.clear();
        forms.clear();
        matches.clear();
        openings.clear();
    }

    /// For each token of the last document, the number of its word. Each new word has the next
    /// number, so a caller can cache by them without a table of its own.
    pub fn word_numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// Replaces `matches` with every entry in a tokenised document: one match for each span and
    /// list, in order of their starts, the longest first. An entry never spans a blank line.
    pub fn find(&mut self, document: &Document, matches: &mut Vec<Match>) {
        matches.clear();
        if self.is_full() {
            self.forget_words();
        }
        self.numbers.clear();
        for &token in &document.tokens {
            let text = document.slice(token);
            let number = self.cache.numbers.intern(text);
            if number as usize == self.cache.words.len() {
                self.learn(text);
            }
            self.numbers.push(number);
        }
        let may_be_broken = document.text.contains(ZERO_WIDTH_SPACE);
        for (index, token) in document.tokens.iter().enumerate() {
            let (word, first) = (self.cache.words[self.numbers[index] as usize], matches.len());
            let place =
                |span: Span| Span { start: token.start + span.start, end: token.start + span.end };
            let tokens = index as u32..index as u32 + 1;
            for found in &self.cache.matches[word.matches.range()] {
                matches.push(Match { span: place(found.span), tokens: tokens.clone(), ..*found });
            }
            let pend = |search: Search| (Search { span: place(search.span), ..search }, index + 1);
            let openings = self.cache.openings[word.openings.range()].iter();
            self.pending.extend(openings.rev().copied().map(pend));
            if may_be_broken && self.is_broken_after(document, index) {
                let searches = searches(&self.sets, &self.cache.forms, word.forms.range());
                let unfinished = searches.map(|(search, _)| search).filter(|search| {
                    !search.filed.goes_on && !search.by_sound && search.end == Edge::Whole
                });
                self.pending.extend(unfinished.map(pend));
            }
            if !self.pending.is_empty() {
                self.follow(document, index, matches);
                tidy(matches, first);
            }
        }
    }

    /// Caches what a new word is by itself, and what it could begin.
    fn learn(&mut self, text: &str) {
        let Cache { words, forms, matches, openings, .. } = &mut self.cache;
        let (first_match, first_opening) = (matches.len(), openings.len());
        let first_form = self.cutter.cut(text, forms).start;
        if let Some(listener) = &mut self.listener {
            listener.add_forms(text, first_form, forms, self.capacity);
        }
        for (search, form) in searches(&self.sets, forms, first_form..forms.all.len()) {
            if search.filed.first.is_some() && !form.is_faint {
                self.judge.report(&search, &self.sets[search.set], text, [0, 1], matches);
            }
            if search.filed.goes_on && search.end == Edge::Whole {
                openings.push(search);
            }
        }
        // A word that is itself an entry has no affix: `በርሊን` is Berlin, not "in Rlin".
        let is_whole = |found: &Match| (found.start, found.end) == (Edge::Whole, Edge::Whole);
        let whole = matches[first_match..].iter().filter(|found| is_whole(found));
        if let Some(best) = whole.map(|found| found.fit).min() {
            matches
                .extract_if(first_match.., |found| !is_whole(found) && found.fit >= best)
                .count();
        }
        tidy(matches, first_match);
        words.push(Word {
            forms: Span::new(first_form, forms.all.len()),
            matches: Span::new(first_match, matches.len()),
            openings: Span::new(first_opening, openings.len()),
        });
    }
}

/// A search in each set for each of a word's forms. Spans count from the start of the word.
fn searches<'a>(
    sets: &'a [Set],
    forms: &'a Forms,
    own: Range<usize>,
) -> impl Iterator<Item = (Search, &'a Form)> {
    forms.all[own].iter().filter(|form| !form.key.is_empty()).flat_map(move |form| {
        let (key, Form { span, start, end, by_sound, .. }) = (KeyHash::of(forms.key(form)), *form);
        sets.iter().enumerate().map(move |(set, Set { lists, .. })| {
            (Search { set, key, filed: lists.find(key), span, start, end, by_sound }, form)
        })
    })
}

/// Sorts the matches from `first` on, and keeps the best of each span and list.
fn tidy(matches: &mut Vec<Match>, first: usize) {
    if matches.len() > first + 1 {
        let place = |found: &Match| (found.span.start, Reverse(found.span.end), found.list);
        matches[first..].sort_by_key(|found| (place(found), found.fit));
        let mut previous = None;
        let repeats = |found: &mut Match| previous.replace(place(found)) == Some(place(found));
        matches.extract_if(first.., repeats).count();
    }
}
