//! Compiles a grammar's blocks of Java, or says which construct is outside the subset.

mod call;
mod expression;
mod statement;

use ngalan_rules::jape::{CodeBlock, CodeRole, Diagnostic, Place};
use ngalan_text::WordTable;
use tree_sitter::{Node, Parser};

use super::tree::{Expression, Statement};
use super::value::Type;

/// Compiling and running both recurse.
const MAX_DEPTH: usize = 150;

type Result<T> = std::result::Result<T, Diagnostic>;

/// An expression, and what is known of its type.
type Typed = (Expression, Type);

/// All the code of one grammar.
#[derive(Default)]
pub(crate) struct Program {
    pub(super) blocks: Vec<Block>,
    pub(super) strings: WordTable,
    /// The first place that prints. Nothing is printed, and the user should be told.
    pub prints: Option<Place>,
}

pub(super) struct Block {
    pub place: Place,
    pub body: Statement,
    pub slots: usize,
}

/// Compiles the blocks of a grammar.
pub(crate) fn compile(blocks: &[CodeBlock]) -> Result<Program> {
    let mut program = Program::default();
    let mut parser = Parser::new();
    let has_java = parser.set_language(&tree_sitter_java::LANGUAGE.into()).is_ok();
    for CodeBlock { place, role } in blocks {
        let (place, labels) = match role {
            CodeRole::Action(labels) => (place.clone(), labels.as_slice()),
            CodeRole::Imports => (place.part(1..place.text().len() - 1), &[][..]),
            CodeRole::Controller => return Err(unsupported(place, "a controller block")),
        };
        let tree = parser.parse(place.text(), None).filter(|_| has_java);
        let tree = tree.ok_or_else(|| place.diagnose("this Java could not be parsed"))?;
        let mut compiler = Compiler {
            place: &place,
            program: &mut program,
            labels,
            scope: Vec::new(),
            slots: 0,
            depth: 0,
        };
        compiler.check_syntax(tree.root_node())?;
        // Imports only shorten names, and every name is checked where it is used.
        let code = parts(tree.root_node()).into_iter().filter(|n| n.kind() != "import_declaration");
        let body = match role {
            CodeRole::Imports => match code.into_iter().next() {
                Some(other) => return Err(compiler.refuse(other)),
                None => Statement::NOTHING,
            },
            _ => {
                Statement::Block(code.map(|node| compiler.statement(node)).collect::<Result<_>>()?)
            }
        };
        let slots = compiler.slots;
        program.blocks.push(Block { place, body, slots });
    }
    Ok(program)
}

fn unsupported(place: &Place, construct: &str) -> Diagnostic {
    let error = place.diagnose(format!("{construct} is outside the Java that can be run"));
    error.help("rewrite the action within the subset that docs/gate.md lists")
}

/// The named children of a node, without comments.
fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// The children of a node that stand in the field `name`.
fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).filter(Node::is_named).collect()
}

struct Compiler<'a> {
    place: &'a Place,
    program: &'a mut Program,
    /// The labels that have a variable ending in `Annots`.
    labels: &'a [String],
    /// The variables in scope. The place of each is its slot.
    scope: Vec<(&'a str, Type)>,
    slots: usize,
    depth: usize,
}

impl<'a> Compiler<'a> {
    fn source(&self, node: Node) -> &'a str {
        &self.place.text()[node.byte_range()]
    }

    fn place(&self, node: Node) -> Place {
        self.place.part(node.byte_range())
    }

    /// The error for a construct that has no name but its grammar's.
    fn refuse(&self, node: Node) -> Diagnostic {
        unsupported(&self.place(node), &format!("this {}", node.kind().replace('_', " ")))
    }

    fn check_syntax(&self, mut node: Node) -> Result<()> {
        if !node.has_error() {
            return Ok(());
        }
        while let Some(faulty) = node.children(&mut node.walk()).find(Node::has_error) {
            node = faulty;
        }
        Err(self.place(node).diagnose(match node.is_missing() {
            true => format!("expected `{}` in this Java", node.kind()),
            false => "this is not valid Java".to_owned(),
        }))
    }

    /// The child in a field that the node must have.
    fn field<'t>(&self, node: Node<'t>, name: &str) -> Result<Node<'t>> {
        node.child_by_field_name(name).ok_or_else(|| self.refuse(node))
    }

    /// The one named child of a node.
    fn inner<'t>(&self, node: Node<'t>) -> Result<Node<'t>> {
        if let [inner] = parts(node)[..] { Ok(inner) } else { Err(self.refuse(node)) }
    }

    /// Compiles a node one level down, forgetting afterwards the variables that it declares.
    fn nested<T>(&mut self, node: Node, compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(unsupported(&self.place(node), &format!("nesting {MAX_DEPTH} deep")));
        }
        let in_scope = self.scope.len();
        self.depth += 1;
        let compiled = compile(self);
        self.depth -= 1;
        self.scope.truncate(in_scope);
        compiled
    }

    fn declare(&mut self, name: Node, of: Type) -> usize {
        self.scope.push((self.source(name), of));
        self.slots = self.slots.max(self.scope.len());
        self.scope.len() - 1
    }

    fn string(&mut self, text: &str) -> usize {
        self.program.strings.intern(text) as usize
    }

    /// The name of a class, without package or type arguments.
    fn class_name(&self, node: Node) -> &'a str {
        let raw = self.source(node).split('<').next().unwrap_or_default();
        raw.rsplit('.').next().unwrap_or_default().trim()
    }

    fn resolve_type(&self, node: Node) -> Result<Type> {
        let known = Type::named(self.class_name(node)).filter(|_| node.kind() != "array_type");
        known.ok_or_else(|| {
            unsupported(&self.place(node), &format!("the type `{}`", self.source(node)))
        })
    }
}
