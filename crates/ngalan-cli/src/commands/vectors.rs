use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use ngalan::learn::vectors::{AlignedVectors, SkipGram, WordVectors};
use ngalan::read_sentences;
use ngalan_formats::{Harmless, Labels};
use ngalan_text::{Language, fold};

use crate::arguments::{DictionaryArguments, InputArguments, Threads};
use crate::failure::wrong_call;
use crate::language_file::LanguageFile;
use crate::output;
use crate::progress::{Share, say};

/// Train word vectors, align them across languages, and look at them
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

const EXAMPLES: &str = "\
Examples:
  ngalan vectors train news.txt --lang uzb -o uzb.vec
  ngalan vectors align tur=tur.vec uzb=uzb.vec --dictionary uzb=uzb-tur.tsv -o turkic.vec
  ngalan vectors nearest turkic.vec uzb:shahar --lang tur";

#[derive(Debug, clap::Subcommand)]
enum Action {
    Train(Train),
    Align(Align),
    Nearest(Nearest),
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match self.action {
            Action::Train(train) => train.run(),
            Action::Align(align) => align.run(),
            Action::Nearest(nearest) => nearest.run(),
        }
    }
}

/// Learn word vectors from raw text, by structured skip-gram with subwords
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
struct Train {
    /// Files or folders of text, in any format that `tag` reads
    #[arg(required = true)]
    text: Vec<PathBuf>,
    /// The language, such as am, amh or uzb-Cyrl
    #[arg(short, long)]
    lang: Language,
    /// The length of each vector
    #[arg(long, value_name = "N", default_value_t = SkipGram::default().dimensions)]
    dimensions: usize,
    /// How many words on each side are predicted
    #[arg(long, value_name = "N", default_value_t = SkipGram::default().window)]
    window: usize,
    /// Random contexts for each real one
    #[arg(long, value_name = "N", default_value_t = SkipGram::default().negatives)]
    negatives: usize,
    /// Passes over the text
    #[arg(long, value_name = "N", default_value_t = SkipGram::default().epochs)]
    epochs: usize,
    /// Leave out words that occur less often
    #[arg(long, value_name = "N", default_value_t = SkipGram::default().min_count)]
    min_count: usize,
    /// Learn each word by itself, as Ling et al. do
    #[arg(long)]
    no_subwords: bool,
    /// The same seed and threads give the same file
    #[arg(long, value_name = "N", default_value_t = SkipGram::default().seed)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    input: InputArguments,
}

#[derive(Debug, clap::Args)]
struct Destination {
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the first line, which counts words and dimensions
    #[arg(long)]
    no_header: bool,
}

impl Destination {
    /// Calls `make` only once the file is known to be writable.
    fn write(&self, make: impl FnOnce() -> Result<WordVectors>) -> Result<()> {
        output::write_to(self.output.as_deref(), |out| {
            let vectors = make()?;
            if self.no_header { vectors.write_without_header(out) } else { vectors.write(out) }?;
            say(format!("{} words, {} dimensions", vectors.len(), vectors.dimensions()));
            Ok(())
        })
    }
}

impl Train {
    fn run(self) -> Result<()> {
        let settings = SkipGram {
            dimensions: self.dimensions,
            window: self.window,
            negatives: self.negatives,
            epochs: self.epochs,
            subwords: !self.no_subwords,
            min_count: self.min_count,
            seed: self.seed,
            threads: self.threads.get().get(),
        };
        settings.check().map_err(wrong_call)?;
        self.destination.write(|| {
            let documents =
                read_sentences(&self.text, &self.input.options(Labels::Ignore), self.lang)?;
            let bar = Share::new("Learning vectors");
            Ok(settings.train(&documents, self.lang, |share| bar.set(share))?)
        })
    }
}

