//! A name as the orthomatcher compares it.

use foldhash::HashSet;

/// A string as it is compared: in lower case unless case matters.
pub(super) fn compared(text: &str, case_sensitive: bool) -> String {
    if case_sensitive { text.to_owned() } else { text.to_lowercase() }
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub written: String,
    pub lower: String,
    pub is_punctuation: bool,
    /// Whether it is tagged as a determiner or a preposition.
    pub is_function_word: bool,
    /// Whether normalising its name set it aside.
    pub is_stop: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    /// Its text, as [`compared`].
    pub text: String,
    pub words: Vec<Word>,
    /// Whether its annotation is a person's, rather than unknown.
    pub is_person: bool,
}

impl Word {
    pub fn new(written: &str, is_punctuation: bool, is_function_word: bool) -> Self {
        let (written, lower) = (written.to_owned(), written.to_lowercase());
        Self { written, lower, is_punctuation, is_function_word, is_stop: false }
    }

    pub fn compared(&self, case_sensitive: bool) -> &str {
        if case_sensitive { &self.written } else { &self.lower }
    }

    pub fn initial(&self) -> &str {
        &self.written[..self.written.ceil_char_boundary(1)]
    }
}

impl Name {
    /// Sets aside punctuation, and the first word if a title of `title_length` characters opens it.
    pub fn normalise_person(&mut self, title_length: Option<usize>) {
        if let Some(length) = title_length.filter(|&length| length < self.text.chars().count()) {
            self.words.remove(0);
            self.text = self.text.chars().skip(length + 1).collect();
        }
        self.words.iter_mut().for_each(|word| word.is_stop = word.is_punctuation);
    }

    /// Drops an opening `The` and a closing company ending, and sets aside what says little.
    pub fn normalise_organisation(&mut self, endings: &HashSet<String>, case_sensitive: bool) {
        let is_ending = |word: &Word| endings.contains(word.compared(case_sensitive));
        if self.words.first().is_some_and(|word| word.lower == "the") {
            self.words.remove(0);
        }
        for word in &mut self.words {
            word.is_stop = word.is_punctuation || word.is_function_word || is_ending(word);
        }
        self.words.pop_if(|word| is_ending(word));
        let words: Vec<_> = self.words.iter().map(|word| word.compared(case_sensitive)).collect();
        self.text = words.join(" ");
    }

    /// Its words' initials, each followed by `after`.
    pub fn acronym(&self, after: &str) -> String {
        self.words.iter().flat_map(|word| [word.initial(), after]).collect()
    }
}
