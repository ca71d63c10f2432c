//! Reads a tokeniser's rules, such as `UPPERCASE_LETTER (LOWERCASE_LETTER)* > Token;kind=word;`.
//!
//! They are not quite regular expressions: `|` binds tighter than a sequence, and a `*` or `+`
//! after `A|B` repeats both. The graph is built with the same shared states as GATE's, since a
//! loop at the start of a group leads back to the state before the group.

use std::ops::Range;

use icu_properties::props::GeneralCategory;
use ngalan_rules::jape::{Diagnostic, Place};

const MAX_NESTING: usize = 64;

/// Java's names for the general categories.
const CATEGORIES: [(&str, GeneralCategory); 30] = {
    use GeneralCategory::*;
    [
        ("UNASSIGNED", Unassigned),
        ("UPPERCASE_LETTER", UppercaseLetter),
        ("LOWERCASE_LETTER", LowercaseLetter),
        ("TITLECASE_LETTER", TitlecaseLetter),
        ("MODIFIER_LETTER", ModifierLetter),
        ("OTHER_LETTER", OtherLetter),
        ("NON_SPACING_MARK", NonspacingMark),
        ("ENCLOSING_MARK", EnclosingMark),
        ("COMBINING_SPACING_MARK", SpacingMark),
        ("DECIMAL_DIGIT_NUMBER", DecimalNumber),
        ("LETTER_NUMBER", LetterNumber),
        ("OTHER_NUMBER", OtherNumber),
        ("SPACE_SEPARATOR", SpaceSeparator),
        ("LINE_SEPARATOR", LineSeparator),
        ("PARAGRAPH_SEPARATOR", ParagraphSeparator),
        ("CONTROL", Control),
        ("FORMAT", Format),
        ("PRIVATE_USE", PrivateUse),
        ("SURROGATE", Surrogate),
        ("DASH_PUNCTUATION", DashPunctuation),
        ("START_PUNCTUATION", OpenPunctuation),
        ("END_PUNCTUATION", ClosePunctuation),
        ("CONNECTOR_PUNCTUATION", ConnectorPunctuation),
        ("OTHER_PUNCTUATION", OtherPunctuation),
        ("INITIAL_QUOTE_PUNCTUATION", InitialPunctuation),
        ("FINAL_QUOTE_PUNCTUATION", FinalPunctuation),
        ("MATH_SYMBOL", MathSymbol),
        ("CURRENCY_SYMBOL", CurrencySymbol),
        ("MODIFIER_SYMBOL", ModifierSymbol),
        ("OTHER_SYMBOL", OtherSymbol),
    ]
};

/// The annotation that a rule makes.
pub(super) struct Output {
    pub kind: String,
    pub features: Vec<(String, String)>,
}

/// A state of the rules' nondeterministic automaton. The first is the start.
#[derive(Default)]
pub(super) struct State {
    /// Each edge's category, unless it takes no character, and its target.
    pub edges: Vec<(Option<GeneralCategory>, usize)>,
    pub rule: Option<usize>,
}

pub(super) fn parse(file: &Place) -> Result<(Vec<State>, Vec<Output>), Diagnostic> {
    let mut parser = Parser { file, rest: 0..0, states: vec![State::default()] };
    let (mut outputs, mut start, mut end) = (Vec::new(), 0, 0);
    for line in file.text().split_inclusive('\n') {
        end += line.len();
        if line.trim_end_matches(['\r', '\n']).ends_with('\\') && end < file.text().len() {
            continue;
        }
        parser.rest = std::mem::replace(&mut start, end)..end;
        parser.skip_blank();
        if !(parser.rest.is_empty()
            || parser.text().starts_with('#')
            || parser.text().starts_with("//"))
        {
            let first = parser.follow(0, None);
            let last = parser.sequence(first, '>', 0)?;
            parser.states[last].rule = Some(outputs.len());
            outputs.push(parser.output()?);
        }
    }
    Ok((parser.states, outputs))
}

struct Parser<'a> {
    file: &'a Place,
    /// What is left of the rule.
    rest: Range<usize>,
    states: Vec<State>,
}

impl<'a> Parser<'a> {
    fn text(&self) -> &'a str {
        &self.file.text()[self.rest.clone()]
    }

    /// Quotes around a category mean nothing, and a backslash only continues the line.
    fn skip_blank(&mut self) {
        let blank = |c: char| c.is_whitespace() || c == '"' || c == '\\';
        self.rest.start = self.rest.end - self.text().trim_start_matches(blank).len();
    }

    fn eat(&mut self, sign: char) -> bool {
        self.skip_blank();
        let found = self.text().starts_with(sign);
        self.rest.start += usize::from(found);
        found
    }

    /// Adds a state that follows `from`.
    fn follow(&mut self, from: usize, category: Option<GeneralCategory>) -> usize {
        let state = self.states.len();
        self.states.push(State::default());
        self.states[from].edges.push((category, state));
        state
    }

    fn sequence(
        &mut self,
        mut from: usize,
        closer: char,
        depth: usize,
    ) -> Result<usize, Diagnostic> {
        while !self.eat(closer) {
            let mut to = self.element(from, closer, depth)?;
            if self.eat('|') {
                to = self.follow(to, None);
                loop {
                    let alternative = self.element(from, closer, depth)?;
                    self.states[alternative].edges.push((None, to));
                    if !self.eat('|') {
                        break;
                    }
                }
            }
            let is_optional = self.eat('*');
            if is_optional {
                self.states[from].edges.push((None, to));
            }
            if is_optional || self.eat('+') {
                self.states[to].edges.push((None, from));
                to = self.follow(to, None);
            }
            from = to;
        }
        Ok(from)
    }

    fn element(&mut self, from: usize, closer: char, depth: usize) -> Result<usize, Diagnostic> {
        if depth < MAX_NESTING && self.eat('(') {
            return self.sequence(from, ')', depth + 1);
        }
        let name = self
            .text()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap_or_default();
        // Where a rule stops short, the message points at its line's end, not at the next line.
        let start = self.rest.start.min(self.file.text()[..self.rest.end].trim_end().len());
        let place = self.file.part(start..start + name.len());
        self.rest.start += name.len();
        match CATEGORIES.iter().find(|category| category.0 == name) {
            Some(&(_, category)) => Ok(self.follow(from, Some(category))),
            None if name.is_empty() => {
                Err(place.diagnose(format!("expected a category or `{closer}`")))
            }
            None => Err(place
                .diagnose(format!("`{name}` is not a category of characters"))
                .choices(name, CATEGORIES.map(|category| category.0))),
        }
    }

    /// As in GATE, only what a semicolon ends counts.
    fn output(&self) -> Result<Output, Diagnostic> {
        let faulty = || {
            let error =
                self.file.part(self.rest.clone()).diagnose("this rule has no proper result");
            error.help("after `>`, write the type and features, as in `Token;kind=word;`")
        };
        let plain = |text: &str| {
            let unquoted = |(part, n): (&str, usize)| match n % 2 {
                0 => part.replace(|c: char| c.is_whitespace() || c == '\\', ""),
                _ => part.to_owned(),
            };
            text.split('"').zip(0..).map(unquoted).collect::<String>()
        };
        let mut parts = self.text().rsplit_once(';').ok_or_else(faulty)?.0.split(';');
        let kind = plain(parts.next().unwrap_or_default());
        let feature =
            |part: &str| part.split_once('=').map(|(name, value)| (plain(name), plain(value)));
        Ok(Output { kind, features: parts.map(feature).collect::<Option<_>>().ok_or_else(faulty)? })
    }
}
