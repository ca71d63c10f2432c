"""Scores, counted as conlleval does."""

from typing import NamedTuple

from ngalan import _native
from ngalan._pipeline import Pipeline
from ngalan._snapshot import StrPath


class Scores(NamedTuple):
    """Three percentages, and the numbers of names behind them."""

    precision: float
    recall: float
    f1: float
    gold: int
    predicted: int
    correct: int


class Evaluation(NamedTuple):
    """The scores over all labels, and for each."""

    overall: Scores
    labels: dict[str, Scores]


def evaluate(gold: StrPath, predicted: Pipeline | StrPath) -> Evaluation:
    """Score a pipeline, or a file of predictions, against a labelled file or folder."""
    source = predicted._native if isinstance(predicted, Pipeline) else predicted
    overall, labels = _native.evaluate(gold, source)
    return Evaluation(Scores(*overall), {label: Scores(*row) for label, row in labels.items()})
