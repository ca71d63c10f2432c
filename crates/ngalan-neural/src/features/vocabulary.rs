use std::ops::Range;

use ngalan_text::{Case, Document, Shape, WordTable};

/// The most tokens read as one sentence. Only ready-tokenised input brings longer ones.
const LONGEST_SENTENCE: usize = 1000;

/// This many words in capitals in a row are a headline, not acronyms.
const HEADLINE_WORDS: usize = 4;

/// How far beside a sentence to look for capitals.
const NEARBY_CHARACTERS: usize = 200;

/// The sentences of a document, with any overlong one cut up.
pub(crate) fn windows(document: &Document) -> impl Iterator<Item = Range<usize>> {
    document.sentences.iter().flat_map(|sentence| {
        let starts = sentence.clone().step_by(LONGEST_SENTENCE);
        starts.map(|start| start..sentence.end.min(start + LONGEST_SENTENCE))
    })
}

/// A distinct word, and whether its case is hidden from the network.
///
/// In a sentence with no capitals, or a headline that is all capitals, case says nothing about
/// names. Hiding it there makes both look alike, and like the sentences that training hid it in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form(u32);

impl Form {
    /// The word's number in its [`Vocabulary`].
    pub fn word(self) -> u32 {
        self.0 >> 1
    }

    pub fn is_case_hidden(self) -> bool {
        self.0 & 1 == 1
    }

    /// A number below [`Vocabulary::forms`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The distinct words met so far.
#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    pub words: WordTable,
    cases: Vec<Case>,
}

impl Vocabulary {
    pub fn forms(&self) -> usize {
        2 * self.words.len()
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.cases.clear();
    }

    /// Appends the forms of a sentence's words. With `judge_case`, it hides case that says nothing.
    pub fn read(
        &mut self,
        document: &Document,
        tokens: Range<usize>,
        judge_case: bool,
        forms: &mut Vec<Form>,
    ) {
        let start = forms.len();
        let (mut lower, mut capitals, mut all_capitals) = (0, 0, 0);
        for &token in &document.tokens[tokens.clone()] {
            let word = document.slice(token);
            let number = self.words.intern(word);
            if number as usize == self.cases.len() {
                self.cases.push(Shape::of(word).case);
            }
            let case = self.cases[number as usize];
            lower += usize::from(case == Case::Lower);
            capitals += usize::from(!matches!(case, Case::Lower | Case::Caseless));
            all_capitals += usize::from(case == Case::AllCaps);
            forms.push(Form(number << 1));
        }
        let sentence = &mut forms[start..];
        if !judge_case {
            return;
        }
        let is_uncased = capitals == 1
            && document.uncased.binary_search(&document.span_of(tokens.clone())).is_ok();
        let is_all_lower = capitals == 0 && lower > 0 && !line_has_capitals(document, tokens);
        if is_uncased
            || is_all_lower
            || (lower == 0 && all_capitals > 1 && all_capitals == capitals)
        {
            self.hide_case(sentence);
        } else if all_capitals >= HEADLINE_WORDS {
            let is = |form: &Form, case: Case| self.cases[form.word() as usize] == case;
            for run in sentence.split_mut(|form| is(form, Case::Lower) || is(form, Case::Mixed)) {
                let headline = |form: &Form| is(form, Case::AllCaps);
                if run.iter().filter(|form| headline(form)).count() >= HEADLINE_WORDS {
                    run.iter_mut().filter(|form| headline(form)).for_each(|form| form.0 |= 1);
                }
            }
        }
    }

    pub fn hide_case(&self, sentence: &mut [Form]) {
        for form in sentence {
            form.0 |= u32::from(self.cases[form.word() as usize] != Case::Caseless);
        }
    }
}

/// Whether a capital stands near these tokens on their line. If so, their writer does use capitals.
fn line_has_capitals(document: &Document, tokens: Range<usize>) -> bool {
    fn shows_capital(line: impl Iterator<Item = char>) -> bool {
        line.take(NEARBY_CHARACTERS).take_while(|&c| c != '\n').any(char::is_uppercase)
    }
    let span = document.span_of(tokens).range();
    shows_capital(document.text[..span.start].chars().rev())
        || shows_capital(document.text[span.end..].chars())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hidden(sentence: &str) -> String {
        let (mut document, mut forms) = (Document::default(), Vec::new());
        document.push_sentence(sentence.split(' '));
        Vocabulary::default().read(&document, 0..document.tokens.len(), true, &mut forms);
        forms.iter().map(|form| if form.is_case_hidden() { 'h' } else { '.' }).collect()
    }

    #[test]
    fn case_is_hidden_only_where_it_says_nothing() {
        assert_eq!(hidden("Ana works for UNICEF ."), ".....");
        assert_eq!(hidden("ana works for unicef ."), "hhhh.");
        assert_eq!(hidden("ANA LEAVES"), "hh");
        assert_eq!(hidden("FLOOD HITS 3 CEBU TOWNS Ana said so"), "hh.hh...");
        assert_eq!(hidden("አበበ ሄደ ።"), "...");
    }

    #[test]
    fn a_lower_case_fragment_of_a_cased_line_keeps_its_case() {
        let (mut document, mut forms) = (Document::default(), Vec::new());
        document.push_sentence(["Oo", "!", "usa", "ra"]);
        Vocabulary::default().read(&document, 2..4, true, &mut forms);
        assert!(!forms.iter().any(|form| form.is_case_hidden()));
    }
}
