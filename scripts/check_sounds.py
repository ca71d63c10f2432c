#!/usr/bin/env python3
"""Check `ngalan ipa` against the installed Epitran and PanPhon (`pip install epitran`).

`tables` loads each of Epitran's tables and compares the two programs on random words.
`features` compares the articulatory features of every segment that PanPhon lists.
"""

import argparse
import csv
import random
import subprocess
import tempfile
import unicodedata
from collections import Counter, defaultdict
from importlib import import_module, metadata
from pathlib import Path

WORDS_PER_TABLE = 200


def data_folder(package: str) -> Path:
    return Path(str(metadata.distribution(package).locate_file(f"{package}/data")))


def rows_of(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def ipa(binary: Path, table: Path, words: list[str], *flags: str) -> list[str]:
    command = [str(binary), "ipa", "--table", str(table), *flags]
    run = subprocess.run(
        command,
        input="\n".join(words),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if run.returncode:
        raise ValueError(run.stderr.strip())
    return run.stdout.splitlines()


def random_words(table: Path) -> list[str]:
    """Words made of the table's own spellings, so that neither program has to guess."""
    spellings = [row[0] for row in rows_of(table)[1:] if row and row[0] == row[0].lower()]
    letters = [s for s in spellings if s and all(unicodedata.category(c)[0] in "LM" for c in s)]
    generator = random.Random(1)
    words = (generator.choices(letters, k=generator.randint(1, 7)) for _ in range(WORDS_PER_TABLE))
    return ["".join(word) for word in words]


def check_tables(binary: Path) -> None:
    # Each reader would load PanPhon's table again, which takes a second and is not used here.
    vars(import_module("panphon"))["FeatureTable"] = lambda: argparse.Namespace(names=[])
    reader_of = import_module("epitran.simple").SimpleEpitran
    outcomes: Counter[str] = Counter()
    for table in sorted(data_folder("epitran").glob("map/*-*.csv")):
        reader = reader_of(table.stem)
        words = random_words(table)
        try:
            ours = ipa(binary, table, words, "--no-split")
        except ValueError as error:
            print(f"{table.stem}: {error}")
            continue
        outcomes["tables loaded"] += 1
        wrong = []
        for word, said in zip(words, ours, strict=True):
            reader.nils.clear()
            # Stray spaces in its maps reach Epitran's output, and so does the ASCII g.
            expected = "".join(reader.transliterate(word).split()).replace("g", "\u0261") or "∅"
            if said == expected:
                outcomes["agree"] += 1
            elif reader.nils:
                outcomes["differ where Epitran passed an unmapped character through"] += 1
            else:
                wrong.append((word, said, expected))
        outcomes["differ otherwise"] += len(wrong)
        if wrong:
            print(f"{table.stem}: {len(wrong)} differ, as (word, ours, Epitran's) {wrong[0]}")
    for outcome, count in outcomes.items():
        print(count, outcome)


def check_features(binary: Path) -> None:
    header, *rows = rows_of(data_folder("panphon") / "ipa_all.csv")
    expected = {unicodedata.normalize("NFD", row[0]): row[1:] for row in rows}
    with tempfile.TemporaryDirectory() as folder:
        identity = Path(folder, "ipa.csv")
        lines = (f"{c},{c}\n" for c in sorted(set("".join(expected))))
        identity.write_text("Orth,Phon\n" + "".join(lines), encoding="utf-8")
        output = ipa(binary, identity, list(expected), "--features")
    ours = defaultdict(list)
    for word, _, *values in (line.split("\t") for line in output[1:]):
        ours[word].append([{"1": "+", "-1": "-", "0": "0"}[value] for value in values])

    single = {word: values[0] for word, values in ours.items() if len(values) == 1}
    differing: Counter[str] = Counter()
    opposite = 0
    for word, values in single.items():
        for name, a, b in zip(header[1:], values, expected[word], strict=True):
            differing[name] += a != b
            opposite += {a, b} == {"+", "-"}
    total = len(single) * len(differing)
    identical = sum(values == expected[word] for word, values in single.items())
    print(f"{len(single)} of {len(expected)} segments are one segment here too")
    print(f"{1 - differing.total() / total:.2%} of their values agree")
    print(f"{opposite / total:.2%} have the opposite sign; the rest are 0 on one side")
    print(f"{identical / len(single):.1%} of the segments agree in every value")
    print(
        "Differences:",
        ", ".join(f"{name} {n}" for name, n in differing.most_common() if n),
    )


def main() -> None:
    checks = {"tables": check_tables, "features": check_features}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("binary", type=Path, help="the ngalan program")
    options = parser.parse_args()
    checks[options.check](options.binary)


if __name__ == "__main__":
    main()
