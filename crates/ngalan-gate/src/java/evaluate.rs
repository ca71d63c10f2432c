//! Walks compiled code.

use ngalan_rules::store::Symbol;

use super::Machine;
use super::library::{MAX_ARGUMENTS, Method};
use super::tree::{Expression, Handler, Jump, Site, Statement};
use super::value::{Abort, Result, Type, Value, exception};

/// How a statement ended, if not at its end.
type Exit = Result<Option<Jump>>;

impl Machine<'_, '_> {
    pub fn execute(&mut self, statement: &Statement) -> Exit {
        match statement {
            Statement::Block(statements) => {
                for statement in statements {
                    if let Some(jump) = self.execute(statement)? {
                        return Ok(Some(jump));
                    }
                }
                Ok(None)
            }
            Statement::Evaluate(expression) => self.evaluate(expression).map(|_| None),
            Statement::If(test, then, otherwise) => match self.evaluate(test)?.truth()? {
                true => self.execute(then),
                false => self.execute(otherwise),
            },
            Statement::Loop { site, test_first, test, body, updates } => {
                self.repeat(site, body, |machine, round| {
                    for update in updates.iter().filter(|_| round > 0) {
                        machine.evaluate(update)?;
                    }
                    Ok(round == 0 && !test_first || machine.evaluate(test)?.truth()?)
                })
            }
            Statement::ForEach { site, slot, items, body } => {
                let items = self.evaluate(items)?;
                self.site = site.clone();
                let members = self.members(items)?;
                self.repeat(site, body, |machine, round| {
                    Ok(members
                        .get(round)
                        .map(|&next| machine.heap.variables[*slot] = next)
                        .is_some())
                })
            }
            Statement::Try { body, handlers, finally } => {
                let exit = self.execute(body).or_else(|abort| self.handle(abort, handlers));
                if matches!(exit, Err(Abort::OutOfFuel)) {
                    return exit;
                }
                let site = self.site.clone();
                let jump = self.execute(finally)?;
                self.site = site;
                if jump.is_some() { Ok(jump) } else { exit }
            }
            Statement::Throw(site, thrown) => {
                let thrown = self.evaluate(thrown)?;
                self.site = site.clone();
                Err(match thrown {
                    Value::Exception { class, message } => {
                        exception(self.store.name(class), self.store.name(message))
                    }
                    _ => thrown.is_no(Type::Exception),
                })
            }
            Statement::Jump(jump) => Ok(Some(*jump)),
        }
    }

    /// Runs `body` for as long as `begin`, given the number of the round, says so.
    fn repeat(
        &mut self,
        site: &Site,
        body: &Statement,
        mut begin: impl FnMut(&mut Self, usize) -> Result<bool>,
    ) -> Exit {
        let mut rounds = || {
            let mut round = 0;
            while begin(self, round)? {
                match self.execute(body)? {
                    Some(Jump::Break) => break,
                    Some(Jump::Return) => return Ok(Some(Jump::Return)),
                    _ => round += 1,
                }
                self.spend(1)?;
            }
            Ok(None)
        };
        let exit = rounds();
        if matches!(exit, Err(Abort::OutOfFuel)) {
            self.site = site.clone();
        }
        exit
    }

    fn handle(&mut self, abort: Abort, handlers: &[Handler]) -> Exit {
        let Abort::Thrown(thrown) = &abort else { return Err(abort) };
        let catches = |handler: &&Handler| handler.classes.iter().any(|c| is_a(&thrown.0, c));
        let Some(handler) = handlers.iter().find(catches) else { return Err(abort) };
        let (class, message) =
            (self.string(&thrown.0)?.symbol()?, self.string(&thrown.1)?.symbol()?);
        self.heap.variables[handler.slot] = Value::Exception { class, message };
        self.execute(&handler.body)
    }

    fn evaluate(&mut self, expression: &Expression) -> Result {
        self.spend(1)?;
        Ok(match expression {
            Expression::Constant(value) => *value,
            Expression::Text(string) => Value::Text(self.strings[*string]),
            Expression::Variable(slot) => self.heap.variables[*slot],
            Expression::Assign(slot, value) => {
                self.heap.variables[*slot] = self.evaluate(value)?;
                self.heap.variables[*slot]
            }
            Expression::Postfix(slot, assignment) => {
                let before = self.heap.variables[*slot];
                self.evaluate(assignment)?;
                before
            }
            Expression::Bound(label) => self.bound(self.strings[*label])?,
            Expression::InputSet => Value::Live(self.sets.input),
            Expression::OutputSet => Value::Live(self.sets.output),
            Expression::Binary(site, operator, sides) => {
                let (left, right) = (self.evaluate(&sides[0])?, self.evaluate(&sides[1])?);
                self.site = site.clone();
                operator.apply(self, left, right)?
            }
            Expression::Choose(parts) => {
                let chosen = if self.evaluate(&parts[0])?.truth()? { 1 } else { 2 };
                self.evaluate(&parts[chosen])?
            }
            Expression::Convert(to, value) => self.evaluate(value)?.convert(*to)?,
            Expression::InstanceOf(wanted, value) => match Type::of(self.evaluate(value)?) {
                Type::Any => false.into(),
                Type::Int | Type::Long if *wanted == Type::Double => false.into(),
                found => wanted.accepts(found).into(),
            },
            Expression::Exception(class, message) => {
                let message = self.evaluate(message)?;
                Value::Exception { class: self.strings[*class], message: self.as_symbol(message)? }
            }
            Expression::Call { site, overloads, arguments } => {
                let mut values = [Value::Null; MAX_ARGUMENTS];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = self.evaluate(argument)?;
                }
                self.site = site.clone();
                self.call(overloads, &values[..arguments.len()])?
            }
        })
    }

    fn call(&mut self, overloads: &[&Method], arguments: &[Value]) -> Result {
        let fits = |method: &&&Method| method.accepts(arguments.iter().map(|&a| Type::of(a)));
        let method = match overloads {
            [only] => only,
            _ => overloads.iter().find(fits).unwrap_or(&overloads[0]),
        };
        if let Some(receiver) = method.receiver()
            && (arguments[0] == Value::Null || !receiver.accepts(Type::of(arguments[0])))
        {
            return Err(arguments[0].is_no(receiver));
        }
        // Whatever is done with a string may read all of it.
        let read = |&argument| self.str(argument).map_or(0, str::len);
        let texts = arguments.iter().filter(|argument| matches!(argument, Value::Text(_)));
        self.spend(texts.map(read).sum::<usize>() / 4)?;
        (method.run)(self, arguments)
    }

    /// The annotations bound to a label, or null if it is unset.
    pub fn bound(&mut self, label: Symbol) -> Result {
        let ids: Vec<_> = self.matched.bound(label).collect();
        if ids.is_empty() { Ok(Value::Null) } else { self.selection(ids) }
    }
}

/// Whether an exception of the class `thrown` is also one of the class `caught`.
fn is_a(thrown: &str, caught: &str) -> bool {
    match caught {
        "Throwable" | "Exception" => true,
        "RuntimeException" => {
            !matches!(thrown, "Exception" | "InvalidOffsetException" | "JapeException")
        }
        "GateException" if thrown == "InvalidOffsetException" => true,
        "IllegalArgumentException" if thrown == "NumberFormatException" => true,
        "StringIndexOutOfBoundsException" => thrown == "IndexOutOfBoundsException",
        _ => thrown == caught,
    }
}
