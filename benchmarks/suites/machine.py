"""How the command uses the machine: a second core, older instructions, and its launch."""

import math
import os
import statistics
from functools import partial
from unittest import mock

from benchmarks import clock, corpus, texts
from benchmarks.bench import Bench, Cases, Figures, require
from benchmarks.interfaces import command
from benchmarks.interfaces.job import Job
from benchmarks.suites.learning import train_vectors

PATIENT_SECONDS = 5
LAUNCHES = 21
TRAINING_WORDS = 120_000
TRAINING_EPOCHS = 4


def cases(bench: Bench) -> Cases:
    yield "threads/tag", partial(_threads_tag, bench)
    yield "threads/train", partial(_threads_train, bench)
    yield "threads/vectors", partial(_threads_vectors, bench)
    yield "avx2", partial(_avx2, bench)
    yield "launch", partial(_launch, bench)


def _threads_tag(bench: Bench) -> Figures:
    job = Job(texts.news(bench, texts.SWAHILI))
    one, two = (clock.best(partial(command.tag, bench, job, n), PATIENT_SECONDS) for n in (1, 2))
    require(one.answer == two.answer, "the entities depend on the threads")
    return {"one": one.wall, "two": two.wall}


def _threads_train(bench: Bench) -> Figures:
    source, model = texts.SPANISH, bench.scratch / "threads.model"
    sentences = corpus.first(corpus.split(bench, source, "train"), bench.scaled(TRAINING_WORDS))
    train = partial(command.train, bench, source.lang, corpus.save(bench, sentences), model)
    figures = {}
    for name, threads in (("one", 1), ("two", 2)):
        run = partial(train, "--epochs", TRAINING_EPOCHS, "--threads", threads)
        figures[name] = clock.best(run, math.inf).wall
        command.plausible_f1(bench, source, "--model", model)
    return figures


def _threads_vectors(bench: Bench) -> Figures:
    text = texts.sample(bench, texts.SPANISH, "tenfold")
    one, two = (clock.best(partial(train_vectors, bench, text, n), PATIENT_SECONDS) for n in (1, 2))
    # Threads add in another order, so the last digits may differ.
    first, second = (run.answer.split("\n", 2)[1].split(" ")[1:] for run in (one, two))
    gap = max(abs(float(a) - float(b)) for a, b in zip(first, second, strict=True))
    require(gap < 0.01, "the vectors depend on the threads")
    return {"one": one.wall, "two": two.wall}


def _avx2(bench: Bench) -> Figures:
    job = Job(texts.news(bench, texts.SWAHILI))
    usual = clock.best(partial(command.tag, bench, job), PATIENT_SECONDS)
    with mock.patch.dict(os.environ, NGALAN_INSTRUCTIONS="avx2"):
        held = clock.best(partial(command.tag, bench, job), PATIENT_SECONDS)
    command.require_same(bench, job, held.answer)
    return {"usual": job.text.words / usual.cpu, "held": job.text.words / held.cpu}


def _launch(bench: Bench) -> Figures:
    """The median wall time of a whole process that tags one sentence, for each language."""
    figures = {}
    for source in (texts.SWAHILI, *texts.SCRIPTS.values()):
        job = Job(texts.sample(bench, source, "sentence"))
        runs = [command.tag(bench, job) for _ in range(LAUNCHES)]
        command.require_same(bench, job, runs[0].answer)
        figures[source.lang] = statistics.median(timed.wall for timed in runs)
    return figures
