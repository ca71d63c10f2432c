"""A spaCy component that sets `doc.ents`. An entry point lets `nlp.add_pipe("ngalan")` find it."""

from collections.abc import Iterable, Iterator
from itertools import tee

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

import ngalan


class Component:
    """Adds a pipeline's entities to those that a `Doc` has, widened to whole tokens."""

    def __init__(self, pipeline: ngalan.Pipeline) -> None:
        self.pipeline = pipeline

    def __call__(self, doc: Doc) -> Doc:
        return _annotate(doc, self.pipeline(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """Tag many. spaCy passes `batch_size`, but the pipeline cuts its batches by length."""
        docs, ahead = tee(docs)
        return map(_annotate, docs, self.pipeline.pipe((doc.text for doc in ahead), threads=1))


def _annotate(doc: Doc, tagged: ngalan.Document) -> Doc:
    spans = (
        doc.char_span(e.start, e.end, e.label, alignment_mode="expand") for e in tagged.entities
    )
    free = [span for span in spans if span and not any(token.ent_type for token in span)]
    doc.ents = [*doc.ents, *filter_spans(free)]
    return doc


def make_component(
    nlp: Language,
    name: str,
    lang: str | None,
    model: str | None,
    pack: str | None,
    names: str | None,
    engine: str,
) -> Component:
    """The factory. Its settings are those of `ngalan.load`, and `lang` defaults to `nlp`'s."""
    if lang is None and nlp.lang == "xx":
        raise ngalan.LanguageError('`xx` is no one language; name one, as config={"lang": "ceb"}')
    return Component(
        ngalan.load(lang or nlp.lang, model=model, pack=pack, names=names, engine=engine)
    )


Language.factory(
    "ngalan",
    default_config={"lang": None, "model": None, "pack": None, "names": None, "engine": "auto"},
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    func=make_component,
)