/// Map several languages' vectors into one space, by multiCCA
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
struct Align {
    /// Each language's vectors, as word2vec or fastText text
    #[arg(value_name = "L=FILE", required = true, num_args = 2..)]
    vectors: Vec<LanguageFile>,
    /// Word pairs between L and the pivot, which is the one language that is given none
    #[arg(short, long, value_name = "L=FILE", required = true)]
    dictionary: Vec<LanguageFile>,
    #[command(flatten)]
    dictionaries: DictionaryArguments,
    /// Read only so many words of each file
    #[arg(long, value_name = "N", default_value = "200000")]
    limit: NonZeroUsize,
    #[command(flatten)]
    destination: Destination,
}

impl Align {
    fn run(self) -> Result<()> {
        let same = |a: &LanguageFile, b: &LanguageFile| a.language.code() == b.language.code();
        if let Some(stray) =
            self.dictionary.iter().find(|pairs| !self.vectors.iter().any(|file| same(file, pairs)))
        {
            let code = stray.language.code();
            return Err(wrong_call(format!("`{code}` has a dictionary; add {code}=VECTORS")));
        }
        let (others, pivots): (Vec<_>, Vec<_>) = (self.vectors.iter())
            .partition(|file| self.dictionary.iter().any(|pairs| same(file, pairs)));
        let [pivot] = pivots[..] else {
            return Err(wrong_call("give a --dictionary for every language but one, the pivot"));
        };
        let read = |file: &LanguageFile| WordVectors::read_first(&file.path, self.limit.get());
        self.destination.write(|| {
            let mut space = AlignedVectors::new(pivot.language, &read(pivot)?);
            for file in others {
                let mut pairs = Vec::new();
                for dictionary in self.dictionary.iter().filter(|pairs| same(file, pairs)) {
                    pairs.extend(self.dictionaries.pairs(&dictionary.path)?);
                }
                let alignment = space.add(file.language, &read(file)?, &pairs)?;
                say(format!("{} to {}: {alignment}", file.language.code(), pivot.language.code()));
            }
            Ok(space.merged())
        })
    }
}

/// List the words closest to some words, with their cosines
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
struct Nearest {
    /// Vectors, as word2vec or fastText text
    file: PathBuf,
    /// In an aligned file, with their language: uzb:shahar
    #[arg(required = true)]
    words: Vec<String>,
    /// The language of the answers
    #[arg(short, long)]
    lang: Option<Language>,
    /// How many to list for each word
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10)]
    count: usize,
}

impl Nearest {
    fn run(self) -> Result<()> {
        let vectors = WordVectors::read(&self.file)?;
        let is_aligned = vectors.iter().all(|(word, _)| marked(word).is_some());
        let prefix = self.lang.filter(|_| is_aligned).map(|lang| format!("{}:", lang.code()));
        let prefix = prefix.unwrap_or_default();
        if !vectors.iter().any(|(word, _)| word.starts_with(&prefix)) {
            bail!("{}: no word starts with `{prefix}`", self.file.display());
        }
        output::write_to(None, |out| {
            for word in &self.words {
                let folded = match marked(word) {
                    Some((language, rest)) => {
                        format!("{}:{}", language.code(), fold(rest, language))
                    }
                    None => format!(
                        "{prefix}{}",
                        fold(word, self.lang.unwrap_or(Language::UNDETERMINED))
                    ),
                };
                let key = if vectors.get(word).is_some() { word } else { &folded };
                let query = vectors.get(key).with_context(|| {
                    let hint = if is_aligned { "; write words as LANGUAGE:word" } else { "" };
                    format!("{}: there is no vector for `{word}`{hint}", self.file.display())
                })?;
                let wanted = |other: &str| other != key && other.starts_with(&prefix);
                for (other, cosine) in vectors.nearest(query, self.count, wanted) {
                    writeln!(out, "{word}\t{}\t{cosine:.3}", Harmless(other))?;
                }
            }
            Ok(())
        })
    }
}

/// The language and the word of `uzb:shahar`.
fn marked(word: &str) -> Option<(Language, &str)> {
    let (code, rest) = word.split_once(':')?;
    Some((code.parse().ok()?, rest))
}
