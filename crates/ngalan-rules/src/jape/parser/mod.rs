//! Reads the files of a grammar by recursive descent, expanding macros and templates on the way.

mod action;
mod lexer;
mod pattern;
mod value;

use std::rc::Rc;

use foldhash::HashMap;

use super::automaton::Builder;
use super::grammar::Phase;
use super::syntax::{CodeBlock, CodeRole, Control, Kind, Literal, Name, Pattern, Rule, Tables};
use super::{Diagnostic, Place};
use action::Actions;
pub use lexer::unescape;
use lexer::{KEYWORDS, Lexer, Token};

type Result<T> = std::result::Result<T, Diagnostic>;

const CONTROLS: [(&str, Control); 5] = [
    ("brill", Control::Brill),
    ("all", Control::All),
    ("appelt", Control::Appelt),
    ("first", Control::First),
    ("once", Control::Once),
];

/// What the files read so far have defined.
#[derive(Default)]
pub(super) struct Definitions {
    pub tables: Tables,
    pub phases: Vec<Phase>,
    pub warnings: Vec<Diagnostic>,
    macros: HashMap<String, Macro>,
    templates: HashMap<String, Literal>,
    /// By source, and by whether it must match a whole value.
    regexes: HashMap<(String, bool), u32>,
}

enum Macro {
    Pattern(Rc<Pattern>),
    Actions(Actions),
}

struct Options {
    control: Control,
    match_group: bool,
    negation_grouping: bool,
    input: Vec<Kind>,
}

impl Default for Options {
    fn default() -> Self {
        Self { control: Control::Brill, match_group: false, negation_grouping: true, input: vec![] }
    }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    defined: &'a mut Definitions,
    /// Those of the phase being read.
    options: Options,
    /// How many brackets or braces are open.
    nesting: usize,
}

impl Definitions {
    /// Reads one file, and returns the paths that it lists as further phases.
    pub fn read(&mut self, file: &Place) -> Result<Vec<Place>> {
        let lexer = Lexer::new(file)?;
        Parser { lexer, defined: self, options: Options::default(), nesting: 0 }.file()
    }
}

impl<'a> Parser<'a> {
    fn file(&mut self) -> Result<Vec<Place>> {
        if self.eat_keyword("MultiPhase")? {
            self.name("the grammar's name")?;
        }
        if self.lexer.token == Token::Keyword("Phases") {
            let paths = self.lexer.paths()?;
            if paths.is_empty() {
                return Err(self.lexer.place().diagnose("this list names no phase"));
            }
            return Ok(paths);
        }
        while let Token::Keyword(keyword) = self.lexer.token
            && (keyword == "Imports" || keyword.starts_with("Controller"))
        {
            self.lexer.advance()?;
            self.code(if keyword == "Imports" { CodeRole::Imports } else { CodeRole::Controller })?;
        }
        if self.lexer.token != Token::Keyword("Phase") {
            return Err(self.expected("`Phase:` or `MultiPhase:`"));
        }
        while self.eat_keyword("Phase")? {
            self.phase()?;
        }
        Ok(Vec::new())
    }

    fn phase(&mut self) -> Result<()> {
        self.name("the phase's name")?;
        self.options = Options::default();
        loop {
            if self.eat_keyword("Input")? {
                while matches!(self.lexer.token, Token::Name(_) | Token::Quoted(_)) {
                    let kind = self.kind()?;
                    self.options.input.push(kind);
                }
            } else if self.eat_keyword("Options")? {
                while matches!(self.lexer.token, Token::Name(_)) {
                    self.option()?;
                }
            } else {
                break;
            }
        }
        let (mut rules, mut builder) = (Vec::new(), Builder::default());
        while !matches!(self.lexer.token, Token::End | Token::Keyword("Phase")) {
            if self.eat_keyword("Rule")? {
                rules.push(self.rule(&mut builder)?);
            } else if self.eat_keyword("Macro")? {
                self.macro_definition()?;
            } else if self.eat_keyword("Template")? {
                let name = self.name("the template's name")?;
                self.expect("=")?;
                let value = self.value()?;
                self.defined.templates.insert(name.to_owned(), value);
            } else {
                return Err(self.stray_item());
            }
        }
        let Options { control, match_group, mut input, .. } = std::mem::take(&mut self.options);
        input.sort_unstable();
        input.dedup();
        let automaton = builder.finish(&self.defined.tables);
        self.defined.phases.push(Phase { input, control, match_group, rules, automaton });
        Ok(())
    }

