//! Which mentions in a collection are one name.
//!
//! A wrong merge hides a person, and a missed one only costs a row. So a shorter form joins a
//! fuller one only where nothing else could be meant, and what is in doubt becomes a question.

mod evidence;
mod forms;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use ngalan::pack::Pack;
use ngalan::rules::Clues;
use ngalan_rules::names::Relation;
use ngalan_text::{Document, Entity};

use evidence::Evidence;
pub use forms::{Form, forms_of};

use crate::answers::Answers;
use crate::spelling::key;

/// A word that is in more names than this tells none of them apart, so it is not followed.
const MOST_CANDIDATES: usize = 200;
/// About how many letters are equally likely to begin a word.
const INITIALS: usize = 14;
/// An acronym is trusted on its letters alone if they fit by chance less often than one in this.
const ODDS_AGAINST_CHANCE: usize = 50;

/// An entity of a collection.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub item: usize,
    pub document: &'a Document,
    pub entity: &'a Entity,
}

impl<'a> Mention<'a> {
    /// Every entity of the documents, in order.
    pub fn all(documents: &'a [Document]) -> impl Iterator<Item = Self> {
        documents.iter().enumerate().flat_map(|(item, document)| {
            document.entities.iter().map(move |entity| Self { item, document, entity })
        })
    }

    pub fn text(&self) -> &'a str {
        self.document.slice(self.entity.span)
    }
}

/// The mentions of one name.
pub struct Group<'a> {
    pub name: String,
    pub mentions: Vec<Mention<'a>>,
}

pub struct Merged<'a> {
    pub groups: Vec<Group<'a>>,
    /// Pairs of names, the shorter first, that a person could settle.
    pub doubts: Vec<[String; 2]>,
}

/// Groups `mentions`, which are in the order of the collection.
///
/// `entry_of` gives the row of the user's own table that a spelling with a label is, if any.
pub fn merge<'a>(
    mentions: &[Mention<'a>],
    pack: &Pack,
    answers: &Answers,
    mut entry_of: impl FnMut(&str, &str) -> Option<String>,
) -> Merged<'a> {
    let spellings = mentions.iter().map(|mention| (mention.text(), &*mention.entity.label));
    let (forms, form_of) =
        forms_of(spellings, pack, |a, b| answers.are_same(&a.key, &b.key) != Some(false));
    let stem_of = Vec::from_iter(form_of.iter().map(|&form| forms[form].stem));
    let mut merger = Merger {
        entries: forms.iter().map(|form| entry_of(&form.text, &form.label)).collect(),
        parents: forms.iter().map(|form| form.stem).collect(),
        evidence: Evidence::gather(mentions, &stem_of, &forms),
        doubts: Vec::new(),
        forms: &forms,
        answers,
    };
    merger.join_listed();
    merger.join_shorter_forms();
    merger.join_answered();

    let mut groups: BTreeMap<usize, Vec<Mention>> = BTreeMap::new();
    for (at, (&mention, &stem)) in mentions.iter().zip(&stem_of).enumerate() {
        groups.entry(merger.name_of_mention(at, stem)).or_default().push(mention);
    }
    let open = merger.doubts.iter().filter(|&&[short, full]| {
        let is_left = groups.contains_key(&merger.root(short));
        is_left && answers.are_same(&forms[short].key, &forms[full].key).is_none()
    });
    let doubts = open.map(|pair| pair.map(|form| forms[form].text.clone())).collect();
    let groups = groups
        .into_iter()
        .map(|(root, mentions)| Group { name: forms[root].text.clone(), mentions });
    Merged { groups: groups.collect(), doubts }
}

struct Merger<'a> {
    forms: &'a [Form],
    answers: &'a Answers,
    entries: Vec<Option<String>>,
    /// For each form, the one that it has joined, or itself.
    parents: Vec<usize>,
    evidence: Evidence,
    doubts: Vec<[usize; 2]>,
}

