use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

const PREFIX: &str = ".ngalan-";
const SUFFIX: &str = ".partial";

/// A file that takes its name only once it is whole, so that a failure leaves the old one as it was.
///
/// Dropping it without [`commit`](Self::commit) discards what was written, and what a killed
/// process leaves is removed by the next that writes into the same folder. A device or a named pipe
/// cannot be replaced, and is written directly.
#[derive(Debug)]
pub struct PendingFile {
    file: BufWriter<File>,
    /// The name that it has for now, and the one that it will take.
    names: Option<(TempPath, PathBuf)>,
}

/// A [`PendingFile`] that is on disk in full, and lacks only its name.
#[derive(Debug)]
pub struct WholeFile {
    _lock: File,
    names: Option<(TempPath, PathBuf)>,
}

impl PendingFile {
    /// Starts a file in the folder of `path`. Fails if that folder cannot be written to.
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = Self::create_without_tidying(path)?;
        if let Some(folder) = file.names.as_ref().and_then(|(temporary, _)| temporary.parent()) {
            remove_abandoned(folder);
        }
        Ok(file)
    }

    /// Tidying lists the folder, which is too slow to do for each of very many files.
    pub(crate) fn create_without_tidying(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Ok(Self { file: BufWriter::new(File::create(path)?), names: None });
        }
        // Renaming onto a symbolic link would replace the link and not its file.
        let target = if existing.is_some() { path.canonicalize()? } else { path.to_owned() };
        let folder = target.parent().unwrap_or(Path::new(""));
        // Created here because `tempfile` alone would make it private to its owner.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        // The lock says that its writer is alive. Where there are no locks, nothing is tidied.
        file.try_lock().ok();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file: BufWriter::new(file), names: Some((temporary, target)) })
    }

    /// Puts the file on disk without naming it, so that several can replace their old ones together.
    pub fn finish(self) -> io::Result<WholeFile> {
        let file = self.file.into_inner()?;
        if self.names.is_some() {
            file.sync_all()?;
        }
        Ok(WholeFile { _lock: file, names: self.names })
    }

    /// Puts the file on disk under its name.
    pub fn commit(self) -> io::Result<()> {
        self.finish()?.commit()
    }

    /// Writes all that the file holds, and commits it.
    pub(crate) fn commit_with(mut self, contents: &[u8]) -> io::Result<()> {
        self.write_all(contents)?;
        self.commit()
    }
}

impl WholeFile {
    /// Gives the file its name.
    pub fn commit(self) -> io::Result<()> {
        self.names.map_or(Ok(()), |(temporary, target)| Ok(temporary.persist(target)?))
    }
}

/// Removes the pending files whose writers are gone. A failure here harms nobody, and is ignored.
fn remove_abandoned(folder: &Path) {
    let remove = |entry: fs::DirEntry| -> io::Result<()> {
        let metadata = entry.metadata()?;
        // A writer takes its lock just after it makes the file, and before it writes.
        let is_new = metadata.modified()?.elapsed().unwrap_or_default() < Duration::from_secs(10);
        if metadata.is_file() && (metadata.len() > 0 || !is_new) {
            File::open(entry.path())?.try_lock_shared()?;
            fs::remove_file(entry.path())?;
        }
        Ok(())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX)) {
            remove(entry).ok();
        }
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
    PendingFile::create(path)?.commit_with(contents.as_ref())
}
