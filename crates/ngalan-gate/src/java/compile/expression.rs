//! Expressions other than calls.

use ngalan_rules::jape::unescape;
use tree_sitter::Node;

use super::{Compiler, Result, Typed, unsupported};
use crate::java::library::string_constant;
use crate::java::operator::Operator;
use crate::java::tree::Expression;
use crate::java::value::{Type, Value};

fn constant(value: Value) -> Typed {
    (Expression::Constant(value), Type::of(value))
}

fn choose(test: Expression, then: Expression, otherwise: Expression) -> Expression {
    Expression::Choose(Box::new([test, then, otherwise]))
}

/// Of all casts, only those between numbers do anything.
fn cast((value, from): Typed, to: Type) -> Expression {
    if to.is_number() && from != to { Expression::Convert(to, Box::new(value)) } else { value }
}

/// Sets a variable of type `of`.
pub(super) fn assignment(slot: usize, of: Type, value: Typed) -> Expression {
    Expression::Assign(slot, Box::new(cast(value, of)))
}

impl Compiler<'_> {
    pub(super) fn expression(&mut self, node: Node) -> Result<Typed> {
        self.nested(node, |compiler| match node.kind() {
            "parenthesized_expression" => compiler.expression(compiler.inner(node)?),
            "identifier" => compiler.identifier(node),
            "field_access" => compiler.field_access(node),
            "method_invocation" => compiler.invocation(node),
            "object_creation_expression" => compiler.creation(node),
            "assignment_expression" => compiler.assignment(node),
            "update_expression" => compiler.update(node),
            "binary_expression" | "unary_expression" => compiler.operation(node),
            "cast_expression" => {
                let to = compiler.resolve_type(compiler.field(node, "type")?)?;
                Ok((cast(compiler.operand(node, "value")?, to), to))
            }
            "ternary_expression" => {
                let test = compiler.operand(node, "condition")?.0;
                let (then, a) = compiler.operand(node, "consequence")?;
                let (otherwise, b) = compiler.operand(node, "alternative")?;
                Ok((choose(test, then, otherwise), if a == b { a } else { Type::Any }))
            }
            "instanceof_expression" if node.child_by_field_name("name").is_none() => {
                let wanted = compiler.resolve_type(compiler.field(node, "right")?)?;
                let value = Box::new(compiler.operand(node, "left")?.0);
                Ok((Expression::InstanceOf(wanted, value), Type::Boolean))
            }
            _ => compiler.literal(node).ok_or_else(|| compiler.refuse(node)),
        })
    }

    /// The expression in a field of `node`.
    pub(super) fn operand(&mut self, node: Node, field: &str) -> Result<Typed> {
        self.expression(self.field(node, field)?)
    }

    fn literal(&mut self, node: Node) -> Option<Typed> {
        let written = self.source(node);
        Some(match node.kind() {
            "null_literal" => constant(Value::Null),
            "true" | "false" => constant((written == "true").into()),
            "decimal_integer_literal" => {
                let digits = written.trim_end_matches(['l', 'L']);
                let number = Value::Integer(digits.replace('_', "").parse().ok()?);
                (
                    Expression::Constant(number),
                    if digits == written { Type::Int } else { Type::Long },
                )
            }
            "decimal_floating_point_literal" => {
                constant(Value::Float(written.trim_end_matches(['f', 'F', 'd', 'D']).parse().ok()?))
            }
            "character_literal" => constant(Value::Char(unquote(written)?.encode_utf16().next()?)),
            "string_literal" if !written.starts_with(r#"""""#) => self.text(&unquote(written)?),
            _ => return None,
        })
    }

    fn text(&mut self, text: &str) -> Typed {
        (Expression::Text(self.string(text)), Type::String)
    }

    fn local(&self, name: &str) -> Option<(usize, Type)> {
        let slot = self.scope.iter().rposition(|variable| variable.0 == name)?;
        Some((slot, self.scope[slot].1))
    }

    /// The local variable of this name, or the one that GATE provides.
    pub(super) fn variable(&mut self, name: &str) -> Option<Typed> {
        if let Some((slot, of)) = self.local(name) {
            return Some((Expression::Variable(slot), of));
        }
        Some(match name {
            "inputAS" => (Expression::InputSet, Type::AnnotationSet),
            "outputAS" | "annotations" => (Expression::OutputSet, Type::AnnotationSet),
            "doc" => constant(Value::Document),
            "bindings" => constant(Value::Bindings),
            "ctx" => constant(Value::Context),
            _ => {
                let label = name.strip_suffix("Annots")?;
                self.labels.iter().find(|&known| known == label)?;
                (Expression::Bound(self.string(label)), Type::AnnotationSet)
            }
        })
    }

    fn identifier(&mut self, node: Node) -> Result<Typed> {
        let name = self.source(node);
        let found = self.variable(name).or_else(|| Some(self.text(string_constant(name)?)));
        found.ok_or_else(|| {
            let error = self.place(node).diagnose(format!("there is no variable `{name}`"));
            let provided = ["inputAS", "outputAS", "doc", "bindings", "ctx"];
            error.choices(name, self.scope.iter().map(|variable| variable.0).chain(provided))
        })
    }

    fn field_access(&mut self, node: Node) -> Result<Typed> {
        let (class, name) = (self.field(node, "object")?, self.field(node, "field")?);
        Ok(match (self.class_name(class), self.source(name)) {
            ("Boolean", "TRUE") => constant(true.into()),
            ("Boolean", "FALSE") => constant(false.into()),
            ("Integer", "MAX_VALUE") => constant(Value::Integer(i32::MAX.into())),
            ("Long", "MAX_VALUE") => (Expression::Constant(Value::Integer(i64::MAX)), Type::Long),
            ("ANNIEConstants", name) if let Some(text) = string_constant(name) => self.text(text),
            _ => {
                let construct = format!("the field `{}`", self.source(node));
                return Err(unsupported(&self.place(node), &construct));
            }
        })
    }

    fn target(&self, node: Node) -> Result<(usize, Type)> {
        self.local(self.source(node)).ok_or_else(|| {
            unsupported(&self.place(node), &format!("assigning to `{}`", self.source(node)))
        })
    }

    fn assignment(&mut self, node: Node) -> Result<Typed> {
        let (slot, of) = self.target(self.field(node, "left")?)?;
        let mut value = self.operand(node, "right")?;
        let operator = self.source(self.field(node, "operator")?).trim_end_matches('=');
        if !operator.is_empty() {
            value = self.binary(node, operator, (Expression::Variable(slot), of), value)?;
        }
        Ok((assignment(slot, of, value), of))
    }

    fn update(&mut self, node: Node) -> Result<Typed> {
        let (variable, written) = (self.inner(node)?, self.source(node));
        let (slot, of) = self.target(variable)?;
        let operator = if written.contains("++") { "+" } else { "-" };
        let one = constant(Value::Integer(1));
        let value = self.binary(node, operator, (Expression::Variable(slot), of), one)?;
        let assigned = assignment(slot, of, value);
        let is_postfix = variable.start_byte() == node.start_byte();
        Ok((if is_postfix { Expression::Postfix(slot, Box::new(assigned)) } else { assigned }, of))
    }

    fn operation(&mut self, node: Node) -> Result<Typed> {
        let operator = self.source(self.field(node, "operator")?);
        let truth = |truth: bool| Expression::Constant(truth.into());
        if node.kind() == "unary_expression" {
            let operand = self.operand(node, "operand")?;
            return match operator {
                "!" => Ok((choose(operand.0, truth(false), truth(true)), Type::Boolean)),
                _ => self.binary(node, operator, constant(Value::Integer(0)), operand),
            };
        }
        let (left, right) = (self.operand(node, "left")?, self.operand(node, "right")?);
        match operator {
            "&&" => Ok((choose(left.0, right.0, truth(false)), Type::Boolean)),
            "||" => Ok((choose(left.0, truth(true), right.0), Type::Boolean)),
            _ => self.binary(node, operator, left, right),
        }
    }

    fn binary(&self, node: Node, written: &str, left: Typed, right: Typed) -> Result<Typed> {
        let (operator, result) = Operator::resolve(written, left.1, right.1)
            .ok_or_else(|| unsupported(&self.place(node), &format!("`{written}` on numbers")))?;
        Ok((Expression::Binary(node.byte_range(), operator, Box::new([left.0, right.0])), result))
    }
}

/// The text of a string or character literal.
fn unquote(literal: &str) -> Option<String> {
    let (mut text, mut rest) = (String::new(), literal.get(1..literal.len() - 1)?);
    while let Some(at) = rest.find('\\') {
        let (character, length) = unescape(&rest[at..])?;
        text.push_str(&rest[..at]);
        text.push(character);
        rest = &rest[at + length..];
    }
    Some(text + rest)
}
