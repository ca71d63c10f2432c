//! One file for each command.

mod adapt;
mod completions;
mod convert;
mod credits;
mod eval;
mod experiment;
mod ipa;
mod pack;
mod project;
mod review;
mod scan;
mod serve;
mod tag;
mod train;
mod vectors;

use anyhow::Result;

/// A command's help is the documentation of its `Arguments`.
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Scan(scan::Arguments),
    Review(review::Arguments),
    Tag(tag::Arguments),
    Serve(serve::Arguments),
    Train(train::Arguments),
    Adapt(adapt::Arguments),
    Eval(eval::Arguments),
    Convert(convert::Arguments),
    Pack(pack::Arguments),
    Ipa(ipa::Arguments),
    Project(project::Arguments),
    Vectors(vectors::Arguments),
    Experiment(experiment::Arguments),
    Credits(credits::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Scan(arguments) => arguments.run(),
            Self::Review(arguments) => arguments.run(),
            Self::Tag(arguments) => arguments.run(),
            Self::Serve(arguments) => arguments.run(),
            Self::Train(arguments) => arguments.run(),
            Self::Adapt(arguments) => arguments.run(),
            Self::Eval(arguments) => arguments.run(),
            Self::Convert(arguments) => arguments.run(),
            Self::Pack(arguments) => arguments.run(),
            Self::Ipa(arguments) => arguments.run(),
            Self::Project(arguments) => arguments.run(),
            Self::Vectors(arguments) => arguments.run(),
            Self::Experiment(arguments) => arguments.run(),
            Self::Credits(arguments) => arguments.run(),
            Self::Completions(arguments) => arguments.run(),
        }
    }
}
