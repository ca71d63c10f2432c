//! Saved applications, made of resources that are written here.

mod java;
mod orthomatcher;
mod resources;
mod saved;

use std::fs;
use std::path::PathBuf;

use ngalan_gate::{Application, LoadError};
use ngalan_rules::store::{Store, Value};
use tempfile::TempDir;

const TOKENISER: &str = r#"
# Words may hold hyphens.
"UPPERCASE_LETTER" (LOWERCASE_LETTER|DASH_PUNCTUATION)* > Token;kind=word;orth=upperInitial;
UPPERCASE_LETTER (UPPERCASE_LETTER)+ \
  > Token;kind=word;orth=allCaps;
(LOWERCASE_LETTER)+ > Token; kind = word; orth = lowercase;
DECIMAL_DIGIT_NUMBER+ > Token;kind=number;
SPACE_SEPARATOR|CONTROL > SpaceToken;
OTHER_PUNCTUATION|OTHER_SYMBOL > Token;kind=punctuation;
"#;

/// A folder with an application in it.
struct Project {
    folder: TempDir,
    resources: Vec<String>,
}

/// A parameter that names a file beside the application.
fn file(name: &str, path: &str) -> String {
    url(name, &format!("$relpath${path}"))
}

fn url(name: &str, url: &str) -> String {
    let holder = "gate.util.persistence.PersistenceManager-URLHolder";
    format!(
        "<entry><string>{name}</string><{holder}><urlString>{url}</urlString></{holder}></entry>"
    )
}

fn text(name: &str, value: &str) -> String {
    format!("<entry><string>{name}</string><string>{value}</string></entry>")
}

fn resource(class: &str, parameters: &[String]) -> String {
    let parameters =
        format!("<initParams><localMap>{}</localMap></initParams>", parameters.join("\n"));
    format!("<pr>\n<resourceType>gate.creole.{class}</resourceType>\n{parameters}</pr>")
}

impl Project {
    fn empty() -> Self {
        Self { folder: TempDir::new().unwrap(), resources: Vec::new() }
    }

    /// A project whose first step is the tokeniser.
    fn new() -> Self {
        let rules = [file("rulesURL", "words.rules")];
        Self::empty().write("words.rules", TOKENISER).step("tokeniser.SimpleTokeniser", &rules)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn step(mut self, class: &str, parameters: &[String]) -> Self {
        self.resources.push(resource(class, parameters));
        self
    }

    fn grammar(self, source: &str) -> Self {
        let name = format!("grammar{}.jape", self.resources.len());
        self.write(&name, source).step("Transducer", &[file("grammarURL", &name)])
    }

    /// Loads the application whose element has this content.
    fn load_xml(&self, content: &str, plugins: &[PathBuf]) -> Result<Application, LoadError> {
        let root = "gate.util.persistence.GateApplication";
        let xml = format!("<{root}><application>{content}</application></{root}>");
        fs::write(self.path("test.gapp"), xml).unwrap();
        Application::load(&self.path("test.gapp"), plugins)
    }

    fn load_with(&self, plugins: &[PathBuf]) -> Result<Application, LoadError> {
        let class = "<resourceType>gate.creole.SerialAnalyserController</resourceType>";
        let members = self.resources.join("\n");
        self.load_xml(&format!("{class}<prList><localList>{members}</localList></prList>"), plugins)
    }

    fn load(&self) -> Application {
        self.load_with(&[]).unwrap_or_else(|error| panic!("{error}"))
    }

    fn refusal(&self) -> String {
        self.load_with(&[]).err().expect("it loaded").to_string()
    }

    fn run(&self, text: &str, kinds: &str, features: &str) -> Vec<String> {
        run(&self.load(), text, kinds, features)
    }
}

/// The annotations of `kinds`, in order, as `Type[text]` and those of `features` that they have.
fn run(application: &Application, text: &str, kinds: &str, features: &str) -> Vec<String> {
    let mut runner = application.runner();
    let store: &Store = runner.annotate(text, |_| {}).unwrap_or_else(|error| panic!("{error}"));
    let mut found: Vec<_> = store.ids().map(|id| store[id]).collect();
    found.retain(|annotation| kinds.split(' ').any(|kind| kind == store.name(annotation.kind)));
    found.sort_by_key(|annotation| annotation.span);
    let describe = |annotation: ngalan_rules::store::Annotation| {
        let feature = |name| match store.feature(annotation.features, store.find_symbol(name)?)? {
            Value::Text(text) => Some(format!(" {}", store.name(text))),
            other => Some(format!(" {other:?}")),
        };
        let set = annotation.set.map_or(String::new(), |set| format!("{}:", store.name(set)));
        let features: String = features.split(' ').filter_map(feature).collect();
        format!(
            "{set}{}[{}]{features}",
            store.name(annotation.kind),
            &text[annotation.span.range()]
        )
    };
    found.into_iter().map(describe).collect()
}
