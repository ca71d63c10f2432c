//! The JAPE transducer: a grammar and its Java.

use std::path::Path;
use std::sync::Arc;

use ngalan_rules::jape::{self, Diagnostic, Grammar, Sets};
use ngalan_rules::store::Store;

use super::{DefaultFile, Processor, Resource, Subject, set_named};
use crate::error::Result;
use crate::java::{self, Interpreter, Program};
use crate::saved::{Files, Parameters};

pub(super) struct Transducer {
    grammar: Arc<Grammar>,
    program: Program,
    input: String,
    output: String,
}

impl Transducer {
    pub fn configure(parameters: &mut Parameters, default: DefaultFile) -> Result<Self> {
        let (input, output) = (parameters.set("inputASName")?, parameters.set("outputASName")?);
        Self::load(&parameters.file("grammarURL", default)?, parameters.files()?, &input, &output)
    }

    pub fn load(path: &Path, files: Files, input: &str, output: &str) -> Result<Self> {
        let grammar = Arc::new(Grammar::load_with_code(path, |path| files.decode(path))?);
        let program = java::compile(grammar.code_blocks())?;
        Ok(Self { grammar, program, input: input.to_owned(), output: output.to_owned() })
    }
}

impl Resource for Transducer {
    fn start(self: Arc<Self>, store: &mut Store) -> Processor {
        let mut transducer = jape::Transducer::new(self.grammar.clone());
        let mut interpreter = Interpreter::new(&self.program, store);
        let sets =
            Sets { input: set_named(store, &self.input), output: set_named(store, &self.output) };
        Box::new(move |Subject { text, store, features }| {
            let mut session = interpreter.session(&self.program, text, features, sets);
            transducer.run_with(text, store, sets, &mut |block, matched, store| {
                session.run(block, matched, store)
            })
        })
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let printing = self.program.prints.iter();
        let printing =
            printing.map(|place| place.diagnose("what this grammar prints is discarded"));
        self.grammar.warnings().iter().cloned().chain(printing).collect()
    }
}
