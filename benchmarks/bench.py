"""What every row is given, and what it returns."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OUTPUT = ROOT / "target" / "benchmarks"
QUICK_DIVISOR = 20

Figures = dict[str, float]
# A row's name, such as `scan/command/arabic/usual`, and what measures it.
Cases = Iterator[tuple[str, Callable[[], Figures]]]


@dataclass(frozen=True)
class Bench:
    """The programs, the data and the sizes of one run."""

    data: Path
    scratch: Path
    command: Path
    library: Path
    gapp: Path | None
    is_quick: bool
    stream_megabytes: int

    def scaled(self, amount: int) -> int:
        return max(1, amount // QUICK_DIVISOR) if self.is_quick else amount

    def save(self, content: str, suffix: str) -> Path:
        """A scratch file that holds `content`, and is named after it."""
        data = content.encode()
        path = self.scratch / f"{hashlib.sha1(data).hexdigest()}.{suffix}"
        if not path.exists():
            path.write_bytes(data)
        return path


class WrongAnswer(Exception):
    """The work was not done, so its time counts for nothing."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise WrongAnswer(complaint)