    fn stray_item(&self) -> Diagnostic {
        let error = self.expected("`Rule:`, `Macro:`, `Template:` or `Phase:`");
        match self.lexer.token {
            Token::Keyword("Input" | "Options") => error.help("it belongs right after `Phase:`"),
            Token::Sign(":" | "{") | Token::Name("delete" | "retype" | "update") => {
                error.help("actions are separated by commas")
            }
            Token::Name(name) if KEYWORDS.contains(&name) => {
                error.help(format!("write `{name}:`, with no space before the colon"))
            }
            Token::Name(name) => error.choices(name, ["Rule", "Macro", "Template", "Phase"]),
            _ => error,
        }
    }

    fn option(&mut self) -> Result<()> {
        let name_place = self.lexer.place();
        let name = self.name("an option")?;
        self.expect("=")?;
        let place = self.lexer.place();
        let value = self.name("the option's value")?.to_lowercase();
        match name.to_lowercase().as_str() {
            "control" => match CONTROLS.iter().find(|control| control.0 == value) {
                Some(&(_, control)) => self.options.control = control,
                None => self.defined.warnings.push(
                    place
                        .diagnose(format!("unknown control style `{value}` is ignored"))
                        .choices(&value, CONTROLS.map(|control| control.0)),
                ),
            },
            "matchgroup" => self.options.match_group = matches!(&*value, "true" | "yes" | "y"),
            "negationgrouping" => {
                self.options.negation_grouping = !matches!(&*value, "false" | "no" | "n");
            }
            "debug" => {}
            _ => self.defined.warnings.push(
                name_place
                    .diagnose(format!("unknown option `{name}` is ignored"))
                    .choices(name, ["control", "debug", "matchGroup", "negationGrouping"]),
            ),
        }
        Ok(())
    }

    fn rule(&mut self, builder: &mut Builder) -> Result<Rule> {
        let place = self.lexer.place();
        let name = self.name("the rule's name")?;
        let priority = if self.eat_keyword("Priority")? { self.integer()? } else { 0 };
        let pattern = self.choice()?;
        self.expect("-->")?;
        let added = builder.add(&pattern).map_err(|limit| {
            place.diagnose(format!("rule `{name}` is too large")).help(limit.to_string())
        })?;
        self.warn_of_unseen_types(&place, &added.steps);

        let Actions { actions, labels } = self.actions()?;
        let names = &mut self.defined.tables.names;
        if let Some((label, place)) = labels.iter().find(|used| !added.labels.contains(&used.0)) {
            let label = names.word(*label);
            return Err(place
                .diagnose(format!("the pattern of rule `{name}` has no label `{label}`"))
                .help(format!("label a group by writing `( ... ):{label}`"))
                .choices(label, added.labels.iter().map(|&label| names.word(label))));
        }
        Ok(Rule { name: names.intern(name), place, priority, labels: added.labels, actions })
    }

    /// A type that is missing from `Input:` is the commonest reason for a rule never to match.
    fn warn_of_unseen_types(&mut self, rule: &Place, steps: &[u32]) {
        let Definitions { tables, warnings, .. } = self.defined;
        let input = &self.options.input;
        let steps = steps.iter().map(|&step| &tables.steps[step]);
        let tests = steps.flat_map(|step| step.required.iter().chain(&step.forbidden));
        let mut kinds = tests.map(|&test| tables.tests[test].kind);
        if let Some(kind) = kinds.find(|kind| !input.is_empty() && !input.contains(kind)) {
            let (name, kind) = (rule.text(), tables.kinds.word(kind));
            let warning = format!("rule `{name}` tests `{kind}`, which this phase cannot see");
            warnings.push(rule.diagnose(warning).help(format!("add `{kind}` to `Input:`")));
        }
    }

