//! How a failed command ends.

use std::io::{self, Write};
use std::process::ExitCode;

/// Says what went wrong on standard error, and chooses the exit status.
///
/// A `clap::Error` is a wrong call. A reader that has closed the pipe, as `head` does, is no failure.
pub fn report(error: anyhow::Error) -> ExitCode {
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    // If standard error is closed too, the status alone has to tell.
    if let Some(wrong_call) = error.downcast_ref::<clap::Error>() {
        wrong_call.print().ok();
        return ExitCode::from(2);
    }
    writeln!(io::stderr(), "error: {error:#}").ok();
    ExitCode::FAILURE
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// An error that exits with status 2.
pub fn wrong_call(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{message}\n")).into()
}
