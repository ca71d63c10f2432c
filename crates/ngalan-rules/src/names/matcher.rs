use std::cmp::Reverse;

use ngalan_text::{Case, Document, Entity, Language, Shape, Source, Span, WordTable};

use super::name::{Key, Name, Relation};
use super::reader::{NameWords, Reader};
use crate::lists::Affixes;

/// How many mentions under one key are tried, before a mention and again after it.
const NEIGHBOURS: usize = 8;
/// The cache is emptied before the next document once it has this many names, or bytes of them.
const MAX_CACHED_NAMES: usize = 1 << 12;
const MAX_CACHED_BYTES: usize = 1 << 17;
/// An alias is a little less sure than the name that vouches for it.
const ALIAS_SCORE: f32 = 0.9;

/// Chains the mentions of each name in a document, and labels unknown ones. One for each thread.
///
/// Each mention is linked to one other at most: a fuller form, or else an earlier one that is the
/// same. Chains are therefore trees, and a shared short form never joins two full names.
#[derive(Clone, Debug)]
pub struct NameMatcher {
    reader: Reader,
    numbers: WordTable,
    names: Vec<Name>,
    /// The document's entities in order, and then its candidates.
    mentions: Vec<Mention>,
    /// Entities by their [`Name::keys`] and by their [`Name::offered_keys`].
    same: Index,
    fuller: Index,
}

#[derive(Clone, Copy, Debug)]
struct Mention {
    span: Span,
    name: usize,
    link: Option<usize>,
}

/// Sorted rows of a key, and the start and number of an entity that is filed under it.
#[derive(Clone, Debug, Default)]
struct Index(Vec<(Key, u32, u32)>);

impl Index {
    /// The entities nearest to `start` among those under `key`.
    fn near(&self, key: Key, start: u32) -> impl Iterator<Item = usize> {
        let (before, after) = self.0.split_at(self.0.partition_point(|row| *row < (key, start, 0)));
        let is_near = move |row: &&(Key, u32, u32)| {
            row.0 == key && row.1.abs_diff(start) as usize <= NameMatcher::WINDOW_BYTES
        };
        let before = before.iter().rev().take(NEIGHBOURS).take_while(is_near);
        before.chain(after.iter().take(NEIGHBOURS).take_while(is_near)).map(|row| row.2 as usize)
    }
}

impl NameMatcher {
    /// How far apart two mentions can be and still be linked: some ten pages.
    pub const WINDOW_BYTES: usize = 1 << 15;

    /// A matcher for one language.
    pub fn new(language: Language, affixes: Affixes, words: NameWords) -> Self {
        let reader = Reader::new(language, affixes, words);
        let (numbers, names, mentions, same, fuller) = Default::default();
        Self { reader, numbers, names, mentions, same, fuller }
    }

    /// Prepares a name for comparison with others, by [`Name::relation`].
    pub fn name(&mut self, text: &str) -> Name {
        self.reader.read(text)
    }

    /// Adds to the document's entities each of `candidates` that is a form of one of them, with its
    /// label and [`Source::Alias`].
    ///
    /// The candidates are sorted. One that overlaps an entity or an earlier alias is passed over.
    pub fn resolve(&mut self, document: &mut Document, candidates: &[Span]) {
        // These come first, to vouch for the acronym's later mentions.
        let mut defined: Vec<_> =
            (candidates.iter().filter(|&&span| document.entity_at(span).is_none()))
                .filter_map(|&span| Some((span, definition(document, span)?)))
                .collect();
        defined.dedup();
        add_aliases(document, defined);
        self.index(document);
        let entities = document.entities.len();
        let mut free_from = 0;
        for &span in candidates.iter().filter(|_| entities > 0) {
            if span.start < free_from || document.entity_at(span).is_some() {
                continue;
            }
            let mention = self.mention(document, span);
            self.mentions[mention].link = self.antecedent(document, mention);
            if self.mentions.pop_if(|mention| mention.link.is_none()).is_none() {
                free_from = span.end;
            }
        }
        add_aliases(
            document,
            self.mentions[entities..].iter().filter_map(|m| Some((m.span, m.link?))),
        );
    }

    /// For each entity of the document, the index of the first entity of its chain.
    pub fn chains(&mut self, document: &Document) -> Vec<usize> {
        self.index(document);
        // Every link leads to an entity that is earlier in this order, whose root is known by then.
        let mut order: Vec<usize> = (0..self.mentions.len()).collect();
        let mut roots = order.clone();
        order.sort_by_key(|&entity| Reverse(self.names[self.mentions[entity].name].fullness()));
        for entity in order {
            roots[entity] = self.antecedent(document, entity).map_or(entity, |link| roots[link]);
        }
        let mut firsts = vec![None; roots.len()];
        (0..).zip(roots).map(|(entity, root)| *firsts[root].get_or_insert(entity)).collect()
    }

