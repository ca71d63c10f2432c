use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use ngalan_text::{Document, Language};

use crate::Result;
use crate::pack::Pack;
use crate::rules::{NameTable, NameTableWorker, Rules, RulesWorker};

/// What finds the names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    /// Only the entries of the user's table of names, if any.
    Names,
    /// The pack's lists and grammar, and the name matcher.
    Rules,
    /// The neural tagger alone.
    Neural,
    /// The best combination of the others.
    #[default]
    Auto,
}

/// A name that is not an [`Engine`]'s.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not an engine; use `names`, `rules`, `neural` or `auto`")]
pub struct EngineError(String);

impl Engine {
    /// Every engine.
    pub const ALL: [Self; 4] = [Self::Names, Self::Rules, Self::Neural, Self::Auto];

    /// The name that users type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Names => "names",
            Self::Rules => "rules",
            Self::Neural => "neural",
            Self::Auto => "auto",
        }
    }
}

impl FromStr for Engine {
    type Err = EngineError;

    fn from_str(name: &str) -> Result<Self, EngineError> {
        let found = Self::ALL.into_iter().find(|engine| engine.name() == name);
        found.ok_or_else(|| EngineError(name.to_owned()))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Something that the user should be told once, though it is no error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// No pack ships for this language, so its script's defaults are used.
    NoPack(Language),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPack(language) => write!(
                f,
                "no pack for `{language}`, so its script's defaults are used; \
                 `ngalan pack new` starts one from raw text"
            ),
        }
    }
}

/// The choices that make a [`Pipeline`].
#[derive(Clone, Debug)]
pub struct PipelineBuilder {
    language: Language,
    engine: Engine,
    pack: Option<PathBuf>,
    names: Option<PathBuf>,
    parts_of_speech: bool,
}

impl PipelineBuilder {
    /// Chooses the engine. The default is [`Engine::Auto`].
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses the pack in this folder in place of the one that ships.
    pub fn pack(self, folder: impl Into<PathBuf>) -> Self {
        Self { pack: Some(folder.into()), ..self }
    }

    /// Also finds the entries of this table of names.
    pub fn names(self, file: impl Into<PathBuf>) -> Self {
        Self { names: Some(file.into()), ..self }
    }

    /// Also gives each token its part of speech. Phrases of the pack's lexicon become one token.
    pub fn parts_of_speech(self) -> Self {
        Self { parts_of_speech: true, ..self }
    }

    /// Loads and checks everything that tagging needs.
    ///
    /// # Errors
    ///
    /// If the pack or the table of names cannot be read, or is faulty.
    pub fn build(self) -> Result<Pipeline> {
        let Self { language, engine, pack, names, parts_of_speech } = self;
        let pack = match pack {
            Some(folder) => Pack::open(folder, language)?,
            None => Pack::shipped(language)?,
        };
        let notices = pack.is_fallback().then_some(Notice::NoPack(language)).into_iter().collect();
        let rules = (engine != Engine::Names).then(|| Rules::new(&pack)).transpose()?;
        let names = names.map(NameTable::open).transpose()?;
        Ok(Pipeline(Arc::new(Stages { pack, engine, rules, names, parts_of_speech, notices })))
    }
}

/// Everything needed to tag one language. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Pipeline(Arc<Stages>);

struct Stages {
    pack: Pack,
    engine: Engine,
    rules: Option<Rules>,
    names: Option<NameTable>,
    parts_of_speech: bool,
    notices: Vec<Notice>,
}

impl Pipeline {
    /// Starts a pipeline for `language`.
    pub fn builder(language: Language) -> PipelineBuilder {
        PipelineBuilder {
            language,
            engine: Engine::default(),
            pack: None,
            names: None,
            parts_of_speech: false,
        }
    }

    /// The language that it tags.
    pub fn language(&self) -> Language {
        self.0.pack.language()
    }

    /// What it knows of that language.
    pub fn pack(&self) -> &Pack {
        &self.0.pack
    }

    /// The user's table of names, if it was given one.
    pub fn names(&self) -> Option<&NameTable> {
        self.0.names.as_ref()
    }

    /// The engine that it runs.
    pub fn engine(&self) -> Engine {
        self.0.engine
    }

    /// What a front end should tell the user, a line each.
    pub fn notices(&self) -> &[Notice] {
        &self.0.notices
    }

    /// The buffers and caches for one thread. Keep it: it gets faster as it meets words again.
    pub fn worker(&self) -> Worker {
        let rules = self.0.rules.as_ref().map(Rules::worker);
        let names = self.names().map(|names| names.worker(self.pack()));
        Worker { pipeline: self.clone(), rules, names }
    }
}

/// Runs a [`Pipeline`] on one thread.
pub struct Worker {
    pipeline: Pipeline,
    rules: Option<RulesWorker>,
    names: Option<NameTableWorker>,
}

impl Worker {
    /// The pipeline that it runs.
    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    /// Tokenises the documents that have no tokens, and replaces the entities of all.
    ///
    /// A document's result depends on that document alone.
    pub fn tag(&mut self, documents: &mut [Document]) {
        for document in documents {
            if document.tokens.is_empty() {
                self.pipeline.pack().tokenizer().tokenize(document);
            }
            match &mut self.rules {
                Some(rules) => rules.tag(document, self.names.as_mut()),
                None => {
                    document.entities.clear();
                    self.names.iter_mut().for_each(|names| names.overlay(document));
                }
            }
            if self.pipeline.0.parts_of_speech {
                self.pipeline.pack().add_parts_of_speech(document);
            }
        }
    }
}
