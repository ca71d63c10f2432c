//! The ANNIE OrthoMatcher: chains the forms of one name, and gives `Unknown`s their chain's type.
//!
//! The packs' name matcher follows the same ideas, but is made to be right. This one is made to
//! give GATE's answers.

mod chains;
mod index;
mod lists;
mod name;
mod rules;

use std::sync::Arc;

use foldhash::HashSet;
use ngalan_rules::jape::clean_string;
use ngalan_rules::store::{Annotation, AnnotationId, Placement, Set, Store, Symbol, Value};

use super::{ANNIE, Processor, Resource, Subject, by_offset, set_named, text_feature};
use crate::error::Result;
use crate::saved::Parameters;
use chains::{Chains, Gender, Mention};
use index::{Index, Keys};
use lists::Lists;
use name::{Name, Word, compared};
use rules::Family;

/// Comparing names is quadratic in their words, and no name has this many.
const MAX_WORDS: usize = 100;

pub(super) struct Orthomatcher {
    lists: Lists,
    set: String,
    /// The types to chain, in order.
    kinds: Vec<String>,
    person: String,
    organisation: String,
    case_sensitive: bool,
    high_precision: bool,
    matches_unknowns: bool,
    /// Whether company endings come from the lists, rather than from the document's lookups.
    lists_endings: bool,
}

impl Orthomatcher {
    pub fn configure(p: &mut Parameters) -> Result<Self> {
        let index = p.file("definitionFileURL", Some((ANNIE, "othomatcher/listsNM.def")))?;
        let case_sensitive = p.parsed("caseSensitive", false)?;
        let likelihood = p.parsed("minimumNicknameLikelihood", 0.5)?;
        Ok(Self {
            lists: Lists::load(&index, p.files()?, case_sensitive, likelihood)?,
            set: p.set("annotationSetName")?,
            kinds: p.list("annotationTypes", &["Organization", "Person", "Location", "Date"])?,
            person: p.text("personType", "Person")?,
            organisation: p.text("organizationType", "Organization")?,
            case_sensitive,
            high_precision: p.parsed("highPrecisionOrgs", false)?,
            matches_unknowns: p.parsed("processUnknown", true)?,
            lists_endings: p.parsed("extLists", true)?,
        })
    }

    fn family(&self, kind: &str) -> Family {
        match kind == self.organisation || kind == "Facility" {
            true if self.high_precision => Family::CarefulOrganisation,
            true => Family::Organisation,
            false if kind == self.person => Family::Person,
            false => Family::Other,
        }
    }

    fn run(&self, source: &Source) -> Vec<Mention> {
        let mut chains = Chains::new(&self.lists, self.case_sensitive);
        let in_text = (!self.lists_endings).then(|| source.company_endings());
        let endings = in_text.as_ref().unwrap_or(&self.lists.company_endings);
        let unknowns =
            source.mentions(self, source.symbols.unknown).filter(|_| self.matches_unknowns);
        let mut unknowns: Vec<(usize, Keys)> = unknowns
            .map(|mention| (index::keys(&mention.name, &self.lists), chains.push(mention)))
            .map(|(keys, number)| (number, keys))
            .collect();

        for (kind_name, &kind) in self.kinds.iter().zip(&source.symbols.kinds) {
            let (family, mut index, mut any) = (self.family(kind_name), Index::default(), false);
            for mention in source.mentions(self, kind) {
                any = true;
                let number = chains.push(mention);
                // GATE normalises neither a repeated name nor the document's very first.
                let is_new = !chains.join_same_text(number) && !chains.is_blank();
                let Mention { name, id, .. } = &mut chains.mentions[number];
                if is_new && family == Family::Person {
                    name.normalise_person(source.title_length(*id));
                } else if is_new && *kind_name == self.organisation {
                    name.normalise_organisation(endings, self.case_sensitive);
                }
                if name.words.is_empty() || name.text.is_empty() {
                    continue;
                }
                let keys = index::keys(name, &self.lists);
                if is_new {
                    chains.join_by_rule(number, family, &index.candidates(&keys));
                }
                chains.record(number);
                index.add(number, &keys);
            }
            if any {
                unknowns.retain(|(number, keys)| {
                    let is_matched = chains.join_same_text(*number)
                        || chains.join_by_rule(*number, family, &index.candidates(keys));
                    if is_matched {
                        chains.record(*number);
                    }
                    !is_matched
                });
                chains.forget_unknowns();
            }
        }
        chains.mentions
    }
}

/// The names of types and features.
struct Symbols {
    set: Set,
    kinds: Vec<Symbol>,
    person: Symbol,
    unknown: Symbol,
    token: Symbol,
    lookup: Symbol,
    string: Symbol,
    kind: Symbol,
    category: Symbol,
    major_type: Symbol,
    gender: Symbol,
}

/// The document, as names are read from it.
struct Source<'a> {
    text: &'a str,
    store: &'a Store,
    symbols: &'a Symbols,
}

