"""The figures that have a peer or an aim beside them."""

from collections.abc import Callable
from typing import NamedTuple

from benchmarks.bench import Figures
from benchmarks.report.markdown import absence, number, table
from benchmarks.results import Results

# What a row says after its label.
Cells = tuple[str, ...]

THREADS_AIM = 1.8
LAUNCH_AIM_MILLISECONDS = 40
STREAM_AIM_MEGABYTES = 150
# Memory is flat if the second half of a run peaks at no more than this times the first.
FLAT = 1.05


class Rival(NamedTuple):
    row: str
    job: str
    peer: str
    aim: float | None = None
    unit: str = "words"
    figure: str = "theirs"


RIVALS = (
    Rival("peer/spacy/batch", "Tagging Swahili, default engine", "spaCy", 20),
    Rival("peer/spacy/single", "One sentence a call, from Python", "spaCy", 10, unit="calls"),
    Rival("peer/crfsuite/swa", "Tagging Swahili, tagger alone", "CRFsuite from Python", 6),
    Rival("peer/crfsuite/swa", "", "CRFsuite on ready features", 2, figure="ready"),
    Rival("peer/crfsuite/hau", "Tagging Hausa, tagger alone", "CRFsuite from Python", 6),
    Rival("peer/crfsuite/hau", "", "CRFsuite on ready features", 2, figure="ready"),
    Rival("peer/gatenlp", "Tagging Swahili, rules alone", "gatenlp"),
    Rival("peer/pytorch", "Training the paper's network, Spanish", "PyTorch", 3),
    Rival("peer/epitran", "IPA for distinct Swahili words", "Epitran"),
)


def peers(results: Results) -> str:
    def row(rival: Rival) -> Cells:
        figures = results.figures(rival.row)
        if not figures:
            return rival.job, absence(results, rival.row), rival.peer, "", "", ""
        ours, theirs = figures["ours"], figures[rival.figure]
        unit = "" if rival.unit == "words" else f" {rival.unit}"
        return (
            rival.job,
            number(ours) + unit if rival.job else "",
            rival.peer,
            number(theirs) + unit,
            f"**{number(ours / theirs)}**",
            _aim(f"{rival.aim}", ours / theirs >= rival.aim) if rival.aim else "",
        )

    header = "job", "words a second", "peer", "its rate", "times as fast", "aim"
    return table(header, map(row, RIVALS))


def machine(results: Results) -> str:
    return _measures(
        results,
        ("launch", "Launch to the first result", _launch),
        ("threads/tag", "Two threads against one: tagging", _threads),
        ("threads/train", "Two threads against one: training", _threads),
        ("threads/vectors", "Two threads against one: vectors", _threads),
        ("avx2", "The same build held to AVX2", _avx2),
        ("stream", "Memory while streaming ever-new words", _stream),
    )


def interfaces(results: Results) -> str:
    return _measures(
        results,
        ("share/python/batch", "Python, `pipe`", _share(0.8)),
        ("share/http/batch", "HTTP, in batches", _share(0.8)),
        ("share/spark/first", "Spark, a session's first job", _share(0.5)),
        ("share/spark/warm", "Spark, warm", _share(0.5)),
        ("share/spark/untagged", "The same job with no tagging in it", _untagged),
        ("share/spark/long", "Spark, warm, on five times the text", _share(0.5)),
        ("share/spark/long", "A billion words in Spark, at that rate", _billion),
        ("load/http", "HTTP, 200 connections at once", _load),
    )


def _measures(results: Results, *measures: tuple[str, str, Callable[[Figures], Cells]]) -> str:
    def row(name: str, label: str, describe: Callable[[Figures], Cells]) -> Cells:
        figures = results.figures(name)
        return label, *(describe(figures) if figures else (absence(results, name), ""))

    return table(("measure", "result", "aim"), (row(*measure) for measure in measures))


def _aim(aim: str, is_met: bool) -> str:
    return f"{aim}: {'met' if is_met else '**missed**'}"


def _launch(figures: Figures) -> Cells:
    least, most = 1000 * min(figures.values()), 1000 * max(figures.values())
    aim = _aim(f"{LAUNCH_AIM_MILLISECONDS} ms", most <= LAUNCH_AIM_MILLISECONDS)
    return f"{least:.0f} to {most:.0f} ms, over {len(figures)} languages", aim


def _threads(figures: Figures) -> Cells:
    gain = figures["one"] / figures["two"]
    return f"{gain:.2f} times as fast", _aim(f"{THREADS_AIM}", gain >= THREADS_AIM)


def _avx2(figures: Figures) -> Cells:
    held, usual = figures["held"], figures["usual"]
    # The row fails if the entities differ.
    aim = _aim("the same entities", is_met=True)
    return f"{number(held)} words a second, {held / usual:.0%} of the usual", aim


def _memory(figures: Figures) -> str:
    return f"a peak of {figures['peak']:.0f} MB, {figures['growth'] - 1:+.0%} in the second half"


def _stream(figures: Figures) -> Cells:
    is_met = figures["peak"] < STREAM_AIM_MEGABYTES and figures["growth"] <= FLAT
    return (
        f"{figures['megabytes']:,} MB at {number(figures['rate'])} words a second: "
        + _memory(figures),
        _aim(f"flat, under {STREAM_AIM_MEGABYTES} MB", is_met),
    )


def _share(aim: float) -> Callable[[Figures], Cells]:
    def describe(figures: Figures) -> Cells:
        share = figures["rate"] / figures["command"]
        result = f"{number(figures['rate'])} words a second, {share:.0%} of the command's"
        return result, _aim(f"{aim:.0%}", share >= aim)

    return describe


def _untagged(figures: Figures) -> Cells:
    spark, command = figures["spark"], figures["command"]
    return f"{spark:.2f} CPU-seconds, where the command tags the text in {command:.2f}", ""


def _billion(figures: Figures) -> Cells:
    return f"{number(1e9 / figures['rate'] / 3600, 2)} core-hours", ""


def _load(figures: Figures) -> Cells:
    counts = f"{figures['answers']:,} answers and {figures['refusals']:,} refusals"
    waits = f"p50 {1000 * figures['p50']:.0f} ms, p99 {1000 * figures['p99']:.0f} ms"
    return (
        f"{counts} in {figures['seconds']} s; {waits}; {_memory(figures)}",
        _aim("only answers or 503, flat memory", figures["growth"] <= FLAT),
    )
