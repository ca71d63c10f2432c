use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ArgGroup;
use ngalan::pack::Pack;
use ngalan::project::Projector;
use ngalan::read_sentences;
use ngalan_formats::{
    Format, Labels, Origin, ReadOptions, Record, WriteOptions, Writer, read_documents,
};
use ngalan_text::{Document, Language, Tokenizer};

use crate::arguments::{DictionaryArguments, InputArguments};
use crate::language_file::LanguageFile;
use crate::output;

/// Carry labels into another language, across a translation or through a dictionary
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("bridge").args(["onto", "dictionary"]).required(true).multiple(true))]
pub struct Arguments {
    /// The labelled corpus and its language, such as eng=news.conll
    #[arg(value_name = "L=FILE")]
    source: LanguageFile,
    /// The language to carry the labels into
    #[arg(short, long)]
    lang: Language,
    /// The corpus in that language: a line of text, or a CoNLL sentence, for each of its sentences
    #[arg(long, value_name = "FILE")]
    onto: Option<PathBuf>,
    /// Words and their translations, a pair a line, in either order. Without --onto, the corpus is
    /// translated word by word
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    #[command(flatten)]
    dictionaries: DictionaryArguments,
    /// Any text in that language, to choose among a word's translations
    #[arg(long, value_name = "FILE", conflicts_with = "onto")]
    text: Option<PathBuf>,
    /// Labels to leave out, such as MISC
    #[arg(long, value_name = "LABEL", value_delimiter = ',')]
    drop: Vec<String>,
    /// Write CoNLL to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: InputArguments,
}

const EXAMPLES: &str = "\
Examples:
  ngalan project eng=news.conll --onto news.amh.txt --lang amh --drop MISC -o amh.conll
  ngalan project eng=news.conll --dictionary ceb-eng.tsv --text cebuano.txt --lang ceb

Words that may or may not be names are tagged `?`, which `ngalan train` reads as unknown.";

impl Arguments {
    pub fn run(self) -> Result<()> {
        let source = read_source(&self.source, &self.input.options(Labels::Require))?;
        let mut projector = Projector::new(self.source.language, self.lang);
        projector.dropped = self.drop;
        if let Some(path) = &self.dictionary {
            projector.dictionary = self.dictionaries.pairs(path)?;
        }

        // `--from` tells the corpus's format, which its translation seldom shares.
        let reading = ReadOptions { format: None, ..self.input.options(Labels::Ignore) };
        let labelled = if let Some(path) = &self.onto {
            let pack = Pack::shipped(self.lang)?;
            projector.project(&source, &read_translation(path, reading, pack.tokenizer())?)
        } else {
            projector
                .translate(&source, &read_sentences(self.text.as_slice(), &reading, self.lang)?)
        };
        let labelled =
            labelled.with_context(|| format!("cannot project {}", self.source.path.display()))?;

        let summary = summary(&source, &labelled, &projector.dropped);
        output::write_to(self.output.as_deref(), |out| {
            let options = WriteOptions::new(Format::Conll);
            let mut writer = Writer::new(out, options);
            writer.write(
                options.render(vec![Record::new(labelled, Origin::new(&self.source.path))])?,
            )?;
            Ok(writer.finish()?)
        })?;
        output::note(summary);
        Ok(())
    }
}

fn read_source(source: &LanguageFile, options: &ReadOptions) -> Result<Vec<Document>> {
    let mut documents = read_documents(&source.path, options)?;
    let pack = Pack::shipped(source.language)?;
    for document in documents.iter_mut().filter(|document| document.tokens.is_empty()) {
        tokenize_line(document, pack.tokenizer());
        ngalan_formats::fit_tokens(document);
    }
    Ok(documents)
}

/// CoNLL keeps its tokens and sentences. In any other file, a line or a record is one sentence.
fn read_translation(
    path: &Path,
    mut options: ReadOptions,
    tokenizer: &Tokenizer,
) -> Result<Vec<Document>> {
    if matches!(Format::of_path(path), None | Some(Format::Text)) {
        options.format = Some(Format::Lines);
    }
    let mut documents = read_documents(path, &options)?;
    documents
        .iter_mut()
        .filter(|document| document.tokens.is_empty())
        .for_each(|d| tokenize_line(d, tokenizer));
    Ok(documents)
}

/// Translators split and join sentences, so the line is the unit, whatever its punctuation.
fn tokenize_line(document: &mut Document, tokenizer: &Tokenizer) {
    tokenizer.tokenize(document);
    document.sentences.truncate(1);
    if let Some(sentence) = document.sentences.first_mut() {
        sentence.end = document.tokens.len();
    }
}

/// How many of each label arrived, and how much is unknown.
fn summary(source: &[Document], labelled: &Document, dropped: &[String]) -> String {
    let mut counts = BTreeMap::<&str, (usize, usize)>::new();
    for entity in source.iter().flat_map(|document| &document.entities) {
        counts.entry(&entity.label).or_default().1 += 1;
    }
    for entity in &labelled.entities {
        counts.entry(&entity.label).or_default().0 += 1;
    }
    counts.retain(|label, _| !dropped.iter().any(|dropped| dropped == label));
    let counts: Vec<_> =
        counts.iter().map(|(label, (found, of))| format!("{label} {found} of {of}")).collect();
    let unknown: usize = labelled.unknown.iter().map(|&span| labelled.tokens_in(span).len()).sum();
    let share = 100.0 * unknown as f64 / labelled.tokens.len().max(1) as f64;
    format!("carried {}; {share:.1}% of tokens are unknown", counts.join(", "))
}
