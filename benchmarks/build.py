"""Release builds of the command, the library's example and the wheel."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.bench import ROOT

TARGET = ROOT / "target"
COMMAND = TARGET / "release" / "ngalan"
LIBRARY = TARGET / "release" / "examples" / "benchmarked"


def command() -> None:
    _run("cargo", "build", "--release", "--target-dir", TARGET)


def library() -> None:
    _run("cargo", "build", "--release", "--target-dir", TARGET, "--example", LIBRARY.name)


def wheel(folder: Path) -> Path:
    _run(sys.executable, "-m", "maturin", "build", "--release", "--out", folder)
    return next(folder.glob("*.whl"))


def install(wheel: Path, folder: Path) -> None:
    """Put the wheel before any other ngalan, for this process and for Spark's workers."""
    _run(sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder, wheel)
    sys.path.insert(0, str(folder))
    os.environ["PYTHONPATH"] = str(folder)


def _run(*arguments: str | Path) -> None:
    subprocess.run(arguments, cwd=ROOT, check=True)
