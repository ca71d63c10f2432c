//! Writing packs to disk.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::error::Fault;
use super::{BASE, Folder, Manifest};
use crate::{Error, Result};

/// A new folder that takes its name only when it is complete.
pub(super) struct PendingFolder {
    staging: TempDir,
    target: PathBuf,
}

impl PendingFolder {
    /// Refuses a `target` that holds anything, so that no edited pack is ever overwritten.
    pub fn new(target: &Path) -> Result<Self> {
        if target.exists() && target.read_dir().map_or(true, |mut files| files.next().is_some()) {
            return Err(Fault::Occupied(target.to_owned()).into());
        }
        let absolute = std::path::absolute(target).map_err(Error::io(target))?;
        let parent = absolute.parent().unwrap_or(&absolute);
        let staging = fs::create_dir_all(parent).and_then(|()| TempDir::new_in(parent));
        Ok(Self { staging: staging.map_err(Error::io(target))?, target: target.to_owned() })
    }

    /// Where the files are until then: in a folder with the usual permissions, unlike its parent.
    pub fn path(&self) -> PathBuf {
        self.staging.path().join("pack")
    }

    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        let path = self.path().join(file);
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        folder.and_then(|()| fs::write(&path, text)).map_err(Error::io(self.target.join(file)))
    }

    pub fn finish(self) -> Result<()> {
        fs::rename(self.path(), &self.target).map_err(Error::io(&self.target))
    }
}

impl Folder {
    /// Copies the pack's own files into a new folder, and with `grammar` the base grammar too, which
    /// then replaces the shipped one.
    ///
    /// # Errors
    /// If the folder holds anything already, or cannot be written.
    pub fn copy_to(&self, target: &Path, grammar: bool) -> Result<()> {
        let copy = PendingFolder::new(target)?;
        let (base, mut manifest) = (Self::shipped(BASE)?, self.manifest().clone());
        for folder in grammar.then_some(&base).into_iter().chain([self]) {
            for file in folder.files()? {
                copy.write(&file, &folder.read(&file)?.unwrap_or_default())?;
            }
        }
        if grammar {
            manifest.sources.extend(base.manifest().sources.clone());
            copy.write(Manifest::FILE, &manifest.to_toml())?;
        }
        copy.finish()
    }
}
