"""Fills the marked places of docs/speed.md, and leaves its prose alone."""

import re
from pathlib import Path

from benchmarks.bench import ROOT
from benchmarks.report import chart, grids, headlines
from benchmarks.results import Results

DOCS = ROOT / "docs"
MARKED = re.compile(r"(<!-- figures: ([a-z ]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def write(results: Results, folder: Path) -> Path:
    sections = {
        "peers": headlines.peers(results),
        "machine": headlines.machine(results),
        "interfaces": headlines.interfaces(results),
        "features": grids.features(results),
        "default engine": grids.tagging(results, ["auto"]),
        "other engines": grids.tagging(results, ["neural", "rules", "names"]),
        "hardware": results.machine,
    }
    template = (DOCS / "speed.md").read_text(encoding="utf-8")
    filled = MARKED.sub(lambda mark: f"{mark[1]}\n{sections[mark[2]]}\n\n{mark[3]}", template)
    (folder / "speed.svg").write_text(chart.draw(results), encoding="utf-8")
    (folder / "speed.md").write_text(filled, encoding="utf-8")
    return folder / "speed.md"
