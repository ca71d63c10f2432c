"""The Python package and its spaCy component, timed from `load` to the last result."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks import clock
from benchmarks.bench import Bench, require
from benchmarks.clock import Timed
from benchmarks.interfaces import command
from benchmarks.interfaces.job import Entities, Job

if TYPE_CHECKING:
    from ngalan import Document

# Of the command's entities. Two that fall in one of spaCy's tokens cannot both stay.
LEAST_KEPT_BY_SPACY = 0.9


def single(bench: Bench, job: Job) -> Timed[Entities]:
    from ngalan import load

    lang, lines = job.text.lang, job.text.lines
    cpu, wall, documents = clock.call(lambda: list(map(load(lang, **job.options), lines)))
    return Timed(cpu, wall, entities_of(documents))


def batch(bench: Bench, job: Job) -> Timed[Entities]:
    from ngalan import load

    lang, lines = job.text.lang, job.text.lines
    cpu, wall, documents = clock.call(
        lambda: list(load(lang, **job.options).pipe(lines, threads=1))
    )
    return Timed(cpu, wall, entities_of(documents))


def component(bench: Bench, job: Job) -> Timed[Entities]:
    """The time includes spaCy's tokeniser."""
    import spacy

    nlp = spacy.blank("xx")
    config = {"lang": job.text.lang} | {name: str(value) for name, value in job.options.items()}

    def tag() -> Entities:
        nlp.add_pipe("ngalan", config=config)
        docs = nlp.pipe(job.text.lines)
        return [[(e.start_char, e.end_char, e.label_) for e in doc.ents] for doc in docs]

    return clock.call(tag)


def require_widened(bench: Bench, job: Job, found: Entities) -> None:
    """The component's entities are the command's, widened to spaCy's tokens."""
    expected = command.entities(bench, job)
    covers = [
        any(start <= first and last <= end and label == kind for first, last, kind in narrow)
        for wide, narrow in zip(found, expected, strict=True)
        for start, end, label in wide
    ]
    require(all(covers), "an entity holds none of the command's")
    require(len(covers) >= int(LEAST_KEPT_BY_SPACY * sum(map(len, expected))), "entities are lost")


def learn(bench: Bench, feature: str, lang: str, file: Path, model: Path) -> Timed[Path]:
    from ngalan import adapt, train

    if feature == "train":
        return clock.call(lambda: train({lang: file}, model, threads=1))
    return clock.call(lambda: adapt(file, lang, model, threads=1))


def entities_of(documents: Iterable["Document"]) -> Entities:
    return [[(e.start, e.end, e.label) for e in document.entities] for document in documents]
