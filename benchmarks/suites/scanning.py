"""`scan` into a new folder, and `review` of that folder."""

import csv
import shutil
from functools import cache, partial
from pathlib import Path

from benchmarks import clock, texts
from benchmarks.bench import Bench, Cases, Figures, require
from benchmarks.clock import Timed
from benchmarks.interfaces import command
from benchmarks.interfaces.job import Job
from benchmarks.texts import Source, Text

# Of the entities that `tag` finds. A scan learns, so it does not find just the same.
LEAST_MENTIONS = 0.5


def cases(bench: Bench) -> Cases:
    for cell, source, size in texts.grid():
        yield f"scan/command/{cell}", partial(_scan, bench, source, size)
        yield f"review/command/{cell}", partial(_review, bench, source, size)


def _scan(bench: Bench, source: Source, size: str) -> Figures:
    text = texts.sample(bench, source, size)
    cpu, _, folder = _scanned(bench, text)
    rows = _rows(folder)
    mentions = (folder / "mentions.jsonl").read_bytes().count(b"\n")
    tagged = sum(map(len, command.entities(bench, Job(text, {"engine": "auto"}))))
    require(sum(int(row["mentions"]) for row in rows) == mentions, "the table miscounts")
    require(mentions >= int(LEAST_MENTIONS * tagged), f"{mentions} mentions; `tag` finds {tagged}")
    return {"words": text.words, "seconds": cpu, "names": len(rows)}


def _review(bench: Bench, source: Source, size: str) -> Figures:
    text = texts.sample(bench, source, size)
    folder = _scanned(bench, text).answer
    timed = clock.best(lambda: command.run(bench, "review", folder))
    page = (folder / "review.html").read_text(encoding="utf-8")
    names = [row["name"] for row in _rows(folder)]
    require(any(name in page for name in names), "the page asks about no name")
    return {"words": text.words, "seconds": timed.cpu}


@cache
def _scanned(bench: Bench, text: Text) -> Timed[Path]:
    file = text.jsonl(bench)
    folder = bench.scratch / f"scan-{file.stem}"

    def scan() -> Timed[str]:
        shutil.rmtree(folder, ignore_errors=True)
        return command.run(bench, "scan", file, "--lang", text.lang, "-o", folder, "--threads", 1)

    cpu, wall, _ = clock.best(scan)
    return Timed(cpu, wall, folder)


def _rows(folder: Path) -> list[dict[str, str]]:
    with (folder / "names.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
