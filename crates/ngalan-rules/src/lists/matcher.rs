use std::cmp::Reverse;

use ngalan_sound::Transcriber;
use ngalan_text::{Document, Language, Span, WordTable};

use super::forms::{Cutter, Forms, is_telling};
use super::key::{ZERO_WIDTH_SPACE, are_spaced};
use super::listener::{Listener, SoundScope};
use super::search::{Judge, Search, Set};
use super::{
    Affixes, Edge, Entry, Fit, List, ListId, Lists, ListsBuilder, Match, Membership, Role,
};

/// The cache is emptied before the next document once it has this many forms, or bytes of words.
const MAX_CACHED_FORMS: usize = 1 << 18;
const MAX_CACHED_BYTES: usize = 1 << 22;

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
    /// The cached word of each token of the document.
    words: Vec<Word>,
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
        let (cache, words, pending, query, memberships) = Default::default();
        Self {
            sets: sets.collect(),
            listener: None,
            cutter,
            judge,
            cache,
            words,
            pending,
            query,
            memberships,
        }
    }

    /// Also finds the entries of lists that are marked [`by_sound`](List::by_sound) by how they
    /// sound, reading the text with `transcriber`.
    pub fn match_sounds(&mut self, transcriber: Transcriber, scope: SoundScope) {
        self.listener = Some(Listener::new(&transcriber, scope, &self.sets));
        self.cache = Cache::default();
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

    /// Replaces `matches` with every entry in a tokenised document: one match for each span and
    /// list, in order of their starts, the longest first. An entry never spans a blank line.
    pub fn find(&mut self, document: &Document, matches: &mut Vec<Match>) {
        matches.clear();
        let Cache { forms, numbers, .. } = &self.cache;
        if forms.all.len() > MAX_CACHED_FORMS || numbers.text_len() > MAX_CACHED_BYTES {
            self.cache = Cache::default();
        }
        self.words.clear();
        for &token in &document.tokens {
            let text = document.slice(token);
            let number = self.cache.numbers.intern(text) as usize;
            if number == self.cache.words.len() {
                self.learn(text);
            }
            self.words.push(self.cache.words[number]);
        }
        for (index, token) in document.tokens.iter().enumerate() {
            let (word, first) = (self.words[index], matches.len());
            let place =
                |span: Span| Span { start: token.start + span.start, end: token.start + span.end };
            let tokens = index as u32..index as u32 + 1;
            for found in &self.cache.matches[word.matches.range()] {
                matches.push(Match { span: place(found.span), tokens: tokens.clone(), ..*found });
            }
            if !word.openings.is_empty() {
                let openings = self.cache.openings[word.openings.range()].iter();
                let openings =
                    openings.map(|search| Search { span: place(search.span), ..*search });
                self.pending.extend(openings.rev().map(|search| (search, index + 1)));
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
            listener.add_forms(text, first_form, forms);
        }
        for form in forms.all[first_form..].iter().filter(|form| !form.key.is_empty()) {
            for (number, set) in self.sets.iter().enumerate() {
                let Some(prefix) = set.lists.read(None, forms.key(form).as_bytes()) else {
                    continue;
                };
                let (span, start, end, by_sound) = (form.span, form.start, form.end, form.by_sound);
                let search = Search { set: number, prefix, span, start, end, by_sound };
                if !form.is_faint {
                    self.judge.report(&search, set, text, [0, 1], matches);
                }
                if prefix.goes_on && end == Edge::Whole {
                    openings.push(search);
                }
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

    /// Pursues the pending searches, all of which began at the token `first`, as far as they go.
    fn follow(&mut self, document: &Document, first: usize, matches: &mut Vec<Match>) {
        let forms = &self.cache.forms;
        let forms_of = |token: usize| &forms.all[self.words[token].forms.range()];
        let key_of = |token: usize| forms.key(&forms_of(token)[0]);
        let limit = document.tokens.len().min(first + 2 * ListsBuilder::MAX_ENTRY_TOKENS);
        while let Some((search, after)) = self.pending.pop() {
            // A hyphen that stands alone is no more than a space.
            let next = after + usize::from(after < limit && key_of(after).is_empty());
            if next >= limit {
                continue;
            }
            let (set, token) = (&self.sets[search.set], document.tokens[next]);
            let gap = &document.text.as_bytes()[search.span.end as usize..token.start as usize];
            if gap.iter().filter(|&&byte| byte == b'\n').count() > 1 {
                continue;
            }
            // A zero-width space may part two words, or have strayed into one.
            let spaced = are_spaced(key_of(after - 1), key_of(next));
            let prefixes = [
                spaced.then(|| set.lists.read(Some(search.prefix), b" ")).flatten(),
                (!spaced || gap == ZERO_WIDTH_SPACE.as_bytes()).then_some(search.prefix),
            ];
            let starts_whole = forms_of(next).iter().filter(|form| form.start == Edge::Whole);
            let starts_whole = starts_whole.filter(|form| !form.key.is_empty());
            let readings = prefixes
                .iter()
                .flatten()
                .flat_map(|&prefix| starts_whole.clone().map(move |form| (prefix, form)));
            for (prefix, form) in readings {
                let Some(prefix) = set.lists.read(Some(prefix), forms.key(form).as_bytes()) else {
                    continue;
                };
                let span = Span { start: search.span.start, end: token.start + form.span.end };
                let by_sound = search.by_sound || form.by_sound;
                let longer = Search { prefix, span, end: form.end, by_sound, ..search };
                let tokens = [first as u32, next as u32 + 1];
                self.judge.report(&longer, set, &document.text, tokens, matches);
                if prefix.goes_on && form.end == Edge::Whole {
                    self.pending.push((longer, next + 1));
                }
            }
        }
    }

    /// The lists that hold `word`, out of context, in order and each way once.
    ///
    /// The answer is not cached, since a tagger keeps its own result for each distinct word.
    pub fn memberships(&mut self, word: &str) -> &[Membership] {
        self.query.clear();
        self.memberships.clear();
        self.cutter.cut(word, &mut self.query);
        if let Some(listener) = &mut self.listener {
            listener.add_forms(word, 0, &mut self.query);
        }
        for form in self.query.all.iter().filter(|form| !form.is_faint) {
            let (by_sound, affixed) = (form.by_sound, !form.is_whole());
            let is_entry = |held: &Membership| {
                held.role == Role::Whole && !held.affixed && held.by_sound <= by_sound
            };
            if affixed && self.memberships.iter().any(is_entry)
                || !is_telling(&word[form.span.range()], form.start, form.end)
            {
                continue;
            }
            for set in &self.sets {
                for item in set.lists.get(self.query.key(form)) {
                    let held = Membership {
                        list: set.list_id(item.list),
                        role: item.role,
                        by_sound,
                        affixed,
                    };
                    let allowed = !by_sound || set.lists.list(item).by_sound;
                    if allowed && self.memberships.last() != Some(&held) {
                        self.memberships.push(held);
                    }
                }
            }
        }
        self.memberships.sort_unstable();
        self.memberships.dedup();
        &self.memberships
    }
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
