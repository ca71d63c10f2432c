"""ngalan beside its peers, in words or calls a second of one core's CPU time."""

from functools import cache, partial
from typing import Any

from benchmarks import clock, corpus, texts
from benchmarks.bench import Bench, Cases, Figures, require
from benchmarks.interfaces import command, python
from benchmarks.interfaces.job import Job
from benchmarks.suites.machine import PATIENT_SECONDS
from benchmarks.texts import SWAHILI, Source, Text

# The peers get text cut into pieces of the length of a sentence, and only some of them, to
# save time. They keep no cache, so their rate does not depend on the amount.
PIECE_WORDS = 30
CRFSUITE_EVERY = 4
SPACY_EVERY = 15
GATENLP_EVERY = 30
SPACY_TRAINING_SECONDS = 12
PYTORCH_SECONDS = 8
SPANISH_WORDS = 300_000
EPOCHS = 3
# The two tables choose different symbols for some sounds, so only their lengths are compared.
LEAST_ALIKE = 0.8


def cases(bench: Bench) -> Cases:
    for source in (SWAHILI, texts.HAUSA):
        yield f"peer/crfsuite/{source.lang}", partial(_crfsuite, bench, source)
    yield "peer/spacy/batch", partial(_spacy_batch, bench)
    yield "peer/spacy/single", partial(_spacy_single, bench)
    yield "peer/gatenlp", partial(_gatenlp, bench)
    yield "peer/epitran", partial(_epitran, bench)
    yield "peer/pytorch", partial(_pytorch, bench)


def _crfsuite(bench: Bench, source: Source) -> Figures:
    from benchmarks.peers import crfsuite

    train, model = _training_set(bench, source), bench.scratch / "rival.model"
    command.train(bench, source.lang, corpus.save(bench, train), model, "--epochs", EPOCHS)
    figures = _ours(bench, source, {"engine": "neural", "model": model})

    tagger = crfsuite.train(train, bench.scratch / "rival.crfsuite")
    dev = corpus.split(bench, source, "dev")
    pieces = _pieces(bench, source, CRFSUITE_EVERY)
    words = sum(map(len, pieces))
    return figures | {
        "theirs": words / clock.call(lambda: crfsuite.tag(tagger, pieces)).cpu,
        "ready": words / crfsuite.seconds_on_ready_features(tagger, pieces),
        "their_f1": corpus.plausible_f1(dev, crfsuite.spans(tagger, dev)),
    }


def _spacy_batch(bench: Bench) -> Figures:
    from benchmarks.peers import spacy

    nlp, pieces = _spacy(bench), _pieces(bench, SWAHILI, SPACY_EVERY)
    theirs = sum(map(len, pieces)) / clock.call(lambda: spacy.tag(nlp, pieces)).cpu
    return _ours(bench, SWAHILI, {}) | {"theirs": theirs}


def _spacy_single(bench: Bench) -> Figures:
    """Both are loaded, and are called on each sentence once."""
    from ngalan import load

    nlp, pipeline, text = _spacy(bench), load("swa"), texts.sample(bench, SWAHILI, "usual")
    ours = clock.call(lambda: list(map(pipeline, text.lines)))
    command.require_same(bench, Job(text), python.entities_of(ours.answer))
    theirs = clock.call(lambda: [nlp(line).ents for line in text.lines])
    require(any(theirs.answer), "spaCy found nothing")
    calls = len(text.lines)
    return {"ours": calls / ours.cpu, "theirs": calls / theirs.cpu, "words": text.words / calls}


def _gatenlp(bench: Bench) -> Figures:
    from benchmarks.peers import gatenlp

    annotator = gatenlp.Annotator(_training_set(bench, SWAHILI))
    pieces = _pieces(bench, SWAHILI, GATENLP_EVERY)
    theirs = clock.call(lambda: annotator.count_names(pieces))
    require(theirs.answer, "gatenlp found nothing")
    ours = _ours(bench, SWAHILI, {"engine": "rules"})
    return ours | {"theirs": sum(map(len, pieces)) / theirs.cpu}


def _epitran(bench: Bench) -> Figures:
    """On distinct words, so that no cache helps either."""
    from epitran import Epitran

    tokens = texts.news(bench, SWAHILI).tokens
    words = tuple(sorted({word.lower() for line in tokens for word in line if word.isalpha()}))
    file = Text("swa", words).plain(bench)
    ours = clock.best(lambda: command.run(bench, "ipa", file, "--lang", "swa"))
    converter = Epitran("swa-Latn")
    theirs = clock.call(lambda: list(map(converter.transliterate, words)))
    pairs = zip(ours.answer.splitlines(), theirs.answer, strict=True)
    alike = sum(bool(our) and abs(len(our) - len(their)) <= 1 for our, their in pairs) / len(words)
    require(alike >= LEAST_ALIKE, f"only {alike:.0%} of the words have like lengths")
    return {"ours": len(words) / ours.cpu, "theirs": len(words) / theirs.cpu}


def _pytorch(bench: Bench) -> Figures:
    from benchmarks.peers import pytorch

    source, model = texts.SPANISH, bench.scratch / "rival.model"
    train = corpus.first(corpus.split(bench, source, "train"), bench.scaled(SPANISH_WORDS))
    options = "--preset", "paper", "--init", "none", "--epochs", EPOCHS, "--threads", 1
    ours = command.train(bench, source.lang, corpus.save(bench, train), model, *options)
    return {
        "ours": EPOCHS * corpus.count_words(train) / ours.cpu,
        "theirs": pytorch.training_rate(train, bench.scaled(PYTORCH_SECONDS)),
        "our_f1": command.plausible_f1(bench, source, "--model", model),
    }


def _ours(bench: Bench, source: Source, options: dict[str, Any]) -> Figures:
    job = Job(texts.news(bench, source), options)
    timed = clock.best(partial(command.tag, bench, job), PATIENT_SECONDS)
    f1 = command.plausible_f1(bench, source, *job.flags())
    return {"ours": job.text.words / timed.cpu, "our_f1": f1, "words": job.text.words}


def _training_set(bench: Bench, source: Source) -> list[corpus.Sentence]:
    sentences = corpus.split(bench, source, "train")
    return sentences[: bench.scaled(len(sentences))]


def _pieces(bench: Bench, source: Source, every: int) -> list[list[str]]:
    lines = texts.news(bench, source).tokens
    starts = ((line, at) for line in lines for at in range(0, len(line), PIECE_WORDS))
    return [line[at : at + PIECE_WORDS] for line, at in starts][::every]


@cache
def _spacy(bench: Bench) -> Any:
    """Briefly trained: more training would change its weights, and not its work."""
    from benchmarks.peers import spacy

    seconds = SPACY_TRAINING_SECONDS / (3 if bench.is_quick else 1)
    nlp = spacy.train(_training_set(bench, SWAHILI), seconds)
    dev = corpus.split(bench, SWAHILI, "dev")
    corpus.plausible_f1(dev, spacy.tag(nlp, [sentence.words for sentence in dev]))
    return nlp
