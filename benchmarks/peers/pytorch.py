"""A BiLSTM-CRF over characters and words, of the paper's size, in plain PyTorch."""

import random
import time
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import torch
from torch import nn
from torch.nn.utils import rnn

from benchmarks.bench import require
from benchmarks.corpus import Sentence, count_words

BATCH_SENTENCES = 32
CHARACTER_WIDTH = 25
WIDTH = 100


def training_rate(sentences: list[Sentence], seconds: float) -> float:
    """Words a second of CPU time, with sentences of like length batched together."""
    torch.manual_seed(1)
    network = _Network(sentences)
    optimizer = torch.optim.SGD([*network.layers.parameters(), network.moves], lr=0.01)
    ordered = sorted(sentences, key=lambda sentence: len(sentence.words))
    batches = [ordered[at : at + BATCH_SENTENCES] for at in range(0, len(ordered), BATCH_SENTENCES)]
    random.Random(1).shuffle(batches)
    before = network.loss(batches[0]).item()

    words, start, endless = 0, time.process_time(), cycle(batches)
    while (spent := time.process_time() - start) < seconds:
        batch = next(endless)
        optimizer.zero_grad()
        network.loss(batch).backward()
        optimizer.step()
        words += count_words(batch)
    require(network.loss(batches[0]).item() < before, "PyTorch's loss did not fall")
    return words / spent


class _Network:
    def __init__(self, sentences: list[Sentence]) -> None:
        self.words = _numbered(word for sentence in sentences for word in sentence.words)
        self.characters = _numbered("".join(self.words))
        self.tags = _numbered(tag for sentence in sentences for tag in sentence.tags)
        self.moves = nn.Parameter(torch.zeros(len(self.tags), len(self.tags)))
        self.layers = nn.ModuleDict(
            {
                "characters": nn.Embedding(len(self.characters), CHARACTER_WIDTH),
                "spelling": nn.LSTM(CHARACTER_WIDTH, CHARACTER_WIDTH, bidirectional=True),
                "words": nn.Embedding(len(self.words), WIDTH, sparse=True),
                "context": nn.LSTM(WIDTH + 2 * CHARACTER_WIDTH, WIDTH, bidirectional=True),
                "scores": nn.Sequential(
                    nn.Linear(2 * WIDTH, WIDTH), nn.Tanh(), nn.Linear(WIDTH, len(self.tags))
                ),
            }
        )

    def loss(self, batch: list[Sentence]) -> Any:
        """The CRF's negative log likelihood. Tensors are (position, sentence, ...)."""
        scores = self._scores([sentence.words for sentence in batch])
        gold, lengths = _padded(self.tags, [sentence.tags for sentence in batch])
        is_word = torch.arange(len(gold))[:, None] < torch.tensor(lengths)
        emitted = scores.gather(2, gold.unsqueeze(2)).squeeze(2)[is_word].sum()
        moved = self.moves[gold[:-1], gold[1:]][is_word[1:]].sum()
        paths, *later = scores.unbind()
        for here, is_on in zip(later, is_word[1:], strict=True):
            longer = (paths.unsqueeze(2) + self.moves).logsumexp(1) + here
            paths = longer.where(is_on.unsqueeze(1), paths)
        return (paths.logsumexp(1).sum() - emitted - moved) / len(batch)

    def _scores(self, batch: list[list[str]]) -> Any:
        layers = self.layers
        letters, widths = _padded(self.characters, [word for words in batch for word in words])
        _, (ends, _) = layers.spelling(_packed(layers.characters(letters), widths))
        numbers, lengths = _padded(self.words, batch)
        spellings = rnn.pad_sequence(torch.cat(ends.unbind(), 1).split(lengths))
        inputs = nn.functional.dropout(torch.cat((layers.words(numbers), spellings), 2))
        states, _ = layers.context(_packed(inputs, lengths))
        return layers.scores(rnn.pad_packed_sequence(states)[0])


def _numbered(items: Iterable[str]) -> dict[str, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items))}


def _padded(numbers: dict[str, int], rows: list[str] | list[list[str]]) -> tuple[Any, list[int]]:
    lengths = [len(row) for row in rows]
    longest = max(lengths)
    table = [[numbers[item] for item in row] + [0] * (longest - len(row)) for row in rows]
    return torch.tensor(table).T, lengths


def _packed(padded: Any, lengths: list[int]) -> Any:
    return rnn.pack_padded_sequence(padded, lengths, enforce_sorted=False)
