use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use ngalan::learn::vectors::WordVectors;
use ngalan::learn::{Model, Recipe, Training, VectorTable, starter};
use ngalan::pack::Pack;
use ngalan_formats::Labels;
use ngalan_text::{Document, Language};

use crate::failure::wrong_call;
use crate::language_file::LanguageFile;
use crate::learning;

/// Train a tagger on labelled corpora
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Corpora, each after its language. L:0.5=FILE draws half of one in each epoch
    #[arg(required = true, value_name = "L=FILE")]
    corpora: Vec<Corpus>,
    /// Labelled data that decides when to stop
    #[arg(long, value_name = "L=FILE")]
    dev: Vec<LanguageFile>,
    /// Unlabelled text, for habits of case, word vectors and self-training
    #[arg(long, value_name = "L=FILE")]
    text: Vec<LanguageFile>,
    /// What to start from: starter, none or a model file [default: starter]
    #[arg(long, value_name = "MODEL")]
    init: Option<PathBuf>,
    /// The network and settings of Bharadwaj et al. (2016), from random weights
    #[arg(long, value_parser = ["paper"])]
    preset: Option<String>,
    /// Fixed word vectors, as a word2vec or fastText text file
    #[arg(long, value_name = "FILE")]
    vectors: Vec<PathBuf>,
    /// Your own pack for a language. Tag with the same one
    #[arg(long, value_name = "L=DIR")]
    pack: Vec<LanguageFile>,
    /// A source to credit in the model file
    #[arg(long, value_name = "TEXT")]
    credit: Vec<String>,
    /// Passes over the data [default: to suit its size]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroUsize>,
    #[command(flatten)]
    options: learning::Options,
}

const EXAMPLES: &str = "\
Examples:
  ngalan train swa=train.conll --dev swa=dev.conll -o swa.model
  ngalan train hau=100-sentences.conll --text hau=news.txt -o hau.model
  ngalan train tur=tur.conll uzb=uzb.conll --preset paper --set shape=false -o turkic.model

Ctrl-C stops training and keeps the best model so far.";

/// `L=FILE`, or `L:SHARE=FILE`.
#[derive(Clone, Debug)]
struct Corpus {
    file: LanguageFile,
    share: f32,
}

impl FromStr for Corpus {
    type Err = anyhow::Error;

    fn from_str(argument: &str) -> Result<Self> {
        let (head, path) = argument.split_at(argument.find('=').unwrap_or(0));
        let (language, share) = head.split_once(':').unwrap_or((head, "1"));
        let share = share.parse().ok().filter(|share| *share > 0.0 && *share <= 100.0);
        Ok(Self {
            file: format!("{language}{path}").parse().map_err(anyhow::Error::msg)?,
            share: share.context("the share after `:` must be above 0 and at most 100")?,
        })
    }
}

fn read_labelled(file: &LanguageFile, options: &learning::Options) -> Result<Vec<Document>> {
    let documents = options.read(&file.path, Labels::Require)?;
    ensure!(
        documents.iter().any(|document| !document.entities.is_empty()),
        "{}: the corpus has no labelled names; it needs lines such as `Nairobi B-LOC`",
        file.path.display()
    );
    Ok(documents)
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let start = self.start()?;
        let mut recipe = match (&start, &self.preset) {
            (Some(start), _) => Recipe::continuing(start),
            (None, Some(_)) => Recipe::paper(),
            (None, None) => Recipe::default(),
        };
        recipe.settings.epochs = self.epochs.map(usize::from);
        let mut training = Training::new(self.options.adjust(recipe, start.is_some())?);
        if let Some(start) = start {
            training = training.starting_from(start);
        }
        for pack in &self.pack {
            training.use_pack(Pack::open(&pack.path, pack.language)?);
        }
        for Corpus { file, share } in &self.corpora {
            training.add_corpus(file.language, read_labelled(file, &self.options)?, *share)?;
        }
        for dev in &self.dev {
            training.add_dev(dev.language, read_labelled(dev, &self.options)?)?;
        }
        for text in &self.text {
            training.add_text(text.language, self.options.read(&text.path, Labels::Ignore)?)?;
        }
        let language = self.corpora[0].file.language;
        let is_alone = self.corpora.iter().all(|corpus| corpus.file.language == language);
        for path in &self.vectors {
            let language = if is_alone { language } else { Language::UNDETERMINED };
            training.model_mut().add_vectors(VectorTable::new(&WordVectors::read(path)?, language));
        }
        self.credit.into_iter().for_each(|credit| training.model_mut().add_credit(credit));
        self.options.run(training)
    }

    fn start(&self) -> Result<Option<Model>> {
        match (&self.init, &self.preset) {
            (Some(init), _) if init == "none" => Ok(None),
            (None, Some(_)) => Ok(None),
            (Some(_), Some(_)) => {
                Err(wrong_call("--preset starts from random weights; leave out --init"))
            }
            (Some(init), None) if init != "starter" => Ok(Some(Model::open(init)?)),
            (_, None) => Ok(Some(starter()?)),
        }
    }
}
