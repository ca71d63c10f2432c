//! The folder that a scan fills. Every file in it is written by rename.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ngalan_formats::{PendingFile, WholeFile};
use ngalan_text::Language;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::table::Ids;
use crate::{Error, Result};

pub const ANSWERS: &str = "answers";
pub const MEMORY: &str = ".ngalan/memory.json";
pub const SNAPSHOT: &str = ".ngalan/snapshot.json";

pub struct Folder<'a>(pub &'a Path);

/// What one scan leaves for the next.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Memory {
    pub language: String,
    pub ids: Ids,
    /// The digests of the items, the ids of the rows and the number of answers last time.
    pub items: BTreeSet<u64>,
    pub rows: BTreeSet<String>,
    pub answers: usize,
}

impl Folder<'_> {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write_bytes(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        write_file(&self.path(name), |file| file.write_all(bytes.as_ref()))
    }

    pub fn update(&self) -> Update<'_> {
        Update { folder: self, files: Vec::new() }
    }

    /// What [`Update::save`] wrote, if anything.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.path(name);
        if !path.exists() {
            return Ok(None);
        }
        let bytes = fs::read(&path).map_err(ngalan::Error::io(&path))?;
        serde_json::from_slice(&bytes).map_err(|cause| Error::Damaged { path, cause })
    }

    /// What the last scan left, which must have been of the same language.
    pub fn memory(&self, language: Language) -> Result<Option<Memory>> {
        match self.load::<Memory>(MEMORY)? {
            Some(memory) if memory.language != language.code() => Err(Error::OtherLanguage {
                folder: self.0.to_owned(),
                held: memory.language,
                given: language,
            }),
            memory => Ok(memory),
        }
    }
}

/// New files, none of which replaces its old one until all are on disk.
pub struct Update<'a> {
    folder: &'a Folder<'a>,
    files: Vec<(PathBuf, WholeFile)>,
}

impl Update<'_> {
    pub fn write(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut PendingFile) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.folder.path(name);
        let file = prepare(&path, fill).map_err(unwritable(&path))?;
        self.files.push((path, file));
        Ok(())
    }

    pub fn save(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        self.write(name, |file| Ok(serde_json::to_writer(file, value)?))
    }

    /// Renames the files in the order in which they were written.
    pub fn commit(self) -> Result<()> {
        self.files.into_iter().try_for_each(|(path, file)| file.commit().map_err(unwritable(&path)))
    }
}

/// Writes a file by rename, making its folder.
pub fn write_file(
    path: &Path,
    fill: impl FnOnce(&mut PendingFile) -> io::Result<()>,
) -> Result<()> {
    prepare(path, fill).and_then(WholeFile::commit).map_err(unwritable(path))
}

fn prepare(
    path: &Path,
    fill: impl FnOnce(&mut PendingFile) -> io::Result<()>,
) -> io::Result<WholeFile> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = PendingFile::create(path)?;
    fill(&mut file)?;
    file.finish()
}

pub fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Write { path: path.to_owned(), cause }
}
