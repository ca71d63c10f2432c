//! The left-hand side of a rule.

use std::cmp::Ordering;
use std::rc::Rc;

use super::lexer::Token;
use super::{Macro, Parser, Result};
use crate::jape::JavaRegex;
use crate::jape::syntax::{Atom, Check, Pattern, Probe, Shape, Step, Test};
use crate::store::Placement;

/// How deep a pattern may be once its macros are expanded. Compiling it recurses.
const MAX_DEPTH: usize = 256;

const OPERATORS: [&str; 10] = ["==", "!=", "<", "<=", ">", ">=", "=~", "!~", "==~", "!=~"];

const CONTEXTUAL_OPERATORS: [(&str, Placement, bool); 4] = [
    ("contains", Placement::Inside, true),
    ("notContains", Placement::Inside, false),
    ("within", Placement::Around, true),
    ("notWithin", Placement::Around, false),
];

impl Parser<'_> {
    pub(super) fn choice(&mut self) -> Result<Rc<Pattern>> {
        let mut branches = vec![self.sequence()?];
        while self.eat("|")? {
            branches.push(self.sequence()?);
        }
        if branches.len() == 1 {
            Ok(branches.remove(0))
        } else {
            self.node(Shape::Choice(branches))
        }
    }

    fn sequence(&mut self) -> Result<Rc<Pattern>> {
        let mut parts = vec![self.element()?];
        while matches!(self.lexer.token, Token::Name(_) | Token::Sign("{" | "(")) {
            parts.push(self.element()?);
        }
        if parts.len() == 1 { Ok(parts.remove(0)) } else { self.node(Shape::Sequence(parts)) }
    }

    fn node(&self, shape: Shape) -> Result<Rc<Pattern>> {
        let depth = 1 + match &shape {
            Shape::Step(_) => 0,
            Shape::Sequence(parts) | Shape::Choice(parts) => {
                parts.iter().map(|part| part.depth).max().unwrap_or(0)
            }
            Shape::Repeat { body, .. } | Shape::Labelled(_, body) => body.depth,
        };
        if depth > MAX_DEPTH {
            let message = format!("with its macros, this is nested more than {MAX_DEPTH} deep");
            return Err(self.lexer.place().diagnose(message));
        }
        Ok(Rc::new(Pattern { shape, depth }))
    }

    fn element(&mut self) -> Result<Rc<Pattern>> {
        let element = match self.lexer.token {
            Token::Sign("(") => return self.nested(Self::group),
            Token::Sign("{") => {
                let step = self.step()?;
                self.node(Shape::Step(step))?
            }
            Token::Name(name) => {
                let Macro::Pattern(pattern) = self.find_macro(name)? else {
                    let message = format!("macro `{name}` is an action, not a pattern");
                    return Err(self.lexer.place().diagnose(message));
                };
                let pattern = pattern.clone();
                self.lexer.advance()?;
                pattern
            }
            Token::Quoted(_) => {
                let help = format!("write `{{Token.string == {}}}`", self.lexer.written());
                return Err(self.expected("`{`, `(` or a macro").help(help));
            }
            _ => return Err(self.expected("`{`, `(` or a macro")),
        };
        if let Token::Sign(sign @ ("?" | "*" | "+" | "[" | ":")) = self.lexer.token {
            let error = self.lexer.place().diagnose(format!("`{sign}` must follow a `)`"));
            return Err(error.help("put the element in round brackets, as in `({Token})+:name`"));
        }
        Ok(element)
    }

    fn group(&mut self) -> Result<Rc<Pattern>> {
        let opening = self.lexer.place();
        self.expect("(")?;
        let mut group = self.choice()?;
        if !self.eat(")")? {
            let help = format!("the `(` on line {} is still open", opening.line());
            return Err(self.expected("`)`").help(help));
        }
        if let Some((min, max)) = self.repetition()? {
            group = self.node(Shape::Repeat { body: group, min, max })?;
        }
        if self.eat(":")? {
            let label = self.label()?;
            group = self.node(Shape::Labelled(label, group))?;
        }
        Ok(group)
    }

    fn repetition(&mut self) -> Result<Option<(u32, Option<u32>)>> {
        let bounds = match self.lexer.token {
            Token::Sign("?") => (0, Some(1)),
            Token::Sign("*") => (0, None),
            Token::Sign("+") => (1, None),
            Token::Sign("[") => return self.range().map(Some),
            _ => return Ok(None),
        };
        self.lexer.advance()?;
        Ok(Some(bounds))
    }

    fn range(&mut self) -> Result<(u32, Option<u32>)> {
        self.expect("[")?;
        let place = self.lexer.place();
        let min = self.integer()?;
        let max = if self.eat(",")? { self.integer()? } else { min };
        self.expect("]")?;
        match (u32::try_from(min), u32::try_from(max)) {
            (Ok(min), Ok(max)) if min <= max && max > 0 => Ok((min, Some(max))),
            _ => Err(place
                .diagnose(format!("cannot repeat from {min} to {max} times"))
                .help("write the least number first, as in `[0,3]`")),
        }
    }

    fn step(&mut self) -> Result<u32> {
        let (mut required, mut forbidden) = (Vec::<Test>::new(), Vec::new());
        self.expect("{")?;
        loop {
            let negated = self.eat("!")?;
            let kind = self.kind()?;
            let joins = !negated || self.options.negation_grouping;
            let tests = if negated { &mut forbidden } else { &mut required };
            let index = tests.iter().position(|test| joins && test.kind == kind);
            let index = index.unwrap_or_else(|| {
                tests.push(Test { kind, atoms: Vec::new(), probes: Vec::new() });
                tests.len() - 1
            });
            self.condition(&mut tests[index])?;
            if self.end_of_tests()? {
                break;
            }
        }
        let tables = &mut self.defined.tables;
        let mut number =
            |tests: Vec<_>| tests.into_iter().map(|t| tables.tests.number(t)).collect();
        let step = Step { required: number(required), forbidden: number(forbidden) };
        Ok(tables.steps.number(step))
    }

    /// Takes a comma or a closing brace, and says whether it was the brace.
    fn end_of_tests(&mut self) -> Result<bool> {
        match self.eat("}")? {
            false if !self.eat(",")? => Err(self.expected("`,` or `}`")),
            closed => Ok(closed),
        }
    }

    /// Adds to `test` whatever follows its type.
    fn condition(&mut self, test: &mut Test) -> Result<()> {
        if self.eat(".")? {
            let feature = self.feature()?;
            let (check, wanted) = self.check()?;
            test.atoms.push((self.defined.tables.atoms.number(Atom { feature, check }), wanted));
        } else if self.eat("@")? {
            let property = self.property()?;
            let (check, wanted) = self.check()?;
            test.probes.push((Probe::Text(property, check), wanted));
        } else if let Token::Name(name) = self.lexer.token {
            let operator = CONTEXTUAL_OPERATORS.iter().find(|operator| operator.0 == name);
            let &(_, placement, wanted) = operator.ok_or_else(|| {
                let error = self.lexer.place().diagnose(format!("unknown operator `{name}`"));
                error.choices(name, CONTEXTUAL_OPERATORS.map(|operator| operator.0))
            })?;
            self.lexer.advance()?;
            test.probes.push((Probe::Context(placement, self.nested(Self::operand)?), wanted));
        }
        Ok(())
    }

    /// The right-hand side of a contextual operator.
    fn operand(&mut self) -> Result<u32> {
        let braced = self.eat("{")?;
        if self.at("!") {
            let error = self.lexer.place().diagnose("an operand cannot be negated");
            return Err(error.help("use `notContains` or `notWithin`"));
        }
        let mut test = Test { kind: self.kind()?, atoms: Vec::new(), probes: Vec::new() };
        self.condition(&mut test)?;
        while braced && !self.end_of_tests()? {
            let place = self.lexer.place();
            if self.kind()? != test.kind {
                return Err(place.diagnose("the tests of an operand must be on one type"));
            }
            self.condition(&mut test)?;
        }
        Ok(self.defined.tables.tests.number(test))
    }

    /// An operator and its value: the check, and the answer that the operator wants from it.
    fn check(&mut self) -> Result<(Check, bool)> {
        let operator = self.lexer.written();
        if !OPERATORS.contains(&operator) {
            let help = format!("the operators are `{}`", OPERATORS.join("`, `"));
            return Err(self.expected("an operator such as `==`").help(help));
        }
        self.lexer.advance()?;
        let place = self.lexer.place();
        let value = self.value()?;
        let check = match operator {
            "==" | "!=" => Check::Equal(value),
            "<" | "<=" => Check::Order(Ordering::Less, operator == "<=", value),
            ">" | ">=" => Check::Order(Ordering::Greater, operator == ">=", value),
            _ => {
                let key = (self.literal_text(value), matches!(operator, "==~" | "!=~"));
                let regexes = &mut self.defined.tables.regexes;
                if !self.defined.regexes.contains_key(&key) {
                    let compile = if key.1 { JavaRegex::whole } else { JavaRegex::anywhere };
                    regexes.push(compile(&key.0).map_err(|error| {
                        place.diagnose("faulty regular expression").help(error.to_string())
                    })?);
                }
                Check::Regex(*self.defined.regexes.entry(key).or_insert(regexes.len() as u32 - 1))
            }
        };
        Ok((check, !operator.starts_with('!')))
    }
}
