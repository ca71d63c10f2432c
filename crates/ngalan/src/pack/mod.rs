//! Language packs: folders of plain text that say all that the rules know of a language.
//!
//! A [`Folder`] is the files of one pack. A [`Pack`] is a folder loaded, with all that it extends.
//! `docs/packs.md` describes the files.

mod check;
mod copy;
mod embedded;
mod error;
mod folder;
mod list_file;
mod manifest;
mod mine;
mod portable;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ngalan_rules::jape::Grammar;
use ngalan_rules::lexicon::{Lexicon, PosTagger};
use ngalan_rules::lists::{Affixes, ListMatcher, Lists, SoundScope};
use ngalan_rules::names::{NameMatcher, NameWords};
use ngalan_sound::Transcriber;
use ngalan_text::{Document, Language, Tokenizer};

use crate::Result;
pub use check::{Check, Mistake};
use error::Fault;
pub use error::PackError;
pub use folder::Folder;
use list_file::Compiler;
pub use list_file::ListFileError;
pub use manifest::{Credit, Manifest};
pub use mine::{Mined, Mining};

/// The pack that every other extends, unless it says otherwise.
const BASE: &str = "base";
const GRAMMAR: &str = "grammar/main.jape";
const GATE_INDEX: &str = "lists/lists.def";
const LEXICON: &str = "lexicon.txt";
const LEXICON_RULES: &str = "lexicon.rules";
const EXAMPLES: &str = "examples.txt";
const SOUND_TABLE: &str = "sound.csv";

/// All that is known of one language, ready to use. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Pack(Arc<Loaded>);

struct Loaded {
    language: Language,
    /// The pack itself, and then those that it extends.
    folders: Vec<Folder>,
    lists: Vec<Lists>,
    words: Words,
    tokenizer: Tokenizer,
    affixes: Affixes,
    transcriber: Transcriber,
    tagger: PosTagger,
    has_lexicon: bool,
}

/// The affixes, abbreviations and other words that are needed as plain text, as one list file.
pub(crate) struct Words(String);

impl Words {
    /// The entries of every list of this major type, each with its minor type.
    pub(crate) fn typed<'a>(&'a self, major: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let lines = list_file::lines(&self.0, Path::new("")).flatten();
        let lines = lines.filter(move |line| line.types().0 == major);
        lines.flat_map(|line| line.entries().map(move |entry| (entry, line.types().1)))
    }

    /// The entries of every list of this major type.
    pub(crate) fn of<'a>(&'a self, major: &'a str) -> impl Iterator<Item = &'a str> {
        self.typed(major).map(|(entry, _)| entry)
    }
}

impl Pack {
    /// The pack that ships for `language`. A language without one gets the base pack, and whatever
    /// generated lists there are for it.
    ///
    /// # Errors
    /// Only if a shipped pack is faulty, which the tests rule out.
    pub fn shipped(language: Language) -> Result<Self> {
        Self::load(Folder::shipped(embedded::pack_for(language).unwrap_or(BASE))?, language)
    }

    /// The pack in `folder`, for text in `language`.
    ///
    /// # Errors
    /// If a file cannot be read or is faulty. The grammar is read later, by [`Pack::grammar`].
    pub fn open(folder: impl Into<PathBuf>, language: Language) -> Result<Self> {
        Self::load(Folder::open(folder)?, language)
    }

    /// Loads a folder and all that it extends.
    ///
    /// # Errors
    /// As [`Pack::open`].
    pub fn load(folder: Folder, language: Language) -> Result<Self> {
        let folders = folder.lineage()?;
        let (lists, words) = load_lists(&folders, language)?;
        let (lexicon, rules) = (find(&folders, LEXICON)?, find(&folders, LEXICON_RULES)?);
        let has_lexicon = lexicon.is_some();
        let [(lexicon_path, lexicon), (rules_path, rules)] =
            [lexicon, rules].map(Option::unwrap_or_default);
        let lexicon = Lexicon::parse(&lexicon, '#')
            .map_err(|cause| Fault::Lexicon { path: lexicon_path, cause })?;
        let tagger = PosTagger::new(lexicon, &rules)
            .map_err(|cause| Fault::Lexicon { path: rules_path, cause })?;
        let transcriber = match find(&folders, SOUND_TABLE)? {
            Some((path, _)) => {
                Transcriber::load(path).map_err(Fault::from)?.with_language(language)
            }
            None => Transcriber::for_language(language),
        };
        Ok(Self(Arc::new(Loaded {
            tokenizer: Tokenizer::new(language, words.of("abbreviation")),
            affixes: Affixes::new(words.of("prefix"), words.of("suffix")),
            tagger: tagger.for_any_script(),
            language,
            folders,
            lists,
            words,
            transcriber,
            has_lexicon,
        })))
    }

    /// The language that it was loaded for.
    pub fn language(&self) -> Language {
        self.0.language
    }

    /// Whether this is only the base pack, for want of one for the language.
    pub fn is_fallback(&self) -> bool {
        self.0.folders.iter().all(|f| f.shipped_name().is_some() && f.language().is_none())
    }

