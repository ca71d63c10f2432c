//! Stems without a grammar, so that a few thousand lines show each word more than once.

use foldhash::{HashMap, HashSet};

/// Stems are cut to this many letters, which disposes of most suffixes.
const MAX_STEM: usize = 6;

const MAX_AFFIX: usize = 5;

/// An affix must turn this share of the vocabulary into other words of it.
const AFFIX_SHARE: f32 = 0.003;

/// Strips an affix where what remains is itself a word of the text. Words are ASCII.
pub struct Stemmer {
    vocabulary: HashSet<String>,
    prefixes: HashSet<String>,
    suffixes: HashSet<String>,
}

impl Stemmer {
    /// Shorter remainders are words by chance.
    pub const MIN_STEM: usize = 4;

    pub fn learn<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let vocabulary: HashSet<String> = words.map(str::to_owned).collect();
        let least = (AFFIX_SHARE * vocabulary.len() as f32).max(5.0) as u32;
        let productive = |split: fn(&str, usize) -> (&str, &str)| {
            let mut counts = HashMap::<&str, u32>::default();
            for word in &vocabulary {
                for (affix, rest) in affix_lengths(word).map(|length| split(word, length)) {
                    if vocabulary.contains(rest) {
                        *counts.entry(affix).or_default() += 1;
                    }
                }
            }
            counts.retain(|_, count| *count >= least);
            counts.into_keys().map(str::to_owned).collect()
        };
        Self { prefixes: productive(split_prefix), suffixes: productive(split_suffix), vocabulary }
    }

    /// Bit `n` is set if the word's first `n` letters are a productive prefix.
    pub fn prefix_lengths(&self, word: &str) -> u8 {
        let lengths = 1..word.len().min(MAX_AFFIX + 1);
        lengths.filter(|&length| self.prefixes.contains(&word[..length])).map(|n| 1 << n).sum()
    }

    pub fn stem<'a>(&self, mut word: &'a str) -> &'a str {
        while let Some(rest) = self
            .strip(word, split_prefix, &self.prefixes)
            .or_else(|| self.strip(word, split_suffix, &self.suffixes))
        {
            word = rest;
        }
        &word[..word.len().min(MAX_STEM)]
    }

    fn strip<'a>(
        &self,
        word: &'a str,
        split: fn(&str, usize) -> (&str, &str),
        affixes: &HashSet<String>,
    ) -> Option<&'a str> {
        affix_lengths(word)
            .map(|length| split(word, length))
            .find(|&(affix, rest)| affixes.contains(affix) && self.vocabulary.contains(rest))
            .map(|(_, rest)| rest)
    }
}

fn affix_lengths(word: &str) -> impl Iterator<Item = usize> {
    1..=word.len().saturating_sub(Stemmer::MIN_STEM).min(MAX_AFFIX)
}

fn split_prefix(word: &str, length: usize) -> (&str, &str) {
    word.split_at(length)
}

fn split_suffix(word: &str, length: usize) -> (&str, &str) {
    let (rest, suffix) = word.split_at(word.len() - length);
    (suffix, rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_a_productive_prefix_only_from_known_words() {
        let bare = ["ketema", "hager", "mengist", "hizb", "bete"];
        let mut words: Vec<_> = bare.iter().map(|word| format!("be{word}")).collect();
        words.extend(bare.map(String::from));
        words.push("berlin".into());
        let stemmer = Stemmer::learn(words.iter().map(String::as_str));
        assert_eq!(stemmer.stem("behager"), "hager");
        assert_eq!(stemmer.stem("bemengist"), "mengis");
        assert_eq!(stemmer.stem("berlin"), "berlin");
    }
}
