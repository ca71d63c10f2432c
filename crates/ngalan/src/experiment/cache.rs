//! Finished work, filed under a fingerprint of all that it depends on.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use ngalan_formats::{PendingFile, write_by_rename};
use ngalan_neural::vectors::WordVectors;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::ExperimentError;
use crate::{Error, Result};

/// A fingerprint. It covers ngalan's version, since results depend on the code too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(value: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), value).hash(&mut hasher);
        Self(hasher.finish())
    }

    /// For settings, whose fractions cannot be hashed as they are.
    pub fn of_settings(settings: impl std::fmt::Debug) -> Self {
        Self::of(format!("{settings:?}"))
    }
}

pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// For reading only: the folder need not exist.
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(Error::io(folder))?;
        Ok(Self::at(folder))
    }

    /// What cannot be read is simply done again.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        toml::from_str(&fs::read_to_string(self.path(key, "toml")).ok()?).ok()
    }

    pub fn put(&self, key: Key, value: &impl Serialize) -> Result<()> {
        let path = self.path(key, "toml");
        let text = toml::to_string(value).map_err(std::io::Error::other);
        text.and_then(|text| write_by_rename(&path, text)).map_err(Error::io(path))
    }

    pub fn get_vectors(&self, key: Key) -> Option<WordVectors> {
        WordVectors::read(&self.path(key, "vec")).ok()
    }

    /// Returns them as the file rounds them, so that a resumed run gets the same numbers.
    pub fn put_vectors(&self, key: Key, vectors: &WordVectors) -> Result<WordVectors> {
        let path = self.path(key, "vec");
        let written = PendingFile::create(&path).and_then(|mut file| {
            vectors.write(&mut file)?;
            file.commit()
        });
        written.map_err(Error::io(&path))?;
        Ok(WordVectors::read(&path).map_err(ExperimentError::from)?)
    }

    fn path(&self, key: Key, extension: &str) -> PathBuf {
        self.folder.join(format!("{:016x}.{extension}", key.0))
    }
}
