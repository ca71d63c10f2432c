//! Cuts a grammar into tokens, one at a time: the parser must be able to take over for code.

use std::ops::Range;

use crate::jape::{Diagnostic, Place};

pub(super) const KEYWORDS: [&str; 13] = [
    "MultiPhase",
    "Phases",
    "Phase",
    "Input",
    "Options",
    "Rule",
    "Macro",
    "Template",
    "Priority",
    "Imports",
    "ControllerStarted",
    "ControllerFinished",
    "ControllerAborted",
];

/// Each comes before those that it begins with.
const SIGNS: [&str; 28] = [
    "-->", "==~", "!=~", "==", "!=", "=~", "!~", "<=", ">=", "<", ">", "=", "!", "{", "}", "(",
    ")", "[", "]", ":", ",", ".", "|", "*", "+", "?", "@", ";",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// One of [`KEYWORDS`], in any case, with its colon.
    Keyword(&'static str),
    Name(&'a str),
    Quoted(String),
    Integer(i64),
    Float(f64),
    Sign(&'static str),
    End,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    file: &'a Place,
    text: &'a str,
    pub token: Token<'a>,
    range: Range<usize>,
    previous_end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(file: &'a Place) -> Result<Self, Diagnostic> {
        let text = file.text();
        let mut lexer = Self { file, text, token: Token::End, range: 0..0, previous_end: 0 };
        lexer.advance()?;
        Ok(lexer)
    }

    /// Where the current token is. The end of the file is shown just after the last token.
    pub fn place(&self) -> Place {
        match self.token {
            Token::End => self.file.part(self.previous_end..self.previous_end),
            _ => self.file.part(self.range.clone()),
        }
    }

    /// The current token as it is written.
    pub fn written(&self) -> &'a str {
        &self.text[self.range.clone()]
    }

    pub fn advance(&mut self) -> Result<(), Diagnostic> {
        self.previous_end = self.range.end;
        let start = self.skip_blank(self.range.end)?;
        let rest = &self.text[start..];
        let (token, length) = match rest.chars().next() {
            None => (Token::End, 0),
            Some('"') => self.quoted(start)?,
            Some(first) if first.is_alphabetic() || first == '_' => word(rest),
            Some(_) if starts_number(rest) => self.number(start)?,
            Some(first) => match SIGNS.iter().find(|&&sign| rest.starts_with(sign)) {
                Some(sign) => (Token::Sign(sign), sign.len()),
                None => return Err(self.stray(start, first)),
            },
        };
        (self.token, self.range) = (token, start..start + length);
        Ok(())
    }

    fn stray(&self, at: usize, character: char) -> Diagnostic {
        let place = self.file.part(at..at + character.len_utf8());
        place.diagnose(format!("unexpected character {character:?}")).help(match character {
            '\'' | '“' | '”' | '‘' | '’' => {
                "strings take straight double quotes, as in \"text\""
            }
            '-' => "the arrow between a pattern and its actions is `-->`",
            '#' | '/' => "comments start with `//`",
            _ => "outside quotes, names hold only letters, digits, `_` and `-`",
        })
    }

    /// Takes the rest of the file, after the current token, as the paths of a `Phases:` list.
    pub fn paths(&mut self) -> Result<Vec<Place>, Diagnostic> {
        let mut paths = Vec::new();
        let mut at = self.skip_blank(self.range.end)?;
        while at < self.text.len() {
            let rest = &self.text[at..];
            let ends = |&(i, c): &(usize, char)| c.is_whitespace() || starts_comment(&rest[i..]);
            let length = rest.char_indices().find(ends).map_or(rest.len(), |(i, _)| i);
            paths.push(self.file.part(at..at + length));
            at = self.skip_blank(at + length)?;
        }
        Ok(paths)
    }

    /// Whether the current token, an opening brace, has only comments before its closing one.
    pub fn at_empty_block(&self) -> bool {
        self.skip_blank(self.range.end).is_ok_and(|at| self.text[at..].starts_with('}'))
    }

    /// Takes the Java block that the current token, an opening brace, begins.
    pub fn code_block(&mut self) -> Result<Place, Diagnostic> {
        let bytes = self.text.as_bytes();
        let (mut at, mut depth) = (self.range.end, 1);
        while depth > 0 {
            at = match bytes.get(at..).unwrap_or_default() {
                [] => return Err(self.place().diagnose("this `{` is never closed")),
                [b'/', b'/' | b'*', ..] => self.skip_blank(at)?,
                &[quote @ (b'"' | b'\''), ..] => end_of_java_literal(bytes, at + 1, quote),
                [byte, ..] => {
                    depth += i32::from(*byte == b'{') - i32::from(*byte == b'}');
                    at + 1
                }
            };
        }
        self.range.end = at;
        let block = self.place();
        self.advance()?;
        Ok(block)
    }

    /// The first offset from `at` on that is neither white space nor in a comment.
    fn skip_blank(&self, mut at: usize) -> Result<usize, Diagnostic> {
        loop {
            let blank = |c: char| c.is_whitespace() || c == '\u{feff}';
            let rest = self.text[at..].trim_start_matches(blank);
            at = self.text.len() - rest.len();
            at += match rest.as_bytes() {
                [b'/', b'/', ..] | [b';', b';', ..] => {
                    rest.find(['\n', '\r']).unwrap_or(rest.len())
                }
                [b'/', b'*', body @ ..] | [b'#', b'|', body @ ..] => {
                    // As in GATE, either closer ends either kind of comment.
                    let end = body.windows(2).position(|pair| pair == b"*/" || pair == b"|#");
                    let open =
                        || self.file.part(at..at + 2).diagnose("this comment is never closed");
                    end.ok_or_else(open)? + 4
                }
                _ => return Ok(at),
            };
        }
    }

    fn number(&self, start: usize) -> Result<(Token<'a>, usize), Diagnostic> {
        let rest = &self.text[start..];
        let is_label = self.token == Token::Sign(":");
        let in_number = |pair: &[u8]| match pair[1] {
            b'.' if is_label => false,
            b'+' | b'-' => matches!(pair[0], b'e' | b'E'),
            byte => byte.is_ascii_alphanumeric() || byte == b'.',
        };
        let written = &rest[..1 + rest.as_bytes().windows(2).take_while(|p| in_number(p)).count()];
        let float = written.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(written);
        let token =
            written.parse().map(Token::Integer).or_else(|_| float.parse().map(Token::Float));
        token.map(|token| (token, written.len())).map_err(|_| {
            let place = self.file.part(start..start + written.len());
            place.diagnose(format!("`{written}` is not a number")).help("put text in double quotes")
        })
    }

    fn quoted(&self, start: usize) -> Result<(Token<'a>, usize), Diagnostic> {
        let mut value = String::new();
        let mut at = start + 1;
        while let Some(plain) = self.text[at..].find(['"', '\\', '\n']) {
            value.push_str(&self.text[at..at + plain]);
            at += plain;
            match self.text.as_bytes()[at] {
                b'"' => return Ok((Token::Quoted(value), at + 1 - start)),
                b'\\' => {
                    let (character, length) = unescape(&self.text[at..]).ok_or_else(|| {
                        let place = self.file.part(at..at + 2);
                        let error = place.diagnose(format!("unknown escape `{}`", place.text()));
                        error.help("write a backslash as `\\\\`, in regular expressions too")
                    })?;
                    value.push(character);
                    at += length;
                }
                // A string may run over lines, but one that meets the next rule has lost its quote.
                _ if self.text[at..].trim_start().starts_with("-->") => break,
                _ => {
                    value.push('\n');
                    at += 1;
                }
            }
        }
        Err(self.file.part(start..at.max(start + 1)).diagnose("this string is never closed"))
    }
}

fn starts_comment(text: &str) -> bool {
    ["//", ";;", "/*", "#|"].iter().any(|opener| text.starts_with(opener))
}

fn starts_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|c: char| c.is_ascii_digit())
}

