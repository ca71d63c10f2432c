"""The Rust library, through crates/ngalan/examples/benchmarked.rs, timed as a whole process."""

from pathlib import Path

from benchmarks import clock
from benchmarks.bench import Bench
from benchmarks.clock import Timed
from benchmarks.interfaces.job import Entities, Job, entities_of, read_jsonl


def single(bench: Bench, job: Job) -> Timed[Entities]:
    return _tag(bench, job, "single")


def batch(bench: Bench, job: Job) -> Timed[Entities]:
    return _tag(bench, job, "batch")


def learn(bench: Bench, feature: str, lang: str, file: Path, model: Path) -> Timed[str]:
    return clock.run(bench.library, feature, lang, file, model)


def _tag(bench: Bench, job: Job, call: str) -> Timed[Entities]:
    lines = job.text.plain(bench)
    cpu, wall, output = clock.run(bench.library, call, job.text.lang, lines, *job.flags())
    return Timed(cpu, wall, entities_of(read_jsonl(output)))
