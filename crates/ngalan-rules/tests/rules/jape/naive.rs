//! The definition of matching, written to be read: every path through every rule at every offset.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub const KINDS: [&str; 3] = ["A", "B", "C"];
pub const LABELS: [&str; 2] = ["x", "y"];

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub kind: usize,
    pub start: usize,
    pub end: usize,
    pub value: Option<i64>,
}

#[derive(Clone, Copy, Debug)]
pub enum Condition {
    Any,
    Equal(i64),
    Unequal(i64),
    Less(i64),
    Length(usize),
    Within(usize),
    NotContains(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub negated: bool,
    pub kind: usize,
    pub condition: Condition,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Step(Vec<Test>),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat(Box<Pattern>, usize, Option<usize>),
    Labelled(usize, Box<Pattern>),
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub control: &'static str,
    pub match_group: bool,
    pub input: Vec<usize>,
    /// Each with its priority.
    pub rules: Vec<(i64, Pattern)>,
}

type Numbers = BTreeSet<usize>;

/// A rule, and the marks bound to each label.
pub type Firing = (usize, BTreeMap<usize, Numbers>);

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    steps: Vec<Taken>,
    end: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Taken {
    /// The way from the rule to the brace group, through the pattern's tree.
    route: Vec<usize>,
    /// In the order of their types in the brace group.
    marks: Vec<usize>,
    labels: Numbers,
}

pub struct Matcher<'a> {
    pub phase: &'a Phase,
    pub marks: &'a [Mark],
}

impl Matcher<'_> {
    /// What fires at each offset at which anything does.
    pub fn run(&self) -> Vec<Vec<Firing>> {
        let Phase { control, match_group, ref rules, .. } = *self.phase;
        let (mut fired, mut from) = (Vec::new(), 0);
        while let Some(&first) = self.next_marks(from).first() {
            let start = self.marks[first].start;
            let mut paths = Vec::new();
            for (rule, (_, pattern)) in rules.iter().enumerate() {
                let empty = Path { steps: Vec::new(), end: start };
                let found = self.extend(pattern, &empty, &[], &BTreeSet::new());
                paths.extend(found.into_iter().map(|path| (rule, path)));
            }
            paths.sort_by_key(|(rule, path)| (path.steps.len(), *rule, path.clone()));
            let rank = |(rule, path): &(usize, Path)| (path.end, rules[*rule].0, Reverse(*rule));
            if control == "appelt" {
                let best = paths.iter().map(rank).max();
                paths.retain(|path| Some(rank(path)) == best);
            }
            if matches!(control, "first" | "once") || control == "appelt" && !match_group {
                paths.truncate(1);
            }
            let furthest = paths.iter().map(|(_, path)| path.end).max().unwrap_or(0);
            from = if control == "all" { start + 1 } else { furthest.max(start + 1) };
            if !paths.is_empty() {
                fired.push(distinct_firings(&paths));
                if control == "once" {
                    break;
                }
            }
        }
        fired
    }

    /// The visible marks at the nearest start from `from` on.
    fn next_marks(&self, from: usize) -> Vec<usize> {
        let visible = |&id: &usize| {
            let Mark { kind, start, end, .. } = self.marks[id];
            let input = &self.phase.input;
            start >= from && end > start && (input.is_empty() || input.contains(&kind))
        };
        let ids = (0..self.marks.len()).filter(visible);
        let nearest = ids.clone().map(|id| self.marks[id].start).min();
        ids.filter(|&id| Some(self.marks[id].start) == nearest).collect()
    }

    fn extend(
        &self,
        pattern: &Pattern,
        path: &Path,
        route: &[usize],
        labels: &Numbers,
    ) -> BTreeSet<Path> {
        let through = |part, branch: usize, paths: &BTreeSet<Path>| -> BTreeSet<Path> {
            let route = [route, &[branch]].concat();
            paths.iter().flat_map(|path| self.extend(part, path, &route, labels)).collect()
        };
        let mut paths = BTreeSet::from([path.clone()]);
        match pattern {
            Pattern::Step(tests) => {
                let take = |marks: Vec<usize>| {
                    let end = marks.iter().map(|&id| self.marks[id].end).max().unwrap();
                    let taken = Taken { route: route.to_vec(), marks, labels: labels.clone() };
                    Path { steps: [path.steps.clone(), vec![taken]].concat(), end }
                };
                self.tuples(tests, path.end).into_iter().map(take).collect()
            }
            Pattern::Sequence(parts) => {
                parts.iter().zip(0..).fold(paths, |paths, (part, n)| through(part, n, &paths))
            }
            Pattern::Choice(parts) => {
                parts.iter().zip(0..).flat_map(|(part, n)| through(part, n, &paths)).collect()
            }
            Pattern::Repeat(body, min, max) => {
                let mut complete = if *min == 0 { paths.clone() } else { BTreeSet::new() };
                for copy in 0..max.unwrap_or(self.marks.len() + 1) {
                    paths = through(body, if max.is_some() { copy } else { 0 }, &paths);
                    if copy + 1 >= *min {
                        complete.extend(paths.iter().cloned());
                    }
                }
                complete
            }
            Pattern::Labelled(label, body) => {
                self.extend(body, path, route, &(labels | &BTreeSet::from([*label])))
            }
        }
    }

    fn tuples(&self, tests: &[Test], from: usize) -> Vec<Vec<usize>> {
        let here = self.next_marks(from);
        let fitting = |like: &Test| -> Vec<usize> {
            let joined =
                || tests.iter().filter(|t| (t.kind, t.negated) == (like.kind, like.negated));
            here.iter()
                .copied()
                .filter(|&id| joined().all(|t| self.fits(t, self.marks[id])))
                .collect()
        };
        if tests.iter().any(|test| test.negated && !fitting(test).is_empty()) {
            return Vec::new();
        }
        if tests.iter().all(|test| test.negated) {
            return here.iter().map(|&id| vec![id]).collect();
        }
        let (mut tuples, mut kinds) = (vec![Vec::new()], BTreeSet::new());
        for test in tests.iter().filter(|test| !test.negated && kinds.insert(test.kind)) {
            let longer = |tuple: Vec<usize>| {
                fitting(test).into_iter().map(move |id| [&tuple[..], &[id]].concat())
            };
            tuples = tuples.into_iter().flat_map(longer).collect();
        }
        tuples
    }

    fn fits(&self, test: &Test, mark: Mark) -> bool {
        let covers =
            |outer: &Mark, inner: &Mark| outer.start <= inner.start && inner.end <= outer.end;
        let of_kind = |kind| self.marks.iter().filter(move |other| other.kind == kind);
        mark.kind == test.kind
            && match test.condition {
                Condition::Any => true,
                Condition::Equal(n) => mark.value == Some(n),
                Condition::Unequal(n) => mark.value != Some(n),
                Condition::Less(n) => mark.value.is_some_and(|value| value < n),
                Condition::Length(n) => mark.end - mark.start == n,
                Condition::Within(kind) => of_kind(kind).any(|other| covers(other, &mark)),
                Condition::NotContains(kind) => {
                    !of_kind(kind).any(|other| covers(&mark, other) && other.start < mark.end)
                }
            }
    }
}

