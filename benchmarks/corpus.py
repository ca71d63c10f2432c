"""Labelled sentences, and a score that owes nothing to the product's own."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, takewhile
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import Bench, require
from benchmarks.texts import Source

# Start, end and label.
Span = tuple[int, int, str]

# Low, since a wrong answer scores next to nothing and the quick mode learns little.
PLAUSIBLE_F1 = 15


class Sentence(NamedTuple):
    words: list[str]
    tags: list[str]

    def spans(self) -> list[Span]:
        found: list[Span] = []
        for at, tag in enumerate(self.tags):
            if tag.startswith("B-"):
                found.append((at, at + 1, tag[2:]))
            elif tag.startswith("I-") and found:
                found[-1] = (found[-1][0], at + 1, found[-1][2])
        return found


def parse(conll: str) -> list[Sentence]:
    blocks = (block.split("\n") for block in conll.strip("\n").split("\n\n"))
    rows = ([line.split("\t") for line in block] for block in blocks)
    sentences = (Sentence([r[0] for r in row], [r[-1] for r in row]) for row in rows)
    return [sentence for sentence in sentences if sentence.words != ["-DOCSTART-"]]


@cache
def split(bench: Bench, source: Source, name: str) -> list[Sentence]:
    return parse((bench.data / source.corpus / f"{name}.conll").read_text(encoding="utf-8"))


def save(bench: Bench, sentences: Iterable[Sentence]) -> Path:
    blocks = ("".join(f"{w}\t{t}\n" for w, t in zip(*s, strict=True)) for s in sentences)
    return bench.save("".join(f"{block}\n" for block in blocks), "conll")


def count_words(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def first(sentences: list[Sentence], words: int) -> list[Sentence]:
    """The fewest sentences from the start that have so many words."""
    totals = accumulate(len(sentence.words) for sentence in sentences)
    return sentences[: 1 + len(list(takewhile(lambda total: total < words, totals)))]


def f1(gold: Sequence[Sequence[Span]], found: Sequence[Sequence[Span]]) -> float:
    right = sum(len(set(g) & set(f)) for g, f in zip(gold, found, strict=True))
    return 200 * right / max(1, sum(map(len, gold)) + sum(map(len, found)))


def plausible_f1(gold: list[Sentence], found: Sequence[Sequence[Span]]) -> float:
    score = f1([sentence.spans() for sentence in gold], found)
    require(score >= PLAUSIBLE_F1, f"the F1 on the dev set is {score:.1f}")
    return score
