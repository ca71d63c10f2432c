//! Decides whether one annotation passes a test.
//!
//! Feature maps that give the same answers to all of a grammar's atoms form a class. A map is
//! classified when it is first seen, and there are far fewer classes than words.

use std::ops::Range;

use foldhash::HashMap;
use ngalan_text::Span;

use super::operand::{Operand, holds};
use super::{Exhausted, Scene, Work};
use crate::jape::syntax::{Check, Kind, Literal, Name, Numbered, Probe, Tables, Test};
use crate::store::{Features, Store, Symbol, Value};

const UNCLASSIFIED: u32 = u32::MAX;

/// A grammar's strings as the symbols of one store.
#[derive(Debug, Default)]
pub(in crate::jape) struct Symbols {
    names: Vec<Symbol>,
    pub kinds: Vec<Symbol>,
}

impl Symbols {
    pub fn new(tables: &Tables, store: &mut Store) -> Self {
        Self {
            names: tables.names.words().map(|name| store.symbol(name)).collect(),
            kinds: tables.kinds.words().map(|kind| store.symbol(kind)).collect(),
        }
    }

    pub fn name(&self, name: Name) -> Symbol {
        self.names[name as usize]
    }

    pub fn kind(&self, kind: Kind) -> Symbol {
        self.kinds[kind as usize]
    }

    pub fn value(&self, literal: Literal) -> Value {
        match literal {
            Literal::Text(name) => Value::Text(self.name(name)),
            Literal::Integer(number) => Value::Integer(number),
            Literal::Float(bits) => Value::Float(f64::from_bits(bits)),
            Literal::Bool(truth) => Value::Bool(truth),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Tester {
    /// The atoms that compare a feature with a string, which are most: one look-up answers all.
    equalities: HashMap<(Symbol, Symbol), u32>,
    others: Vec<FeatureChecks>,
    class_of_map: Vec<u32>,
    /// For each class, a bit for each atom.
    classes: Numbered<Vec<u64>>,
    answers: Vec<u64>,
}

/// The atoms on one feature that must be evaluated one by one.
#[derive(Debug)]
struct FeatureChecks {
    feature: Symbol,
    checks: Vec<(u32, Check)>,
    /// Where in `affirmed` the atoms that hold for a value are. Most features have few values.
    known: HashMap<Option<Value>, Range<usize>>,
    affirmed: Vec<u32>,
}

impl FeatureChecks {
    /// A feature with more values than this is the word itself, whose values do not come again.
    const MAX_KNOWN: usize = 256;

    fn affirmed(&mut self, scene: &Scene, features: Features) -> Result<&[u32], Exhausted> {
        let value = scene.store.feature(features, self.feature);
        if let Some(known) = self.known.get(&value) {
            return Ok(&self.affirmed[known.clone()]);
        }
        if self.known.len() == Self::MAX_KNOWN {
            self.known.clear();
            self.affirmed.clear();
        }
        let (start, operand) = (self.affirmed.len(), value.map(|v| Operand::of(v, scene.store)));
        for &(atom, check) in &self.checks {
            self.affirmed.extend(holds(check, operand.as_ref(), scene.tables)?.then_some(atom));
        }
        self.known.insert(value, start..self.affirmed.len());
        Ok(&self.affirmed[start..])
    }
}

impl Tester {
    pub fn new(tables: &Tables, symbols: &Symbols) -> Self {
        let answers = vec![0; tables.atoms.items.len().div_ceil(64)];
        let mut tester = Self { answers, ..Self::default() };
        for (atom, number) in tables.atoms.items.iter().zip(0..) {
            let feature = symbols.name(atom.feature);
            match atom.check {
                Check::Equal(Literal::Text(text)) => {
                    tester.equalities.insert((feature, symbols.name(text)), number);
                }
                check => match tester.others.iter_mut().find(|group| group.feature == feature) {
                    Some(group) => group.checks.push((number, check)),
                    None => {
                        let (checks, (known, affirmed)) =
                            (vec![(number, check)], Default::default());
                        tester.others.push(FeatureChecks { feature, checks, known, affirmed });
                    }
                },
            }
        }
        tester
    }

    #[inline]
    pub fn class(&mut self, scene: &Scene, features: Features) -> Result<u32, Exhausted> {
        match self.class_of_map.get(features.index()) {
            Some(&class) if class != UNCLASSIFIED => Ok(class),
            _ => self.classify(scene, features),
        }
    }

    fn classify(&mut self, scene: &Scene, features: Features) -> Result<u32, Exhausted> {
        self.answers.fill(0);
        let mut affirm = |atom: u32| self.answers[atom as usize / 64] |= 1 << (atom % 64);
        for &(feature, value) in scene.store.entries(features) {
            if let Value::Text(text) = value
                && let Some(&atom) = self.equalities.get(&(feature, text))
            {
                affirm(atom);
            }
        }
        for group in &mut self.others {
            group.affirmed(scene, features)?.iter().copied().for_each(&mut affirm);
        }
        let known = self.classes.get(&self.answers);
        let class = known.unwrap_or_else(|| self.classes.number(self.answers.clone()));
        if self.class_of_map.len() <= features.index() {
            self.class_of_map.resize(2 * features.index() + 1, UNCLASSIFIED);
        }
        self.class_of_map[features.index()] = class;
        Ok(class)
    }

    /// Whether the maps of a class pass the part of `test` that is about features.
    #[inline]
    pub fn admits(&self, test: &Test, class: u32) -> bool {
        let answer = |atom: u32| self.classes[class][atom as usize / 64] >> (atom % 64) & 1 == 1;
        test.atoms.iter().all(|&(atom, wanted)| answer(atom) == wanted)
    }

    /// Whether an annotation of the right type passes `test`.
    #[inline]
    pub fn passes(
        &mut self,
        scene: &Scene,
        work: &mut Work,
        test: &Test,
        class: u32,
        span: Span,
    ) -> Result<bool, Exhausted> {
        if !self.admits(test, class) {
            return Ok(false);
        }
        for &(probe, wanted) in &test.probes {
            if self.probe(scene, work, probe, span)? != wanted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn probe(
        &mut self,
        scene: &Scene,
        work: &mut Work,
        probe: Probe,
        span: Span,
    ) -> Result<bool, Exhausted> {
        match probe {
            Probe::Text(property, check) => {
                work.spend(span.len() / 16)?;
                holds(check, Some(&property.of(scene.text, span)), scene.tables)
            }
            Probe::Context(placement, operand) => {
                let operand = &scene.tables.tests[operand];
                let kind = scene.symbols.kind(operand.kind);
                for found in scene.store.search(scene.input, kind, placement, span) {
                    work.spend(1)?;
                    let Some(found) = found.map(|id| scene.store[id]) else { continue };
                    let class = self.class(scene, found.features)?;
                    if self.passes(scene, work, operand, class, found.span)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }
}
