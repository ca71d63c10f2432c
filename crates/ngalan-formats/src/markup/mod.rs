//! Keeps users' text from being taken for markup or terminal commands, and reads XML safely.

pub(crate) mod page;
pub(crate) mod xml;

use std::fmt;

/// Displays text so that it stays text in HTML or XML, between tags or between double quotes.
///
/// Characters that XML forbids become spaces, so that offsets hold.
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_replacing(f, self.0, |character, _| match character {
            '&' => Some("&amp;"),
            '<' => Some("&lt;"),
            '>' => Some("&gt;"),
            '"' => Some("&quot;"),
            // A parser would fold a bare carriage return away.
            '\r' => Some("&#13;"),
            _ => is_forbidden_in_xml(character).then_some(" "),
        })
    }
}

pub(crate) fn is_forbidden_in_xml(character: char) -> bool {
    matches!(character, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}')
}

/// Displays text with `�` for each character that would command a terminal or reverse its letters.
#[derive(Clone, Copy, Debug)]
pub struct Harmless<'a>(pub &'a str);

impl fmt::Display for Harmless<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_replacing(f, self.0, |character, rest| match character {
            '\n' | '\t' => None,
            '\r' if rest.starts_with('\n') => None,
            '\u{202D}' | '\u{202E}' => Some("�"),
            _ => character.is_control().then_some("�"),
        })
    }
}

/// Writes `text`, asking for each character, with the text after it, whether to replace it.
fn write_replacing(
    f: &mut fmt::Formatter<'_>,
    text: &str,
    replace: impl Fn(char, &str) -> Option<&'static str>,
) -> fmt::Result {
    let mut written = 0;
    for (at, character) in text.char_indices() {
        let after = at + character.len_utf8();
        if let Some(replacement) = replace(character, &text[after..]) {
            f.write_str(&text[written..at])?;
            f.write_str(replacement)?;
            written = after;
        }
    }
    f.write_str(&text[written..])
}
