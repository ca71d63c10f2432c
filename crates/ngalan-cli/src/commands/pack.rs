use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ngalan::pack::{Folder, Mining};
use ngalan_formats::{Harmless, Labels, read_documents};
use ngalan_text::{Document, Language};

use crate::arguments::{DictionaryArguments, InputArguments};
use crate::output::{note, write_to};

/// Make, copy, check and list language packs
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

const EXAMPLES: &str = "\
Examples:
  ngalan pack list
  ngalan pack new news/ --lang ilo --english local-news.txt --dictionary ilo-eng.tsv -o ilocano
  ngalan pack copy ceb -o my-cebuano
  ngalan pack check my-cebuano
  ngalan tag report.txt --lang ceb --pack my-cebuano";

#[derive(Debug, clap::Subcommand)]
enum Action {
    New(New),
    /// Copy out a shipped pack, to edit
    #[command(after_help = EXAMPLES)]
    Copy {
        /// The pack's name, or its language
        pack: String,
        /// Copy the base grammar into it too
        #[arg(long)]
        grammar: bool,
        /// The new folder
        #[arg(long, short, value_name = "DIR")]
        output: PathBuf,
    },
    /// Load a pack, and test it against its example sentences
    #[command(after_help = EXAMPLES)]
    Check {
        /// The pack's folder, or the name of a shipped pack
        pack: PathBuf,
        /// The language of the examples, if the pack names none
        #[arg(long, short, value_name = "L")]
        lang: Option<Language>,
    },
    /// List the packs that ship, or one pack's files with their sources and licences
    #[command(after_help = EXAMPLES)]
    List {
        /// A pack's folder, or the name of a shipped pack
        pack: Option<PathBuf>,
    },
}

/// Start a pack by mining names, clue words, abbreviations and affixes from raw text
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
struct New {
    /// Files or folders of text in the language, in any format that `tag` reads
    #[arg(required = true)]
    text: Vec<PathBuf>,
    /// The language: ISO 639-1 or 639-3
    #[arg(long, short, value_name = "L")]
    lang: Language,
    /// English news about the region, to mine for names
    #[arg(long, value_name = "PATH")]
    english: Vec<PathBuf>,
    /// A dictionary: on each line a word, its English, and optionally its part of speech
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    #[command(flatten)]
    dictionaries: DictionaryArguments,
    /// The shipped pack to add to [default: the language's own, or else `base`]
    #[arg(long, value_name = "PACK")]
    extends: Option<String>,
    /// The new folder
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    input: InputArguments,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match self.action {
            Action::New(new) => new.run(),
            Action::Copy { pack, grammar, output } => {
                Ok(Folder::shipped(&pack)?.copy_to(&output, grammar)?)
            }
            Action::Check { pack, lang } => check(&find(&pack)?, lang),
            Action::List { pack: Some(pack) } => list_files(&find(&pack)?),
            Action::List { pack: None } => list_packs(),
        }
    }
}

impl New {
    fn run(self) -> Result<()> {
        let options = self.input.options(Labels::Ignore);
        let read = |paths: &[PathBuf]| -> Result<Vec<Document>> {
            let documents = paths.iter().map(|path| read_documents(path, &options));
            Ok(documents.collect::<Result<Vec<_>, _>>()?.concat())
        };
        let dictionary = self.dictionary.map(|path| self.dictionaries.rows(&path)).transpose()?;
        let mining = Mining {
            language: self.lang,
            text: read(&self.text)?,
            english: read(&self.english)?,
            dictionary: dictionary.unwrap_or_default(),
            extends: self.extends,
        };
        let mined = mining.write_pack(&self.output)?;
        write_to(None, |out| {
            Ok(mined.iter().try_for_each(|(list, size)| writeln!(out, "{size:>7}  {list}"))?)
        })?;
        let folder = self.output.display();
        note(format_args!(
            "have a speaker read {folder}/lists/clues.lst, then tag with `--lang {} --pack {folder}`",
            self.lang
        ));
        Ok(())
    }
}

/// The folder at `path`, or else the shipped pack that a bare name stands for.
fn find(path: &Path) -> Result<Folder> {
    let name = path.to_str().filter(|name| !path.exists() && !name.contains(['/', '\\']));
    Ok(name.map_or_else(|| Folder::open(path), Folder::shipped)?)
}

fn check(folder: &Folder, language: Option<Language>) -> Result<()> {
    let check = folder.check(language)?;
    check.warnings.iter().for_each(note);
    let right = check.examples - check.mistakes.len();
    write_to(None, |out| {
        for mistake in &check.mistakes {
            writeln!(out, "{}: line {}", mistake.path.display(), mistake.line)?;
            writeln!(out, "  expected  {}", Harmless(&mistake.expected))?;
            writeln!(out, "  found     {}", Harmless(&mistake.found))?;
            if !mistake.reasons.is_empty() {
                writeln!(out, "  because   {}", Harmless(&mistake.reasons.join(", ")))?;
            }
        }
        Ok(writeln!(out, "The pack loads, and {right} of {} examples pass.", check.examples)?)
    })?;
    ensure!(check.mistakes.is_empty(), "the pack gets some of its examples wrong");
    Ok(())
}

fn list_packs() -> Result<()> {
    write_to(None, |out| {
        for folder in Folder::all_shipped() {
            let folder = folder?;
            let (path, manifest) = (folder.path().display(), folder.manifest());
            let note = manifest.note.as_ref().map(|note| format!(". {note}")).unwrap_or_default();
            writeln!(out, "{path:<12} {}{note}", manifest.name)?;
        }
        Ok(())
    })
}

fn list_files(folder: &Folder) -> Result<()> {
    write_to(None, |out| {
        for file in folder.files()? {
            if let Some(credit) = folder.manifest().credit(&file) {
                let (licence, source) = (Harmless(&credit.licence), Harmless(&credit.source));
                writeln!(out, "{}\t{licence}\t{source}", Harmless(&file))?;
            }
        }
        Ok(())
    })
}
