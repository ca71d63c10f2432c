//! The subset of Java in which real grammars write their actions.
//!
//! [`compile`] turns tree-sitter's parse into a [`tree`] whose variables are slots and whose calls
//! are entries of the [`library`], refusing everything else. The [`Machine`] walks that tree. Code
//! can do only what the library offers, and the library touches nothing but the document.

mod compile;
mod evaluate;
mod heap;
mod library;
mod machine;
mod operator;
mod tree;
mod value;

pub(crate) use compile::{Program, compile};
pub(crate) use machine::Interpreter;
use machine::Machine;
