//! Output with one file for each document.

use std::collections::HashSet;
use std::path::{Path, PathBuf, is_separator};
use std::{fs, io};

use crate::{Format, PendingFile, Place, Record};

pub(super) struct DocumentFiles {
    path: PathBuf,
    format: Format,
    is_folder: bool,
    /// In lower case, since some file systems ignore case.
    stems: HashSet<String>,
    /// A lone file's contents and text, which wait until no second document can follow.
    lone: Option<(Vec<u8>, String)>,
}

impl DocumentFiles {
    pub fn new(path: &Path, format: Format) -> Self {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(is_separator);
        Self { path: path.to_owned(), format, is_folder, stems: HashSet::new(), lone: None }
    }

    pub fn too_many(format: Format) -> io::Error {
        io::Error::other(format!(
            "a `{format}` file holds one document, and there are more; give a folder, as in `-o out/`"
        ))
    }

    pub fn write(&mut self, record: &Record, contents: Vec<u8>) -> io::Result<()> {
        if !self.is_folder {
            let earlier = self.lone.replace((contents, record.document.text.clone()));
            return earlier.map_or(Ok(()), |_| Err(Self::too_many(self.format)));
        }
        let source = record.origin.file.file_stem().unwrap_or_default().to_string_lossy();
        let source = source.trim_end_matches(".gate");
        let (mut stem, mut number) = (source.to_owned(), self.stems.len());
        // Numbered, so that the files sort as the documents came.
        let mut needs_number = record.origin.place != Place::File;
        while needs_number || !self.stems.insert(stem.to_lowercase()) {
            number += 1;
            (stem, needs_number) = (format!("{source}-{number:06}"), false);
        }
        fs::create_dir_all(&self.path).map_err(naming(&self.path))?;
        let path = self.path.join(format!("{stem}.{}", self.format.extensions()[0]));
        self.save(&path, &contents, &record.document.text)
    }

    pub fn finish(self) -> io::Result<()> {
        self.lone.as_ref().map_or(Ok(()), |(contents, text)| self.save(&self.path, contents, text))
    }

    fn save(&self, path: &Path, contents: &[u8], text: &str) -> io::Result<()> {
        if self.format == Format::Brat {
            let text_path = path.with_extension("txt");
            // The user did not name this file, so it is replaced only as half of a brat pair.
            let is_other =
                || !path.exists() && fs::read(&text_path).is_ok_and(|old| old != text.as_bytes());
            if text_path == path || is_other() {
                let message = "brat would put the text there; give `-o` another name";
                return Err(naming(&text_path)(io::Error::other(message)));
            }
            self.save_one(&text_path, text.as_bytes())?;
        }
        self.save_one(path, contents)
    }

    fn save_one(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let file = match self.stems.len() {
            0 | 1 => PendingFile::create(path),
            _ => PendingFile::create_without_tidying(path),
        };
        file.and_then(|file| file.commit_with(contents)).map_err(naming(path))
    }
}

fn naming(path: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
}
