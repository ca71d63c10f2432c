//! The regular expressions of rules, as trees.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{self, Hir, HirKind, Look};

use crate::error::Fault;

/// Classes larger than this stand for "anything but", and name no character in particular.
const MAX_NAMED_CLASS: usize = 128;

#[derive(Clone, Debug)]
pub(super) enum Pattern {
    Class(Class),
    Sequence(Vec<Pattern>),
    /// Alternatives, the preferred one first.
    Either(Vec<Pattern>),
    Repeat {
        body: Box<Pattern>,
        min: u32,
        max: Option<u32>,
        greedy: bool,
    },
    Edge(Edge),
    Around {
        body: Box<Pattern>,
        direction: Direction,
        negated: bool,
    },
    /// Records the position reached.
    Mark(Mark),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edge {
    Start,
    End,
    Word,
    NotWord,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

/// The positions that a match reports: the ends of the target, and of the two parts that swap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    TargetStart,
    TargetEnd,
    FirstStart,
    FirstEnd,
    SecondStart,
    SecondEnd,
}

/// A set of characters, as sorted inclusive ranges.
#[derive(Clone, Debug)]
pub(super) struct Class(pub Vec<(char, char)>);

impl Class {
    #[inline]
    pub fn contains(&self, c: char) -> bool {
        let at = self.0.partition_point(|&(_, last)| last < c);
        self.0.get(at).is_some_and(|&(first, _)| first <= c)
    }

    pub fn chars(&self) -> impl Iterator<Item = char> {
        self.0.iter().flat_map(|&(first, last)| first..=last)
    }

    fn union(&mut self, other: &Self) {
        let ranges = self.0.iter().chain(&other.0).map(|r| hir::ClassUnicodeRange::new(r.0, r.1));
        *self = Self::from(&hir::ClassUnicode::new(ranges));
    }
}

impl From<&hir::ClassUnicode> for Class {
    fn from(class: &hir::ClassUnicode) -> Self {
        Self(class.iter().map(|range| (range.start(), range.end())).collect())
    }
}

/// `regex-syntax` refuses look-around, so it is parsed as groups with these names.
const LOOK_AROUND: [(&str, &str, Direction, bool); 4] = [
    ("(?=", "_ahead", Direction::Forward, false),
    ("(?!", "_not_ahead", Direction::Forward, true),
    ("(?<=", "_behind", Direction::Backward, false),
    ("(?<!", "_not_behind", Direction::Backward, true),
];

impl Pattern {
    pub fn parse(source: &str) -> Result<Self, Fault> {
        let mut plain = source.to_owned();
        for (opening, name, ..) in LOOK_AROUND {
            while let Some(at) = plain.find(opening) {
                plain.replace_range(at..at + opening.len(), &format!("(?P<{name}{at}>"));
            }
        }
        match ParserBuilder::new().nest_limit(64).build().parse(&plain) {
            Ok(tree) => Ok(Self::from(&tree)),
            Err(error) => {
                let reason = match error {
                    regex_syntax::Error::Parse(error) => error.kind().to_string(),
                    regex_syntax::Error::Translate(error) => error.kind().to_string(),
                    other => other.to_string(),
                };
                Err(Fault::Pattern { pattern: source.to_owned(), reason })
            }
        }
    }

    /// The fewest characters that it can match, and the most.
    pub fn lengths(&self) -> (usize, usize) {
        match self {
            Self::Class(_) => (1, 1),
            Self::Sequence(parts) => parts.iter().map(Self::lengths).fold((0, 0), |sum, part| {
                (sum.0.saturating_add(part.0), sum.1.saturating_add(part.1))
            }),
            Self::Either(parts) => (parts.iter().map(Self::lengths))
                .fold((usize::MAX, 0), |all, part| (all.0.min(part.0), all.1.max(part.1))),
            Self::Repeat { body, min, max, .. } => {
                let (fewest, most) = body.lengths();
                let max = max.map_or(usize::MAX, |max| max as usize);
                (fewest.saturating_mul(*min as usize), most.saturating_mul(max))
            }
            Self::Edge(_) | Self::Around { .. } | Self::Mark(_) => (0, 0),
        }
    }

    /// Appends the characters that it matches by name.
    pub fn named_chars(&self, chars: &mut Vec<char>) {
        match self {
            Self::Class(class) if class.chars().nth(MAX_NAMED_CLASS).is_none() => {
                chars.extend(class.chars());
            }
            Self::Sequence(parts) | Self::Either(parts) => {
                parts.iter().for_each(|part| part.named_chars(chars));
            }
            Self::Repeat { body, .. } => body.named_chars(chars),
            _ => {}
        }
    }

    pub fn marked(self, start: Mark, end: Mark) -> Self {
        Self::Sequence(vec![Self::Mark(start), self, Self::Mark(end)])
    }

    fn literal(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let parts: Vec<_> = text.chars().map(|c| Self::Class(Class(vec![(c, c)]))).collect();
        <[Self; 1]>::try_from(parts).map_or_else(Self::Sequence, |[only]| only)
    }

    /// Joins neighbouring single characters, so that `a|e|i|ai` tests one class and not three.
    fn either(alternatives: &[Hir]) -> Self {
        let mut parts = Vec::new();
        for part in alternatives.iter().map(Self::from) {
            match (parts.last_mut(), &part) {
                (Some(Self::Class(last)), Self::Class(next)) => last.union(next),
                _ => parts.push(part),
            }
        }
        Self::Either(parts)
    }

    fn group(name: &str, body: Self) -> Self {
        match (name, LOOK_AROUND.iter().find(|kind| name.starts_with(kind.1))) {
            ("sw1", _) => body.marked(Mark::FirstStart, Mark::FirstEnd),
            ("sw2", _) => body.marked(Mark::SecondStart, Mark::SecondEnd),
            (_, Some(&(_, _, direction, negated))) => {
                Self::Around { body: Box::new(body), direction, negated }
            }
            _ => body,
        }
    }
}

impl From<&Hir> for Pattern {
    fn from(tree: &Hir) -> Self {
        match tree.kind() {
            HirKind::Empty => Self::Sequence(Vec::new()),
            HirKind::Literal(literal) => Self::literal(&literal.0),
            HirKind::Class(hir::Class::Unicode(class)) => Self::Class(class.into()),
            HirKind::Class(hir::Class::Bytes(class)) => Self::Class(Class(
                class.iter().map(|range| (range.start().into(), range.end().into())).collect(),
            )),
            HirKind::Look(Look::Start | Look::StartLF | Look::StartCRLF) => Self::Edge(Edge::Start),
            HirKind::Look(Look::End | Look::EndLF | Look::EndCRLF) => Self::Edge(Edge::End),
            HirKind::Look(Look::WordUnicodeNegate | Look::WordAsciiNegate) => {
                Self::Edge(Edge::NotWord)
            }
            HirKind::Look(_) => Self::Edge(Edge::Word),
            HirKind::Repetition(hir::Repetition { min, max, greedy, sub }) => {
                let body = Box::new(Self::from(&**sub));
                Self::Repeat { body, min: *min, max: *max, greedy: *greedy }
            }
            HirKind::Capture(group) => {
                Self::group(group.name.as_deref().unwrap_or_default(), Self::from(&*group.sub))
            }
            HirKind::Concat(parts) => Self::Sequence(parts.iter().map(Self::from).collect()),
            HirKind::Alternation(parts) => Self::either(parts),
        }
    }
}
