"""Spark, from Parquet to Parquet. CPU time is that of the driver, the JVM and the workers."""

import os
import sys
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from benchmarks import clock
from benchmarks.bench import Bench
from benchmarks.clock import Timed
from benchmarks.interfaces.job import Entities, Job, entities_of

CORES = 2


@cache
def session(bench: Bench) -> Any:
    from pyspark.sql import SparkSession

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    options = {
        "spark.driver.host": "127.0.0.1",
        "spark.local.dir": str(bench.scratch),
        "spark.log.level": "ERROR",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }
    return SparkSession.builder.master(f"local[{CORES}]").config(map=options).getOrCreate()


def tag(bench: Bench, job: Job) -> Timed[Entities]:
    from ngalan import load
    from ngalan.spark import with_entities

    cpu, wall, rows = _run(
        bench, job, lambda frame: with_entities(frame, load(job.text.lang, **job.options))
    )
    return Timed(cpu, wall, entities_of(rows))


def relay(bench: Bench, job: Job) -> Timed[list[str]]:
    """The texts go through Python and back untagged, which is what Spark itself costs."""
    cpu, wall, rows = _run(bench, job, lambda frame: frame.mapInArrow(lambda b: b, frame.schema))
    return Timed(cpu, wall, [row["text"] for row in rows])


def _run(bench: Bench, job: Job, transform: Callable[[Any], Any]) -> Timed[list[dict[str, Any]]]:
    import pyarrow
    from pyarrow import parquet

    source, output = bench.scratch / "spark-in", bench.scratch / "spark-out"
    source.mkdir(exist_ok=True)
    lines = job.text.lines
    for part in range(CORES):
        rows = {"id": range(part, len(lines), CORES), "text": lines[part::CORES]}
        schema = pyarrow.schema({"id": pyarrow.int64(), "text": pyarrow.string()})
        parquet.write_table(pyarrow.table(rows, schema), source / f"{part}.parquet")
    spark = session(bench)

    before, start = clock.family_cpu(os.getpid()), time.perf_counter()
    transform(spark.read.parquet(str(source))).write.mode("overwrite").parquet(str(output))
    wall, after = time.perf_counter() - start, clock.family_cpu(os.getpid())

    cpu = sum(seconds - before.get(pid, 0) for pid, seconds in after.items())
    return Timed(cpu, wall, parquet.read_table(output).sort_by("id").to_pylist())
