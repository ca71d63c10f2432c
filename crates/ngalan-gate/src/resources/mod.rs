//! GATE's processing resources, and the classes that name them.

mod gazetteer;
mod orthomatcher;
mod regex_splitter;
mod reset;
mod splitter;
mod tagger;
mod tokeniser;
mod transducer;

use std::path::Path;
use std::sync::Arc;

use ngalan_rules::jape::{Diagnostic, RunError};
use ngalan_rules::store::{Annotation, AnnotationId, Features, Set, Store, Symbol, Value};
use ngalan_text::Span;

use crate::error::Result;
use crate::saved::{Files, Parameters};
use gazetteer::Gazetteer;
use orthomatcher::Orthomatcher;
use regex_splitter::RegexSplitter;
use reset::Reset;
use tagger::Tagger;
use tokeniser::Tokeniser;
use transducer::Transducer;

const ANNIE: &str = "annie";
const CEBUANO: &str = "lang-cebuano";

/// A file that a resource reads unless told otherwise: its plugin, and its path under `resources`.
type DefaultFile<'a> = Option<(&'a str, &'a str)>;

/// The document being processed.
pub(crate) struct Subject<'a> {
    pub text: &'a str,
    pub store: &'a mut Store,
    /// The features of the document itself.
    pub features: Features,
}

/// A resource at work on one store, with its symbols and caches.
pub(crate) type Processor =
    Box<dyn FnMut(&mut Subject) -> std::result::Result<(), RunError> + Send + Sync>;

/// A loaded processing resource, which threads share.
pub(crate) trait Resource: Send + Sync {
    fn start(self: Arc<Self>, store: &mut Store) -> Processor;

    fn warnings(&self) -> Vec<Diagnostic> {
        Vec::new()
    }
}

type Steps = Vec<Arc<dyn Resource>>;

fn one(resource: impl Resource + 'static) -> Steps {
    vec![Arc::new(resource)]
}

/// Loads the steps that a resource of the application consists of.
pub(crate) fn build(mut parameters: Parameters) -> Result<Steps> {
    let (class, p) = (parameters.class.clone(), &mut parameters);
    let gazetteer = |p, plugin, index| Gazetteer::configure(p, Some((plugin, index))).map(one);
    let transducer = |p, grammar| Transducer::configure(p, grammar).map(one);
    let steps = match class.text().trim() {
        "gate.creole.annotdelete.AnnotationDeletePR" => one(Reset::configure(p)?),
        "gate.creole.tokeniser.SimpleTokeniser" => {
            let (files, set) = (p.files()?, p.set("annotationSetName")?);
            one(Tokeniser::load(&p.file("rulesURL", Some((ANNIE, tokeniser::RULES)))?, files, set)?)
        }
        "gate.creole.tokeniser.DefaultTokeniser" => tokeniser::with_grammar(p, ANNIE)?,
        "gate.creole.gazetteer.DefaultGazetteer" => gazetteer(p, ANNIE, "gazetteer/lists.def")?,
        "gate.creole.splitter.SentenceSplitter" => splitter::configure(p)?,
        "gate.creole.splitter.RegexSentenceSplitter" => one(RegexSplitter::configure(p)?),
        "gate.creole.POSTagger" => one(Tagger::configure(p, ANNIE, "heptag", ' ')?),
        "gate.creole.Transducer" => transducer(p, None)?,
        "gate.creole.ANNIETransducer" => transducer(p, Some((ANNIE, "NE/main.jape")))?,
        "gate.creole.orthomatcher.OrthoMatcher" => one(Orthomatcher::configure(p)?),

        // The Cebuano plugin's classes are ANNIE's with other defaults.
        "cebuano.CebuanoTokeniser" => tokeniser::with_grammar(p, CEBUANO)?,
        "cebuano.CebuanoGazetteer" => gazetteer(p, CEBUANO, "gazetteer/cebuano/lists.def")?,
        "cebuano.CebuanoGazetteerTokeniser" => gazetteer(p, CEBUANO, "tokeniser/lists.def")?,
        "cebtag.postag.CebuanoPOSTagger" => one(Tagger::configure(p, CEBUANO, "postag", '#')?),
        "cebuano.CebuanoTransducer" => transducer(p, Some((CEBUANO, "grammar/main.jape")))?,
        "cebuano.CebuanoTransducerPost" => transducer(p, Some((CEBUANO, "tokeniser/join.jape")))?,

        name => {
            let error = class.diagnose(format!("the processing resource `{name}` cannot be run"));
            let help = "only ANNIE's reset, tokenisers, gazetteer, sentence splitters, tagger, \
                        JAPE transducer and orthomatcher can; remove it, or switch it off";
            return Err(error.help(help).into());
        }
    };
    parameters.finish()?;
    Ok(steps)
}

/// A grammar in UTF-8 that works on the default set.
pub(crate) fn grammar(path: &Path) -> Result<Arc<dyn Resource>> {
    Ok(Arc::new(Transducer::load(path, Files::default(), "", "")?))
}

/// The set that a parameter names.
fn set_named(store: &mut Store, name: &str) -> Set {
    (!name.trim().is_empty()).then(|| store.symbol(name))
}

/// Adds an annotation that no rule made.
fn add(store: &mut Store, set: Set, kind: Symbol, span: Span, features: Features) -> AnnotationId {
    store.insert(Annotation { kind, span, features, set, rule: None })
}

/// The map of these names and texts.
fn text_features<'a>(
    store: &mut Store,
    entries: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Features {
    let entries: Vec<_> =
        entries.into_iter().map(|e| (store.symbol(e.0), store.text(e.1))).collect();
    store.features(&entries)
}

/// A feature of an annotation, if it is text.
fn text_feature(store: &Store, id: AnnotationId, name: Symbol) -> Option<&str> {
    match store.feature(store[id].features, name)? {
        Value::Text(text) => Some(store.name(text)),
        _ => None,
    }
}

/// The annotations of a type in the order of GATE's `OffsetComparator`: by start, then by end.
fn by_offset(store: &Store, set: Set, kind: Symbol) -> Vec<AnnotationId> {
    let mut ids = store.in_order(set, kind);
    ids.sort_by_key(|&id| store[id].span);
    ids
}
