//! Statements.

use tree_sitter::Node;

use super::expression::assignment;
use super::{Compiler, Result, fields, parts, unsupported};
use crate::java::tree::{Expression, Handler, Jump, Statement};
use crate::java::value::{Type, Value};

impl Compiler<'_> {
    pub(super) fn statement(&mut self, node: Node) -> Result<Statement> {
        match node.kind() {
            "local_variable_declaration" => self.declaration(node),
            _ => self.nested(node, |compiler| compiler.scoped_statement(node)),
        }
    }

    fn scoped_statement(&mut self, node: Node) -> Result<Statement> {
        let site = node.byte_range();
        Ok(match node.kind() {
            ";" => Statement::NOTHING,
            "block" => Statement::Block(self.statements(parts(node))?),
            "expression_statement" => Statement::Evaluate(self.expression(self.inner(node)?)?.0),
            "if_statement" => Statement::If(
                self.operand(node, "condition")?.0,
                self.branch(node.child_by_field_name("consequence"))?,
                self.branch(node.child_by_field_name("alternative"))?,
            ),
            "while_statement" | "do_statement" | "for_statement" => self.general_loop(node)?,
            "enhanced_for_statement" => {
                let items = self.operand(node, "value")?.0;
                let of = self.resolve_type(self.field(node, "type")?)?;
                let slot = self.declare(self.field(node, "name")?, of);
                let body = self.branch(node.child_by_field_name("body"))?;
                Statement::ForEach { site, slot, items, body }
            }
            "try_statement" => self.attempt(node)?,
            "throw_statement" => Statement::Throw(site, self.expression(self.inner(node)?)?.0),
            "break_statement" if parts(node).is_empty() => Statement::Jump(Jump::Break),
            "continue_statement" if parts(node).is_empty() => Statement::Jump(Jump::Continue),
            "return_statement" if parts(node).is_empty() => Statement::Jump(Jump::Return),
            _ => return Err(self.refuse(node)),
        })
    }

    fn statements(&mut self, nodes: Vec<Node>) -> Result<Vec<Statement>> {
        nodes.into_iter().map(|node| self.statement(node)).collect()
    }

    fn branch(&mut self, node: Option<Node>) -> Result<Box<Statement>> {
        node.map_or(Ok(Statement::NOTHING), |node| self.statement(node)).map(Box::new)
    }

    fn declaration(&mut self, node: Node) -> Result<Statement> {
        let of = self.resolve_type(self.field(node, "type")?)?;
        let mut assignments = Vec::new();
        for declarator in fields(node, "declarator") {
            if declarator.child_by_field_name("dimensions").is_some() {
                return Err(unsupported(&self.place(declarator), "an array"));
            }
            let value = match declarator.child_by_field_name("value") {
                Some(value) => self.expression(value)?,
                None => (Expression::Constant(Value::Null), of),
            };
            let slot = self.declare(self.field(declarator, "name")?, of);
            assignments.push(Statement::Evaluate(assignment(slot, of, value)));
        }
        Ok(Statement::Block(assignments))
    }

    fn general_loop(&mut self, node: Node) -> Result<Statement> {
        let mut statements = Vec::new();
        for start in fields(node, "init") {
            statements.push(match start.kind() {
                "local_variable_declaration" => self.declaration(start)?,
                _ => Statement::Evaluate(self.expression(start)?.0),
            });
        }
        let test = match node.child_by_field_name("condition") {
            Some(test) => self.expression(test)?.0,
            None => Expression::Constant(true.into()),
        };
        let updates = fields(node, "update").into_iter().map(|node| Ok(self.expression(node)?.0));
        let updates = updates.collect::<Result<_>>()?;
        let body = self.branch(node.child_by_field_name("body"))?;
        let (site, test_first) = (node.byte_range(), node.kind() != "do_statement");
        statements.push(Statement::Loop { site, test_first, test, body, updates });
        Ok(Statement::Block(statements))
    }

    fn attempt(&mut self, node: Node) -> Result<Statement> {
        let body = self.branch(node.child_by_field_name("body"))?;
        let (mut handlers, mut finally) = (Vec::new(), None);
        for clause in parts(node) {
            match clause.kind() {
                "catch_clause" => handlers.push(self.nested(clause, |c| c.handler(clause))?),
                "finally_clause" => finally = Some(self.inner(clause)?),
                _ => {}
            }
        }
        Ok(Statement::Try { body, handlers, finally: self.branch(finally)? })
    }

    fn handler(&mut self, clause: Node) -> Result<Handler> {
        let [parameter, body] = parts(clause)[..] else { return Err(self.refuse(clause)) };
        let types = parts(parameter).into_iter().filter(|part| part.kind() == "catch_type");
        let classes =
            types.flat_map(parts).map(|class| self.class_name(class).to_owned()).collect();
        let slot = self.declare(self.field(parameter, "name")?, Type::Exception);
        Ok(Handler { classes, slot, body: self.statement(body)? })
    }
}
