"""A job of tagging, which every interface takes, and its answer."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from benchmarks.corpus import Span
from benchmarks.texts import Text

# For each line of the text.
Entities = list[list[Span]]


@dataclass(frozen=True)
class Job:
    text: Text
    # Options of `ngalan tag`, without their dashes.
    options: dict[str, Any] = field(default_factory=dict)

    def flags(self) -> list[str]:
        return [part for name, value in self.options.items() for part in (f"--{name}", str(value))]


def entities_of(documents: Iterable[Any]) -> Entities:
    """From objects as JSONL has them."""
    return [[(e["start"], e["end"], e["label"]) for e in d["entities"]] for d in documents]


def read_jsonl(jsonl: str) -> list[Any]:
    return [json.loads(line) for line in jsonl.split("\n") if line]
