//! Reads resource files in the encoding that the application names.

use std::path::Path;
use std::{fs, io};

use encoding_rs::{Encoding, UTF_8};
use ngalan_rules::jape::Place;

use crate::LoadError;
use crate::error::Result;

#[derive(Clone, Copy)]
pub(crate) struct Files(pub(super) &'static Encoding);

impl Default for Files {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl Files {
    /// As Java does, it replaces faulty bytes: old grammars have them in comments.
    pub fn decode(self, path: &Path) -> io::Result<String> {
        Ok(self.0.decode_with_bom_removal(&fs::read(path)?).0.into_owned())
    }

    pub fn text(self, path: &Path) -> Result<String> {
        self.decode(path).map_err(|reason| LoadError::Unreadable { path: path.to_owned(), reason })
    }

    /// The text of a file, ready to be pointed at.
    pub fn place(self, path: &Path) -> Result<Place> {
        Ok(Place::file(path.display().to_string(), self.text(path)?))
    }
}
