use ngalan_text::Document;

use super::context::{Context, PADDING, Rule};
use super::{Lexicon, LexiconError, Tag, guess};
use crate::lists::numbered_lines;

/// The Hepple tagger. It is immutable, and can be shared between threads.
#[derive(Clone, Debug)]
pub struct PosTagger {
    lexicon: Lexicon,
    /// Sorted by the tag that they change, and otherwise in the order of their file.
    rules: Vec<Rule>,
    guess: fn(&str) -> &'static str,
}

impl PosTagger {
    /// A tagger that behaves as GATE's does. `rules` has one a line, and may be empty.
    ///
    /// # Errors
    /// If a rule is faulty.
    pub fn new(mut lexicon: Lexicon, rules: &str) -> Result<Self, LexiconError> {
        for tag in guess::GUESSES.into_iter().chain([PADDING]) {
            lexicon.tag_names.intern(tag);
        }
        let rules = numbered_lines(rules).map(|(line, rule)| {
            Rule::parse(rule, &mut lexicon.tag_names).map_err(|fault| LexiconError { line, fault })
        });
        let mut rules = rules.collect::<Result<Vec<_>, _>>()?;
        rules.sort_by_key(|rule| rule.from.0);
        Ok(Self { lexicon, rules, guess: guess::english })
    }

    /// Makes guesses know the capitals, digits and punctuation of every script. GATE's take
    /// `Ɗanjuma` and `።` for common nouns.
    pub fn for_any_script(self) -> Self {
        Self { guess: guess::any_script, ..self }
    }

    /// Whether a word's tag can depend on its neighbours.
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    /// The name of one of this tagger's tags, such as `NNP`.
    pub fn name(&self, tag: Tag) -> &str {
        self.lexicon.tag_names.word(tag.0)
    }

    fn built_in(&self, name: &str) -> Tag {
        Tag(self.lexicon.tag_names.get(name).unwrap_or_default())
    }

    /// The tag of a word out of context: its first in the lexicon, or else a guess.
    pub fn default_tag(&self, word: &str) -> Tag {
        let listed = self.lexicon.tags(word).first().copied();
        listed.unwrap_or_else(|| self.built_in((self.guess)(word)))
    }

    /// Replaces `tags` with those of the words of one sentence.
    pub fn tag(&self, words: &[&str], tags: &mut Vec<Tag>) {
        tags.clear();
        tags.extend(words.iter().map(|word| self.default_tag(word)));
        if !self.has_rules() {
            return;
        }
        // The corrected tags are written after the defaults, which the rules go on seeing.
        let padding = self.built_in(PADDING);
        for at in 0..words.len() {
            let corrected =
                self.correct(&Context { words, tags: &tags[..words.len()], padding }, at);
            tags.push(corrected);
        }
        tags.drain(..words.len());
    }

    /// Applies the first rule that fits and gives the word a tag that the lexicon allows it.
    fn correct(&self, context: &Context, at: usize) -> Tag {
        let (default, allowed) = (context.tags[at], self.lexicon.tags(context.words[at]));
        if allowed.len() < 2 {
            return default;
        }
        let rules = &self.rules[self.rules.partition_point(|rule| rule.from.0 < default.0)..];
        let mut rules = rules.iter().take_while(|rule| rule.from == default);
        let fits = |rule: &&Rule| allowed.contains(&rule.to) && rule.fits(context, at);
        rules.find(fits).map_or(default, |rule| rule.to)
    }

    /// Makes one token of each phrase of the lexicon, the longest first, within a sentence.
    pub fn join_phrases(&self, document: &mut Document) {
        self.lexicon.join_phrases(document);
    }
}
