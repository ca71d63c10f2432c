//! Whole files and folders at a call.

use std::fs;
use std::path::{Path, PathBuf};

use ngalan_text::Document;

use crate::error::Problem;
use crate::{Format, Origin, ReadOptions, Reader, Record, Result};

/// The documents of [`read_records`].
///
/// A long document comes as several, cut between sentences. Formats that have only offsets give no
/// tokens: tokenise those documents, then call [`fit_tokens`](crate::fit_tokens).
pub fn read_documents(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Document>> {
    Ok(read_records(path.as_ref(), options)?.into_iter().map(|record| record.document).collect())
}

/// All the records of a file, or of the files of known formats in a folder.
pub fn read_records(path: &Path, options: &ReadOptions) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for file in files_in(path)? {
        records.append(&mut Reader::open(&file, options)?.records()?);
    }
    Ok(records)
}

/// The file `path` itself, or the files of known formats in that folder and below, sorted by name.
///
/// Hidden files, Office's lock files, links to folders and the texts of brat files are left out.
pub fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    walk(path, |file| Format::of_path(file).is_some())
}

/// As [`files_in`], with the files of unknown formats too, but not those that Windows leaves about.
pub fn every_file_in(path: &Path) -> Result<Vec<PathBuf>> {
    walk(path, |file| !file.ends_with("Thumbs.db") && !file.ends_with("desktop.ini"))
}

fn walk(path: &Path, is_wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut files, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        let failed = |cause| Problem::Io(cause).at(Origin::new(&folder));
        for entry in fs::read_dir(&folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let (name, path) = (entry.file_name(), entry.path());
            if [".", "~$"].iter().any(|mark| name.as_encoded_bytes().starts_with(mark.as_bytes())) {
                continue;
            }
            match Format::of_path(&path) {
                _ if entry.file_type().map_err(failed)?.is_dir() => folders.push(path),
                Some(Format::Text) if path.with_extension("ann").exists() => {}
                _ if is_wanted(&path) && path.is_file() => files.push(path),
                _ => {}
            }
        }
    }
    files.sort();
    if files.is_empty() { Err(Problem::EmptyFolder.at(Origin::new(path))) } else { Ok(files) }
}
