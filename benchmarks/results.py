"""The figures, in a JSON file that a partial rerun adds to."""

import json
import os
import platform
import re
from importlib import metadata
from pathlib import Path

from benchmarks.bench import Figures

# What a row measured, or why it failed.
Row = Figures | str

PEERS = ("python-crfsuite", "spacy", "torch", "epitran", "gatenlp", "pyspark")


class Results:
    def __init__(self, path: Path) -> None:
        saved = json.loads(path.read_text()) if path.exists() else {}
        self.path = path
        self.machine: str = saved.get("machine", "")
        self.rows: dict[str, Row] = saved.get("rows", {})

    def record(self, name: str, row: Row) -> None:
        """Save at once, so that a run that is stopped keeps what it has."""
        self.rows[name] = row
        self.path.parent.mkdir(parents=True, exist_ok=True)
        pending = self.path.with_suffix(".pending")
        pending.write_text(json.dumps({"machine": self.machine, "rows": self.rows}, indent=1))
        pending.replace(self.path)

    def figures(self, name: str) -> Figures | None:
        row = self.rows.get(name)
        return row if isinstance(row, dict) else None

    def failure(self, name: str) -> str | None:
        row = self.rows.get(name)
        return row if isinstance(row, str) else None

    def describe_machine(self) -> None:
        processor = Path("/proc/cpuinfo").read_text()
        model = re.search(r"model name\s*: (.*)", processor)
        installed = {package.name.lower(): package.version for package in metadata.distributions()}
        peers = ", ".join(f"{name} {installed[name]}" for name in PEERS if name in installed)
        self.machine = (
            f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}"
            f" {'with' if 'avx512f' in processor else 'without'} AVX-512, on Linux."
            f" Python {platform.python_version()}, {peers}."
        )
