//! Regular expressions in Java's syntax.

use std::fmt::Write;
use std::sync::OnceLock;

use fancy_regex::Regex;
use regex_automata::Input;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::pool::Pool;

/// The general engine's own limit. A count such as `a{999999999}` is compiled as that many copies.
const MAX_COMPILED_BYTES: usize = 10 << 20;

/// A regular expression written as for `java.util.regex`.
///
/// Most are only asked whether they match. A forward lazy DFA can say so, and takes a fraction of
/// the time to build that the general engine does, which matters to start-up.
#[derive(Debug)]
pub struct JavaRegex {
    pattern: String,
    forward: Option<Forward>,
    general: OnceLock<Regex>,
}

#[derive(Debug)]
struct Forward {
    dfa: DFA,
    caches: Pool<Option<Cache>>,
}

/// A regular expression that is faulty, or that backtracked too often.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RegexError(Box<fancy_regex::Error>);

impl From<fancy_regex::Error> for RegexError {
    fn from(error: fancy_regex::Error) -> Self {
        Self(Box::new(error))
    }
}

impl JavaRegex {
    /// An expression that may match anywhere in a text.
    pub fn anywhere(pattern: &str) -> Result<Self, RegexError> {
        Self::compile(translate(pattern))
    }

    fn compile(pattern: String) -> Result<Self, RegexError> {
        // The DFA's parser would take a possessive repetition for a repeated one.
        let is_possessive = ["++", "*+", "?+", "}+"].iter().any(|sign| pattern.contains(sign));
        let bounded = thompson::Config::new().nfa_size_limit(Some(MAX_COMPILED_BYTES));
        let build = || DFA::builder().thompson(bounded).build(&pattern).ok();
        let dfa = if is_possessive { None } else { build() };
        let forward = dfa.map(|dfa| Forward { dfa, caches: Pool::new(|| None) });
        let regex = Self { pattern, forward, general: OnceLock::new() };
        if regex.forward.is_none() {
            regex.general()?;
        }
        Ok(regex)
    }

    fn general(&self) -> Result<&Regex, RegexError> {
        match self.general.get() {
            Some(regex) => Ok(regex),
            None => Ok(Regex::new(&self.pattern).map(|regex| self.general.get_or_init(|| regex))?),
        }
    }

    /// An expression that must match the whole of a text.
    pub fn whole(pattern: &str) -> Result<Self, RegexError> {
        let pattern = translate(pattern);
        // Parsed alone first, or `a)(b` would pass inside the brackets.
        fancy_regex::Expr::parse_tree(&pattern)?;
        Self::compile(format!(r"\A(?:{pattern})\z"))
    }

    /// Whether it matches `text`.
    pub fn is_match(&self, text: &str) -> Result<bool, RegexError> {
        let quick = self.forward.as_ref().and_then(|Forward { dfa, caches }| {
            let mut cache = caches.get();
            let cache = cache.get_or_insert_with(|| dfa.create_cache());
            dfa.try_search_fwd(cache, &Input::new(text).earliest(true)).ok()
        });
        match quick {
            Some(found) => Ok(found.is_some()),
            None => Ok(self.general()?.is_match(text)?),
        }
    }

    /// Replaces its first `limit` matches, or all if that is zero. `$1` stands for a group.
    pub fn replace(&self, text: &str, limit: usize, with: &str) -> Result<String, RegexError> {
        let (mut template, mut characters) = (String::new(), with.chars());
        while let Some(character) = characters.next() {
            match character {
                '$' => template.extend("${".chars().chain(characters.next()).chain(['}'])),
                '\\' => match characters.next() {
                    Some('$') => template.push_str("$$"),
                    escaped => template.extend(escaped),
                },
                _ => template.push(character),
            }
        }
        Ok(self.general()?.try_replacen(text, limit, template)?.into_owned())
    }

    /// The byte ranges of its matches in `text`, from the left.
    pub fn find_all(&self, text: &str) -> Result<Vec<std::ops::Range<usize>>, RegexError> {
        self.general()?.find_iter(text).map(|found| Ok(found?.range())).collect()
    }
}

