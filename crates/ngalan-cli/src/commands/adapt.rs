use std::path::PathBuf;

use anyhow::{Result, ensure};
use ngalan::learn::{Model, Recipe, Training, starter};
use ngalan::pack::Pack;
use ngalan_formats::Labels;
use ngalan_text::Language;

use crate::learning;

/// Learn a language from its raw text alone
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files or folders of text, in any format that `tag` reads
    #[arg(required = true, value_name = "TEXT")]
    texts: Vec<PathBuf>,
    /// The language, such as am, amh or uzb-Cyrl
    #[arg(short, long)]
    lang: Language,
    /// The model to adapt [default: the starter]
    #[arg(short, long)]
    model: Option<PathBuf>,
    /// Your own pack. Tag with the same one
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
    #[command(flatten)]
    options: learning::Options,
}

const EXAMPLES: &str = "\
Examples:
  ngalan adapt news/ --lang ceb -o ceb.model
  ngalan tag today.txt --lang ceb --model ceb.model

The model holds words of your text, names among them. Share it as you would the text.";

impl Arguments {
    pub fn run(self) -> Result<()> {
        let start = match &self.model {
            Some(path) => Model::open(path)?,
            None => starter()?,
        };
        let recipe = self.options.adjust(Recipe::continuing(&start), true)?;
        let mut training = Training::new(recipe).starting_from(start);
        if let Some(folder) = &self.pack {
            training.use_pack(Pack::open(folder, self.lang)?);
        }
        let mut documents = Vec::new();
        for path in &self.texts {
            documents.extend(self.options.read(path, Labels::Ignore)?);
        }
        ensure!(
            documents.iter().any(|document| !document.text.trim().is_empty()),
            "{}: there is no text to learn from",
            self.texts[0].display()
        );
        training.add_text(self.lang, documents)?;
        self.options.run(training)
    }
}
