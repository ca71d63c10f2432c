"""`train`, `adapt` and `vectors`, at their default settings."""

from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from benchmarks import clock, corpus, texts
from benchmarks.bench import Bench, Cases, Figures, require
from benchmarks.clock import Timed
from benchmarks.interfaces import command, library, python
from benchmarks.texts import Source, Text

INTERFACES: dict[str, Callable[[Bench, str, str, Path, Path], Timed[Any]]] = {
    "command": command.learn,
    "library": library.learn,
    "python": python.learn,
}
# The Uyghur corpus has little more than ten times this.
USUAL_LABELLED_WORDS = 1200
# Less than for the other features, or `adapt` would take a quarter of the whole run.
USUAL_ADAPTED_WORDS = 3000


def cases(bench: Bench) -> Cases:
    for interface, (cell, source, size) in product(INTERFACES, texts.grid()):
        yield f"train/{interface}/{cell}", partial(_train, bench, interface, source, size)
        yield f"adapt/{interface}/{cell}", partial(_adapt, bench, interface, source, size)
    for cell, source, size in texts.grid():
        yield f"vectors/command/{cell}", partial(_vectors, bench, source, size)


def train_vectors(bench: Bench, text: Text, threads: int) -> Timed[str]:
    file = text.plain(bench)
    timed = command.run(bench, "vectors", "train", file, "--lang", text.lang, "--threads", threads)
    header, *rows = timed.answer.rstrip("\n").split("\n")
    count, dimensions = map(int, header.split())
    vectors = {tuple(row.split(" ")[1:]) for row in rows}
    distinct = {word.casefold() for line in text.tokens for word in line}
    require(count == len(rows) and count > len(distinct) / 2, f"{count} words have vectors")
    require({len(vector) for vector in vectors} == {dimensions}, "a vector has another length")
    require(len(vectors) > count / 2, "the vectors are alike")
    return timed


def _train(bench: Bench, interface: str, source: Source, size: str) -> Figures:
    sentences = corpus.split(bench, source, "train")
    usual = bench.scaled(USUAL_LABELLED_WORDS)
    chosen = {
        "sentence": [next(sentence for sentence in sentences if sentence.spans())],
        "usual": corpus.first(sentences, usual),
        "tenfold": corpus.first(sentences, 10 * usual),
    }[size]
    figures = _learn(bench, "train", interface, source, corpus.save(bench, chosen))
    return figures | {"words": corpus.count_words(chosen)}


def _adapt(bench: Bench, interface: str, source: Source, size: str) -> Figures:
    text = texts.sample(bench, source, size, USUAL_ADAPTED_WORDS)
    return _learn(bench, "adapt", interface, source, text.jsonl(bench)) | {"words": text.words}


def _learn(bench: Bench, feature: str, interface: str, source: Source, file: Path) -> Figures:
    model = bench.scratch / "learnt.model"
    model.unlink(missing_ok=True)
    timed = clock.best(partial(INTERFACES[interface], bench, feature, source.lang, file, model))
    return {"seconds": timed.cpu, "f1": command.plausible_f1(bench, source, "--model", model)}


def _vectors(bench: Bench, source: Source, size: str) -> Figures:
    text = texts.sample(bench, source, size)
    return {"words": text.words, "seconds": clock.best(lambda: train_vectors(bench, text, 1)).cpu}
