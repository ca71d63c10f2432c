"""Two-column CoNLL, as the starter's scripts pass it between them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

Sentence = list[tuple[str, str]]

UNKNOWN = "?"
LABELS = {
    "PER": "PER",
    "LOC": "LOC",
    "GPE": "LOC",
    "FAC": "LOC",
    "FACILITY": "LOC",
    "ORG": "ORG",
    "DATE": "DATE",
}


def read(path: Path) -> Iterator[Sentence]:
    """The sentences of a corpus, with every label mapped to the starter's four or to `O`."""
    for block in path.read_text("utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if "\t" in line]
        if sentence := [(row[0], own_tag(row[-1])) for row in rows if row[0] != "-DOCSTART-"]:
            yield sentence


def own_tag(tag: str) -> str:
    if tag[2:] in LABELS:
        return tag[:2] + LABELS[tag[2:]]
    return UNKNOWN if tag == UNKNOWN else "O"


def write(path: Path, sentences: Iterable[Sentence]) -> None:
    blocks = ("".join(f"{word}\t{tag}\n" for word, tag in sentence) for sentence in sentences)
    path.write_text("\n".join(blocks), "utf-8")
