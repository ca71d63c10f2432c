#!/usr/bin/env python3
"""Distil two public models' input embeddings into small vectors that speak of names.

XLM-R and multilingual MiniLM share 250,000 SentencePiece pieces from 100 languages. Each piece,
with its case variants merged, gets:

- what a ridge regression on both embeddings predicts about a word that holds it: its tag, its
  neighbours' tags, and whether it is capitalised;
- how common it is, and how often capitalised, by the tokeniser's own scores;
- the main directions of meaning in MiniLM, whose languages are aligned, found among English words.

The output is a word2vec text file for `ngalan train --vectors`.
"""

from __future__ import annotations

import argparse
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import conll
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors import safe_open

Array = NDArray[np.float32]

XLM_R = ("FacebookAI/xlm-roberta-base", "roberta.embeddings.word_embeddings.weight")
MINILM = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "embeddings.word_embeddings.weight",
)
WORD_START = "▁"
FACTS = [
    *("B-PER", "I-PER", "B-LOC", "I-LOC", "B-ORG", "I-ORG", "DATE", "capital"),
    *("before PER", "before LOC", "before ORG", "after PER", "after LOC", "after ORG"),
]
WORDS_PER_CORPUS = 3000
WORDS_PER_LARGE_CORPUS = 15000
LARGE_CORPUS_TOKENS = 60000
RIDGE = 3.0


def embeddings(model: tuple[str, str]) -> Array:
    """A model's input embeddings, centred and of unit length."""
    with safe_open(hf_hub_download(model[0], "model.safetensors"), "np") as file:
        table: Array = file.get_tensor(model[1])
    table -= table.mean(axis=0)
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    return table


def merged_pieces() -> tuple[list[str], Array]:
    """The lower-cased pieces, commonest first, and for each: both embeddings, capitals, frequency."""
    tokenizer = json.loads(Path(hf_hub_download(XLM_R[0], "tokenizer.json")).read_text("utf-8"))
    variants: dict[str, list[tuple[int, float, bool]]] = defaultdict(list)
    for row, (piece, score) in enumerate(tokenizer["model"]["vocab"]):
        if score < 0 and any(c.isalnum() for c in piece):
            variants[piece.lower()].append((row, math.exp(score), piece != piece.lower()))
    count = len(tokenizer["model"]["vocab"])
    both = np.hstack([embeddings(XLM_R)[:count], embeddings(MINILM)[:count]])
    table = np.zeros((len(variants), both.shape[1] + 2), np.float32)
    for merged, own in zip(table, variants.values(), strict=True):
        total = sum(chance for _, chance, _ in own)
        for row, chance, is_cased in own:
            merged[:-2] += chance / total * both[row]
            merged[-2] += chance / total * is_cased
        merged[-1] = (math.log(total) + 13) / 10
    return list(variants), table


def word_facts(path: Path) -> Iterator[tuple[str, int, list[float]]]:
    """A sample of a corpus's words, each with its count and the share of uses with each fact."""
    uses: Counter[str] = Counter()
    facts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in conll.read(path):
        labels = ["", *(tag[2:] for _, tag in sentence), ""]
        for at, (word, tag) in enumerate(sentence):
            before, label, after = labels[at : at + 3]
            if tag != conll.UNKNOWN:
                own = ["DATE"] if label == "DATE" else [f"{tag[0]}-{label}"]
                around = [] if label else [f"before {after}", f"after {before}"]
                is_capital = word[0].isupper() and at > 0 or label not in ("", "DATE")
                uses[word.lower()] += 1
                facts[word.lower()].update([*own, *around, *["capital"] * is_capital])
    limit = WORDS_PER_LARGE_CORPUS if uses.total() > LARGE_CORPUS_TOKENS else WORDS_PER_CORPUS
    stride = max(1, len(uses) // limit)
    for rank, (word, count) in enumerate(uses.most_common()):
        if rank < limit // 3 or rank % stride == 0:
            yield word, count, [facts[word][fact] / count for fact in FACTS]


def cut(word: str, rows: dict[str, int]) -> Iterator[tuple[int, float]]:
    """The word's pieces and their shares of its length, cut greedily as the tagger does."""
    rest = WORD_START + word
    while piece := next(
        (rest[:n] for n in range(min(len(rest), 16), 0, -1) if rest[:n] in rows), ""
    ):
        yield rows[piece], len(piece.removeprefix(WORD_START)) / len(word)
        rest = rest[len(piece) :]


def predicted_facts(pieces: list[str], table: Array, corpora: list[Path]) -> Array:
    rows = {piece: row for row, piece in enumerate(pieces)}
    gram = RIDGE * np.eye(table.shape[1] + 1)
    moments = np.zeros((table.shape[1] + 1, len(FACTS)))
    for corpus in corpora:
        words = list(word_facts(corpus))
        inputs = np.zeros((len(words), table.shape[1] + 1), np.float32)
        for vector, (word, _, _) in zip(inputs, words, strict=True):
            vector[-1] = 1
            for row, share in cut(word, rows):
                vector[:-1] += share * table[row]
        weights = np.array([[min(count, 16) ** 0.25] for _, count, _ in words], np.float32)
        inputs *= weights
        gram += inputs.T @ inputs
        moments += inputs.T @ (weights * np.array([facts for _, _, facts in words], np.float32))
    return table @ np.linalg.solve(gram, moments)[:-1].astype(np.float32)


def meanings(pieces: list[str], table: Array, english: Path, count: int) -> Array:
    """The pieces along the directions in which English words differ most."""
    words = {WORD_START + word.lower() for sentence in conll.read(english) for word, _ in sentence}
    minilm = table[:, -386:-2]
    sample = minilm[[row for row, piece in enumerate(pieces) if piece in words]]
    _, directions = np.linalg.eigh(np.cov(sample, rowvar=False))
    return minilm @ directions[:, ::-1][:, :count].astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+", help="labelled CoNLL files, English first")
    parser.add_argument("--dimensions", type=int, default=31)
    parser.add_argument("-o", "--output", type=Path, required=True)
    args = parser.parse_args()

    pieces, table = merged_pieces()
    known = np.hstack([predicted_facts(pieces, table, args.corpora), table[:, -2:]])
    rest = meanings(pieces, table, args.corpora[0], args.dimensions - known.shape[1])
    vectors = np.hstack([known, rest])
    vectors = (vectors - vectors.mean(axis=0)) / vectors.std(axis=0)
    with args.output.open("w", encoding="utf-8") as output:
        print(*vectors.shape, file=output)
        for piece, vector in zip(pieces, vectors.round(2).tolist(), strict=True):
            print(piece, *(f"{value:.2f}" for value in vector), file=output)


if __name__ == "__main__":
    main()