impl Source<'_> {
    fn inside(&self, outer: AnnotationId, kind: Symbol) -> Vec<AnnotationId> {
        let found =
            self.store.find(self.symbols.set, kind, Placement::Inside, self.store[outer].span);
        let mut ids: Vec<_> = found.take(MAX_WORDS).collect();
        ids.sort_by_key(|&id| self.store[id].span);
        ids
    }

    fn covered(&self, id: AnnotationId) -> &str {
        &self.text[self.store[id].span.range()]
    }

    fn is_lookup_of(&self, id: AnnotationId, major_type: &str) -> bool {
        text_feature(self.store, id, self.symbols.major_type) == Some(major_type)
    }

    /// The annotations of a type that hold a token.
    fn mentions(&self, matcher: &Orthomatcher, kind: Symbol) -> impl Iterator<Item = Mention> {
        let Self { store, symbols, .. } = *self;
        by_offset(store, symbols.set, kind).into_iter().filter_map(move |id| {
            let word = |token| {
                let feature = |name| text_feature(store, token, name).unwrap_or_default();
                let is_function_word = matches!(feature(symbols.category), "DT" | "IN");
                Word::new(
                    feature(symbols.string),
                    feature(symbols.kind) == "punctuation",
                    is_function_word,
                )
            };
            let words: Vec<_> = self.inside(id, symbols.token).into_iter().map(word).collect();
            let written = clean_string(self.covered(id));
            let text = compared(&written, matcher.case_sensitive);
            let name = Name { text, words, is_person: kind == symbols.person };
            (!name.words.is_empty()).then(|| Mention {
                id,
                span: store[id].span,
                kind: (kind != symbols.unknown).then_some(kind),
                was_unknown: kind == symbols.unknown,
                name,
                written: written.to_lowercase(),
                gender: text_feature(store, id, symbols.gender).and_then(Gender::named),
                chain: None,
                is_taken: false,
            })
        })
    }

    /// The length of the shortest title that a name begins with.
    fn title_length(&self, name: AnnotationId) -> Option<usize> {
        let mut lookups = self.inside(name, self.symbols.lookup).into_iter();
        let title = lookups.find(|&lookup| self.is_lookup_of(lookup, "title"))?;
        (self.store[title].span.start == self.store[name].span.start)
            .then(|| self.covered(title).chars().count())
    }

    fn company_endings(&self) -> HashSet<String> {
        let lookups = self.store.in_order(self.symbols.set, self.symbols.lookup).into_iter();
        lookups
            .filter(|&id| self.is_lookup_of(id, "cdg"))
            .map(|id| self.covered(id).to_owned())
            .collect()
    }
}

/// Retypes the unknowns that matched, and writes each chain's ids to its members' `matches`.
fn write(store: &mut Store, mut mentions: Vec<Mention>) {
    let [matches, origin, taken, gender, rule] =
        ["matches", "NMRule", "matchedWithLonger", "gender", "OrthoMatcher"]
            .map(|name| store.symbol(name));
    mentions.retain(|mention| mention.chain.is_some());
    mentions.sort_by_key(|mention| (mention.chain, mention.was_unknown));
    for chain in mentions.chunk_by_mut(|a, b| a.chain == b.chain) {
        for mention in chain.iter_mut().filter(|mention| mention.was_unknown) {
            let (unknown, kind) = (store[mention.id], mention.kind);
            let features = store.with_feature(unknown.features, origin, Value::Text(unknown.kind));
            store.remove(mention.id);
            let kind = kind.unwrap_or(unknown.kind);
            mention.id = store.insert(Annotation { kind, features, rule: Some(rule), ..unknown });
        }
        let ids: Vec<_> = chain.iter().map(|mention| mention.id.index()).collect();
        let ids = store.text(&format!("{ids:?}"));
        for mention in chain {
            let mut entries = vec![(matches, ids)];
            entries.extend(mention.is_taken.then_some((taken, Value::Bool(true))));
            entries.extend(mention.gender.map(|known| (gender, store.text(known.name()))));
            let features = store.with_features(store[mention.id].features, &entries);
            store.set_features(mention.id, features);
        }
    }
}

impl Resource for Orthomatcher {
    fn start(self: Arc<Self>, store: &mut Store) -> Processor {
        let symbols = Symbols {
            set: set_named(store, &self.set),
            kinds: self.kinds.iter().map(|kind| store.symbol(kind)).collect(),
            person: store.symbol(&self.person),
            unknown: store.symbol("Unknown"),
            token: store.symbol("Token"),
            lookup: store.symbol("Lookup"),
            string: store.symbol("string"),
            kind: store.symbol("kind"),
            category: store.symbol("category"),
            major_type: store.symbol("majorType"),
            gender: store.symbol("gender"),
        };
        Box::new(move |Subject { text, store, .. }| {
            let mentions = self.run(&Source { text, store, symbols: &symbols });
            write(store, mentions);
            Ok(())
        })
    }
}
