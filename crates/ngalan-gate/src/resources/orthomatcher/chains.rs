//! Joins each mention to the chain of an earlier one.

use foldhash::HashMap;
use ngalan_rules::store::{AnnotationId, Symbol};
use ngalan_text::Span;

use super::index::WINDOW;
use super::lists::Lists;
use super::name::Name;
use super::rules::{Family, Pair};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gender {
    Female,
    Male,
}

impl Gender {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Female, Self::Male]
            .into_iter()
            .find(|gender| gender.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        if self == Self::Female { "female" } else { "male" }
    }
}

pub(super) struct Mention {
    pub id: AnnotationId,
    pub span: Span,
    /// `None` for an unknown that has not matched.
    pub kind: Option<Symbol>,
    pub was_unknown: bool,
    pub name: Name,
    /// Its whole text in lower case, which normalising does not change.
    pub written: String,
    pub gender: Option<Gender>,
    pub chain: Option<usize>,
    /// Whether it is a short form that belongs to a longer name: GATE's `matchedWithLonger`.
    pub is_taken: bool,
}

pub(super) struct Chains<'a> {
    pub mentions: Vec<Mention>,
    /// The mentions of each chain.
    members: Vec<Vec<usize>>,
    /// For each text, its first recorded mention of each type.
    by_text: HashMap<String, Vec<usize>>,
    /// Set by a rule, and cleared only when a name with a chain matches, as in GATE.
    needs_whole_chain: bool,
    lists: &'a Lists,
    case_sensitive: bool,
}

impl<'a> Chains<'a> {
    pub fn new(lists: &'a Lists, case_sensitive: bool) -> Self {
        let (mentions, members, by_text, needs_whole_chain) = Default::default();
        Self { mentions, members, by_text, needs_whole_chain, lists, case_sensitive }
    }

    pub fn push(&mut self, mention: Mention) -> usize {
        self.mentions.push(mention);
        self.mentions.len() - 1
    }

    /// Whether no mention has been recorded.
    pub fn is_blank(&self) -> bool {
        self.by_text.is_empty()
    }

    /// Lets later mentions with the same text find this one.
    pub fn record(&mut self, number: usize) {
        let mention = &self.mentions[number];
        let same = self.by_text.entry(mention.name.text.clone()).or_default();
        if same.iter().all(|&other| self.mentions[other].kind != mention.kind) {
            same.push(number);
        }
    }

    /// GATE replaces the unknowns that matched after each type, and then cannot find them by text.
    pub fn forget_unknowns(&mut self) {
        for same in self.by_text.values_mut() {
            same.retain(|&number| !self.mentions[number].was_unknown);
        }
    }

    /// Joins a mention to one with its very text, unless it is one word of a person's name.
    pub fn join_same_text(&mut self, number: usize) -> bool {
        let Mention { name, kind, .. } = &self.mentions[number];
        let same = self.by_text.get(&name.text).filter(|_| !name.is_person || name.words.len() > 1);
        let fits = |&&other: &&usize| kind.is_none() || self.mentions[other].kind == *kind;
        let earlier = same.into_iter().flatten().find(fits).copied();
        earlier.map(|earlier| self.join(number, earlier)).is_some()
    }

    /// Joins a mention to the first of `candidates` that a rule matches it with.
    pub fn join_by_rule(&mut self, number: usize, family: Family, candidates: &[usize]) -> bool {
        for &earlier in candidates {
            let (this, that) = (&self.mentions[number], &self.mentions[earlier]);
            let genders = this.gender.zip(that.gender).filter(|_| family == Family::Person);
            let was_taken = that.is_taken;
            if genders.is_some_and(|(a, b)| a != b)
                || this.span.overlaps(that.span)
                || !self.matches_chain(number, earlier, family)
            {
                continue;
            }
            self.join(number, earlier);
            if family == Family::Person {
                let gender = self.mentions[number].gender.or(self.mentions[earlier].gender);
                (self.mentions[number].gender, self.mentions[earlier].gender) = (gender, gender);
            }
            if self.mentions[earlier].is_taken && !was_taken {
                for other in self.neighbours(earlier) {
                    let (a, b) = (&self.mentions[other].written, &self.mentions[earlier].written);
                    self.mentions[other].is_taken |= self.lists.are_akin(a, b);
                }
            }
            return true;
        }
        false
    }

    fn matches_chain(&mut self, number: usize, earlier: usize, family: Family) -> bool {
        if !self.matches(number, earlier, family, true) {
            return false;
        }
        let has_chain = self.mentions[earlier].chain.is_some();
        !(has_chain && std::mem::take(&mut self.needs_whole_chain))
            || self
                .neighbours(earlier)
                .into_iter()
                .all(|other| self.matches(number, other, family, false))
    }

    /// Applies the rules. `ties_to_earlier` says which of two equal lengths counts as longer.
    fn matches(
        &mut self,
        number: usize,
        earlier: usize,
        family: Family,
        ties_to_earlier: bool,
    ) -> bool {
        let length = |number: usize| self.mentions[number].name.text.chars().count();
        let earlier_is_long = length(earlier) + usize::from(ties_to_earlier) > length(number);
        let (long, short) = if earlier_is_long { (earlier, number) } else { (number, earlier) };
        let pair = Pair {
            long: &self.mentions[long].name,
            short: &self.mentions[short].name,
            lists: self.lists,
            case_sensitive: self.case_sensitive,
        };
        let earlier_is_taken = self.mentions[earlier].is_taken;
        let Some(verdict) = pair.judge(family, earlier_is_taken && !earlier_is_long) else {
            return false;
        };
        self.needs_whole_chain |= verdict.needs_whole_chain;
        self.mentions[short].is_taken |= verdict.binds_short;
        self.mentions[number].is_taken |= verdict.is_same && earlier_is_taken;
        true
    }

    /// The latest other members of a mention's chain, oldest first.
    fn neighbours(&self, number: usize) -> Vec<usize> {
        let chain = self.mentions[number].chain.map_or(&[][..], |chain| &self.members[chain]);
        let latest = &chain[chain.len().saturating_sub(WINDOW)..];
        latest.iter().copied().filter(|&other| other != number).collect()
    }

    fn join(&mut self, number: usize, earlier: usize) {
        let chain = *self.mentions[earlier].chain.get_or_insert_with(|| {
            self.members.push(vec![earlier]);
            self.members.len() - 1
        });
        self.members[chain].push(number);
        self.mentions[number].chain = Some(chain);
        self.mentions[number].kind = self.mentions[earlier].kind;
    }
}
