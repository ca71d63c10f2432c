//! One file for each command.

mod completions;
mod ipa;

use anyhow::Result;

/// A command's help is the documentation of its `Arguments`.
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Ipa(ipa::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Ipa(arguments) => arguments.run(),
            Self::Completions(arguments) => arguments.run(),
        }
    }
}
