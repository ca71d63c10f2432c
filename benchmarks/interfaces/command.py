"""The command, timed as a whole process. Its entities are what the other interfaces must give."""

import hashlib
from pathlib import Path

from benchmarks import clock, corpus
from benchmarks.bench import Bench, require
from benchmarks.clock import Timed
from benchmarks.interfaces.job import Entities, Job, entities_of, read_jsonl
from benchmarks.texts import Source

# Any real text has at least one name in so many words.
MOST_WORDS_A_NAME = 1000
DEV_WORDS = 8000


def run(bench: Bench, *arguments: object) -> Timed[str]:
    return clock.run(bench.command, *arguments)


def tag(bench: Bench, job: Job, threads: int = 1) -> Timed[Entities]:
    cpu, wall, output = _tag(bench, job, threads)
    return Timed(cpu, wall, _checked(job, output))


def tagged_file(bench: Bench, job: Job) -> Path:
    """The command's output for a job, made once in a run."""
    name = hashlib.sha1(repr(job).encode()).hexdigest()
    path = bench.scratch / f"tagged-{name}.jsonl"
    if not path.exists():
        path.write_text(_tag(bench, job, threads=2).answer, encoding="utf-8")
    return path


def entities(bench: Bench, job: Job) -> Entities:
    return _checked(job, tagged_file(bench, job).read_text(encoding="utf-8"))


def require_same(bench: Bench, job: Job, found: Entities) -> None:
    wrong = sum(ours != theirs for ours, theirs in zip(entities(bench, job), found, strict=True))
    require(not wrong, f"{wrong} of {len(found)} texts differ from the command's in their entities")


def tag_conll(bench: Bench, lang: str, file: Path, *options: object) -> list[corpus.Sentence]:
    return corpus.parse(run(bench, "tag", file, "--lang", lang, *options).answer)


def plausible_f1(bench: Bench, source: Source, *options: object) -> float:
    """The score on the start of a corpus's dev set, which must show that names are found."""
    gold = corpus.first(corpus.split(bench, source, "dev"), DEV_WORDS)
    found = tag_conll(bench, source.lang, corpus.save(bench, gold), *options)
    return corpus.plausible_f1(gold, [sentence.spans() for sentence in found])


def train(bench: Bench, lang: str, file: Path, model: Path, *options: object) -> Timed[str]:
    return run(bench, "train", f"{lang}={file}", "-o", model, *options)


def learn(bench: Bench, feature: str, lang: str, file: Path, model: Path) -> Timed[str]:
    if feature == "train":
        return train(bench, lang, file, model, "--threads", 1)
    return run(bench, "adapt", file, "--lang", lang, "-o", model, "--threads", 1)


def _tag(bench: Bench, job: Job, threads: int) -> Timed[str]:
    file = job.text.jsonl(bench)
    return run(bench, "tag", file, "--lang", job.text.lang, "--threads", threads, *job.flags())


def _checked(job: Job, output: str) -> Entities:
    documents = read_jsonl(output)
    require(tuple(d["text"] for d in documents) == job.text.lines, "the texts did not come back")
    quoted = [
        d["text"][e["start"] : e["end"]] == e["text"] for d in documents for e in d["entities"]
    ]
    require(all(quoted), "an entity is not at its offsets")
    require(len(quoted) > job.text.words // MOST_WORDS_A_NAME, f"only {len(quoted)} entities")
    return entities_of(documents)