    fn mention(&mut self, document: &Document, span: Span) -> usize {
        let name = self.numbers.intern(document.slice(span)) as usize;
        if name == self.names.len() {
            self.names.push(self.reader.read(document.slice(span)));
        }
        self.mentions.push(Mention { span, name, link: None });
        self.mentions.len() - 1
    }

    fn index(&mut self, document: &Document) {
        if self.names.len() > MAX_CACHED_NAMES || self.numbers.text_len() > MAX_CACHED_BYTES {
            self.numbers.clear();
            self.names.clear();
        }
        self.mentions.clear();
        self.same.0.clear();
        self.fuller.0.clear();
        for entity in &document.entities {
            let number = self.mention(document, entity.span);
            let name = &self.names[self.mentions[number].name];
            let row = |key| (key, entity.span.start, number as u32);
            if is_name(entity) {
                self.same.0.extend(name.keys().map(row));
                self.fuller.0.extend(name.offered_keys().map(row));
            }
        }
        self.same.0.sort_unstable();
        self.fuller.0.sort_unstable();
    }

    /// The entity that a mention stands for: the nearest before it, or else the nearest after.
    fn antecedent(&self, document: &Document, mention: usize) -> Option<usize> {
        let Mention { span, name, .. } = self.mentions[mention];
        let (name, own) = (&self.names[name], document.entities.get(mention));
        let name_of = |entity: usize| &self.names[self.mentions[entity].name];
        let label_of = |entity: usize| &document.entities[entity].label;
        let distance = |&entity: &usize| {
            let start = self.mentions[entity].span.start;
            (start > span.start, start.abs_diff(span.start))
        };
        let relation = |entity: usize| {
            let label = label_of(entity);
            let agrees = own.is_none_or(|own| own.label == *label);
            agrees.then(|| name.relation(name_of(entity), label)).flatten()
        };
        let fuller = || {
            let fuller = name.wanted_keys().flat_map(|key| self.fuller.near(key, span.start));
            fuller.filter(|&entity| relation(entity) > Some(Relation::Affixed)).min_by_key(distance)
        };
        let same = || {
            let same = name.keys().flat_map(|key| self.same.near(key, span.start));
            // An entity looks only backwards, and to no shorter form, so that links make no cycle.
            let same = same
                .filter(|&other| other < mention && name_of(other).fullness() >= name.fullness());
            same.filter(|&entity| relation(entity).is_some()).min_by_key(distance)
        };
        if let Some(own) = own {
            let defined = definition(document, span).filter(|&entity| {
                own.label == *label_of(entity) && name.fullness() < name_of(entity).fullness()
            });
            return defined.or_else(fuller).or_else(same);
        }
        // An unknown `Cebu` is the place `Cebu` before it is a part of `Maria Cebu`.
        match (same(), fuller()) {
            (Some(same), Some(fuller)) if label_of(same) == label_of(fuller) => Some(fuller),
            (same, fuller) => same.or(fuller),
        }
    }
}

/// Two dates that read alike need not be the same day, and none has a shorter form.
fn is_name(entity: &Entity) -> bool {
    &*entity.label != "DATE"
}

/// The organisation whose acronym the text declares `span` to be. Its letters may then be another
/// language's: `Shirika la Afya Duniani (WHO)`.
fn definition(document: &Document, span: Span) -> Option<usize> {
    let (before, after) =
        (&document.text[..span.range().start], &document.text[span.range().end..]);
    let opening = [" ( ", " (", "("].iter().find_map(|bracket| before.strip_suffix(bracket))?;
    let entity =
        document.entities.binary_search_by_key(&opening.len(), |e| e.span.range().end).ok()?;
    let acronym = document.slice(span);
    (&*document.entities[entity].label == "ORG"
        && (after.starts_with(')') || after.starts_with(" )"))
        && !acronym.contains(' ')
        && Shape::of(acronym).case == Case::AllCaps)
        .then_some(entity)
}

/// Makes an entity of each span, like the entity with the given index.
fn add_aliases(document: &mut Document, aliases: impl IntoIterator<Item = (Span, usize)>) {
    for (span, full) in aliases {
        let full = &document.entities[full];
        let source = Source::Alias(document.slice(full.span).into());
        let (label, score) = (full.label.clone(), full.score * ALIAS_SCORE);
        document.entities.push(Entity { span, label, score, source });
    }
    document.entities.sort_by_key(|entity| entity.span);
}
