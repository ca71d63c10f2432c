use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use ngalan_text::Span;

use super::ListId;

/// An entry of a list, found in a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// The name, without its affixes.
    pub span: Span,
    /// The tokens that it overlaps.
    pub tokens: Range<u32>,
    /// The list that holds the entry.
    pub list: ListId,
    /// How near the text is to the entry.
    pub fit: Fit,
    /// How the name begins within its first token.
    pub start: Edge,
    /// How it ends within its last.
    pub end: Edge,
    /// Whether the text lacks capitals that the entry has: `cebu` for `Cebu`, or `Us` for `US`.
    pub lost_capitals: bool,
    /// The entry, as an item of its set of lists.
    pub(super) item: u32,
}

/// How near a text is to an entry, the nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fit {
    /// They have the same fold.
    Exact,
    /// They differ in accents, tone marks, hooks or apostrophes.
    Unaccented,
    /// They sound alike.
    Sound,
}

/// How one end of a name lies in its token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edge {
    /// It is the token's end too.
    Whole,
    /// The spelling sets it off, with a hyphen, an apostrophe, `#`, a number or an inner capital; or the
    /// script has no spaces, so that the token's end was only a guess.
    Joined,
    /// The rest of the token is one of the language's affixes.
    Affix,
}

/// The place of a word in an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// The word is the entry.
    Whole,
    /// It is the first of several.
    First,
    /// It comes after the first.
    Later,
}

/// The fact that a list holds a word, accents aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Membership {
    /// The list.
    pub list: ListId,
    /// Where the word stands in an entry of it.
    pub role: Role,
    /// Whether the listed word only sounds like it.
    pub by_sound: bool,
    /// Whether only a part of the word is listed.
    pub affixed: bool,
}

/// Drops every match that overlaps a longer one, or an earlier one of the same length.
///
/// Matches of one span, from several lists, all stay. They are left in order, the best fit first.
pub fn keep_longest(matches: &mut Vec<Match>) {
    matches.sort_by_key(|found| (Reverse(found.span.len()), found.span.start, found.fit));
    let mut kept = BTreeMap::new();
    matches.retain(|found| match kept.range(..found.span.end).next_back() {
        Some((_, &span)) if found.span.overlaps(span) => found.span == span,
        _ => kept.insert(found.span.start, found.span).is_none(),
    });
    matches.sort_by_key(|found| found.span.start);
}
