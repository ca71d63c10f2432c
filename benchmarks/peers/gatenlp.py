"""gatenlp: a gazetteer of a corpus's names, then four PAMPAC rules."""

from itertools import chain

from gatenlp import Document
from gatenlp.pam.pampac import AddAnn, AnnAt, N, Pampac, Rule, Seq
from gatenlp.processing.gazetteer import TokenGazetteer

from benchmarks.corpus import Sentence

DOCUMENT_SENTENCES = 10


class Annotator:
    def __init__(self, sentences: list[Sentence]) -> None:
        labels = {tuple(s.words[a:b]): label for s in sentences for a, b, label in s.spans()}
        entries = [(list(name), {"label": label}) for name, label in labels.items()]
        self.gazetteer = TokenGazetteer(entries, source_fmt="gazlist", longest_only=True)
        capital = AnnAt("Token", features={"capital": True})
        person, place, body = (
            AnnAt("Lookup", features={"label": x}) for x in ("PER", "LOC", "ORG")
        )
        patterns = [
            ("PER", Seq(person, N(capital, min=0, max=2))),
            ("LOC", place),
            ("ORG", body),
            ("PER", N(capital, min=2, max=4)),
        ]
        rules = (Rule(pattern, AddAnn(type=label)) for label, pattern in patterns)
        self.grammar = Pampac(*rules, skip="longest", select="first")

    def count_names(self, sentences: list[list[str]]) -> int:
        starts = range(0, len(sentences), DOCUMENT_SENTENCES)
        return sum(self._count([*chain(*sentences[at : at + DOCUMENT_SENTENCES])]) for at in starts)

    def _count(self, words: list[str]) -> int:
        document = Document(" ".join(words))
        annotations, names = document.annset(), document.annset("names")
        start = 0
        for word in words:
            annotations.add(start, start + len(word), "Token", {"capital": word.istitle()})
            start += len(word) + 1
        self.gazetteer(document)
        self.grammar.run(document, annotations.with_type("Token", "Lookup"), outset=names)
        return len(names)
