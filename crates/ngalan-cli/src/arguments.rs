//! Arguments that several commands share.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::thread;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use ngalan::{Engine, Pipeline, PipelineBuilder};
use ngalan_formats::{
    Batch, DictionaryRow, Encoding, Format, Labels, ReadOptions, Reader, TableFile, files_in,
    read_dictionary,
};
use ngalan_text::Language;

use crate::output::note;

/// What finds the names.
#[derive(Debug, clap::Args)]
pub struct PipelineArguments {
    /// The language: ISO 639-1 or 639-3, with an optional script (am, amh, uzb-Cyrl)
    #[arg(long, short, value_name = "L")]
    pub lang: Language,
    /// A model from `train` or `adapt`, in place of the starter
    #[arg(long, short, value_name = "MODEL")]
    pub model: Option<PathBuf>,
    /// A pack's folder, in place of the one that ships for the language
    #[arg(long, value_name = "DIR")]
    pub pack: Option<PathBuf>,
    /// Your own names: a text file, or a table with the columns name, label and perhaps code
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
    /// The encoding of --names, if not UTF-8
    #[arg(long, value_name = "NAME", requires = "names")]
    names_encoding: Option<Encoding>,
    /// What finds the names
    #[arg(long, value_name = "E", default_value_t, value_parser = one_of::<Engine>(Engine::ALL.map(Engine::name)))]
    pub engine: Engine,
}

impl PipelineArguments {
    pub fn names(&self) -> Option<TableFile> {
        self.names.clone().map(|path| TableFile { path, encoding: self.names_encoding })
    }

    /// Its choices, for any language. The pack is for `--lang` alone.
    pub fn builder_for(&self, language: Language) -> PipelineBuilder {
        let mut builder = Pipeline::builder(language).engine(self.engine);
        if let Some(file) = &self.model {
            builder = builder.model(file);
        }
        if let Some(folder) = self.pack.as_ref().filter(|_| language.code() == self.lang.code()) {
            builder = builder.pack(folder);
        }
        if let Some(file) = self.names() {
            builder = builder.names(file);
        }
        builder
    }
}

/// Builds the pipeline, and tells the user what it has to say.
pub fn build(builder: PipelineBuilder) -> Result<Pipeline> {
    let pipeline = builder.build()?;
    pipeline.notices().iter().for_each(note);
    Ok(pipeline)
}

#[derive(Debug, clap::Args)]
pub struct Threads {
    /// How many threads do the work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn get(&self) -> NonZeroUsize {
        self.threads.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

/// Parses a number of threads that a system can start.
pub fn thread_count() -> impl TypedValueParser<Value = NonZeroUsize> {
    RangedU64ValueParser::<usize>::new().range(1..=1024).try_map(NonZeroUsize::try_from)
}

/// How files are read.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArguments {
    /// The format, if the extension does not tell
    #[arg(long, value_name = "F", value_parser = formats(Format::is_readable))]
    from: Option<Format>,
    /// The encoding of every file of text, if not UTF-8 (windows-1252, windows-1256, koi8-r, ...)
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The column or field that holds the text; repeat it to join several
    #[arg(long, value_name = "NAME")]
    text_column: Vec<String>,
}

impl InputArguments {
    pub fn options(&self, labels: Labels) -> ReadOptions {
        ReadOptions {
            format: self.from,
            encoding: self.encoding,
            labels,
            text_columns: self.text_column.clone(),
            ..ReadOptions::default()
        }
    }
}

/// How dictionaries are read.
#[derive(Debug, clap::Args)]
pub struct DictionaryArguments {
    /// The encoding of --dictionary, if not UTF-8
    #[arg(long, value_name = "NAME", requires = "dictionary")]
    dictionary_encoding: Option<Encoding>,
}

impl DictionaryArguments {
    pub fn rows(&self, path: &Path) -> Result<Vec<DictionaryRow>> {
        Ok(read_dictionary(TableFile { path: path.into(), encoding: self.dictionary_encoding })?)
    }

    pub fn pairs(&self, path: &Path) -> Result<Vec<(String, String)>> {
        Ok(self.rows(path)?.into_iter().map(|row| (row.word, row.translation)).collect())
    }
}

/// Parses the name of a format that passes `test`.
pub fn formats(test: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    one_of::<Format>(Format::ALL.into_iter().filter(move |&format| test(format)).map(Format::name))
}

/// Parses one of `names`.
pub fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// The files that the user named, one after another.
pub struct Inputs {
    first: Reader,
    rest: Vec<PathBuf>,
    options: ReadOptions,
}

impl Inputs {
    /// Opens the first file. A folder stands for its files, and `-` or nothing for standard input.
    pub fn open(paths: &[PathBuf], options: ReadOptions) -> Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            files.append(&mut files_in(path)?);
        }
        let first = open(files.first().map_or(Path::new("-"), |first| first), &options)?;
        Ok(Self { first, rest: files.into_iter().skip(1).collect(), options })
    }

    /// The format of the first file.
    pub fn format(&self) -> Format {
        self.first.format()
    }

    pub fn are_several(&self) -> bool {
        !self.rest.is_empty()
    }

    pub fn batches(self) -> impl Iterator<Item = ngalan_formats::Result<Batch>> + Send {
        let Self { first, rest, options } = self;
        first.chain(rest.into_iter().flat_map(move |path| {
            let (reader, fault) = match open(&path, &options) {
                Ok(reader) => (Some(reader), None),
                Err(fault) => (None, Some(Err(fault))),
            };
            reader.into_iter().flatten().chain(fault)
        }))
    }
}

/// Opens a file, and says which columns it reads unless that goes without saying.
fn open(path: &Path, options: &ReadOptions) -> ngalan_formats::Result<Reader> {
    let reader = if path == "-" {
        // Someone who is typing wants an answer to each line.
        let typed = io::IsTerminal::is_terminal(&io::stdin()).then_some(Format::Lines);
        let options = ReadOptions { format: options.format.or(typed), ..options.clone() };
        Reader::new("stdin", io::stdin(), &options)
    } else {
        Reader::open(path, options)
    }?;
    let is_table = matches!(reader.format(), Format::Csv | Format::Tsv | Format::Xlsx);
    reader.columns().iter().filter(|columns| is_table || columns.text != ["text"]).for_each(note);
    Ok(reader)
}
