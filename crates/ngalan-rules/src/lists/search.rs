//! Turning a key that has been read to its end into matches.

use ngalan_text::{Case, CharClass, Language, Shape, Span, fold_into};

use super::forms::is_telling;
use super::index::{Filed, KeyHash};
use super::{Edge, Fit, ListId, Lists, Match, Role};

/// One set of lists among those of a matcher.
#[derive(Clone, Debug)]
pub(super) struct Set {
    pub lists: Lists,
    /// How many lists the sets before it have.
    pub offset: u32,
}

impl Set {
    pub fn list_id(&self, list: u16) -> ListId {
        ListId(self.offset + u32::from(list))
    }
}

/// A stretch of text whose key has been read in one set of lists.
#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    pub set: usize,
    pub key: KeyHash,
    pub filed: Filed,
    pub span: Span,
    pub start: Edge,
    pub end: Edge,
    pub by_sound: bool,
}

/// Judges how near a text is to the entries that share its key.
#[derive(Clone, Debug)]
pub(super) struct Judge {
    language: Language,
    folded: [String; 2],
}

impl Judge {
    pub fn new(language: Language) -> Self {
        Self { language, folded: Default::default() }
    }

    /// Appends a match for each list in which `search` has read a whole entry, with its best entry.
    pub fn report(
        &mut self,
        search: &Search,
        set: &Set,
        text: &str,
        tokens: [u32; 2],
        matches: &mut Vec<Match>,
    ) {
        let Search { span, start, end, by_sound, .. } = *search;
        let Some(first) = search.filed.first else { return };
        let text = &text[span.range()];
        if !is_telling(text, start, end) {
            return;
        }
        let rank = |found: &Match| (found.fit, found.lost_capitals);
        let (reported, shape) = (matches.len(), Shape::of(text));
        for (number, item) in set.lists.items_from(first) {
            let list = set.list_id(item.list);
            let rival = matches[reported..].last_mut().filter(|found| found.list == list);
            if item.role != Role::Whole
                || by_sound && !set.lists.list(item).by_sound
                || rival.as_ref().is_some_and(|found| rank(found) == (Fit::Exact, false))
            {
                continue;
            }
            let name = set.lists.entry(item).name();
            let fit = if by_sound { Fit::Sound } else { self.fit(name, text) };
            let lost_capitals = name != text && has_lost_capitals(Shape::of(name), shape);
            // The dot that the tokeniser left on `Amartya Sen.` is the sentence's.
            let stem =
                text.strip_suffix('.').filter(|stem| !stem.contains('.') && !name.ends_with('.'));
            let span = Span { end: span.end - u32::from(stem.is_some()), ..span };
            let tokens = tokens[0]..tokens[1];
            let found = Match { span, tokens, list, fit, start, end, lost_capitals, item: number };
            match rival {
                Some(rival) if rank(&found) < rank(rival) => *rival = found,
                Some(_) => {}
                None => matches.push(found),
            }
        }
    }

    pub fn fit(&mut self, name: &str, text: &str) -> Fit {
        // The entry may be spelt by another language's rules: `Istanbul` for Turkish `İstanbul`.
        let languages = [self.language, Language::UNDETERMINED];
        let turkic = |word: &str| word.contains(['I', 'İ']);
        let languages = &languages[..if turkic(name) || turkic(text) { 2 } else { 1 }];
        let exact = name == text || languages.iter().any(|&l| self.fold_alike([name, text], l));
        if exact { Fit::Exact } else { Fit::Unaccented }
    }

    fn fold_alike(&mut self, words: [&str; 2], language: Language) -> bool {
        for (word, folded) in words.iter().zip(&mut self.folded) {
            folded.clear();
            fold_into(word, language, folded);
        }
        let spelling = CharClass::LETTER | CharClass::MARK | CharClass::APOSTROPHE;
        let [a, b] = self.folded.each_ref().map(|folded| {
            folded.chars().filter(move |&character| CharClass::of(character).intersects(spelling))
        });
        a.eq(b)
    }
}

fn has_lost_capitals(entry: Shape, text: Shape) -> bool {
    text.case != Case::Caseless
        && (entry.capitalised && !text.capitalised
            || entry.case == Case::AllCaps && text.case != Case::AllCaps)
}
