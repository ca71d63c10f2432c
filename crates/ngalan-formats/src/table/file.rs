use std::fs::File;
use std::path::PathBuf;

use crate::error::Problem;
use crate::read::{Input, refuse_other_programs};
use crate::{Encoding, Format, Origin, Result};

/// A table of names or a dictionary. It is seldom saved by the program that saved the text, so it
/// has an encoding of its own.
#[derive(Clone, Debug)]
pub struct TableFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its encoding, if that is not UTF-8 and it has no byte-order mark.
    pub encoding: Option<Encoding>,
}

impl<P: Into<PathBuf>> From<P> for TableFile {
    fn from(path: P) -> Self {
        Self { path: path.into(), encoding: None }
    }
}

impl TableFile {
    /// Opens it in the format of its extension, or as `plain` if that is no table's.
    pub(super) fn open(&self, plain: Format) -> Result<(Input, Format)> {
        let origin = Origin::new(&self.path);
        refuse_other_programs(&origin)?;
        let file = File::open(&self.path).map_err(|cause| Problem::Io(cause).at(origin.clone()))?;
        Ok(match Format::of_path(&self.path) {
            Some(Format::Xlsx) => (Input::binary(origin, file), Format::Xlsx),
            Some(format @ (Format::Csv | Format::Tsv)) => {
                (Input::text(origin, file, self.encoding), format)
            }
            _ => (Input::text(origin, file, self.encoding), plain),
        })
    }
}
