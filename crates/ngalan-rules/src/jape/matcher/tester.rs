//! Decides whether one annotation passes a test.
//!
//! Feature maps that give the same answers to all of a grammar's atoms form a class. A map is
//! classified when it is first seen, and there are far fewer classes than words.

use std::borrow::Cow;
use std::cmp::Ordering;

use foldhash::HashMap;
use ngalan_text::Span;

use super::{Exhausted, Scene, Work};
use crate::jape::syntax::{Check, Kind, Literal, Name, Numbered, Probe, Property, Tables, Test};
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
    /// The atoms that compare a feature with a string, which are most: one look-up answers them all.
    equalities: HashMap<(Symbol, Symbol), u32>,
    other_atoms: Vec<(u32, Symbol, Check)>,
    class_of_map: Vec<u32>,
    /// For each class, a bit for each atom.
    classes: Numbered<Vec<u64>>,
    answers: Vec<u64>,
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
                check => tester.other_atoms.push((number, feature, check)),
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
        let Scene { store, tables, .. } = *scene;
        self.answers.fill(0);
        let mut affirm = |atom: u32| self.answers[atom as usize / 64] |= 1 << (atom % 64);
        for &(feature, value) in store.entries(features) {
            if let Value::Text(text) = value
                && let Some(&atom) = self.equalities.get(&(feature, text))
            {
                affirm(atom);
            }
        }
        for &(atom, feature, check) in &self.other_atoms {
            let value = store.feature(features, feature).map(|value| Operand::of(value, store));
            if holds(check, value, tables)? {
                affirm(atom);
            }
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
                holds(check, Some(property.of(scene.text, span)), scene.tables)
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

/// A value whose text need not be interned.
pub(in crate::jape) enum Operand<'a> {
    Text(Cow<'a, str>),
    Integer(i64),
    Float(f64),
    Bool(bool),
}

impl<'a> Operand<'a> {
    fn of(value: Value, store: &'a Store) -> Self {
        match value {
            Value::Text(symbol) => Self::Text(store.name(symbol).into()),
            Value::Integer(number) => Self::Integer(number),
            Value::Float(number) => Self::Float(number),
            Value::Bool(truth) => Self::Bool(truth),
        }
    }

    pub fn intern(self, store: &mut Store) -> Value {
        match self {
            Self::Text(text) => store.text(&text),
            Self::Integer(number) => Value::Integer(number),
            Self::Float(number) => Value::Float(number),
            Self::Bool(truth) => Value::Bool(truth),
        }
    }

    /// How it compares with a literal. A string is read as whatever type the literal has.
    fn compare(&self, literal: Literal, tables: &Tables) -> Option<Ordering> {
        match (self, literal) {
            (Self::Text(text), Literal::Text(name)) => {
                Some(text.encode_utf16().cmp(tables.names.word(name).encode_utf16()))
            }
            (Self::Text(text), Literal::Bool(truth)) => {
                Some(text.eq_ignore_ascii_case("true").cmp(&truth))
            }
            (Self::Text(text), _) => {
                let number = text.parse().map(Self::Integer).or(text.parse().map(Self::Float));
                number.ok()?.compare(literal, tables)
            }
            (Self::Integer(a), Literal::Integer(b)) => Some(a.cmp(&b)),
            (Self::Integer(a), Literal::Float(b)) => (*a as f64).partial_cmp(&f64::from_bits(b)),
            (Self::Float(a), Literal::Integer(b)) => a.partial_cmp(&(b as f64)),
            (Self::Float(a), Literal::Float(b)) => a.partial_cmp(&f64::from_bits(b)),
            (Self::Bool(a), Literal::Bool(b)) => Some(a.cmp(&b)),
            _ => None,
        }
    }
}

impl Property {
    pub(in crate::jape) fn of(self, text: &str, span: Span) -> Operand<'_> {
        let text = text.get(span.range()).unwrap_or_default();
        match self {
            Self::String => Operand::Text(text.into()),
            Self::CleanString => Operand::Text(clean_string(text)),
            Self::Length => Operand::Integer(text.encode_utf16().count() as i64),
        }
    }
}

/// JAPE's `@cleanString`: `text` trimmed, with each run of ASCII white space as one space.
pub fn clean_string(text: &str) -> Cow<'_, str> {
    let is_space = |c: char| c.is_ascii_whitespace() || c == '\u{b}';
    let words = text.split(is_space).filter(|word| !word.is_empty());
    match text.contains(is_space) {
        true => words.collect::<Vec<_>>().join(" ").into(),
        false => text.into(),
    }
}

fn holds(check: Check, value: Option<Operand>, tables: &Tables) -> Result<bool, Exhausted> {
    let compare = |literal| value.as_ref()?.compare(literal, tables);
    Ok(match check {
        Check::Equal(literal) => compare(literal) == Some(Ordering::Equal),
        Check::Order(wanted, or_equal, literal) => {
            compare(literal).is_some_and(|order| order == wanted || or_equal && order.is_eq())
        }
        Check::Regex(regex) => {
            let text = match value {
                None => "".into(),
                Some(Operand::Text(text)) => text,
                Some(Operand::Integer(number)) => number.to_string().into(),
                Some(Operand::Float(number)) => format!("{number:?}").into(),
                Some(Operand::Bool(truth)) => truth.to_string().into(),
            };
            tables.regexes[regex as usize].is_match(&text).map_err(|_| Exhausted)?
        }
    })
}
