"""The inputs, cut from the public data. No line of one is a copy of another."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import Bench

SIZES = ("sentence", "usual", "tenfold")
USUAL_WORDS = 10_000
NEWS_WORDS = 1_000_000
MEDLEY_WORDS = 4_000_000

WORD = re.compile(r"\w+|\S")
SENTENCE_END = re.compile(r"(?<=[.!?።؟])\s+")
FEWEST_WORDS = 5
# One sentence is this line of NTREX in every language. It names a person and two organisations.
SENTENCE_LINE = 21


class Source(NamedTuple):
    """A language's raw text, and the folder of its labelled corpus."""

    lang: str
    files: tuple[str, ...]
    corpus: str


def _news(lang: str) -> tuple[str, ...]:
    return f"research/text/{lang}/masakhanews.txt", f"research/text/{lang}/masakhaner_pool.txt"


SPANISH = Source("spa", ("open/text/spa/fakenewscorpus.txt",), "research/ner/conll02-spa")
AMHARIC = Source("amh", ("open/parallel/ntrex/amh.txt", *_news("amh")), "research/ner/masakha1-amh")
UYGHUR = Source("uig", ("open/text/uig/wikipedia.txt",), "research/ner/wikiannfull-uig")
SWAHILI = Source("swa", _news("swa"), "research/ner/masakha1-swa")
HAUSA = Source("hau", _news("hau"), "research/ner/masakha1-hau")
ENGLISH = Source(
    "eng",
    ("open/parallel/ntrex/eng.txt", "research/text/eng/worldwide_africa.txt"),
    "open/ner/wikigold-eng",
)
SCRIPTS = {"latin": SPANISH, "ethiopic": AMHARIC, "arabic": UYGHUR}


@dataclass(frozen=True)
class Text:
    """Each line is a document."""

    lang: str
    lines: tuple[str, ...]

    @cached_property
    def tokens(self) -> list[list[str]]:
        return [WORD.findall(line) for line in self.lines]

    @cached_property
    def words(self) -> int:
        return sum(map(len, self.tokens))

    def plain(self, bench: Bench) -> Path:
        return bench.save("".join(f"{line}\n" for line in self.lines), "txt")

    def jsonl(self, bench: Bench) -> Path:
        rows = (json.dumps({"text": line}, ensure_ascii=False) for line in self.lines)
        return bench.save("".join(f"{row}\n" for row in rows), "jsonl")


def grid() -> Iterator[tuple[str, Source, str]]:
    """Each script at each size, after the end of its row's name."""
    for script, source in SCRIPTS.items():
        for size in SIZES:
            yield f"{script}/{size}", source, size


@cache
def sample(bench: Bench, source: Source, size: str, usual_words: int = USUAL_WORDS) -> Text:
    """Sentences. The sizes share none, so no cache is warm with another size's text."""
    usual = bench.scaled(usual_words)
    sentence = ntrex(bench, source.lang)[SENTENCE_LINE]
    if size == "sentence":
        return Text(source.lang, (sentence,))
    left = (other for other in _sentences(bench, source) if other != sentence)
    lines = {"usual": _take(left, usual), "tenfold": _take(left, 10 * usual)}
    return Text(source.lang, lines[size])


@cache
def news(bench: Bench, source: Source) -> Text:
    """All of a language's text in its own lines, which are sentences and whole articles."""
    return Text(source.lang, _take(_distinct(_lines(bench, source)), bench.scaled(NEWS_WORDS)))


@cache
def medley(bench: Bench) -> Text:
    """Five languages' news as one text, which is the longest that the data gives without repeats.

    It is tagged as a sixth, for which no worker has a cache.
    """
    others = ("research/text/tur/ttc3600.txt", *_news("yor"))
    source = Source("som", (*SWAHILI.files, *HAUSA.files, *SPANISH.files, *others), "")
    words = bench.scaled(MEDLEY_WORDS)
    return Text(source.lang, _take(_distinct(_lines(bench, source)), words))


def ntrex(bench: Bench, lang: str) -> tuple[str, ...]:
    """The same news sentences, line for line, in any language."""
    return tuple(_read_lines(bench.data / f"open/parallel/ntrex/{lang}.txt"))


def _read_lines(path: Path) -> list[str]:
    """The lines, with plain spaces between their words."""
    with path.open(encoding="utf-8") as file:
        return [" ".join(line.split()) for line in file]


def _lines(bench: Bench, source: Source) -> Iterator[str]:
    return (line for file in source.files for line in _read_lines(bench.data / file) if line)


def _sentences(bench: Bench, source: Source) -> Iterator[str]:
    sentences = (part for line in _lines(bench, source) for part in SENTENCE_END.split(line))
    return _distinct(s for s in sentences if len(s.split()) >= FEWEST_WORDS)


def _distinct(lines: Iterable[str]) -> Iterator[str]:
    return iter(dict.fromkeys(lines))


def _take(lines: Iterator[str], words: int) -> tuple[str, ...]:
    taken = []
    for line in lines:
        taken.append(line)
        words -= len(WORD.findall(line))
        if words <= 0:
            break
    return tuple(taken)
