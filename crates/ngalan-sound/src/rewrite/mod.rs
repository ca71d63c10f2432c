//! Context rules in Epitran's format: `target -> replacement / left _ right`.
//!
//! Running each rule's regular expression over each word would cost far more than everything else
//! in transcription. So a [`Filter`] first finds, for 64 rules at once, where each could possibly
//! fire, and only those places reach the [`Matcher`].

mod filter;
mod matcher;
mod pattern;
mod program;
mod rule;

use filter::Filter;
use matcher::Matcher;
use rule::Rule;

use crate::error::FaultAt;

/// No rule is applied to a word that earlier ones have blown up to this length.
const MAX_GROWTH: usize = 4096;

/// The rules of one file, applied in order.
#[derive(Debug)]
pub(crate) struct Rules {
    rules: Vec<Rule>,
    /// One for each [`Filter::RULES`] rules.
    filters: Vec<Filter>,
}

/// Buffers that survive between words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    matcher: Matcher,
    candidates: Vec<u64>,
    rewritten: Vec<char>,
}

impl Rules {
    pub fn parse(text: &str) -> Result<Self, FaultAt> {
        let (rules, windows): (Vec<_>, Vec<_>) = rule::parse_file(text)?.into_iter().unzip();
        Ok(Self { rules, filters: windows.chunks(Filter::RULES).map(Filter::new).collect() })
    }

    /// The characters that targets name, which the rules therefore take care of.
    pub fn targets(&self) -> impl Iterator<Item = char> {
        self.rules.iter().flat_map(|rule| rule.named.iter().copied())
    }

    /// The characters that the rules can write.
    pub fn replacements(&self) -> impl Iterator<Item = char> {
        self.rules.iter().flat_map(|rule| rule.replacement.iter().copied())
    }

    #[inline]
    pub fn apply(&self, word: &mut Vec<char>, scratch: &mut Scratch) {
        let Scratch { matcher, candidates, rewritten } = scratch;
        for (rules, filter) in self.rules.chunks(Filter::RULES).zip(&self.filters) {
            let mut pending = filter.scan(word, candidates);
            while pending != 0 && word.len() < MAX_GROWTH {
                let index = pending.trailing_zeros();
                let may_fire = |at: usize| candidates[at] >> index & 1 == 1;
                if rules[index as usize].rewrite(word, may_fire, matcher, rewritten) {
                    std::mem::swap(word, rewritten);
                    pending = filter.scan(word, candidates);
                }
                pending &= !1 << index;
            }
        }
    }
}

#[cfg(test)]
mod tests;
