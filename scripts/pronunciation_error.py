#!/usr/bin/env python3
"""Compare the character error rate of `ngalan ipa` with Epitran's on WikiPron files.

The folder holds `<language>.tsv` or `<language>.narrow.tsv`, with a word and its IPA on each line.
Every line is scored, so a word with two pronunciations counts twice for both systems.
The tables are tuned on odd lines; report even ones. Needs `pip install epitran`.
"""

import argparse
import json
import re
import statistics
import subprocess
import unicodedata
from collections import defaultdict
from importlib import import_module, metadata
from pathlib import Path

# Spaces, stress, length, tie bars, tone letters, steps and tone accents.
UNSCORED = re.compile("[\\sˈˌːˑ\u0361\u035c˥-˩ꜛꜜ\u0300-\u0302\u0304\u030b\u030c\u030f]")

# ISO 15924 codes, where they are not the first four letters of a character's name.
SCRIPTS = {
    "ARMENIAN": "Armn",
    "CYRILLIC": "Cyrl",
    "GREEK": "Grek",
    "GURMUKHI": "Guru",
    "KHMER": "Khmr",
    "LATIN": "Latn",
    "TAMIL": "Taml",
}

# WikiPron's language codes, where the two systems use another.
LANGUAGES = {"hbs": "srp"}
EPITRAN_TABLES = {"nep-Deva": "npi-Deva"}


def scored(ipa: str) -> str:
    """The characters that count. Neither system is charged for writing IPA's g in ASCII."""
    return UNSCORED.sub("", unicodedata.normalize("NFD", ipa)).replace("g", "\u0261")


def edit_distance(said: str, expected: str) -> int:
    row = list(range(len(expected) + 1))
    for i, a in enumerate(said, 1):
        above, row = row, [i]
        for j, b in enumerate(expected):
            row.append(min(above[j] + (a != b), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def error_rate(said: list[str], expected: list[str]) -> float:
    pairs = [(scored(a), scored(b)) for a, b in zip(said, expected, strict=True)]
    return 100 * sum(edit_distance(a, b) for a, b in pairs) / sum(len(b) for _, b in pairs)


def script_of(word: str) -> str:
    """The script of the word's first letter."""
    letters = (c for c in word if unicodedata.category(c) in ("Lu", "Ll", "Lo"))
    name = unicodedata.name(next(letters, "a")).split()[0]
    return SCRIPTS.get(name, name[:4].title())


def ours(binary: Path, language: str, words: list[str]) -> list[str]:
    command = [str(binary), "ipa", "--lang", language]
    lines = "".join(f"{word}\n" for word in words)
    run = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=True)
    return run.stdout.splitlines()


def epitrans(language: str, words: list[str], cache: Path | None) -> list[str] | None:
    """Epitran's readings, each from the table of the word's script; None if it has no such table.

    A stray word in a script that it does not cover is read by the table that covers the most.
    """
    stored = cache / f"{language}-{metadata.version('epitran')}.json" if cache else None
    known: dict[str, str] = json.loads(stored.read_bytes()) if stored and stored.exists() else {}
    by_table = defaultdict(list)
    for word in words:
        table = f"{language}-{script_of(word)}"
        by_table[EPITRAN_TABLES.get(table, table)].append(word)
    main = max(by_table, key=lambda table: len(by_table[table]))
    if not has_table(main):
        return None
    for table, its_words in by_table.items():
        if unknown := [word for word in its_words if word not in known]:
            reader = import_module("epitran").Epitran(table if has_table(table) else main)
            known.update((word, reader.transliterate(word)) for word in unknown)
    if stored:
        stored.parent.mkdir(parents=True, exist_ok=True)
        stored.write_text(json.dumps(known), encoding="utf-8")
    return [known[word] for word in words]


def has_table(table: str) -> bool:
    path = metadata.distribution("epitran").locate_file(f"epitran/data/map/{table}.csv")
    return Path(str(path)).exists()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of pronunciation files")
    parser.add_argument("binary", type=Path, help="the ngalan program")
    parser.add_argument("--lines", choices=["odd", "even"], default="even")
    parser.add_argument("--only", nargs="+", metavar="LANGUAGE", help="score just these")
    parser.add_argument("--cache", type=Path, help="a folder that keeps Epitran's output")
    options = parser.parse_args()

    # A language with both a broad and a narrow file still counts once in the mean.
    compared: dict[str, list[tuple[float, float]]] = defaultdict(list)
    print(f"{'file':<12}{'words':>6}{'ngalan':>8}{'Epitran':>9}")
    for path in sorted(options.folder.glob("*.tsv")):
        code = path.name.split(".")[0]
        if options.only and code not in options.only:
            continue
        language = LANGUAGES.get(code, code)
        lines = path.read_text(encoding="utf-8").splitlines()[options.lines == "even" :: 2]
        words = [line.split("\t")[0] for line in lines]
        expected = [line.split("\t")[1] for line in lines]
        our_rate = error_rate(ours(options.binary, language, words), expected)
        their_column = "-"
        if theirs := epitrans(language, words, options.cache):
            their_rate = error_rate(theirs, expected)
            compared[language].append((our_rate, their_rate))
            their_column = f"{their_rate:.1f}"
        print(f"{path.stem:<12}{len(words):>6}{our_rate:>8.1f}{their_column:>9}", flush=True)
    if not compared:
        parser.error(f"{options.folder} has no .tsv file of a language that both systems cover")
    our_mean, their_mean = (
        statistics.mean(statistics.mean(r[side] for r in rates) for rates in compared.values())
        for side in (0, 1)
    )
    print(f"{f'mean of {len(compared)}':<18}{our_mean:>8.1f}{their_mean:>9.1f}")


if __name__ == "__main__":
    main()
