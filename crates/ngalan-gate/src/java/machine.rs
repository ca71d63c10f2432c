//! The state in which actions run.

use foldhash::HashMap;
use ngalan_rules::jape::{Diagnostic, JavaRegex, Match, Outcome, Sets};
use ngalan_rules::store::{Features, Store, Symbol};
use ngalan_text::{Offsets, Span, Unit};

use super::Program;
use super::heap::Heap;
use super::tree::{Jump, Site};
use super::value::{Abort, Result, Type, Value, exception};

/// The steps that a grammar's Java may take on any document, and the further ones for each byte.
///
/// Allocation is paid for in steps, so this bounds memory too.
const FUEL: usize = 100_000_000;
const FUEL_PER_BYTE: usize = 200;

/// What one thread keeps between runs of one grammar's code on one store.
pub(crate) struct Interpreter {
    strings: Vec<Symbol>,
    /// By source, and by whether it must match a whole string.
    regexes: HashMap<(Symbol, bool), JavaRegex>,
    heap: Heap,
}

/// One document's runs of code.
pub(crate) struct Session<'a> {
    interpreter: &'a mut Interpreter,
    program: &'a Program,
    text: &'a str,
    offsets: Offsets<'a>,
    features: &'a mut Features,
    sets: Sets,
    fuel: usize,
}

/// One run of one action.
pub(super) struct Machine<'a, 'text> {
    pub store: &'a mut Store,
    pub matched: Match<'a>,
    pub heap: &'a mut Heap,
    pub strings: &'a [Symbol],
    pub text: &'text str,
    pub document_features: &'a mut Features,
    pub sets: Sets,
    pub ends_phase: bool,
    /// What is being run, for messages.
    pub site: Site,
    regexes: &'a mut HashMap<(Symbol, bool), JavaRegex>,
    offsets: &'a mut Offsets<'text>,
    fuel: &'a mut usize,
}

impl Interpreter {
    pub fn new(program: &Program, store: &mut Store) -> Self {
        let strings = program.strings.words().map(|string| store.symbol(string)).collect();
        Self { strings, regexes: HashMap::default(), heap: Heap::default() }
    }

    /// Begins a document, whose own features are `features`.
    pub fn session<'a>(
        &'a mut self,
        program: &'a Program,
        text: &'a str,
        features: &'a mut Features,
        sets: Sets,
    ) -> Session<'a> {
        let (offsets, fuel) = (Offsets::new(text, Unit::Utf16), FUEL + FUEL_PER_BYTE * text.len());
        Session { interpreter: self, program, text, offsets, features, sets, fuel }
    }
}

impl Session<'_> {
    /// Runs the block of this number for a match.
    pub fn run(
        &mut self,
        block: usize,
        matched: Match<'_>,
        store: &mut Store,
    ) -> std::result::Result<Outcome, Diagnostic> {
        let Interpreter { strings, regexes, heap } = self.interpreter;
        let block = &self.program.blocks[block];
        heap.reset(block.slots);
        let mut machine = Machine {
            store,
            matched,
            heap,
            strings,
            text: self.text,
            document_features: self.features,
            sets: self.sets,
            ends_phase: false,
            site: 0..1,
            regexes,
            offsets: &mut self.offsets,
            fuel: &mut self.fuel,
        };
        let ended = machine.execute(&block.body).map_err(|abort| {
            let (place, rule) = (block.place.part(machine.site.clone()), matched.rule());
            let rule = machine.store.name(rule);
            match abort {
                Abort::Thrown(thrown) => {
                    place.diagnose(format!("rule `{rule}` threw {}: {}", thrown.0, thrown.1))
                }
                Abort::OutOfFuel => {
                    place.diagnose(format!("the Java of rule `{rule}` does not end")).help(format!(
                        "a grammar's Java may take {FUEL} steps on a document, and \
                         {FUEL_PER_BYTE} more for each byte; look for an endless loop"
                    ))
                }
            }
        });
        Ok(Outcome { ends_rule: ended? == Some(Jump::Return), ends_phase: machine.ends_phase })
    }
}

impl Machine<'_, '_> {
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        *self.fuel = self.fuel.checked_sub(steps).ok_or(Abort::OutOfFuel)?;
        Ok(())
    }

    /// The text of a string.
    pub fn str(&self, value: Value) -> Result<&str> {
        Ok(self.store.name(value.symbol()?))
    }

    /// A new string.
    pub fn string(&mut self, text: &str) -> Result {
        self.spend(text.len() + 16)?;
        Ok(Value::Text(self.store.symbol(text)))
    }

    /// What Java's `toString` gives.
    pub fn display(&mut self, value: Value) -> Result<String> {
        let text = match value {
            Value::List(_) | Value::Set(_) => {
                // A list may hold itself, so inner lists are not spelt out.
                let members = self.members(value)?.into_iter().map(|member| self.scalar(member));
                format!("[{}]", members.collect::<Result<Vec<_>>>()?.join(", "))
            }
            _ => self.scalar(value)?,
        };
        Ok(text)
    }

    fn scalar(&mut self, value: Value) -> Result<String> {
        let text = match value {
            Value::Null => "null".to_owned(),
            Value::Bool(truth) => truth.to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::Char(unit) => String::from_utf16_lossy(&[unit]),
            Value::Text(symbol) => self.store.name(symbol).to_owned(),
            Value::Builder(builder) => self.heap.builders[builder].clone(),
            Value::Content(span) => self.text[span.range()].to_owned(),
            Value::Exception { class, message } => {
                format!("{}: {}", self.store.name(class), self.store.name(message))
            }
            _ => format!("{:?}", Type::of(value)),
        };
        self.spend(text.len())?;
        Ok(text)
    }

    /// The compiled form of a string that is a regular expression.
    pub fn regex(&mut self, source: Value, whole: bool) -> Result<(&JavaRegex, &Store)> {
        const STEPS_PER_COMPILATION: usize = 100_000;
        let key = (source.symbol()?, whole);
        if !self.regexes.contains_key(&key) {
            let compile = if whole { JavaRegex::whole } else { JavaRegex::anywhere };
            self.spend(STEPS_PER_COMPILATION)?;
            let regex = compile(self.str(source)?);
            self.regexes.insert(key, regex.map_err(|e| exception("PatternSyntaxException", e))?);
        }
        Ok((&self.regexes[&key], self.store))
    }

    /// Java's offset for a byte of the text.
    pub fn offset(&mut self, byte: u32) -> Value {
        self.offsets.offset_of(byte as usize).into()
    }

    /// The byte of the text at a node or an offset, if there is one.
    pub fn byte(&mut self, place: Value) -> Result<Option<u32>> {
        if let Value::Node(byte) = place {
            return Ok(Some(byte));
        }
        let offset = usize::try_from(place.integer()?).ok();
        Ok(offset.and_then(|offset| self.offsets.byte_of(offset)).map(|byte| byte as u32))
    }

    /// The span between two nodes or offsets, which must be in order and in the text.
    pub fn span_between(&mut self, start: Value, end: Value) -> Result<Span> {
        match (self.byte(start)?, self.byte(end)?) {
            (Some(start), Some(end)) if start <= end => Ok(Span { start, end }),
            _ => Err(exception(
                "InvalidOffsetException",
                "the offsets are reversed or outside the text",
            )),
        }
    }
}
