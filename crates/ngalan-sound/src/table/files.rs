//! Finds and reads the files of a user's table.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Table;
use crate::error::{Fault, TableError};

/// Epitran's largest map has 0.2 MB.
const MAX_MEGABYTES: u64 = 4;

/// Loads the map at `path`, with the rule files beside it or where Epitran's folders keep them.
pub(crate) fn load(path: &Path) -> Result<Table, TableError> {
    let others = [("pre", "txt"), ("post", "txt"), ("strip", "csv")]
        .map(|(kind, epitran_extension)| companion(path, kind, epitran_extension));
    let [pre, post, strip] = others.each_ref().map(Option::as_deref);
    let paths = [Some(path), pre, post, strip];

    let mut texts: [String; 4] = Default::default();
    for (text, path) in texts.iter_mut().zip(paths) {
        *text = path.map(read).transpose()?.unwrap_or_default();
    }
    Table::parse(texts.each_ref().map(String::as_str)).map_err(|(file, (line, fault))| {
        TableError::new(paths[file].unwrap_or(path), Some(line), fault)
    })
}

/// `tur-Latn.pre`, or for `map/tur-Latn.csv` also `pre/tur-Latn.txt`.
fn companion(map: &Path, kind: &str, epitran_extension: &str) -> Option<PathBuf> {
    let in_epitran = std::path::absolute(map).ok().and_then(|map| {
        let data = map.parent().filter(|folder| folder.ends_with("map"))?.parent()?;
        Some(data.join(kind).join(map.file_name()?).with_extension(epitran_extension))
    });
    [Some(map.with_extension(kind)), in_epitran].into_iter().flatten().find(|path| path.is_file())
}

fn read(path: &Path) -> Result<String, TableError> {
    let limit = MAX_MEGABYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| TableError::new(path, None, Fault::Unreadable(error)))?;
    if bytes.len() as u64 > limit {
        return Err(TableError::new(path, None, Fault::TooLarge(MAX_MEGABYTES)));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        TableError::new(path, Some(valid.split(|&byte| byte == b'\n').count()), Fault::NotUtf8)
    })
}
