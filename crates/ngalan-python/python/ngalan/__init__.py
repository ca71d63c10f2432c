"""Finds people, places, organisations and dates in languages with little or no labelled data.

>>> import ngalan
>>> [entity.text for entity in ngalan.load("ceb")("Baha sa Cebu.").entities]
['Cebu']
"""

from ngalan._document import Document, Entity
from ngalan._errors import (
    Error,
    GrammarError,
    InputError,
    LanguageError,
    ModelError,
    Notice,
    PackError,
)
from ngalan._evaluation import Evaluation, Scores, evaluate
from ngalan._learning import adapt, train
from ngalan._native import VERSION
from ngalan._pipeline import Pipeline, load
from ngalan._sounds import Segment, features, ipa

__version__ = VERSION
__all__ = [
    "Document",
    "Entity",
    "Error",
    "Evaluation",
    "GrammarError",
    "InputError",
    "LanguageError",
    "ModelError",
    "Notice",
    "PackError",
    "Pipeline",
    "Scores",
    "Segment",
    "adapt",
    "evaluate",
    "features",
    "ipa",
    "load",
    "train",
]
