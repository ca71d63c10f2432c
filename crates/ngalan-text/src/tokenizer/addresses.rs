//! Web and e-mail addresses, each of which is one token.

use crate::CharClass;

const DOMAINS: [&str; 12] =
    ["com", "org", "net", "gov", "edu", "info", "int", "io", "co", "ac", "or", "go"];

/// How far ahead an `@` is sought. The bound keeps a long run of dotted words linear.
const MAX_MAILBOX_BYTES: usize = 64;

/// If `word` begins an address, the length of the part of `rest` that completes it.
pub(super) fn remainder(word: &str, rest: &str) -> Option<usize> {
    let is_address = match rest.as_bytes() {
        [b':', b'/', b'/', ..] => true,
        [b'.' | b'@' | b'+', next, ..] if next.is_ascii_alphanumeric() => {
            word.eq_ignore_ascii_case("www") || has_domain(rest) || has_mailbox(rest)
        }
        _ => false,
    };
    (is_address && word.len() <= MAX_MAILBOX_BYTES && word.is_ascii()).then(|| {
        let ends = |character: char| {
            let class = CharClass::of(character);
            class.intersects(CharClass::SPACE | CharClass::UNSPACED)
                || "<>\"".contains(character)
                || !character.is_ascii() && class.intersects(CharClass::PUNCTUATION)
        };
        let address = rest.split(ends).next().unwrap_or_default();
        address.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '}', '\'']).len()
    })
}

fn has_domain(rest: &str) -> bool {
    let label = rest[1..].split(|letter: char| !letter.is_alphanumeric()).next();
    rest.starts_with('.') && label.is_some_and(|label| DOMAINS.contains(&label))
}

fn has_mailbox(rest: &str) -> bool {
    let in_mailbox = |byte: &u8| byte.is_ascii_alphanumeric() || b"._+-".contains(byte);
    rest.bytes().take(MAX_MAILBOX_BYTES).find(|byte| !in_mailbox(byte)) == Some(b'@')
}
