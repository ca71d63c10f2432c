//! What a grammar says, with macros and templates expanded and its tests numbered.

use std::cmp::Ordering;
use std::hash::Hash;
use std::ops::Index;
use std::rc::Rc;

use foldhash::HashMap;
use ngalan_text::WordTable;

use super::{JavaRegex, Place};
use crate::store::Placement;

/// A feature name, label, rule name or text: an index into [`Tables::names`].
pub(super) type Name = u32;
/// An annotation type: an index into [`Tables::kinds`].
pub(super) type Kind = u32;

/// What all phases of a grammar share. Equal items have one number, so each is evaluated once.
#[derive(Debug, Default)]
pub(super) struct Tables {
    pub names: WordTable,
    pub kinds: WordTable,
    pub regexes: Vec<JavaRegex>,
    pub atoms: Numbered<Atom>,
    pub tests: Numbered<Test>,
    pub steps: Numbered<Step>,
    pub code: Vec<CodeBlock>,
}

/// Distinct items, numbered from zero.
#[derive(Debug)]
pub(super) struct Numbered<T> {
    pub items: Vec<T>,
    numbers: HashMap<T, u32>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    pub fn get(&self, item: &T) -> Option<u32> {
        self.numbers.get(item).copied()
    }

    pub fn number(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as u32 - 1
        })
    }
}

impl<T> Index<u32> for Numbered<T> {
    type Output = T;

    fn index(&self, number: u32) -> &T {
        &self.items[number as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Literal {
    Text(Name),
    Integer(i64),
    /// The bits of an `f64`.
    Float(u64),
    Bool(bool),
}

/// Something that is true or false of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Check {
    Equal(Literal),
    /// The value compares so with the literal, or, if the flag is set, equals it.
    Order(Ordering, bool, Literal),
    /// An index into [`Tables::regexes`].
    Regex(u32),
}

/// A check of one feature. Its answer depends on the feature map alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Atom {
    pub feature: Name,
    pub check: Check,
}

/// `@string`, `@cleanString` or `@length`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Property {
    String,
    CleanString,
    Length,
}

/// A question whose answer depends on where an annotation stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Probe {
    Text(Property, Check),
    /// Whether an annotation that passes this test is placed so.
    Context(Placement, u32),
}

/// All that one annotation must satisfy. Each atom and probe comes with the answer wanted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Test {
    pub kind: Kind,
    pub atoms: Vec<(u32, bool)>,
    pub probes: Vec<(Probe, bool)>,
}

/// A brace group: tests that annotations starting at one offset must pass, or must all fail.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    /// One for each type.
    pub required: Vec<u32>,
    pub forbidden: Vec<u32>,
}

/// Uses of a macro share its pattern.
#[derive(Debug)]
pub(super) struct Pattern {
    pub shape: Shape,
    pub depth: usize,
}

#[derive(Debug)]
pub(super) enum Shape {
    Step(u32),
    Sequence(Vec<Rc<Pattern>>),
    Choice(Vec<Rc<Pattern>>),
    Repeat { body: Rc<Pattern>, min: u32, max: Option<u32> },
    Labelled(Name, Rc<Pattern>),
}

/// The annotations bound to a label: all of them, or those of one type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub label: Name,
    pub kind: Option<Kind>,
}

/// Where a new feature's value comes from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Literal(Literal),
    Feature(Bound, Name),
    Text(Bound, Property),
}

/// An item between the braces of an action.
#[derive(Clone, Debug)]
pub(super) enum Assignment {
    /// Sets a feature from the first origin that has a value.
    Set(Name, Vec<Origin>),
    CopyAll(Bound),
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Create { label: Name, kind: Kind, features: Vec<Assignment> },
    Delete(Bound),
    DeleteWithin { label: Name, kind: Kind },
    Retype { bound: Bound, kind: Kind, features: Vec<Assignment> },
    Update { bound: Bound, features: Vec<Assignment> },
    Code { label: Option<Name>, block: usize },
}

/// Java in a grammar. This crate only finds it; whoever runs the grammar gives it meaning.
#[derive(Clone, Debug)]
pub struct CodeBlock {
    /// The code, with its braces.
    pub place: Place,
    /// What it is for.
    pub role: CodeRole,
}

/// What a [`CodeBlock`] is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CodeRole {
    /// An action, with the labels that it and the actions before it name.
    Action(Vec<String>),
    /// The `Imports:` block.
    Imports,
    /// A `ControllerStarted:`, `ControllerFinished:` or `ControllerAborted:` block.
    Controller,
}

#[derive(Debug)]
pub(super) struct Rule {
    pub name: Name,
    pub place: Place,
    pub priority: i64,
    /// Bit `n` of a label set stands for `labels[n]`.
    pub labels: Vec<Name>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Brill,
    All,
    Appelt,
    First,
    Once,
}
