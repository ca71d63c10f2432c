"""Spark, on two executors that are processes of their own."""

import os
import shutil
import signal
import subprocess
import time

import ngalan
import pytest
from ngalan.spark import with_entities
from pyspark import TaskContext
from pyspark.sql import functions

ROWS, PARTITIONS, ROWS_IN_BATCH = 2000, 8, 50


@pytest.fixture(scope="module")
def master():
    return "local-cluster[2,1,1024]"


def killing_one_executor(record):
    """A step that passes batches on. Once, halfway through a task, it kills its own executor."""

    def step(batches):
        # The executor started Python's daemon, which forked this worker.
        executor = int(subprocess.check_output(["ps", "-o", "ppid=", "-p", str(os.getppid())]))
        arguments = subprocess.check_output(["ps", "-ww", "-o", "args=", "-p", str(executor)])
        assert b"CoarseGrainedExecutorBackend" in arguments
        (record / f"ran-{executor}").touch()
        deadline = time.monotonic() + 120
        while len(list(record.glob("ran-*"))) < 2 and time.monotonic() < deadline:
            time.sleep(0.1)
        is_doomed = TaskContext.get().partitionId() == PARTITIONS // 2
        for number, batch in enumerate(batches):
            if is_doomed and number == 2 and not (record / "killed").exists():
                (record / "killed").touch()
                os.kill(executor, signal.SIGKILL)
            yield batch

    return step


def test_every_row_comes_once_though_an_executor_is_killed(spark, names, pack, tmp_path):
    pipeline = ngalan.load("ceb", names=names, pack=pack)
    names.unlink()
    shutil.rmtree(pack.parent)
    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", ROWS_IN_BATCH)
    text = functions.format_string("%d: Miabot si Maria Santos sa zorb.", "id")
    frame = spark.range(ROWS, numPartitions=PARTITIONS).withColumn("text", text)
    tagged = with_entities(frame, pipeline)
    output = str(tmp_path / "tagged")
    tagged.mapInArrow(killing_one_executor(tmp_path), tagged.schema).write.parquet(output)

    assert (tmp_path / "killed").exists()
    assert len(list(tmp_path.glob("ran-*"))) >= 2
    rows = sorted(spark.read.parquet(output).collect())
    assert [row.id for row in rows] == list(range(ROWS))
    expected = [document.entities for document in pipeline.pipe(row.text for row in rows)]
    assert [row.entities for row in rows] == expected
    assert expected[0][-1].text == "zorb"
