"""Copies of a user's files, so that a pickled pipeline works on a machine that lacks them."""

import os
from pathlib import Path
from typing import NamedTuple

StrPath = str | os.PathLike[str]

# As deep as a pack's files may lie, which also ends a loop of links.
_MAX_DEPTH = 4


class Snapshot(NamedTuple):
    """A file, or a folder without its hidden files."""

    name: str
    files: tuple[tuple[str, bytes], ...]

    @classmethod
    def take(cls, path: StrPath) -> "Snapshot":
        """Read what is at `path` now."""
        root = Path(os.path.abspath(path))
        if not root.is_dir():
            return cls(root.name, ((".", root.read_bytes()),))
        files = []
        for folder, subfolders, names in os.walk(root, followlinks=True):
            is_last = len(Path(folder).relative_to(root).parts) == _MAX_DEPTH
            subfolders[:] = [] if is_last else sorted(n for n in subfolders if n[0] != ".")
            for file in (Path(folder, name) for name in sorted(names)):
                if file.is_file() and not file.name.startswith("."):
                    files.append((file.relative_to(root).as_posix(), file.read_bytes()))
        return cls(root.name, tuple(files))

    def restore(self, folder: Path) -> Path:
        """Write it into `folder` under its own name, which entities' sources may quote."""
        for relative, content in self.files:
            file = folder / self.name / relative
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        return folder / self.name
