use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use ngalan::learn::Model;
use ngalan_formats::Harmless;

use crate::output;

/// Print the sources and licences of the built-in model and lists, or of your model
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A model from `train` or `adapt`, whose own credits are printed
    #[arg(long, short, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// Also print the licences' texts, with those of the libraries that are compiled in
    #[arg(long, alias = "licenses", conflicts_with = "model")]
    licences: bool,
}

const EXAMPLES: &str = "\
Examples:
  ngalan credits
  ngalan credits --licences > NOTICES.txt   What must go with a copy of this program
  ngalan credits --model swa.model";

impl Arguments {
    pub fn run(self) -> Result<()> {
        output::write_to(None, |out| match &self.model {
            Some(file) => write_sources(&Model::open(file)?, out),
            None => write_built_in(self.licences, out),
        })
    }
}

fn write_sources(model: &Model, out: &mut dyn Write) -> Result<()> {
    if model.credits().is_empty() {
        output::note("the model credits no source; `ngalan train --credit` adds one");
    }
    Ok(model.credits().iter().try_for_each(|credit| writeln!(out, "{}", Harmless(credit)))?)
}

fn write_built_in(with_licences: bool, out: &mut dyn Write) -> Result<()> {
    write!(out, "{}", ngalan::CREDITS)?;
    if with_licences {
        let libraries = ("Libraries", include_str!("../../THIRD-PARTY.txt"));
        for (subject, text) in ngalan::LICENCES.iter().chain([&libraries]) {
            write!(out, "\n# {subject}\n\n{text}")?;
        }
    }
    Ok(())
}