    /// The tokeniser, which knows the pack's abbreviations.
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.0.tokenizer
    }

    /// The reader of spelling as sound.
    pub fn transcriber(&self) -> &Transcriber {
        &self.0.transcriber
    }

    /// The prefixes and suffixes that names take.
    pub fn affixes(&self) -> &Affixes {
        &self.0.affixes
    }

    /// The part-of-speech tagger. Without a lexicon it guesses every word.
    pub fn pos_tagger(&self) -> &PosTagger {
        &self.0.tagger
    }

    /// Joins the phrases of the lexicon into one token each, and gives every token its tag.
    pub fn add_parts_of_speech(&self, document: &mut Document) {
        let tagger = self.pos_tagger();
        tagger.join_phrases(document);
        let (mut names, mut tags) = (Vec::with_capacity(document.tokens.len()), Vec::new());
        for sentence in &document.sentences {
            let words: Vec<_> = sentence.clone().map(|token| document.word(token)).collect();
            tagger.tag(&words, &mut tags);
            names.extend(tags.iter().map(|&tag| tagger.name(tag).into()));
        }
        document.parts_of_speech = names;
    }

    /// A matcher, for one thread, of the pack's own lists.
    pub fn list_matcher(&self) -> ListMatcher {
        // The world lists have names in many scripts, and hearing those would slow every text.
        self.matcher(self.0.lists.clone(), SoundScope::LatinOnly)
    }

    /// A matcher of other lists, which knows the pack's affixes and sounds.
    pub fn matcher_of(&self, lists: Vec<Lists>) -> ListMatcher {
        self.matcher(lists, SoundScope::OtherScripts)
    }

    fn matcher(&self, lists: Vec<Lists>, scope: SoundScope) -> ListMatcher {
        let mut matcher = ListMatcher::new(lists, self.language(), self.affixes().clone());
        matcher.match_sounds(self.transcriber().clone(), scope);
        matcher
    }

    /// A name matcher, for one thread, that knows the pack's titles and connectors.
    pub fn name_matcher(&self) -> NameMatcher {
        let words = self.words();
        // `Negros Oriental` is not `Negros`, though `Cebu City` is `Cebu`.
        let places = words.typed("place_word").filter(|word| word.1 != "compass");
        let kinds = places.map(|word| word.0).chain(words.of("org_word"));
        let name_words = NameWords::new(words.of("title"), words.of("connector"), kinds);
        NameMatcher::new(self.language(), self.affixes().clone(), name_words)
    }

    /// Compiles the grammar. Each file is taken from the first pack of the lineage that has it, so
    /// a pack can replace one phase, or list the base phases beside its own.
    ///
    /// # Errors
    /// If a file is missing or faulty.
    pub fn grammar(&self) -> Result<Grammar> {
        self.grammar_noting(|_| {})
    }

    /// Its grammar, with the name of each file that went into it given to `note`.
    fn grammar_noting(&self, mut note: impl FnMut(&str)) -> Result<Grammar> {
        let read = |path: &Path| {
            let file = path.to_string_lossy().replace('\\', "/");
            note(&file);
            let found = find(&self.0.folders, &file).map_err(io::Error::other)?;
            found.map(|(_, text)| text).ok_or_else(|| io::ErrorKind::NotFound.into())
        };
        Ok(Grammar::load(Path::new(GRAMMAR), read).map_err(Fault::from)?)
    }

    pub(crate) fn words(&self) -> &Words {
        &self.0.words
    }

    pub(crate) fn has_lexicon(&self) -> bool {
        self.0.has_lexicon
    }
}

/// The path and text of `file` in the first of `folders` that has it.
fn find(folders: &[Folder], file: &str) -> Result<Option<(PathBuf, String)>> {
    for folder in folders {
        if let Some(text) = folder.read(file)? {
            return Ok(Some((folder.path().join(file), text.into_owned())));
        }
    }
    Ok(None)
}

/// Takes the lists that the build compiled as they are, and compiles all others into one more set.
fn load_lists(folders: &[Folder], language: Language) -> Result<(Vec<Lists>, Words)> {
    let (mut precompiled, mut compiler) = (Vec::new(), Compiler::default());
    for folder in folders {
        match folder.shipped_name().and_then(embedded::compiled) {
            Some(compiled) => precompiled.push(compiled),
            None => compile(folder, &mut compiler)?,
        }
    }
    for (path, source) in embedded::supplements(language) {
        match embedded::compiled(path) {
            Some(compiled) => precompiled.push(compiled),
            None => compiler.add(source, Path::new(path), Some(language)).map_err(Fault::from)?,
        }
    }
    let (lists, mut words) = compiler.finish();
    let mut sets = vec![lists];
    for (bytes, plain) in precompiled {
        sets.push(Lists::from_static(bytes).map_err(Fault::from)?);
        words.push_str(plain);
    }
    Ok((sets, Words(words)))
}

fn compile(folder: &Folder, compiler: &mut Compiler) -> Result<()> {
    let files = folder.files()?;
    if files.iter().any(|file| file == GATE_INDEX) {
        let index = folder.path().join(GATE_INDEX);
        let added = compiler.builder.add_index(&index, |path| std::fs::read_to_string(path));
        return Ok(added.map_err(Fault::from)?);
    }
    for file in files.iter().filter(|file| is_list(file)) {
        let source = folder.read(file)?.unwrap_or_default();
        compiler.add(&source, &folder.path().join(file), folder.language()).map_err(Fault::from)?;
    }
    Ok(())
}

fn is_list(file: &str) -> bool {
    file.starts_with("lists/") && file.to_lowercase().ends_with(".lst")
}