fn word(text: &str) -> (Token<'_>, usize) {
    let ends = |&(at, c): &(usize, char)| {
        !(c.is_alphanumeric() || c == '_' || c == '-' && !text[at..].starts_with("-->"))
    };
    let (name, after) = text.split_at(text.char_indices().find(ends).map_or(text.len(), |e| e.0));
    let is_keyword = |keyword: &&str| after.starts_with(':') && keyword.eq_ignore_ascii_case(name);
    match KEYWORDS.into_iter().find(is_keyword) {
        Some(keyword) => (Token::Keyword(keyword), name.len() + 1),
        None => (Token::Name(name), name.len()),
    }
}

/// The offset after a Java string or character whose content starts at `at`.
fn end_of_java_literal(bytes: &[u8], mut at: usize, quote: u8) -> usize {
    while bytes.get(at).is_some_and(|&byte| byte != quote && byte != b'\n') {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
///
/// JAPE's escapes are Java's, less the octal ones.
pub fn unescape(text: &str) -> Option<(char, usize)> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let simple = match text.as_bytes().get(1)? {
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        &same @ (b'"' | b'\'' | b'\\') => same.into(),
        _ => {
            let units = [unit(0)?].into_iter().chain(unit(6));
            let character = char::decode_utf16(units).next()?.ok()?;
            return Some((character, 6 * character.len_utf16()));
        }
    };
    Some((simple, 2))
}
