//! A pack in a form that another machine can load.

use std::fs;

use super::{Folder, Manifest, Pack};
use crate::{Error, Result};

impl Pack {
    /// The files of a user's pack and of every folder that it extends, each after its path.
    ///
    /// Written into an empty folder, they make a pack that gives the same results and needs nothing
    /// outside that folder but shipped packs. A shipped pack has no such files.
    ///
    /// # Errors
    /// If a file can no longer be read.
    pub fn portable_files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let (mut files, mut lineage) = (Vec::new(), Vec::new());
        // Each folder is copied without its `extends`, and a new one extends them all in order.
        for (number, folder) in self.0.folders.iter().enumerate() {
            if let Some(name) = folder.shipped_name() {
                lineage.push(name.to_owned());
                continue;
            }
            lineage.push(format!("./{number}"));
            for file in folder.files()? {
                files.push((format!("{number}/{file}"), content(folder, &file)?));
            }
        }
        if !files.is_empty() {
            let manifest = Manifest { extends: lineage, ..self.0.folders[0].manifest().clone() };
            files.push((Manifest::FILE.to_owned(), manifest.to_toml().into_bytes()));
        }
        Ok(files)
    }
}

fn content(folder: &Folder, file: &str) -> Result<Vec<u8>> {
    if file == Manifest::FILE {
        let manifest = Manifest { extends: Vec::new(), ..folder.manifest().clone() };
        return Ok(manifest.to_toml().into_bytes());
    }
    let path = folder.path().join(file);
    fs::read(&path).map_err(Error::io(path))
}
