//! One rule: reading it, and rewriting a word with it.

use std::collections::HashMap;

use super::filter::Window;
use super::matcher::Matcher;
use super::pattern::{Mark, Pattern};
use super::program::Program;
use crate::error::{Fault, FaultAt};

/// Symbols can be defined by symbols, so a short file could otherwise expand without bound.
const MAX_RULE_BYTES: usize = 1 << 16;

#[derive(Debug)]
pub(super) struct Rule {
    program: Program,
    pub replacement: Vec<char>,
    /// The characters that the target names.
    pub named: Vec<char>,
    /// Whether the groups `sw1` and `sw2` change places, instead of being replaced.
    swaps: bool,
    /// The fewest and most characters in the left context.
    left_lengths: (usize, usize),
}

/// Reads a rule file that is already in NFD.
pub(super) fn parse_file(text: &str) -> Result<Vec<(Rule, Window)>, FaultAt> {
    let mut symbols = HashMap::new();
    let mut rules = Vec::new();
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with('%') {
            continue;
        }
        let definition = split_symbol(line)
            .and_then(|(name, rest)| Some((name, rest.trim_start().strip_prefix('=')?.trim())));
        if let Some((name, value)) = definition {
            symbols.insert(name, value);
        } else {
            let rule = expand(line, &symbols).and_then(|line| Rule::parse(&line));
            rules.push(rule.map_err(|fault| (number, fault))?);
        }
    }
    Ok(rules)
}

/// Splits off the `::name::` that `text` begins with.
fn split_symbol(text: &str) -> Option<(&str, &str)> {
    let (name, _) = text.strip_prefix("::")?.split_once("::")?;
    let is_name = !name.is_empty() && name.chars().all(regex_syntax::is_word_character);
    is_name.then(|| text.split_at(name.len() + 4))
}

fn expand(line: &str, symbols: &HashMap<&str, &str>) -> Result<String, Fault> {
    let mut line = line.to_owned();
    let (mut at, mut pasted) = (0, 0);
    while let Some(gap) = line[at..].find("::") {
        at += gap;
        let Some((name, _)) = split_symbol(&line[at..]) else {
            at += 1;
            continue;
        };
        let value = symbols.get(name).ok_or_else(|| Fault::UndefinedSymbol(name.to_owned()))?;
        pasted += value.len();
        if pasted > MAX_RULE_BYTES {
            return Err(Fault::RuleTooLarge);
        }
        line.replace_range(at..at + name.len(), value);
    }
    Ok(line)
}

/// The target, replacement, left context and right context.
fn split_fields(line: &str) -> Option<[&str; 4]> {
    let (target, rest) = line.split_once("->")?;
    let (replacement, contexts) = rest.split_once('/')?;
    let contexts = contexts.trim_start();
    // The left context may hold an underscore itself; the one that divides is the last to fit.
    let first_word = contexts.split(char::is_whitespace).next()?;
    let (left, right) = match contexts[first_word.len()..].trim_start().strip_prefix('_') {
        Some(right) => (first_word, right),
        None => (first_word.rsplit_once('_')?.0, &contexts[first_word.rfind('_')? + 1..]),
    };
    let fields = [target.trim(), replacement.trim()];
    let are_words = fields.iter().all(|field| field.split_whitespace().count() == 1);
    let right = right.split_whitespace().next().unwrap_or_default();
    are_words.then_some([fields[0], fields[1], left, right])
}

impl Rule {
    fn parse(line: &str) -> Result<(Self, Window), Fault> {
        let [target, replacement, left, right] = split_fields(line).ok_or(Fault::NotARule)?;
        let swaps = target.contains("<sw1>") && target.contains("<sw2>");
        let left = Pattern::parse(&left.replace('#', "^"))?;
        let target = Pattern::parse(&target.replace('0', ""))?;
        let right = Pattern::parse(&right.replace('#', "$"))?;

        let mut named = Vec::new();
        target.named_chars(&mut named);
        let rest =
            Pattern::Sequence(vec![target.marked(Mark::TargetStart, Mark::TargetEnd), right]);
        let program = Program::compile(&Pattern::Sequence(vec![left.clone(), rest.clone()]))?;
        let replacement = replacement.chars().filter(|&c| c != '0').collect();
        let rule = Self { program, replacement, named, swaps, left_lengths: left.lengths() };
        Ok((rule, Window::new(&left, &rest)))
    }

    /// Makes one pass over `word`, and returns whether it matched. If so, `rewritten` is the result.
    ///
    /// `may_fire` is false of positions where the target cannot start.
    pub fn rewrite(
        &self,
        word: &[char],
        may_fire: impl Fn(usize) -> bool,
        matcher: &mut Matcher,
        rewritten: &mut Vec<char>,
    ) -> bool {
        let (fewest, most) = self.left_lengths;
        let is_promising = |&start: &usize| {
            (start + fewest..start.saturating_add(most).min(word.len()) + 1).any(&may_fire)
        };
        rewritten.clear();
        let (mut copied, mut resume, mut barred_end, mut matched) = (0, 0, None, false);
        while let Some((start, found)) = matcher.find(
            &self.program,
            word,
            (resume..word.len() + 1).filter(is_promising),
            barred_end,
        ) {
            let target = found.between(Mark::TargetStart, Mark::TargetEnd);
            rewritten.extend(&word[copied..target.start]);
            if self.swaps {
                let part = |start, end| word.get(found.between(start, end)).unwrap_or_default();
                rewritten.extend(part(Mark::SecondStart, Mark::SecondEnd));
                rewritten.extend(part(Mark::FirstStart, Mark::FirstEnd));
            } else {
                rewritten.extend(&self.replacement);
            }
            // As in Epitran, the right context is used up: the next match begins after it.
            (copied, resume, matched) = (target.end, found.position, true);
            barred_end = (start == resume).then_some(resume);
        }
        if matched {
            rewritten.extend(&word[copied..]);
        }
        matched
    }
}
