//! Tokens and sentences. One pass finds the tokens and notes the few places where a sentence
//! might end; a second looks at those places alone.

mod abbreviations;
mod addresses;
mod scanner;
mod sentences;
mod unspaced;
mod words;

use abbreviations::Abbreviations;
use scanner::Scanner;

use crate::{Document, Language};

/// Cuts text into tokens and sentences, in time linear in its length.
///
/// ```
/// # use ngalan_text::{Document, Tokenizer};
/// let tokenizer = Tokenizer::new("ceb".parse()?, ["Kons."]);
/// let mut document = Document::new("Si Kons. Reyes miadto sa Lapu-Lapu. Nibalik siya.");
/// tokenizer.tokenize(&mut document);
/// assert_eq!((document.word(1), document.word(5)), ("Kons.", "Lapu-Lapu"));
/// assert_eq!(document.sentences, [0..7, 7..10]);
/// # Ok::<(), ngalan_text::LanguageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tokenizer {
    language: Language,
    abbreviations: Abbreviations,
}

impl Tokenizer {
    /// The most tokens in a sentence. A longer one is cut, at a comma if it has one.
    pub const MAX_SENTENCE_TOKENS: usize = 256;

    /// A tokeniser that knows these abbreviations, with or without their dots, beside its own.
    ///
    /// One that is listed with a capital is an abbreviation only where it has one: `Mar.`, not `mar.`
    pub fn new(
        language: Language,
        abbreviations: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        Self { language, abbreviations: Abbreviations::new(language, abbreviations) }
    }

    /// A tokeniser with no list of the language's abbreviations.
    pub fn for_language(language: Language) -> Self {
        Self::new(language, [""; 0])
    }

    /// Replaces the document's tokens and sentences.
    pub fn tokenize(&self, document: &mut Document) {
        let Document { text, tokens, sentences, .. } = document;
        tokens.clear();
        tokens.reserve(text.len() / 5);
        let pauses = Scanner::new(self, text, tokens).scan();
        sentences.clear();
        sentences::split(text, tokens, &pauses, self.language, sentences);
    }
}
