//! One file for each command.

mod completions;

use anyhow::Result;

/// A command's help is the documentation of its `Arguments`.
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Completions(arguments) => arguments.run(),
        }
    }
}
