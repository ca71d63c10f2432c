//! What the lists say of a word out of context, for a tagger.

use super::ListMatcher;
use crate::lists::forms::is_telling;
use crate::lists::index::KeyHash;
use crate::lists::{Membership, Role};

impl ListMatcher {
    /// The lists that hold `word`, out of context, in order and each way once.
    ///
    /// It draws on what [`find`](Self::find) has cached, and adds nothing to that, since a tagger
    /// keeps its own result for each distinct word.
    pub fn memberships(&mut self, word: &str) -> &[Membership] {
        let (forms, own) = match self.cache.numbers.get(word) {
            Some(number) => (&self.cache.forms, self.cache.words[number as usize].forms.range()),
            None => {
                self.query.clear();
                self.cutter.cut(word, &mut self.query);
                if let Some(listener) = &mut self.listener {
                    listener.add_forms(word, 0, &mut self.query, self.capacity);
                }
                (&self.query, 0..self.query.all.len())
            }
        };
        self.memberships.clear();
        for form in forms.all[own].iter().filter(|form| !form.is_faint) {
            let (by_sound, affixed) = (form.by_sound, !form.is_whole());
            let is_entry = |held: &Membership| {
                held.role == Role::Whole && !held.affixed && held.by_sound <= by_sound
            };
            if affixed && self.memberships.iter().any(is_entry)
                || !is_telling(&word[form.span.range()], form.start, form.end)
            {
                continue;
            }
            let key = KeyHash::of(forms.key(form));
            for set in &self.sets {
                let Some(first) = set.lists.find(key).first else { continue };
                for (_, item) in set.lists.items_from(first) {
                    let (list, role) = (set.list_id(item.list), item.role);
                    let held = Membership { list, role, by_sound, affixed };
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
