use std::path::PathBuf;
use std::sync::Arc;

use ngalan_formats::TableFile;
use ngalan_gate::Application;
use ngalan_neural::{Model, Precision, Tagger};
use ngalan_text::Language;

use super::{Blend, Engine, Notice, Pipeline, RuleLabels, Stages};
use crate::Result;
use crate::learn::starter;
use crate::pack::Pack;
use crate::rules::{NameTable, Rules};

/// The choices that make a [`Pipeline`].
#[derive(Clone)]
#[must_use]
pub struct PipelineBuilder {
    language: Language,
    engine: Engine,
    pack: Choice<Pack>,
    model: Choice<Model>,
    names: Option<TableFile>,
    /// A saved application, and the folders of its plugins.
    application: Option<(PathBuf, Vec<PathBuf>)>,
    parts_of_speech: bool,
}

#[derive(Clone)]
enum Choice<T> {
    Shipped,
    Stored(PathBuf),
    Loaded(T),
}

impl PipelineBuilder {
    pub(super) fn new(language: Language) -> Self {
        Self {
            language,
            engine: Engine::default(),
            pack: Choice::Shipped,
            model: Choice::Shipped,
            names: None,
            application: None,
            parts_of_speech: false,
        }
    }

    /// Chooses the engine. The default is [`Engine::Auto`].
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses the pack in this folder in place of the one that ships.
    pub fn pack(self, folder: impl Into<PathBuf>) -> Self {
        Self { pack: Choice::Stored(folder.into()), ..self }
    }

    /// Uses a pack that is already loaded.
    pub fn with_pack(self, pack: Pack) -> Self {
        Self { pack: Choice::Loaded(pack), ..self }
    }

    /// Uses the model in this file in place of the starter.
    pub fn model(self, file: impl Into<PathBuf>) -> Self {
        Self { model: Choice::Stored(file.into()), ..self }
    }

    /// Uses a model that is already loaded.
    pub fn with_model(self, model: Model) -> Self {
        Self { model: Choice::Loaded(model), ..self }
    }

    /// Also finds the entries of this table of names.
    pub fn names(self, file: impl Into<TableFile>) -> Self {
        Self { names: Some(file.into()), ..self }
    }

    /// Runs a saved GATE application in place of the engine, with plugins from these folders.
    pub fn gate_application(self, file: impl Into<PathBuf>, plugins: Vec<PathBuf>) -> Self {
        Self { application: Some((file.into(), plugins)), ..self }
    }

    /// Also gives each token its part of speech. Phrases of the pack's lexicon become one token.
    pub fn parts_of_speech(self) -> Self {
        Self { parts_of_speech: true, ..self }
    }

    /// Loads and checks everything that tagging needs.
    ///
    /// # Errors
    ///
    /// If the pack, the model, the application or the table of names cannot be read, or is faulty.
    pub fn build(self) -> Result<Pipeline> {
        let Self { language, engine, pack, model, names, application, parts_of_speech } = self;
        let application = application.map(|(file, plugins)| Application::load(&file, &plugins));
        let application = application.transpose()?;
        let engine = if application.is_some() { Engine::Names } else { engine };
        let pack = match pack {
            Choice::Shipped => Pack::shipped(language)?,
            Choice::Stored(folder) => Pack::open(folder, language)?,
            Choice::Loaded(pack) => pack,
        };
        let mut notices = match application.as_ref().map(Application::warnings) {
            Some(warnings) => warnings.iter().map(|w| Notice::Application(w.to_string())).collect(),
            None => Vec::from_iter(pack.is_fallback().then_some(Notice::NoPack(language))),
        };
        let model = match (model, matches!(engine, Engine::Neural | Engine::Auto)) {
            (Choice::Shipped, true) => Some(starter()?),
            (Choice::Stored(file), true) => Some(Model::open(file)?),
            (Choice::Loaded(model), true) => Some(model),
            (Choice::Shipped, false) => None,
            (_, false) => {
                notices.push(Notice::ModelUnused(engine));
                None
            }
        };
        let table = names.clone().map(NameTable::open).transpose()?;
        if table.as_ref().is_some_and(|table| table.lists().lists().is_empty()) {
            notices.extend(names.map(|file| Notice::NoNames(file.path)));
        }
        Ok(Pipeline::of(Arc::new(Stages {
            rule_labels: model.as_ref().map(RuleLabels::of).unwrap_or_default(),
            blend: model.as_ref().map(Blend::of).unwrap_or_default(),
            tagger: model.map(|model| Tagger::new(model, Precision::default())).transpose()?,
            rules: matches!(engine, Engine::Rules | Engine::Auto)
                .then(|| Rules::new(&pack))
                .transpose()?,
            names: table,
            application,
            pack,
            engine,
            parts_of_speech,
            notices,
        })))
    }
}
