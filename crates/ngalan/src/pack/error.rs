use std::path::PathBuf;

use ngalan_rules::jape::GrammarError;
use ngalan_rules::lexicon::LexiconError;
use ngalan_rules::lists::ListError;
use ngalan_sound::TableError;
use ngalan_text::LanguageError;

use super::{ListFileError, embedded};

/// A pack that could not be loaded, copied or made.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct PackError(Box<Fault>);

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(
        "{}: this is not a pack, which is a folder that holds pack.toml; \
         `ngalan pack copy` and `ngalan pack new` make one", .0.display()
    )]
    NotAPack(PathBuf),
    #[error("no pack called `{0}` ships; those that do are {names}", names = shipped_names())]
    NotShipped(String),
    #[error("{}: {cause}", path.display())]
    Manifest { path: PathBuf, cause: toml::de::Error },
    #[error("{}: {cause}", path.display())]
    Language { path: PathBuf, cause: LanguageError },
    #[error("{}: the pack is for no one language; add `language = \"...\"`", .0.display())]
    NoLanguage(PathBuf),
    #[error("{}: the file is not UTF-8; save it again with that encoding", .0.display())]
    NotUtf8(PathBuf),
    #[error("{}: {cause}", path.display())]
    Lexicon { path: PathBuf, cause: LexiconError },
    #[error(
        "{}: line {line}: a name is not marked properly; write it as `[LOC Cebu]`", path.display()
    )]
    Example { path: PathBuf, line: usize },
    #[error("{}: the folder is not empty; name a new one", .0.display())]
    Occupied(PathBuf),
    #[error("the text has no words to learn from")]
    NoText,
    #[error(transparent)]
    ListFile(#[from] ListFileError),
    #[error(transparent)]
    List(#[from] ListError),
    #[error(transparent)]
    Grammar(#[from] GrammarError),
    #[error(transparent)]
    Sound(#[from] TableError),
}

fn shipped_names() -> String {
    embedded::packs().collect::<Vec<_>>().join(", ")
}

impl From<Fault> for crate::Error {
    fn from(fault: Fault) -> Self {
        Self::Pack(PackError(Box::new(fault)))
    }
}
