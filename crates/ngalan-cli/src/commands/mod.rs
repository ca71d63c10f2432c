//! One file for each command.

mod completions;
mod convert;
mod eval;
mod ipa;
mod project;
mod tag;

use anyhow::Result;

/// A command's help is the documentation of its `Arguments`.
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Tag(tag::Arguments),
    Eval(eval::Arguments),
    Convert(convert::Arguments),
    Ipa(ipa::Arguments),
    Project(project::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Tag(arguments) => arguments.run(),
            Self::Eval(arguments) => arguments.run(),
            Self::Convert(arguments) => arguments.run(),
            Self::Ipa(arguments) => arguments.run(),
            Self::Project(arguments) => arguments.run(),
            Self::Completions(arguments) => arguments.run(),
        }
    }
}
