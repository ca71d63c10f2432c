#!/usr/bin/env python3
"""Write a public model's input embeddings as word vectors for `ngalan train --vectors`.

The model must have a WordPiece or SentencePiece vocabulary. Only the pieces that occur in the given
text are kept, and their main directions are found among those, so the few dimensions that remain
are spent on that language.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

WORD_START = "▁"


def pieces_of(model: str) -> list[str]:
    """The vocabulary in the order of its rows, with word starts marked as SentencePiece does."""
    vocabulary = json.loads(Path(hf_hub_download(model, "tokenizer.json")).read_bytes())["model"]
    if isinstance(vocabulary["vocab"], list):
        return [piece for piece, _ in vocabulary["vocab"]]
    pieces = sorted(vocabulary["vocab"], key=vocabulary["vocab"].get)
    return [piece[2:] if piece.startswith("##") else WORD_START + piece for piece in pieces]


def main() -> None:
    parser = argparse.ArgumentParser(description="Export a public model's input embeddings.")
    parser.add_argument("model", help="its name at Hugging Face")
    parser.add_argument("text", type=Path, nargs="+", help="raw text in the language")
    parser.add_argument("--dimensions", type=int, default=127)
    parser.add_argument("-o", "--output", type=Path, required=True)
    args = parser.parse_args()

    words = Counter(word for path in args.text for word in path.read_text("utf-8").split())
    letters = set("".join(words)) | {WORD_START}
    pieces = pieces_of(args.model)
    with safe_open(hf_hub_download(args.model, "model.safetensors"), "np") as file:
        name = next(name for name in file.keys() if name.endswith("word_embeddings.weight"))  # noqa: SIM118
        table = file.get_tensor(name)[: len(pieces)]
    table /= np.linalg.norm(table, axis=1, keepdims=True)

    sample = table[
        [row for row, piece in enumerate(pieces) if piece.removeprefix(WORD_START) in words]
    ]
    _, directions = np.linalg.eigh(np.cov(sample, rowvar=False))
    vectors = (table - sample.mean(axis=0)) @ directions[:, ::-1][:, : args.dimensions]
    # The tagger folds case and keeps the first of a word's spellings. A name's matters most.
    rows = [row for row, piece in enumerate(pieces) if set(piece) <= letters]
    rows.sort(key=lambda row: (-words[pieces[row].removeprefix(WORD_START)], pieces[row].islower()))
    with args.output.open("w", encoding="utf-8") as output:
        print(len(rows), vectors.shape[1], file=output)
        for row in rows:
            print(pieces[row], *(f"{value:.3f}" for value in vectors[row]), file=output)


if __name__ == "__main__":
    main()
