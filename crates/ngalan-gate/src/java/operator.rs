//! Binary operators.

use std::cmp::Ordering;

use super::Machine;
use super::value::{Result, Type, Value, exception};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    /// `+` with a side that is known to be a string, though it may be null.
    Join,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    /// Whether the sides compare so, and the answer wanted: `<=` is not greater.
    Compare(Ordering, bool),
}

impl Operator {
    /// The operator that is written so, and the type of its result.
    pub fn resolve(written: &str, left: Type, right: Type) -> Option<(Self, Type)> {
        let either = |wanted| left == wanted || right == wanted;
        let widest = [Type::Any, Type::Double, Type::Long].into_iter().find(|&wide| either(wide));
        let arithmetic = |operator| (operator, widest.unwrap_or(Type::Int));
        let compare = |order, wanted| (Self::Compare(order, wanted), Type::Boolean);
        let logical = Type::Boolean.accepts(left) && Type::Boolean.accepts(right);
        Some(match written {
            "+" if either(Type::String) => (Self::Join, Type::String),
            "+" => arithmetic(Self::Add),
            "-" => arithmetic(Self::Subtract),
            "*" => arithmetic(Self::Multiply),
            "/" => arithmetic(Self::Divide),
            "%" => arithmetic(Self::Remainder),
            "&" if logical => (Self::And, Type::Boolean),
            "|" if logical => (Self::Or, Type::Boolean),
            "^" if logical => (Self::Xor, Type::Boolean),
            "==" | "!=" => compare(Ordering::Equal, written == "=="),
            "<" | ">=" => compare(Ordering::Less, written == "<"),
            ">" | "<=" => compare(Ordering::Greater, written == ">"),
            _ => return None,
        })
    }

    pub fn apply(self, machine: &mut Machine, left: Value, right: Value) -> Result {
        let either = |wanted| Type::of(left) == wanted || Type::of(right) == wanted;
        let arithmetic = |float: fn(f64, f64) -> f64, whole: fn(i64, i64) -> Option<i64>| {
            if either(Type::Double) {
                return Ok(Value::Float(float(left.float()?, right.float()?)));
            }
            let result = whole(left.integer()?, right.integer()?).map(Value::Integer);
            result.ok_or_else(|| exception("ArithmeticException", "division by zero"))
        };
        match self {
            Self::Add if !either(Type::String) => {
                arithmetic(|a, b| a + b, |a, b| Some(a.wrapping_add(b)))
            }
            Self::Add | Self::Join => {
                let joined = machine.display(left)? + &machine.display(right)?;
                machine.string(&joined)
            }
            Self::Subtract => arithmetic(|a, b| a - b, |a, b| Some(a.wrapping_sub(b))),
            Self::Multiply => arithmetic(|a, b| a * b, |a, b| Some(a.wrapping_mul(b))),
            Self::Divide => arithmetic(|a, b| a / b, i64::checked_div),
            Self::Remainder => arithmetic(|a, b| a % b, i64::checked_rem),
            Self::And => Ok((left.truth()? & right.truth()?).into()),
            Self::Or => Ok((left.truth()? | right.truth()?).into()),
            Self::Xor => Ok((left.truth()? ^ right.truth()?).into()),
            Self::Compare(Ordering::Equal, wanted)
                if !(Type::of(left).is_number() && Type::of(right).is_number()) =>
            {
                Ok(((left == right) == wanted).into())
            }
            Self::Compare(order, wanted) => Ok(((compare(left, right)? == order) == wanted).into()),
        }
    }
}

/// The order of two numbers.
pub(super) fn compare(left: Value, right: Value) -> Result<Ordering> {
    Ok(match (left, right) {
        (Value::Integer(left), Value::Integer(right)) => left.cmp(&right),
        // Adding zero makes the two zeros one.
        _ => (left.float()? + 0.0).total_cmp(&(right.float()? + 0.0)),
    })
}
