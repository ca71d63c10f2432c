//! Entries of several tokens: following a search from one token to the next.

use ngalan_text::{Document, Span};

use super::{Cache, ListMatcher};
use crate::lists::forms::Form;
use crate::lists::key::{ZERO_WIDTH_SPACE, are_spaced};
use crate::lists::search::Search;
use crate::lists::{Edge, ListsBuilder, Match};

impl ListMatcher {
    /// Pursues the pending searches, all of which began at the token `first`, as far as they go.
    pub(super) fn follow(&mut self, document: &Document, first: usize, matches: &mut Vec<Match>) {
        let limit = document.tokens.len().min(first + 2 * ListsBuilder::MAX_ENTRY_TOKENS);
        while let Some((search, after)) = self.pending.pop() {
            // A hyphen that stands alone is no more than a space.
            let next = after + usize::from(after < limit && self.key_of(after).is_empty());
            if next >= limit {
                continue;
            }
            let (set, token) = (&self.sets[search.set], document.tokens[next]);
            let gap = &document.text.as_bytes()[search.span.end as usize..token.start as usize];
            if gap.iter().filter(|&&byte| byte == b'\n').count() > 1 {
                continue;
            }
            // A zero-width space may part two words, or have strayed into one.
            let spaced = are_spaced(self.key_of(after - 1), self.key_of(next));
            let keys = [
                (spaced && search.filed.goes_on).then(|| search.key.then(" ")),
                (!spaced || gap == ZERO_WIDTH_SPACE.as_bytes()).then_some(search.key),
            ];
            let is_broken = self.is_broken_after(document, next);
            let Cache { words, forms, .. } = &self.cache;
            let own = &forms.all[words[self.numbers[next] as usize].forms.range()];
            for key in keys.into_iter().flatten() {
                for form in own.iter().filter(|f| f.start == Edge::Whole && !f.key.is_empty()) {
                    let key = key.then(forms.key(form));
                    let (filed, by_sound) = (set.lists.find(key), search.by_sound || form.by_sound);
                    let span = Span { start: search.span.start, end: token.start + form.span.end };
                    let longer = Search { key, filed, span, end: form.end, by_sound, ..search };
                    if filed.first.is_some() {
                        let tokens = [first as u32, next as u32 + 1];
                        self.judge.report(&longer, set, &document.text, tokens, matches);
                    }
                    if (filed.goes_on || is_broken && !form.by_sound) && form.end == Edge::Whole {
                        self.pending.push((longer, next + 1));
                    }
                }
            }
        }
    }

    fn forms_of(&self, token: usize) -> &[Form] {
        &self.cache.forms.all[self.cache.words[self.numbers[token] as usize].forms.range()]
    }

    fn key_of(&self, token: usize) -> &str {
        self.cache.forms.key(&self.forms_of(token)[0])
    }

    /// Whether a zero-width space may have strayed into a word, where no key would break off.
    pub(super) fn is_broken_after(&self, document: &Document, token: usize) -> bool {
        document.tokens.get(token + 1).is_some_and(|next| {
            let gap = Span { start: document.tokens[token].end, end: next.start };
            document.slice(gap) == ZERO_WIDTH_SPACE
                && are_spaced(self.key_of(token), self.key_of(token + 1))
        })
    }
}
