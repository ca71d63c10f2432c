//! Carries out the declarative actions of a rule that has matched.

use ngalan_text::Span;

use super::Sets;
use super::matcher::{Found, Matches, Symbols};
use super::syntax::{Action, Assignment, Bound, Name, Origin, Rule};
use crate::store::{Annotation, AnnotationId, Features, Placement, Store, Symbol, Value};

/// A match of a rule, as its actions see it.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub(super) symbols: &'a Symbols,
    pub(super) rule: &'a Rule,
    pub(super) matches: &'a Matches,
    pub(super) found: Found,
}

impl Match<'_> {
    /// The name of the rule.
    pub fn rule(&self) -> Symbol {
        self.symbols.name(self.rule.name)
    }

    /// The annotations bound to a label, last first. There are none if it is unset or unknown.
    pub fn bound(&self, label: Symbol) -> impl Iterator<Item = AnnotationId> {
        let number = self.rule.labels.iter().position(|&known| self.symbols.name(known) == label);
        number.into_iter().flat_map(|number| self.matches.bound(self.found, number))
    }

    pub(super) fn span(&self, label: Name) -> Option<Span> {
        self.matches.span(self.found, self.rule.labels.iter().position(|&known| known == label)?)
    }
}

/// The buffers that actions reuse.
#[derive(Debug, Default)]
pub(super) struct Buffers {
    targets: Vec<AnnotationId>,
    entries: Vec<(Symbol, Value)>,
}

/// One firing of a rule.
pub(super) struct Firing<'a> {
    pub matched: Match<'a>,
    pub text: &'a str,
    pub store: &'a mut Store,
    pub sets: Sets,
    pub buffers: &'a mut Buffers,
    /// The work that it has done.
    pub steps: usize,
}

impl Firing<'_> {
    /// Carries out an action. Code is the caller's business.
    pub fn perform(&mut self, action: &Action) {
        let (symbols, set) = (self.matched.symbols, self.sets.output);
        let rule = Some(self.matched.rule());
        match *action {
            Action::Create { label, kind, ref features } => {
                let Some(span) = self.matched.span(label) else { return };
                self.evaluate(features);
                let features = self.store.features(&self.buffers.entries);
                self.store.insert(Annotation {
                    kind: symbols.kind(kind),
                    span,
                    features,
                    set,
                    rule,
                });
            }
            Action::Delete(bound) => self.change(bound, &[], |store, id, _| store.remove(id)),
            Action::DeleteWithin { label, kind } => {
                let Some(span) = self.matched.span(label) else { return };
                let (kind, targets) = (symbols.kind(kind), &mut self.buffers.targets);
                let inside = self.store.search(self.sets.input, kind, Placement::Inside, span);
                targets.clear();
                targets.extend(inside.inspect(|_| self.steps += 1).flatten());
                targets.iter().for_each(|&id| self.store.remove(id));
            }
            Action::Retype { bound, kind, ref features } => {
                self.change(bound, features, |store, id, features| {
                    let Annotation { span, rule: maker, .. } = store[id];
                    let (kind, rule) = (symbols.kind(kind), maker.or(rule));
                    store.remove(id);
                    store.insert(Annotation { kind, span, features, set, rule });
                });
            }
            Action::Update { bound, ref features } => {
                self.change(bound, features, Store::set_features);
            }
            Action::Code { .. } => {}
        }
    }

    /// Calls `apply` with each live one of `bound`, and its features as `assignments` leave them.
    fn change(
        &mut self,
        bound: Bound,
        assignments: &[Assignment],
        apply: impl Fn(&mut Store, AnnotationId, Features),
    ) {
        self.evaluate(assignments);
        self.gather(bound);
        for &id in &self.buffers.targets {
            if self.store.is_live(id) {
                let features = self.store[id].features;
                let features = self.store.with_features(features, &self.buffers.entries);
                apply(self.store, id, features);
            }
        }
    }

    /// Puts the annotations of `bound` in the buffer of targets, in document order.
    fn gather(&mut self, bound: Bound) {
        let symbols = self.matched.symbols;
        let fits =
            |&id: &_| bound.kind.is_none_or(|kind| self.store[id].kind == symbols.kind(kind));
        self.buffers.targets.clear();
        self.buffers.targets.extend(self.matched.bound(symbols.name(bound.label)).filter(fits));
        self.buffers.targets.reverse();
        self.steps += self.matched.found.length as usize;
    }

    /// Puts what `assignments` come to in the buffer of entries.
    fn evaluate(&mut self, assignments: &[Assignment]) {
        self.buffers.entries.clear();
        for assignment in assignments {
            match assignment {
                Assignment::Set(feature, origins) => {
                    let value = origins.iter().find_map(|&origin| self.value(origin));
                    let feature = self.matched.symbols.name(*feature);
                    self.buffers.entries.extend(value.map(|value| (feature, value)));
                }
                Assignment::CopyAll(bound) => {
                    self.gather(*bound);
                    let mut maps = self.buffers.targets.iter().map(|&id| self.store[id].features);
                    let map = maps.find(|&map| map != Features::NONE).unwrap_or_default();
                    self.buffers.entries.extend(self.store.entries(map));
                }
            }
        }
    }

    fn value(&mut self, origin: Origin) -> Option<Value> {
        let symbols = self.matched.symbols;
        match origin {
            Origin::Literal(literal) => Some(symbols.value(literal)),
            Origin::Feature(bound, feature) => {
                self.gather(bound);
                let mut maps = self.buffers.targets.iter().map(|&id| self.store[id].features);
                maps.find_map(|map| self.store.feature(map, symbols.name(feature)))
            }
            Origin::Text(bound, property) => {
                let span = match bound.kind {
                    None => self.matched.span(bound.label)?,
                    Some(_) => {
                        self.gather(bound);
                        self.store[*self.buffers.targets.first()?].span
                    }
                };
                self.steps += span.len();
                Some(property.of(self.text, span).intern(self.store))
            }
        }
    }
}
