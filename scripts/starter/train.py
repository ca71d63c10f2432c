#!/usr/bin/env python3
"""Train the starter model from openly licensed data. `docs/starter.md` explains the recipe.

Each step leaves its files in the work folder and is skipped if they are there.
"""

from __future__ import annotations

import argparse
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import conll
from strange_names import swapped

SCRIPTS = Path(__file__).resolve().parent

# Corpora that people labelled: the share of each that an epoch draws, and its credit.
UNER = "Universal NER (Mayhew et al. 2024), CC BY-SA 4.0"
MULTINER = "multiNER (Ranathunga et al. 2025), CC0 1.0"
LABELLED = {
    "multiner-eng": (0.7, MULTINER),
    "multiner-sin": (0.7, MULTINER),
    "multiner-tam": (0.7, MULTINER),
    "btc-eng": (0.5, "Broad Twitter Corpus (Derczynski et al. 2016), CC BY 4.0"),
    "wikigold-eng": (1.0, "WikiGold (Balasuriya et al. 2009), CC BY 4.0"),
    "kaznerd-kaz": (0.7, "KazNERD (Yeshpanov et al. 2022), CC BY 4.0"),
    "thainer-tha": (0.2, "ThaiNER 1.3 (Phatthiyaphaibun), CC BY 3.0"),
    "wikiner-tur": (0.3, "Turkish Wiki NER (Altinok 2023), CC BY-SA 4.0"),
    "uner-eng": (1.0, UNER),
    "uner-dan": (0.5, UNER),
    "uner-hrv": (0.5, UNER),
    "uner-por": (0.7, UNER),
    "uner-slk": (0.3, UNER),
    "uner-srp": (0.3, UNER),
    "uner-swe": (0.2, UNER),
}
OTHER_CREDITS = [
    "NTREX-128 (Federmann et al. 2022), CC BY-SA 4.0",
    "dslim/bert-base-NER, MIT: labelled the English side of NTREX-128",
    "XLM-R base (Conneau et al. 2020), MIT: input embeddings, distilled",
    "paraphrase-multilingual-MiniLM-L12-v2 (Reimers and Gurevych 2020), Apache-2.0: likewise",
]

# Translations are drawn in full, except in languages that other tools serve well or that have a
# close relative here.
WELL_SERVED = """afr bak bel bos bul cat ces cym dan deu ell est eus fao fin gle glg hrv hun isl ita
    lav lit ltz mkd mlt nld nno nob pol por ron slk slv sqi srp swe tat jpn yue zho bod prs
    msa tah mey"""
WELL_SERVED_SHARE = 0.15
# Regional twins, and translations that are mis-encoded, out of step, or translate people's names.
LEFT_OUT = ("fra-CA", "por-BR", "spa-MX", "mya", "dzo", "fij")

SETTINGS = {
    "batch_words": 1500,
    "learning_rate": 0.004,
    "word_learning_rate": 0.03,
    "clip": 150,
    "dropout": 0.25,
    "output_dropout": 0.2,
    "word_dropout": 0.3,
    "stranger_share": 0.25,
    "uncased_share": 0.2,
    "new_parts": 90_000,
    "tune_blend": "false",
}
EPOCHS = 5


@dataclass
class Corpus:
    language: str
    share: float
    path: Path


def run(*command: object) -> bytes:
    return subprocess.check_output([str(word) for word in command])


def labelled_corpora(data: Path, work: Path) -> list[Corpus]:
    corpora = []
    for name, (share, _) in LABELLED.items():
        path = work / f"{name}.conll"
        if not path.exists():
            splits = [data / "ner" / name / f"{split}.conll" for split in ("train", "dev")]
            conll.write(path, (s for split in splits if split.exists() for s in conll.read(split)))
        corpora.append(Corpus(name.split("-")[1], share, path))
    return corpora


def projected_corpora(ngalan: Path, data: Path, work: Path) -> list[Corpus]:
    ntrex, english = data / "parallel" / "ntrex", work / "english.conll"
    if not english.exists():
        articles = ("--articles", ntrex / "DOCUMENT_IDS.tsv", "--ngalan", ngalan)
        command = (
            sys.executable,
            SCRIPTS.parent / "label_english.py",
            ntrex / "eng.txt",
            *articles,
        )
        english.write_bytes(run(*command))
    (work / "projected").mkdir(exist_ok=True)
    corpora = []
    for text in sorted(ntrex.glob("*.txt")):
        if text.stem in LEFT_OUT:
            continue
        language = text.stem.removesuffix("-CN").removesuffix("-TW")
        projected, path = (
            work / "projected" / f"{text.stem}.conll",
            work / f"ntrex-{text.stem}.conll",
        )
        if not projected.exists():
            onto = ("--onto", text, "--lang", language, "--drop", "MISC")
            run(ngalan, "project", f"eng={english}", *onto, "-o", projected)
        if not path.exists():
            sentences = list(conll.read(projected))
            conll.write(path, swapped(sentences, random.Random(text.stem)))
        is_well_served = language[:3] in WELL_SERVED.split()
        corpora.append(Corpus(language, WELL_SERVED_SHARE if is_well_served else 1.0, path))
    return corpora


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of open data, with ner/ and parallel/")
    parser.add_argument("work", type=Path, help="a folder for the steps' files")
    parser.add_argument("--ngalan", type=Path, default=Path("target/release/ngalan"))
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("-o", "--output", default="crates/ngalan/starter/starter.model")
    args, train_options = parser.parse_known_args()
    args.work.mkdir(parents=True, exist_ok=True)

    corpora = labelled_corpora(args.data, args.work)
    corpora += projected_corpora(args.ngalan, args.data, args.work)
    vectors = args.work / "pieces.vec"
    if not vectors.exists():
        sources = [c.path for c in corpora if not c.path.name.startswith("ntrex")]
        sources += sorted((args.work / "projected").glob("*.conll"))
        run(sys.executable, SCRIPTS / "piece_vectors.py", *sources, "-o", vectors)

    credits = dict.fromkeys([*(credit for _, credit in LABELLED.values()), *OTHER_CREDITS])
    run(
        *(args.ngalan, "train", "--init", "none", "--vectors", vectors, "--epochs", args.epochs),
        *(f"{corpus.language}:{corpus.share}={corpus.path}" for corpus in corpora),
        *(f"--set={name}={value}" for name, value in SETTINGS.items()),
        *(f"--credit={credit}" for credit in credits),
        *("-o", args.output, *train_options),
    )


if __name__ == "__main__":
    main()
