//! Calls of methods and constructors, which are looked up in the library.

use tree_sitter::Node;

use super::{Compiler, Result, Typed, parts, unsupported};
use crate::java::library::{self, Method, Owner};
use crate::java::tree::Expression;
use crate::java::value::{Type, Value};

impl Compiler<'_> {
    pub(super) fn invocation(&mut self, node: Node) -> Result<Typed> {
        let name = self.field(node, "name")?;
        let mut arguments = Vec::new();
        let class = match node.child_by_field_name("object") {
            // Grammars import these statically.
            None => Some("Utils"),
            Some(object) if self.names_class(object) => Some(self.class_name(object)),
            Some(object) => {
                arguments.push(self.expression(object)?);
                None
            }
        };
        let class = match class {
            Some("out" | "err" | "Out" | "Err") => {
                let place = self.place(node);
                self.program.prints.get_or_insert(place);
                Some("Out")
            }
            class => class,
        };
        self.arguments(node, &mut arguments)?;
        self.call(name, class, self.source(name), arguments)
    }

    /// Whether this is a dotted name that begins with no variable, as `gate.Utils` is.
    fn names_class(&mut self, mut node: Node) -> bool {
        let (is_dotted, last) = (node.kind() == "field_access", self.class_name(node));
        while node.kind() == "field_access"
            && let Some(object) = node.child_by_field_name("object")
        {
            node = object;
        }
        let is_constant = last.len() > 3 && !last.contains(char::is_lowercase);
        node.kind() == "identifier"
            && (is_dotted || last.starts_with(char::is_uppercase))
            && !is_constant
            && self.variable(self.source(node)).is_none()
    }

    pub(super) fn creation(&mut self, node: Node) -> Result<Typed> {
        if parts(node).iter().any(|part| part.kind() == "class_body") {
            return Err(unsupported(&self.place(node), "an anonymous class"));
        }
        let class = self.field(node, "type")?;
        let (of, mut arguments) = (self.resolve_type(class)?, Vec::new());
        self.arguments(node, &mut arguments)?;
        let name = match self.class_name(class) {
            name if of == Type::Exception => {
                let message = arguments.into_iter().next().map(|argument| argument.0);
                let message = Box::new(message.unwrap_or(Expression::Constant(Value::Null)));
                return Ok((Expression::Exception(self.string(name), message), of));
            }
            "LinkedList" | "Vector" => "ArrayList",
            "LinkedHashSet" => "HashSet",
            "LinkedHashMap" => "HashMap",
            "StringBuffer" => "StringBuilder",
            name => name,
        };
        // A box's constructor does what its `valueOf` does.
        let boxes = of.is_number() || matches!(of, Type::Boolean | Type::String);
        self.call(class, Some(name), if boxes { "valueOf" } else { "new" }, arguments)
    }

    fn arguments(&mut self, node: Node, arguments: &mut Vec<Typed>) -> Result<()> {
        for argument in parts(self.field(node, "arguments")?) {
            arguments.push(self.expression(argument)?);
        }
        Ok(())
    }

    /// A call of a static method of `class`, or else of a method of the first argument.
    fn call(
        &self,
        at: Node,
        class: Option<&str>,
        name: &str,
        arguments: Vec<Typed>,
    ) -> Result<Typed> {
        let (arguments, types): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
        let is_owner = |method: &&Method| match method.owner {
            Owner::Class(owner) => class == Some(owner),
            Owner::Instance(receiver) => class.is_none() && receiver.accepts(types[0]),
        };
        let named = || library::methods().filter(|method| method.name == name).filter(is_owner);
        let overloads: Vec<_> = named().filter(|m| m.accepts(types.iter().copied())).collect();
        let Some(first) = overloads.first() else {
            let owner = class.map_or_else(|| format!("{:?}", types[0]), str::to_owned);
            let given = &types[usize::from(class.is_none())..];
            let given: Vec<_> = given.iter().map(|given| format!("{given:?}")).collect();
            let call = format!("`{owner}.{name}({})`", given.join(", ")).replace("Any", "Object");
            let error = unsupported(&self.place(at), &call);
            let others = library::methods().filter(is_owner).map(|method| method.name);
            return Err(if named().next().is_some() { error } else { error.choices(name, others) });
        };
        // With every type known, the first overload is the one that will run.
        let is_certain =
            !types.contains(&Type::Any) || overloads.iter().all(|m| m.result == first.result);
        let result = if is_certain { first.result } else { Type::Any };
        Ok((Expression::Call { site: at.byte_range(), overloads, arguments }, result))
    }
}
