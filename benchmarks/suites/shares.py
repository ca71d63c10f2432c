"""The other interfaces against the command, in words a second of CPU on the same long text."""

from functools import partial

from benchmarks import clock, texts
from benchmarks.bench import Bench, Cases, Figures, require
from benchmarks.clock import Timed
from benchmarks.interfaces import command, spark
from benchmarks.interfaces.job import Entities, Job
from benchmarks.suites.machine import PATIENT_SECONDS
from benchmarks.suites.tagging import INTERFACES

WARMING_JOBS = 3


def cases(bench: Bench) -> Cases:
    for interface in ("python/batch", "http/batch"):
        yield f"share/{interface}", partial(_batch, bench, interface)
    yield "share/spark/first", partial(_spark_first, bench)
    yield "share/spark/warm", partial(_spark_warm, bench)
    yield "share/spark/untagged", partial(_spark_untagged, bench)
    yield "share/spark/long", partial(_spark_long, bench)


def _batch(bench: Bench, interface: str) -> Figures:
    job = Job(texts.news(bench, texts.SWAHILI))
    timed = clock.best(partial(INTERFACES[interface], bench, job), PATIENT_SECONDS)
    return _against_command(bench, job, timed)


def _spark_first(bench: Bench) -> Figures:
    """It starts the workers and loads the JVM's classes, but does not start the session."""
    job = Job(texts.news(bench, texts.SWAHILI))
    return _against_command(bench, job, spark.tag(bench, job))


def _spark_warm(bench: Bench) -> Figures:
    """In another language than the jobs before it, so that only Spark is warm, and no cache."""
    for _ in range(WARMING_JOBS):
        spark.tag(bench, Job(texts.news(bench, texts.SWAHILI)))
    job = Job(texts.news(bench, texts.HAUSA))
    return _against_command(bench, job, spark.tag(bench, job))


def _spark_untagged(bench: Bench) -> Figures:
    """The warm job with no tagging in it. No tagger, however fast, could make that job cheaper."""
    job = Job(texts.news(bench, texts.HAUSA))
    timed = spark.relay(bench, job)
    require(timed.answer == list(job.text.lines), "the texts did not come back")
    theirs = clock.best(partial(command.tag, bench, job), PATIENT_SECONDS)
    return {"spark": timed.cpu, "command": theirs.cpu}


def _spark_long(bench: Bench) -> Figures:
    """A job's fixed cost is as large as the tagging of a million words, so this has more."""
    job = Job(texts.medley(bench))
    return _against_command(bench, job, spark.tag(bench, job))


def _against_command(bench: Bench, job: Job, timed: Timed[Entities]) -> Figures:
    command.require_same(bench, job, timed.answer)
    theirs = clock.best(partial(command.tag, bench, job), PATIENT_SECONDS)
    return {"rate": job.text.words / timed.cpu, "command": job.text.words / theirs.cpu}
