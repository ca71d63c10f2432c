"""Copies of a user's files, so that a pickled pipeline works on a machine that lacks them."""

import os
from pathlib import Path
from typing import NamedTuple

StrPath = str | os.PathLike[str]


class Snapshot(NamedTuple):
    """A file, or the files of a folder, each after its path within it."""

    name: str
    files: tuple[tuple[str, bytes], ...]

    @classmethod
    def of_file(cls, path: StrPath) -> "Snapshot":
        """Read what is at `path` now."""
        return cls(Path(path).name, ((".", Path(path).read_bytes()),))

    def restore(self, folder: Path) -> Path:
        """Write it into `folder` under its own name, which entities' sources may quote."""
        for relative, content in self.files:
            file = folder / self.name / relative
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        return folder / self.name
