//! A labelled text beside its translation.

use std::ops::Range;

use ngalan_text::{Language, WordTable};

use super::echoes::find_echoes;
use super::text::{Sentence, Text};
use super::transliteration::Echo;

/// What becomes of a mention's translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It gets the label with this number.
    Labelled(u32),
    /// It is outside any entity, unless it is a name elsewhere.
    Dropped,
    /// It is as unknown as the mention.
    Unknown,
}

/// A labelled or unknown stretch of a source line.
pub struct Mention {
    pub tokens: Range<usize>,
    pub role: Role,
    /// Shared by the mentions that have the same words.
    pub name: u32,
    /// For each of its tokens, the places in the translation that sound like it.
    pub echoes: Vec<Vec<Echo>>,
}

pub struct Bitext {
    pub source: Text,
    pub target: Text,
    /// The mentions of each line.
    pub mentions: Vec<Vec<Mention>>,
    pub labels: WordTable,
}

impl Bitext {
    pub fn new(
        (source, source_language): (&[Sentence], Language),
        (target, target_language): (&[Sentence], Language),
        dropped: &[String],
    ) -> Self {
        let (mut labels, mut names) = (WordTable::default(), WordTable::default());
        let mentions = source.iter().map(|line| mentions(line, dropped, &mut labels, &mut names));
        let mut bitext = Self {
            mentions: mentions.collect(),
            source: Text::new(source, source_language),
            target: Text::new(target, target_language),
            labels,
        };
        find_echoes(&mut bitext);
        bitext
    }
}

fn mentions(
    (document, line): &Sentence,
    dropped: &[String],
    labels: &mut WordTable,
    names: &mut WordTable,
) -> Vec<Mention> {
    let mention = |(tokens, label): (Range<usize>, Option<&str>)| Mention {
        role: match label {
            None => Role::Unknown,
            Some(label) if dropped.iter().any(|dropped| dropped == label) => Role::Dropped,
            Some(label) => Role::Labelled(labels.intern(label)),
        },
        name: names.intern(document.slice(document.span_of(tokens.clone()))),
        tokens: tokens.start - line.start..tokens.end - line.start,
        echoes: Vec::new(),
    };
    super::stretches(document, line.clone()).into_iter().map(mention).collect()
}
