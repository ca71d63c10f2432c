//! The `ngalan` command: arguments, messages and exit statuses, and no language logic.

mod arguments;
mod commands;
mod failure;
mod language_file;
mod learning;
mod output;
mod progress;
mod serve;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

/// Finds people, places, organisations and dates in languages with little or no labelled data.
#[derive(Debug, Parser)]
#[command(name = "ngalan", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  ngalan tag news.txt --lang ceb              Find names, with no training
  ngalan train swa=train.conll -o swa.model   Train a tagger
  ngalan eval gold.conll predicted.conll      Score a result

Exit status: 0 for success, 1 for bad input or failure, 2 for a wrong call.";

/// Runs the command, whose name is the first argument. Call it once, as a process's whole work:
/// it may handle signals, and it exits after `--help` or a wrong call.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    Cli::parse_from(arguments).command.run().map_or_else(failure::report, |()| ExitCode::SUCCESS)
}