/// Respells what the syntaxes read differently. Chiefly, Java's `\d`, `\w` and `\s` are ASCII.
fn translate(pattern: &str) -> String {
    let unicode_classes = pattern.contains("(?U");
    let mut rust = String::with_capacity(pattern.len());
    let mut rest = pattern;
    while let Some((plain, escape)) = rest.split_once('\\') {
        rust.push_str(plain);
        let mut characters = escape.chars();
        let letter = characters.next();
        rest = characters.as_str();
        let negation = if letter.is_some_and(char::is_uppercase) { "^" } else { "" };
        let mut class = |members: &str| rust.extend(["[", negation, members, "]"]);
        match letter {
            Some('d' | 'D') if !unicode_classes => class("0-9"),
            Some('w' | 'W') if !unicode_classes => class("0-9A-Za-z_"),
            Some('s' | 'S') if !unicode_classes => class(r"\t-\r\x20"),
            Some('h' | 'H') => class(r"\t\p{Zs}"),
            Some('v' | 'V') => class(r"\n-\r\x85\u2028\u2029"),
            Some('p' | 'P')
                if let Some((name, after)) =
                    rest.strip_prefix('{').and_then(|r| r.split_once('}')) =>
            {
                class(&property(name));
                rest = after;
            }
            Some('Q') => {
                let (quoted, after) = rest.split_once(r"\E").unwrap_or((rest, ""));
                quoted.chars().for_each(|character| push_literal(&mut rust, character));
                rest = after;
            }
            Some(sign) if !sign.is_ascii_alphanumeric() => push_literal(&mut rust, sign),
            _ => rust.extend(['\\'].into_iter().chain(letter)),
        }
    }
    rust + rest
}

fn push_literal(rust: &mut String, character: char) {
    // Writing to a string cannot fail.
    let _ = write!(rust, r"\U{:08x}", u32::from(character));
}

/// The members of the class that Java calls `\p{name}`.
fn property(name: &str) -> String {
    let unicode = match name {
        "Lower" | "Upper" | "ASCII" | "Alpha" | "Digit" | "Alnum" | "Punct" | "Graph" | "Print"
        | "Blank" | "Cntrl" | "XDigit" | "Space" => return format!("[:{}:]", name.to_lowercase()),
        "javaLowerCase" => "Lowercase",
        "javaUpperCase" => "Uppercase",
        "javaWhitespace" => "White_Space",
        "javaLetter" => "L",
        "javaDigit" => "Nd",
        // Java's blocks, such as `InCyrillic`, are taken as the scripts of the same name.
        _ => name.strip_prefix("Is").or(name.strip_prefix("In")).unwrap_or(name),
    };
    format!(r"\p{{{unicode}}}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_expressions_as_java_does() {
        for (pattern, matching, failing) in [
            (r"\d+", "42", "٤٢"),
            (r"[\w-]+", "a-b", "é"),
            (r"[^\S]", " ", "a"),
            (r"\p{Upper}\p{Ll}+", "Niño", "Éa"),
            (r"\P{Punct}", "a", "!"),
            (r"\p{IsCyrillic}+", "Ош", "Osh"),
            (r"\Qa.b\E\<", "a.b<", "axb<"),
            (r"a|ab", "ab", "abc"),
            (r"(?!the)[a-z]++", "cat", "them"),
            (r"a*+a|b", "b", "aa"),
            (r"\bñ\b.", "ñ.", "ña"),
            (r"[a-z&&[^aeiou]]", "b", "e"),
        ] {
            let regex = JavaRegex::whole(pattern).unwrap();
            assert!(regex.is_match(matching).unwrap(), "{pattern} on {matching}");
            assert!(!regex.is_match(failing).unwrap(), "{pattern} on {failing}");
        }
        assert!(JavaRegex::whole("a)(b").is_err());
        let digits = JavaRegex::anywhere(r"(\d)").unwrap();
        assert_eq!(digits.replace("1 2", 0, r"\$$1k").unwrap(), "$1k $2k");
    }

    #[test]
    fn a_vast_count_is_refused() {
        assert!(JavaRegex::whole("a{1000}").unwrap().is_match(&"a".repeat(1000)).unwrap());
        for pattern in ["a{990000000}", "((a{1000}){1000}){1000}", "(?=a)a{990000000}"] {
            assert!(JavaRegex::whole(pattern).is_err(), "{pattern}");
        }
    }
}