    fn macro_definition(&mut self) -> Result<()> {
        let name = self.name("the macro's name")?;
        let body = match self.at_action() {
            true => Macro::Actions(self.actions()?),
            false => Macro::Pattern(self.choice()?),
        };
        self.defined.macros.insert(name.to_owned(), body);
        Ok(())
    }

    /// The macro that the current token, `name`, refers to.
    fn find_macro(&self, name: &str) -> Result<&Macro> {
        self.defined.macros.get(name).ok_or_else(|| {
            let error = self.lexer.place().diagnose(format!("no macro `{name}` is defined yet"));
            let known = self.defined.macros.keys().map(String::as_str);
            error.help("a macro must be defined before it is used").choices(name, known)
        })
    }

    /// Takes a block of Java, and returns its number unless it is empty.
    fn code(&mut self, role: CodeRole) -> Result<Option<usize>> {
        if !self.at("{") {
            return Err(self.expected("`{`"));
        }
        if self.lexer.at_empty_block() {
            self.lexer.advance()?;
            self.expect("}")?;
            return Ok(None);
        }
        let code = &mut self.defined.tables.code;
        code.push(CodeBlock { place: self.lexer.code_block()?, role });
        Ok(Some(code.len() - 1))
    }

    fn at(&self, sign: &'static str) -> bool {
        self.lexer.token == Token::Sign(sign)
    }

    fn eat_token(&mut self, token: Token<'_>) -> Result<bool> {
        let found = self.lexer.token == token;
        if found {
            self.lexer.advance()?;
        }
        Ok(found)
    }

    fn eat(&mut self, sign: &'static str) -> Result<bool> {
        self.eat_token(Token::Sign(sign))
    }

    fn eat_keyword(&mut self, keyword: &'static str) -> Result<bool> {
        self.eat_token(Token::Keyword(keyword))
    }

    fn expect(&mut self, sign: &'static str) -> Result<()> {
        if self.eat(sign)? { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        self.lexer.place().diagnose(match self.lexer.token {
            Token::End => format!("expected {wanted}, but the file ends"),
            Token::Quoted(_) => format!("expected {wanted}, found a string"),
            _ => format!("expected {wanted}, found `{}`", self.lexer.written()),
        })
    }

    fn name(&mut self, wanted: &str) -> Result<&'a str> {
        let Token::Name(name) = self.lexer.token else { return Err(self.expected(wanted)) };
        self.lexer.advance()?;
        Ok(name)
    }

    fn integer(&mut self) -> Result<i64> {
        let Token::Integer(n) = self.lexer.token else { return Err(self.expected("a number")) };
        self.lexer.advance()?;
        Ok(n)
    }

    /// Takes a name, bare or quoted, and numbers it.
    fn numbered(&mut self, wanted: &str, number: fn(&mut Tables, &str) -> u32) -> Result<u32> {
        let number = match &self.lexer.token {
            Token::Name(name) => number(&mut self.defined.tables, name),
            Token::Quoted(name) => number(&mut self.defined.tables, name),
            _ => return Err(self.expected(wanted)),
        };
        self.lexer.advance()?;
        Ok(number)
    }

    fn kind(&mut self) -> Result<Kind> {
        self.numbered("an annotation type", |tables, name| tables.kinds.intern(name))
    }

    fn feature(&mut self) -> Result<Name> {
        self.numbered("a feature's name", |tables, name| tables.names.intern(name))
    }

    fn label(&mut self) -> Result<Name> {
        if !matches!(self.lexer.token, Token::Name(_) | Token::Integer(_)) {
            return Err(self.expected("a label"));
        }
        let label = self.defined.tables.names.intern(self.lexer.written());
        self.lexer.advance()?;
        Ok(label)
    }

    /// Parses something that may hold more of its own kind, without overflowing the stack.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        const MAX_NESTING: usize = 64;
        if self.nesting == MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} deep");
            return Err(self.lexer.place().diagnose(message));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }
}
