//! The ZIP archives that XLSX and DOCX files are.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::{Block, Input};
use crate::error::Problem;
use crate::{Error, Harmless, Origin, Result};

/// The most that the XML in an archive may expand to. A full sheet of messages needs about 600 MiB.
pub(crate) const MAX_EXPANDED_BYTES: usize = 1 << 30;

pub(crate) struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    origin: Origin,
    /// What it should be, with its article: `an XLSX`.
    kind: &'static str,
}

impl Archive {
    /// Opens the archive, if its parts expand to no more than the limit.
    pub fn open(input: Input, kind: &'static str) -> Result<Self> {
        let Block { bytes, origin, .. } = input.take_all()?;
        let zip = ZipArchive::new(Cursor::new(bytes));
        let zip = zip.map_err(|cause| damaged(kind, cause).at(origin.clone()))?;
        let mut archive = Self { zip, origin, kind };
        let mut room = MAX_EXPANDED_BYTES as u64;
        for index in 0..archive.zip.len() {
            archive.measure(index, &mut room).map_err(|problem| archive.fail(problem))?;
        }
        Ok(archive)
    }

    /// Takes a part's size from `room`. The size that it declares gives a quick refusal, and is
    /// then checked, since the libraries that read the part trust it.
    fn measure(&mut self, index: usize, room: &mut u64) -> Result<(), Problem> {
        let part = self.zip.by_index(index).map_err(|cause| damaged(self.kind, cause))?;
        let declared = part.size();
        *room = room
            .checked_sub(declared)
            .ok_or(Problem::TooLarge { what: "its unpacked content", limit: MAX_EXPANDED_BYTES })?;
        match io::copy(&mut part.take(declared + 1), &mut io::sink()) {
            Ok(size) if size == declared => Ok(()),
            Ok(_) => Err(damaged(self.kind, "a part is not the size that it declares")),
            Err(cause) => Err(damaged(self.kind, cause)),
        }
    }

    /// The part of this name, if there is one.
    pub fn part(&mut self, name: &str) -> Result<Option<String>> {
        let Ok(part) = self.zip.by_name(name) else { return Ok(None) };
        let text = io::read_to_string(part);
        text.map(Some).map_err(|cause| self.fail(damaged(self.kind, cause)))
    }

    pub fn into_bytes(self) -> Cursor<Vec<u8>> {
        let mut bytes = self.zip.into_inner();
        bytes.set_position(0);
        bytes
    }

    /// What to say when a library finds fault with the archive's content.
    pub fn complaint<E: ToString>(&self) -> impl Fn(E) -> Error + use<E> {
        let (kind, origin) = (self.kind, self.origin.clone());
        move |cause| damaged(kind, cause).at(origin.clone())
    }

    fn fail(&self, problem: Problem) -> Error {
        problem.at(self.origin.clone())
    }
}

fn damaged(kind: &'static str, cause: impl ToString) -> Problem {
    Problem::Damaged { kind, cause: Harmless(&cause.to_string()).to_string() }
}
