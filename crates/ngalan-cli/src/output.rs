//! Where results go.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use ngalan_formats::PendingFile;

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
    let result = write(&mut file)?;
    file.commit().with_context(failed)?;
    Ok(result)
}
