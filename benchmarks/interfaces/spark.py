"""Spark, from Parquet to Parquet. CPU time is that of the driver, the JVM and the workers."""

import os
import sys
import time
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
    import pyarrow
    from ngalan import load
    from ngalan.spark import with_entities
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
    tagged = with_entities(spark.read.parquet(str(source)), load(job.text.lang, **job.options))
    tagged.write.mode("overwrite").parquet(str(output))
    wall, after = time.perf_counter() - start, clock.family_cpu(os.getpid())

    cpu = sum(seconds - before.get(pid, 0) for pid, seconds in after.items())
    return Timed(cpu, wall, entities_of(parquet.read_table(output).sort_by("id").to_pylist()))
