//! Compiled code.

use std::ops::Range;

use super::library::Method;
use super::operator::Operator;
use super::value::{Type, Value};

/// A stretch of a block's source.
pub(super) type Site = Range<usize>;

pub(super) enum Statement {
    Block(Vec<Statement>),
    Evaluate(Expression),
    If(Expression, Box<Statement>, Box<Statement>),
    /// `while`, `do` and `for`. A `do` does not test before its first round.
    Loop {
        site: Site,
        test_first: bool,
        test: Expression,
        body: Box<Statement>,
        updates: Vec<Expression>,
    },
    ForEach {
        site: Site,
        slot: usize,
        items: Expression,
        body: Box<Statement>,
    },
    Try {
        body: Box<Statement>,
        handlers: Vec<Handler>,
        finally: Box<Statement>,
    },
    Throw(Site, Expression),
    Jump(Jump),
}

impl Statement {
    pub const NOTHING: Self = Self::Block(Vec::new());
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Jump {
    Break,
    Continue,
    Return,
}

/// A `catch` clause.
pub(super) struct Handler {
    pub classes: Vec<String>,
    pub slot: usize,
    pub body: Statement,
}

pub(super) enum Expression {
    /// A value that refers to nothing in a store.
    Constant(Value),
    /// An index into the program's strings.
    Text(usize),
    Variable(usize),
    Assign(usize, Box<Expression>),
    /// Yields the variable as it was before the assignment, as `i++` does.
    Postfix(usize, Box<Expression>),
    /// The variable `labelAnnots`, by the label's index among the program's strings.
    Bound(usize),
    InputSet,
    OutputSet,
    Binary(Site, Operator, Box<[Expression; 2]>),
    /// `?:`, and also `&&`, `||` and `!`.
    Choose(Box<[Expression; 3]>),
    /// A conversion between kinds of number.
    Convert(Type, Box<Expression>),
    InstanceOf(Type, Box<Expression>),
    /// A new exception of the class that a string of the program names.
    Exception(usize, Box<Expression>),
    /// The first of `overloads` that fits the arguments, of which a receiver is the first.
    Call {
        site: Site,
        overloads: Vec<&'static Method>,
        arguments: Vec<Expression>,
    },
}
