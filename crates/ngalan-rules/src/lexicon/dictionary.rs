//! A lexicon from a bilingual dictionary, as Maynard et al. made theirs with scripts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Lexicon, guess};

/// Penn Treebank tags, each with the names that dictionaries give that part of speech.
const PARTS_OF_SPEECH: [(&str, &str); 11] = [
    ("NN", "n noun"),
    ("NNP", "name propn"),
    ("VB", "v vb vi vt verb"),
    ("JJ", "a adj adjective"),
    ("RB", "adv adverb"),
    ("IN", "prep adp preposition postposition"),
    ("CC", "conj conjunction"),
    ("DT", "det art article determiner"),
    ("PRP", "pron pronoun"),
    ("CD", "num number numeral"),
    ("UH", "intj interj interjection"),
];

/// English words whose part of speech no ending gives away.
const CLOSED_CLASSES: [(&str, &str); 8] = [
    ("DT", "the a an this that these those each every some any all no"),
    ("IN", "of in on at to from by with for about into over under after before between because if"),
    ("CC", "and or but nor"),
    ("PRP", "i you he she it we they me him us them"),
    ("PRP$", "my your his her its our their"),
    ("RB", "not also very now then here there already still again never always only"),
    ("VB", "be is are was were have has had do does did say said"),
    ("CD", "one two three four five six seven eight nine ten twenty hundred thousand million"),
];

impl Lexicon {
    /// Makes a lexicon from rows of headword, English translation and part of speech.
    ///
    /// Synonyms in one headword are parted by commas or semicolons. Where the part of speech is
    /// empty or unknown, it is told from the translation. A word's commonest tag is its default.
    pub fn from_dictionary<'a>(
        rows: impl IntoIterator<Item = (&'a str, &'a str, &'a str)>,
    ) -> Self {
        let mut words = BTreeMap::<String, Vec<(&str, usize)>>::new();
        for (headword, english, part) in rows {
            let tag = tag_among(&PARTS_OF_SPEECH, part.trim().trim_end_matches('.'));
            let tag = tag.unwrap_or_else(|| tag_of_translation(english.trim()));
            // A `#` would not survive being saved.
            for word in
                headword.split([',', ';']).filter(|w| !w.trim().is_empty() && !w.contains('#'))
            {
                let word = word.split_whitespace().collect::<Vec<_>>().join(" ");
                let counts = words.entry(word).or_default();
                match counts.iter_mut().find(|(other, _)| *other == tag) {
                    Some((_, count)) => *count += 1,
                    None => counts.push((tag, 1)),
                }
            }
        }
        let mut lexicon = Self::default();
        for (word, mut counts) in words {
            counts.sort_by_key(|&(_, count)| Reverse(count));
            lexicon.insert(&word, counts.iter().map(|&(tag, _)| tag));
        }
        lexicon
    }
}

fn tag_among(table: &[(&'static str, &str)], word: &str) -> Option<&'static str> {
    let holds = |words: &str| words.split(' ').any(|listed| listed.eq_ignore_ascii_case(word));
    table.iter().find(|(tag, words)| *tag == word || holds(words)).map(|(tag, _)| *tag)
}

fn tag_of_translation(english: &str) -> &'static str {
    if english.starts_with("to ") {
        return "VB";
    }
    // The head of an English phrase is usually its last word.
    let head = english.rsplit(' ').next().unwrap_or(english);
    tag_among(&CLOSED_CLASSES, english).unwrap_or_else(|| guess::any_script(head))
}
