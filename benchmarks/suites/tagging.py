"""Each engine, and a GATE application, through each interface that has it."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from pathlib import Path

from benchmarks import clock, texts
from benchmarks.bench import Bench, Cases, Figures
from benchmarks.clock import Timed
from benchmarks.interfaces import command, http, library, python, spark
from benchmarks.interfaces.job import Entities, Job
from benchmarks.texts import Source

ENGINES = ("auto", "neural", "rules", "names")
INTERFACES: dict[str, Callable[[Bench, Job], Timed[Entities]]] = {
    "command": command.tag,
    "library/single": library.single,
    "library/batch": library.batch,
    "python/single": python.single,
    "python/batch": python.batch,
    "spacy": python.component,
    "http/single": http.single,
    "http/batch": http.batch,
    "spark": spark.tag,
}
GATE_INTERFACES = ("command", "library/single", "library/batch")


def cases(bench: Bench) -> Cases:
    for interface, engine, (cell, source, size) in product(INTERFACES, ENGINES, texts.grid()):
        case = partial(_engine, bench, interface, engine, source, size)
        yield f"tag/{engine}/{interface}/{cell}", case
    if bench.gapp:
        for interface, size in product(GATE_INTERFACES, texts.SIZES):
            yield f"gate/{interface}/latin/{size}", partial(_gate, bench, interface, size)


def _engine(bench: Bench, interface: str, engine: str, source: Source, size: str) -> Figures:
    options: dict[str, object] = {"engine": engine}
    if engine == "names":
        options["names"] = _names_table(bench, source)
    return _measure(bench, interface, Job(texts.sample(bench, source, size), options))


def _gate(bench: Bench, interface: str, size: str) -> Figures:
    text = texts.sample(bench, texts.ENGLISH, size)
    return _measure(bench, interface, Job(text, {"gapp": bench.gapp}))


def _measure(bench: Bench, interface: str, job: Job) -> Figures:
    tag = partial(INTERFACES[interface], bench, job)
    if interface == "spark":
        # Its workers keep their caches between jobs, so a second run would have met every word.
        _warm_spark(bench)
        timed = tag()
    else:
        timed = clock.best(tag)
    check = python.require_widened if interface == "spacy" else command.require_same
    check(bench, job, timed.answer)
    return {"words": job.text.words, "seconds": timed.cpu}


@cache
def _warm_spark(bench: Bench) -> None:
    spark.tag(bench, Job(texts.sample(bench, texts.SWAHILI, "tenfold")))


@cache
def _names_table(bench: Bench, source: Source) -> Path:
    """The names that the default engine finds in the text, as if they were a user's."""
    labels: dict[str, str] = {}
    for size in texts.SIZES:
        job = Job(texts.sample(bench, source, size), {"engine": "auto"})
        for line, entities in zip(job.text.lines, command.entities(bench, job), strict=True):
            labels |= {line[start:end]: label for start, end, label in entities}
    rows = (f"{name}\t{label}\n" for name, label in labels.items() if '"' not in name)
    return bench.save("name\tlabel\n" + "".join(rows), "tsv")
