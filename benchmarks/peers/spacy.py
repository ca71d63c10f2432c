"""The pipeline of `spacy init config --lang xx --pipeline ner --optimize efficiency`."""

import time
from itertools import cycle
from typing import Any

import spacy
from spacy.cli.init_config import init_config
from spacy.tokens import Doc
from spacy.training import Example

from benchmarks.corpus import Sentence, Span

TRAINING_BATCH = 8
TAGGING_BATCH = 256


def train(sentences: list[Sentence], seconds: float) -> Any:
    spacy.util.fix_random_seed(1)
    config = init_config(lang="xx", pipeline=["ner"], optimize="efficiency")
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    examples = [
        Example(Doc(nlp.vocab, words), Doc(nlp.vocab, words, ents=tags))
        for words, tags in sentences
    ]
    optimizer = nlp.initialize(lambda: examples)
    batches = spacy.util.minibatch(cycle(examples), TRAINING_BATCH)
    end = time.process_time() + seconds
    while time.process_time() < end:
        nlp.update(next(batches), sgd=optimizer)
    return nlp


def tag(nlp: Any, sentences: list[list[str]]) -> list[list[Span]]:
    docs = nlp.pipe((Doc(nlp.vocab, words) for words in sentences), batch_size=TAGGING_BATCH)
    return [[(span.start, span.end, span.label_) for span in doc.ents] for doc in docs]
