use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use ngalan_text::Language;

use super::error::Fault;
use super::{Manifest, embedded};
use crate::{Error, Result};

/// The files of one pack, without those of the packs that it extends.
#[derive(Clone, Debug)]
pub struct Folder {
    place: Place,
    manifest: Manifest,
    language: Option<Language>,
}

#[derive(Clone, Debug)]
enum Place {
    Shipped(&'static str),
    Disk(PathBuf),
}

impl Folder {
    /// The shipped pack with this name, or for the language with this code.
    ///
    /// # Errors
    /// If there is none.
    pub fn shipped(name: &str) -> Result<Self> {
        let found = embedded::packs().find(|pack| *pack == name);
        let found = found.or_else(|| embedded::pack_for(name.parse().ok()?));
        Self::at(Place::Shipped(found.ok_or_else(|| Fault::NotShipped(name.to_owned()))?))
    }

    /// Every shipped pack, in order of name.
    pub fn all_shipped() -> impl Iterator<Item = Result<Self>> {
        embedded::packs().map(Self::shipped)
    }

    /// The pack in a folder.
    ///
    /// # Errors
    /// If it has no `pack.toml`, or a faulty one.
    pub fn open(folder: impl Into<PathBuf>) -> Result<Self> {
        let folder = folder.into();
        match folder.metadata().map_err(Error::io(&folder))?.is_dir() {
            true => Self::at(Place::Disk(folder)),
            false => Err(Fault::NotAPack(folder).into()),
        }
    }

    fn at(place: Place) -> Result<Self> {
        let path = place.path().join(Manifest::FILE);
        let source = place.read(Manifest::FILE)?;
        let source = source.ok_or_else(|| Fault::NotAPack(place.path().to_owned()))?;
        let manifest: Manifest = toml::from_str(&source)
            .map_err(|cause| Fault::Manifest { path: path.clone(), cause })?;
        let language = manifest.language.as_deref().map(str::parse).transpose();
        let language = language.map_err(|cause| Fault::Language { path, cause })?;
        Ok(Self { place, manifest, language })
    }

    /// Where it is: a folder, or the name of a shipped pack.
    pub fn path(&self) -> &Path {
        self.place.path()
    }

    /// Its `pack.toml`.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The language that it says it is for.
    pub fn language(&self) -> Option<Language> {
        self.language
    }

    /// The paths of its files, sorted, with `/` between folders. Hidden files are left out.
    ///
    /// # Errors
    /// If the folder cannot be read.
    pub fn files(&self) -> Result<Vec<String>> {
        let mut files = Vec::new();
        match &self.place {
            Place::Shipped(pack) => files.extend(embedded::files(pack).map(|file| file.0.into())),
            Place::Disk(root) => list(root, "", &mut files).map_err(Error::io(root))?,
        }
        files.sort();
        Ok(files)
    }

    /// The text of one of its files, if it has that file.
    pub(super) fn read(&self, file: &str) -> Result<Option<Cow<'static, str>>> {
        self.place.read(file)
    }

    /// The pack's name, if it is a shipped one.
    pub(super) fn shipped_name(&self) -> Option<&'static str> {
        match self.place {
            Place::Shipped(name) => Some(name),
            Place::Disk(_) => None,
        }
    }

    /// This pack and all that it extends, each once, and each before the first that it extends.
    pub(super) fn lineage(self) -> Result<Vec<Self>> {
        let mut seen = Vec::new();
        let (mut lineage, mut pending) = (Vec::new(), vec![self]);
        while let Some(folder) = pending.pop() {
            let identity = match &folder.place {
                Place::Shipped(name) => PathBuf::from(name),
                Place::Disk(path) => path.canonicalize().map_err(Error::io(path))?,
            };
            if seen.contains(&identity) {
                continue;
            }
            seen.push(identity);
            for name in folder.manifest.extends.iter().rev() {
                pending.push(match name.contains(['/', '\\']) {
                    true => Self::open(folder.path().join(name))?,
                    false => Self::shipped(name)?,
                });
            }
            lineage.push(folder);
        }
        // Whatever the order of `extends`, a pack's grammar must come before the base grammar.
        lineage.sort_by_key(|folder| folder.shipped_name() == Some(super::BASE));
        Ok(lineage)
    }
}

impl Place {
    fn path(&self) -> &Path {
        match self {
            Self::Shipped(name) => Path::new(name),
            Self::Disk(folder) => folder,
        }
    }

    fn read(&self, file: &str) -> Result<Option<Cow<'static, str>>> {
        let path = match self {
            Self::Disk(folder) => folder.join(file),
            Self::Shipped(pack) => {
                return Ok(embedded::files(pack).find(|f| f.0 == file).map(|f| f.1.into()));
            }
        };
        match fs::read_to_string(&path) {
            Ok(text) => Ok(Some(text.replace("\r\n", "\n").replace('\r', "\n").into())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                Err(Fault::NotUtf8(path).into())
            }
            Err(error) => Err(Error::io(path)(error)),
        }
    }
}

/// A pack's files lie at most this deep, which also ends a loop of links.
const MAX_DEPTH: usize = 4;

fn list(root: &Path, folder: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in root.join(folder).read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        } else if !entry.path().is_dir() {
            files.push(format!("{folder}{name}"));
        } else if folder.matches('/').count() < MAX_DEPTH {
            list(root, &format!("{folder}{name}/"), files)?;
        }
    }
    Ok(())
}
