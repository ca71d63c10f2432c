//! The orthomatcher's rules. Numbers in comments are GATE's.
//!
//! They keep GATE's slips, since an application's results depend on them.

use super::lists::{Lists, share_code};
use super::name::{Name, Word, compared};

/// Which rules apply, besides those for every type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Person,
    Organisation,
    /// Organisations, under `highPrecisionOrgs`.
    CarefulOrganisation,
    Other,
}

/// What follows from a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Verdict {
    /// The short name is only a last word, so it must match the whole of the long one's chain.
    pub needs_whole_chain: bool,
    /// The short name is now taken by a longer one.
    pub binds_short: bool,
    /// The two are one person's name, or differ by a nickname.
    pub is_same: bool,
}

/// Two names, of which neither is without words.
pub(super) struct Pair<'a> {
    pub long: &'a Name,
    pub short: &'a Name,
    pub lists: &'a Lists,
    pub case_sensitive: bool,
}

impl Pair<'_> {
    /// `short_is_taken` says that the short name came first and already belongs to a longer one.
    pub fn judge(&self, family: Family, short_is_taken: bool) -> Option<Verdict> {
        let (long, short) = (&self.long.text, &self.short.text);
        if share_code(&self.lists.spurious, long, short) {
            return None;
        }
        if share_code(&self.lists.aliases, long, short) || self.is_possessive() {
            return Some(Verdict::default());
        }
        let is_abbreviation = || {
            self.is_acronym()
                || self.precedes_connector()
                || self.is_swapped()
                || self.is_contraction()
        };
        match family {
            Family::Other => None,
            Family::CarefulOrganisation => {
                (is_abbreviation() || self.has_same_content()).then(Verdict::default)
            }
            Family::Organisation => (self.is_last_word()
                || self.begins_alike(|word| word.is_stop, |a, b| a.written == b.written)
                || self.is_first_word()
                || is_abbreviation()
                || self.has_same_ends(|a, b| self.same(a, b))
                || self.lacks_one_word())
            .then(|| Verdict { needs_whole_chain: self.is_last_word(), ..Verdict::default() }),
            Family::Person if short_is_taken || self.middle_names_conflict() => None,
            Family::Person => self.judge_person(),
        }
    }

    fn judge_person(&self) -> Option<Verdict> {
        let (long, short) = (&self.long.text, &self.short.text);
        let is_same = self.lists.are_akin(&long.to_lowercase(), &short.to_lowercase());
        let is_part = self.begins_alike(|_| false, |a, b| self.akin(a, b)) || self.is_last_word();
        let first_names_fit =
            |a: &Word, b: &Word| self.akin(a, b) || is_initial(&a.written, &b.written);
        let matches = is_same
            || is_part
            || self.is_first_word()
            || self.has_same_ends(first_names_fit)
            || self.holds_all_words();
        let is_shorter = short.chars().count() != long.chars().count();
        let (binds_short, is_same) = (is_part && is_shorter, is_same && !is_shorter);
        matches.then_some(Verdict { needs_whole_chain: false, binds_short, is_same })
    }

    fn same(&self, a: &Word, b: &Word) -> bool {
        a.compared(self.case_sensitive) == b.compared(self.case_sensitive)
    }

    fn akin(&self, a: &Word, b: &Word) -> bool {
        self.lists.are_akin(&a.lower, &b.lower)
    }

    /// Whether the short name is just this word.
    fn short_is(&self, word: &Word) -> bool {
        word.compared(self.case_sensitive) == self.short.text
    }

    /// 3: `Standard and Poor's` is `Standard and Poor`, and `Standard's`.
    fn is_possessive(&self) -> bool {
        let (long, short) = (&self.long.text, &self.short.text);
        let is_possessive_of = |form: &str, name: &str| {
            form.strip_prefix(name) == Some(if name.ends_with("'s") { "'" } else { "'s" })
        };
        is_possessive_of(long, short)
            || is_possessive_of(short, self.long.words[0].compared(self.case_sensitive))
    }

    /// 4, 5: word by word until either ends, passing over the long name's punctuation.
    fn begins_alike(&self, skip: fn(&Word) -> bool, alike: impl Fn(&Word, &Word) -> bool) -> bool {
        let words = self.long.words.iter().filter(|word| !word.is_punctuation && !skip(word));
        words.zip(&self.short.words).all(|(a, b)| alike(a, b))
    }

    /// 6
    fn is_first_word(&self) -> bool {
        let (long, short) = (&self.long.words, &self.short.words);
        let is_personal = self.long.is_person || self.short.is_person;
        !(is_personal && short.len() > 1)
            && long.len() > 1
            && !short[0].is_stop
            && self.short_is(&long[0])
    }

    /// 7: with or without dots.
    fn is_acronym(&self) -> bool {
        let fits =
            |after| compared(&self.long.acronym(after), self.case_sensitive) == self.short.text;
        self.long.words.len() > 1 && (fits("") || fits("."))
    }

    /// 8: `R.H. Macy & Co.` is `Macy`.
    fn precedes_connector(&self) -> bool {
        let words = &self.long.words;
        let connector =
            words.iter().position(|word| self.lists.connectors.contains_key(&word.written));
        self.short.words.len() == 1
            && connector.is_some_and(|at| at > 0 && self.short_is(&words[at - 1]))
    }

    /// 9, 15
    fn is_last_word(&self) -> bool {
        matches!(&self.long.words[..], [_, .., last] if self.short_is(last))
    }

    /// 10: meant for `Defence Department`, but GATE takes the preposition for the word after it.
    fn is_swapped(&self) -> bool {
        let (long, short) = (&self.long.words, &self.short.words);
        let preposition =
            long.iter().position(|word| self.lists.prepositions.contains_key(&word.written));
        let fits = |at: usize| {
            at > 0 && self.same(&long[at], &short[0]) && self.same(&long[at - 1], &short[1])
        };
        long.len() >= 3 && short.len() >= 2 && preposition.is_some_and(fits)
    }

    /// 11: `Pan American` is `PanAm`. Of two short words, GATE looks only at the first.
    fn is_contraction(&self) -> bool {
        let [first, second, ..] = &self.long.words[..] else { return false };
        let fits =
            |(a, b): (&str, &str)| first.written.starts_with(a) && second.written.starts_with(b);
        let text = &self.short.text;
        match &self.short.words[..] {
            [_] => {
                text.char_indices().skip(2).any(|(at, c)| fits(text.split_at(at + c.len_utf8())))
            }
            [word, _] => fits((&word.written, &word.written)),
            _ => false,
        }
    }

    /// 12, 13: the same last word, and first words that fit.
    fn has_same_ends(&self, fit: impl Fn(&Word, &Word) -> bool) -> bool {
        match (&self.long.words[..], &self.short.words[..]) {
            ([a, .., y], [b, .., z]) => self.same(y, z) && fit(a, b),
            _ => false,
        }
    }

    /// 14: the short name has all the words of the long one but the last, with one more at most.
    fn lacks_one_word(&self) -> bool {
        let (long, short) = (&self.long.words, &self.short.words);
        let (mut matched, mut missed) = (0, 0);
        for word in short {
            match long.get(matched) {
                Some(next) if missed < 2 && next.written == word.written => matched += 1,
                _ => missed += 1,
            }
        }
        long.len() >= 3 && short.len() >= 2 && matched + 1 >= long.len()
    }

    /// 16
    fn holds_all_words(&self) -> bool {
        fn words(name: &Name) -> impl Iterator<Item = (usize, &Word)> {
            name.words.iter().enumerate().filter(|(_, word)| !word.is_punctuation)
        }
        words(self.short).all(|(i, a)| {
            words(self.long)
                .any(|(j, b)| if i + j == 0 { self.akin(a, b) } else { self.same(a, b) })
        })
    }

    /// 17
    fn has_same_content(&self) -> bool {
        let is_in = |a: &Name, b: &Name| {
            a.words
                .iter()
                .all(|word| word.is_stop || b.words.iter().any(|other| self.same(word, other)))
        };
        is_in(self.long, self.short) && is_in(self.short, self.long)
    }

    fn middle_names_conflict(&self) -> bool {
        if self.short.words.len() < 3 {
            return false;
        }
        let [long, short] = [self.long, self.short]
            .map(|name| name.words.iter().filter(|word| !word.is_stop).collect::<Vec<_>>());
        let ([a, long_middle @ .., y], [b, short_middle @ .., z]) = (&long[..], &short[..]) else {
            return false;
        };
        if long_middle.is_empty() || short_middle.is_empty() {
            return false;
        }
        if long.len() != short.len() {
            let is_plain =
                |name: &Name| !name.words[1..name.words.len() - 1].iter().any(is_odd_middle);
            return self.akin(a, b)
                && self.akin(y, z)
                && is_plain(self.long)
                && is_plain(self.short);
        }
        let case = self.case_sensitive;
        let fit = |(a, b): (&&Word, &&Word)| {
            self.akin(a, b) || is_initial(a.compared(case), b.compared(case))
        };
        !long_middle.iter().zip(short_middle).all(fit)
    }
}

/// Whether one is a single letter, and begins the other.
fn is_initial(a: &str, b: &str) -> bool {
    let is_letter = |word: &str| word.chars().count() == 1;
    is_letter(a) != is_letter(b) && a.chars().next() == b.chars().next()
}

/// Whether a word shows that the middle of a name is a nickname or a particle.
fn is_odd_middle(word: &Word) -> bool {
    word.lower.contains(['“', '”', '‘', '’', '\'', '(', ')', '"'])
        || word.lower == "de"
        || word.lower == "von"
}
