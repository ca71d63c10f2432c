#!/usr/bin/env python3
"""Print `language<TAB>word<TAB>English name` rows, found in parallel text by co-occurrence alone.

The folder holds `eng.txt` and `<language>.txt`, line for line, as NTREX does. Sound plays no part
in the pairing, so the rows can test `ngalan-sound`'s `match_names` example. Some are wrong or are
translations, so no matcher can reach 100%.
"""

import argparse
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

MIN_LINES = 3
MIN_DICE = 0.7
# The best partner must beat the next by this much, or it may be the name's other half.
MIN_LEAD = 0.1


def read_words(path: Path) -> list[list[str]]:
    def in_word(character: str) -> bool:
        return unicodedata.category(character)[0] in "LM" or character in "\u200c\u200d"

    return [
        ["".join(run) for is_word, run in groupby(line, in_word) if is_word]
        for line in path.read_text(encoding="utf-8").split("\n")
    ]


def names(english: list[list[str]]) -> dict[str, list[int]]:
    """The lines of each word that is capitalised inside a sentence and never in lower case."""
    vocabulary = {word for line in english for word in line}
    inner = {word for line in english for word in line[1:]}
    lines = defaultdict(list)
    for number, line in enumerate(english):
        for word in set(line) & inner:
            if len(word) > 2 and word.istitle() and word.lower() not in vocabulary:
                lines[word].append(number)
    return {name: lines[name] for name in sorted(lines) if len(lines[name]) >= MIN_LINES}


def pairs(lines_of: dict[str, list[int]], other: list[set[str]]) -> Iterator[tuple[str, str]]:
    frequency = Counter(word for line in other for word in line)
    for name, lines in lines_of.items():
        together = Counter(word for number in lines for word in other[number])
        dice = [(2 * n / (len(lines) + frequency[word]), word) for word, n in together.items()]
        (best, word), (second, _) = [*sorted(dice, reverse=True), (0.0, ""), (0.0, "")][:2]
        if best >= MIN_DICE and best - second >= MIN_LEAD:
            yield word, name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of parallel text")
    parser.add_argument("languages", nargs="+", help="file names, without .txt")
    options = parser.parse_args()
    lines_of = names(read_words(options.folder / "eng.txt"))
    for language in options.languages:
        other = [set(line) for line in read_words(options.folder / f"{language}.txt")]
        for word, name in pairs(lines_of, other):
            print(language, word, name, sep="\t")


if __name__ == "__main__":
    main()
