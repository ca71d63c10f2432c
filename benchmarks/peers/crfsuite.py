"""CRFsuite, with the usual features: words, affixes and shapes in a window of five."""

import time
from itertools import groupby
from pathlib import Path
from typing import Any

import pycrfsuite

from benchmarks.corpus import Sentence, Span

AFFIX_LENGTHS = (1, 2, 3, 4)
NEIGHBOURS = (-2, -1, 1, 2)
PADDING = ["<edge>"] * max(NEIGHBOURS)


def train(sentences: list[Sentence], model: Path) -> Any:
    settings = {"c1": 0.1, "c2": 0.1, "max_iterations": 100, "feature.possible_transitions": True}
    trainer = pycrfsuite.Trainer("lbfgs", settings, verbose=False)
    for sentence in sentences:
        trainer.append(_features(sentence.words), sentence.tags)
    trainer.train(str(model))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(model))
    return tagger


def tag(tagger: Any, sentences: list[list[str]]) -> list[list[str]]:
    return [tagger.tag(_features(words)) for words in sentences]


def spans(tagger: Any, sentences: list[Sentence]) -> list[list[Span]]:
    return [Sentence(s.words, tagger.tag(_features(s.words))).spans() for s in sentences]


def seconds_on_ready_features(tagger: Any, sentences: list[list[str]]) -> float:
    """The time of its C tagger alone."""
    ready = [pycrfsuite.ItemSequence(_features(words)) for words in sentences]
    start = time.process_time()
    for items in ready:
        tagger.tag(items)
    return time.process_time() - start


def _shape(word: str) -> str:
    kinds = [
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in word
    ]
    return "".join([kind for kind, _ in groupby(kinds)])


def _features(words: list[str]) -> list[list[str]]:
    small = PADDING + [word.lower() for word in words] + PADDING
    shapes = PADDING + [_shape(word) for word in words] + PADDING
    items = []
    for at, word in enumerate(words, len(PADDING)):
        lower, shape = small[at], shapes[at]
        item = ["bias", "w:" + word, "l:" + lower, "s:" + shape]
        item += (f"<{shapes[at - 1]} {shape}", f">{shape} {shapes[at + 1]}")
        for length in AFFIX_LENGTHS[: len(lower)]:
            item += ("^" + lower[:length], "$" + lower[-length:])
        for offset in NEIGHBOURS:
            item += (f"l{offset}:{small[at + offset]}", f"s{offset}:{shapes[at + offset]}")
        items.append(item)
    return items
