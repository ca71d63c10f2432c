use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that takes its name only once it is whole, so that a failure leaves the old one as it was.
///
/// Dropping it without [`commit`](Self::commit) discards what was written. A device or a named
/// pipe cannot be replaced, and is written directly.
#[derive(Debug)]
pub struct PendingFile {
    file: BufWriter<File>,
    /// The name that it has for now, and the one that it will take.
    names: Option<(TempPath, PathBuf)>,
}

impl PendingFile {
    /// Starts a file in the folder of `path`. Fails if that folder cannot be written to.
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Ok(Self { file: BufWriter::new(File::create(path)?), names: None });
        }
        // Renaming onto a symbolic link would replace the link and not its file.
        let target = if existing.is_some() { path.canonicalize()? } else { path.to_owned() };
        let folder = target.parent().unwrap_or(Path::new(""));
        // Created here because `tempfile` alone would make it private to its owner.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".ngalan-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file: BufWriter::new(file), names: Some((temporary, target)) })
    }

    /// Puts the file on disk under its name.
    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner()?;
        let Some((temporary, target)) = self.names else { return Ok(()) };
        file.sync_all()?;
        Ok(temporary.persist(target)?)
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Writes a whole file as a [`PendingFile`] does.
pub fn write_by_rename(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = PendingFile::create(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}