impl Merger<'_> {
    fn root(&self, mut form: usize) -> usize {
        while self.parents[form] != form {
            form = self.parents[form];
        }
        form
    }

    /// Whether neither a person nor the user's table says that the two are different.
    fn may_join(&self, short: usize, full: usize) -> bool {
        [full, self.root(full)].into_iter().all(|full| {
            let entries = self.entries[short].as_ref().zip(self.entries[full].as_ref());
            entries.is_none_or(|(a, b)| a == b)
                && self.answers.are_same(&self.forms[short].key, &self.forms[full].key)
                    != Some(false)
        })
    }

    /// The distinct names that these forms belong to.
    fn roots(&self, forms: impl IntoIterator<Item = usize>) -> Vec<usize> {
        Vec::from_iter(BTreeSet::from_iter(forms.into_iter().map(|form| self.root(form))))
    }

    /// Makes one name of two, under the fuller or else the commoner spelling.
    fn unite(&mut self, a: usize, b: usize) {
        let mut roots = [a, b].map(|form| self.root(form));
        roots.sort_by_key(|&root| (self.forms[root].name.fullness(), self.forms[root].count));
        self.parents[roots[0]] = roots[1];
    }

    /// Joins the aliases of each row of the user's table.
    fn join_listed(&mut self) {
        let mut first = HashMap::default();
        for (form, entry) in self.entries.clone().into_iter().enumerate() {
            let Some(entry) = entry else { continue };
            let other = *first.entry((entry, &self.forms[form].label)).or_insert(form);
            if self.may_join(form, other) {
                self.unite(form, other);
            }
        }
    }

    fn join_answered(&mut self) {
        let mut commonest = HashMap::default();
        for (at, form) in self.forms.iter().enumerate() {
            for key in [form.key.clone(), key(&form.text)] {
                let known = commonest.entry(key).or_insert(at);
                *known = if form.count > self.forms[*known].count { at } else { *known };
            }
        }
        for [a, b] in self.answers.joined() {
            if let (Some(&a), Some(&b)) = (commonest.get(a), commonest.get(b)) {
                self.unite(a, b);
            }
        }
    }

    /// Joins each form that can stand for only one fuller name in the whole collection.
    fn join_shorter_forms(&mut self) {
        let forms = self.forms;
        let mut stems = Vec::from_iter((0..forms.len()).filter(|&at| forms[at].stem == at));
        let mut offers: HashMap<u64, Vec<usize>> = HashMap::default();
        for &at in &stems {
            forms[at].name.offered_keys().for_each(|key| offers.entry(key).or_default().push(at));
        }
        let phrases = stems
            .iter()
            .filter(|&&at| forms[at].label != crate::PERSON && forms[at].words().count() > 1)
            .count();
        // The fuller forms are settled first, so `Degamo` sees `R. Degamo` as `Roel Degamo`.
        stems.sort_by_key(|&at| Reverse(forms[at].name.fullness()));
        for short in stems {
            let offered =
                forms[short].name.wanted_keys().filter_map(|key| offers.get(&key)).flatten();
            let offered = Vec::from_iter(offered.copied().take(MOST_CANDIDATES + 1));
            if self.parents[short] != short
                || offered.len() > MOST_CANDIDATES
                || self.join_defined(short)
            {
                continue;
            }
            let related = offered
                .into_iter()
                .filter_map(|full| Some((full, forms[short].relation(&forms[full])?)));
            let related = Vec::from_iter(related.filter(|&(full, _)| self.may_join(short, full)));
            let [root] = self.roots(related.iter().map(|&(full, _)| full))[..] else { continue };
            let is_met = related.iter().any(|&(full, _)| self.evidence.have_met(short, full));
            let is_safe = |&(full, relation): &(usize, Relation)| {
                is_safe(&forms[short], &forms[full], relation, is_met, phrases)
            };
            let joins = root != short && related.iter().any(is_safe);
            if joins {
                self.parents[short] = root;
            }
            if root != short && !(joins && is_met) {
                self.doubts.push([short, root]);
            }
        }
    }

    /// Joins an acronym to the name that most of its definitions give. Says whether it has any.
    fn join_defined(&mut self, short: usize) -> bool {
        let definitions =
            self.evidence.definitions(short).iter().filter(|&&full| self.may_join(short, full));
        let roots = Vec::from_iter(definitions.map(|&full| self.root(full)).take(MOST_CANDIDATES));
        let is_usual = |&&root: &&usize| {
            3 * roots.iter().filter(|&&other| other == root).count() >= 2 * roots.len()
        };
        if let Some(&root) = roots.iter().find(is_usual) {
            self.parents[short] = root;
        }
        !roots.is_empty()
    }

    /// A form that is ambiguous in the collection may still be plain where it stands.
    fn name_of_mention(&self, mention: usize, stem: usize) -> usize {
        let nearby = self.evidence.antecedents(mention).iter().copied();
        match self.roots(nearby.filter(|&full| self.may_join(stem, full)))[..] {
            [only] if self.parents[stem] == stem => only,
            _ => self.root(stem),
        }
    }
}

/// Whether every mention of `short` may be taken for `full`, the one name that it could stand for.
///
/// `is_met` says that they stand near each other somewhere, and `phrases` is how many names in the
/// collection could have an acronym.
fn is_safe(short: &Form, full: &Form, relation: Relation, is_met: bool, phrases: usize) -> bool {
    let shares = |a: Option<&str>, b: Option<&str>| a.map(key) == b.map(key);
    let is_one_word = short.words().count() == 1;
    match relation {
        Relation::Same | Relation::Affixed => true,
        // A full name that is much rarer than its part is more likely a slip of the tagger.
        Relation::Part if short.count > 10 * full.count => false,
        // Father and son differ only by `Jr.`, which is then the last word.
        Relation::Part
            if !is_met && !shares(short.words().next_back(), full.words().next_back()) =>
        {
            false
        }
        // Where there are no capitals, the last name is often the father's own.
        Relation::Part if is_one_word && !is_met => {
            short.text.contains(char::is_uppercase)
                && !short.clues.intersects(Clues::GIVEN_NAME | Clues::SURNAME)
        }
        Relation::Part if is_one_word => {
            !short.clues.contains(Clues::GIVEN_NAME)
                || shares(Some(&short.text), full.words().next_back())
        }
        Relation::Part => is_met || short.key.chars().next() == full.key.chars().next(),
        Relation::Acronym => {
            let letters = short.key.chars().count() as u32;
            letters > 2 && is_met
                || phrases * ODDS_AGAINST_CHANCE <= INITIALS.saturating_pow(letters)
        }
        // A province and its capital often share a name.
        Relation::Shortened => {
            is_met
                && !short.clues.intersects(Clues::COUNTRY | Clues::MAJOR_PLACE)
                && short.count <= 3 * full.count
        }
    }
}

#[cfg(test)]
mod tests;
