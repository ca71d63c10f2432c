#!/usr/bin/env python3
"""Write each pack's `lists/common.lst`: the frequent words of its language that are not names.

The words come from two openly licensed texts: NTREX-128, which is news translated line for line
from English, and the Universal Declaration of Human Rights, which names nobody.
"""

import argparse
import re
import textwrap
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

WORDS_PER_PACK = 1500

# A pack's files in NTREX and in the Declaration, without `.txt`. Thai has no spaces to count by.
SOURCES = {
    "amh": ("amh", "amh"),
    "ara": ("arb", "arb"),
    "aze": ("aze-Latn", "azj_latn"),
    "bam": ("", "bam"),
    "ben": ("ben", "ben"),
    "ewe": ("ewe", "ewe"),
    "fas": ("fas", "pes_1"),
    "fon": ("", "fon"),
    "fra": ("fra", "fra"),
    "hau": ("hau", "hau_NG"),
    "hin": ("hin", "hin"),
    "ibo": ("ibo", "ibo"),
    "ind": ("ind", "ind"),
    "kaz": ("kaz", "kaz"),
    "kin": ("kin", "kin"),
    "kir": ("kir", "kir"),
    "lug": ("", "lug"),
    "mar": ("mar", "mar"),
    "mos": ("", "mos"),
    "nep": ("nep", "nep"),
    "nya": ("nya", "nya_chechewa"),
    "orm": ("orm", "gax"),
    "pcm": ("", "pcm"),
    "por": ("por", "por_BR"),
    "pus": ("pus", "pbu"),
    "rus": ("rus", "rus"),
    "sin": ("sin", "sin"),
    "sna": ("sna-Latn", "sna"),
    "som": ("som", "som"),
    "spa": ("spa", "spa"),
    "swa": ("swa", "swh"),
    "tam": ("tam", "tam"),
    "tel": ("tel", "tel"),
    "tir": ("tir", "tir"),
    "tsn": ("tsn", "tsn"),
    "tur": ("tur", "tur"),
    "twi": ("", "aka_asante"),
    "uig": ("uig", "uig_arab"),
    "ukr": ("ukr", "ukr"),
    "urd": ("urd", "urd"),
    "uzb": ("uzb", "uzn_cyrl"),
    "wol": ("wol", "wol"),
    "xho": ("xho", "xho"),
    "yor": ("yor", "yor"),
    "zul": ("zul", "zul"),
}

APOSTROPHES = str.maketrans("\u2018\u2019\u02bb\u02bc`", "'''''")
DOT_BETWEEN_INITIALS = re.compile(r"(?<=[A-Z])\.(?=[A-Z]\.)")
JOINERS = "'-\u200c\u200d"


def words_of(line: str) -> list[str]:
    """Runs of letters and marks, with the apostrophes and hyphens inside them."""
    line = unicodedata.normalize("NFC", line).translate(APOSTROPHES)
    line = DOT_BETWEEN_INITIALS.sub("", line)
    spaced = "".join(
        c if unicodedata.category(c)[0] in "LMN" or c in JOINERS else " " for c in line
    )
    words = (word.strip(JOINERS) for word in spaced.split())
    return [word for word in words if len(word) > 1 and not any(c.isnumeric() for c in word)]


def read_lines(folder: Path, name: str) -> list[list[str]]:
    if not name:
        return []
    text = (folder / f"{name}.txt").read_text(encoding="utf-8")
    return [words_of(line) for line in text.rstrip("\n").split("\n")]


def lower_case_words(lines: list[list[str]]) -> Counter[str]:
    """Counts of the words that are written in lower case more often than not inside a line."""
    lower = Counter(word for line in lines for word in line if word.islower())
    capital = Counter(word.lower() for line in lines for word in line[1:] if word.istitle())
    return Counter({word: count for word, count in lower.items() if count > capital[word]})


def caseless_words(lines: list[list[str]], english: list[list[str]]) -> Counter[str]:
    """Counts of the words that do not keep company with a name in the English of their lines."""
    ordinary = lower_case_words(english)
    names_beside = defaultdict(list)
    for line, translation in zip(lines, english, strict=True):
        # Five letters join a name to its possessive and its adjective: Russia's, Russian.
        names = {w[:5] for w in translation if is_name(w, ordinary)}
        for word in filter(is_caseless, set(line)):
            names_beside[word].append(names)
    kept: Counter[str] = Counter()
    for word, sets in names_beside.items():
        companion = max(Counter(name for names in sets for name in names).values(), default=0)
        # A country has several English names, so always having one beside it counts too.
        if len(sets) > 2 and companion < 0.4 * len(sets) and sum(map(bool, sets)) < 0.9 * len(sets):
            kept[word] = len(sets)
    return kept


def is_name(word: str, ordinary: Counter[str]) -> bool:
    return word.isupper() or (word[0].isupper() and word.lower() not in ordinary)


def is_caseless(word: str) -> bool:
    return word.lower() == word.upper()


def common_words(
    news: list[list[str]], english: list[list[str]], rights: list[list[str]]
) -> list[str]:
    counts = lower_case_words(rights)
    counts.update(word for line in rights for word in line if is_caseless(word))
    if news:
        # A word that news has only once may be a name whose capital a translator forgot.
        counts.update({word: count for word, count in lower_case_words(news).items() if count > 1})
        counts.update(caseless_words(news, english))
    ranked = sorted(counts, key=lambda word: (-counts[word], word))
    return sorted(ranked[:WORDS_PER_PACK])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ntrex", type=Path, help="the folder of NTREX's translations")
    parser.add_argument("udhr", type=Path, help="the folder of the Declaration's translations")
    parser.add_argument("packs", type=Path, help="the folder of packs")
    options = parser.parse_args()

    english = read_lines(options.ntrex, "eng")
    for pack, (news, rights) in SOURCES.items():
        words = common_words(
            read_lines(options.ntrex, news), english, read_lines(options.udhr, rights)
        )
        rows = textwrap.wrap(", ".join(words), 100, break_long_words=False, break_on_hyphens=False)
        header = [
            "# Frequent words that are not names. Written by scripts/common_words.py.",
            "",
            "[common]",
        ]
        text = "".join(f"{row.rstrip(',')}\n" for row in header + rows)
        (options.packs / pack / "lists" / "common.lst").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
