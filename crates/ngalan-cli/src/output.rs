//! Where results go.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ngalan_formats::{Format, PendingFile, WriteOptions, Writer};

use crate::arguments::formats;
use crate::failure::wrong_call;

/// Lets `write` fill the file at `path`, or else standard output.
///
/// The file appears only if `write` succeeds, so it may be one of the inputs.
pub fn write_to<T>(
    path: Option<&Path>,
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
) -> Result<T> {
    let Some(path) = path.filter(|&path| path != "-") else {
        let mut stdout = BufWriter::new(io::stdout());
        let result = write(&mut stdout)?;
        stdout.flush()?;
        return Ok(result);
    };
    let failed = || format!("cannot write {}", path.display());
    let mut file = PendingFile::create(path).with_context(failed)?;
    // The readers' errors have types of their own, so a bare one is the disk's.
    let name_file = |error: anyhow::Error| match error.is::<io::Error>() {
        true => error.context(failed()),
        false => error,
    };
    let result = write(&mut file).map_err(name_file)?;
    file.commit().with_context(failed)?;
    Ok(result)
}

/// Tells the user something that is no error.
pub fn note(message: impl Display) {
    // A closed standard error is no reason to stop.
    writeln!(io::stderr(), "note: {message}").ok();
}

/// Where documents are written, and in what format.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments {
    /// The format, if the extension of --output does not tell
    #[arg(long, value_name = "F", value_parser = formats(Format::is_writable))]
    to: Option<Format>,
    /// The file to write, or a folder/ for formats with one document a file [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write tokens and sentences, and in XML each token's part of speech
    #[arg(long)]
    tokens: bool,
}

impl OutputArguments {
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    pub fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    /// The format that was named, or that the output's extension stands for.
    pub fn format(&self) -> Result<Option<Format>> {
        match self.to.or_else(|| Format::of_path(self.path()?)) {
            Some(format) if !format.is_writable() => Err(wrong_call(format_args!(
                "`{format}` cannot be written; `ngalan scan` makes a table of names, and `--to` names another format"
            ))),
            format => Ok(format),
        }
    }

    pub fn options(&self, format: Format) -> WriteOptions {
        WriteOptions {
            tokens: self.tokens,
            is_terminal: self.is_terminal(),
            ..WriteOptions::new(format)
        }
    }

    /// Lets `write` fill the output, and then ends it.
    pub fn write(
        &self,
        options: WriteOptions,
        write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
    ) -> Result<()> {
        let fill = |mut writer: Writer<'_>| write(&mut writer).and_then(|()| Ok(writer.finish()?));
        match self.path() {
            Some(path) if options.format.is_one_document() => fill(Writer::to_files(path, options)),
            path => {
                if options.format == Format::Brat {
                    note("brat's text is not written; `-o NAME.ann` also writes NAME.txt");
                }
                write_to(path, |out| fill(Writer::new(out, options)))
            }
        }
    }
}