/// Paths that take the same marks under the same labels of one rule fire once.
fn distinct_firings(paths: &[(usize, Path)]) -> Vec<Firing> {
    let meaning = |taken: &Taken| (BTreeSet::from_iter(taken.marks.clone()), taken.labels.clone());
    let distinct: BTreeSet<(usize, Vec<_>)> = paths
        .iter()
        .map(|(rule, path)| (*rule, path.steps.iter().map(meaning).collect()))
        .collect();
    let firing = |(rule, steps): (usize, Vec<(Numbers, Numbers)>)| {
        let mut bound = BTreeMap::<_, BTreeSet<_>>::new();
        for (marks, labels) in steps {
            labels.into_iter().for_each(|label| bound.entry(label).or_default().extend(&marks));
        }
        (rule, bound)
    };
    distinct.into_iter().map(firing).collect()
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.negated { "!" } else { "" }, KINDS[self.kind])?;
        match self.condition {
            Condition::Any => Ok(()),
            Condition::Equal(n) => write!(f, ".f == \"{n}\""),
            Condition::Unequal(n) => write!(f, ".f != {n}"),
            Condition::Less(n) => write!(f, ".f < {n}"),
            Condition::Length(n) => write!(f, "@length == {n}"),
            Condition::Within(kind) => write!(f, " within {}", KINDS[kind]),
            Condition::NotContains(kind) => write!(f, " notContains {}", KINDS[kind]),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn join(parts: &[impl ToString], separator: &str) -> String {
            parts.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
        }
        match self {
            Self::Step(tests) => write!(f, "{{{}}}", join(tests, ", ")),
            Self::Sequence(parts) => write!(f, "({})", join(parts, " ")),
            Self::Choice(parts) => write!(f, "({})", join(parts, " | ")),
            Self::Repeat(body, 0, None) => write!(f, "({body})*"),
            Self::Repeat(body, _, None) => write!(f, "({body})+"),
            Self::Repeat(body, min, Some(max)) => write!(f, "({body})[{min},{max}]"),
            Self::Labelled(label, body) => write!(f, "({body}):{}", LABELS[*label]),
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let input: Vec<_> = self.input.iter().map(|&kind| KINDS[kind]).collect();
        writeln!(f, "Phase: P Input: {}", input.join(" "))?;
        writeln!(f, "Options: control = {} matchGroup = {}", self.control, self.match_group)?;
        for (priority, pattern) in &self.rules {
            writeln!(f, "Rule: R Priority: {priority} {pattern} --> {{ report(); }}")?;
        }
        Ok(())
    }
}
