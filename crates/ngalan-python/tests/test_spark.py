"""Spark, on two local cores."""

import os
import sys

import ngalan
import pytest
from ngalan.spark import with_entities
from pyspark.sql import SparkSession, functions


@pytest.fixture(scope="module")
def spark():
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    options = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.ui.enabled": "false",
    }
    session = SparkSession.builder.master("local[2]").config(map=options).getOrCreate()
    yield session
    session.stop()


def test_entities_are_the_commands(spark, awkward):
    frame = spark.createDataFrame(list(enumerate(awkward)), "id int, text string")
    rows = with_entities(frame, "ceb").collect()
    assert [(row.id, row.text) for row in rows] == list(enumerate(awkward))
    assert [[entity.asDict() for entity in row.entities] for row in rows] == list(awkward.values())
    assert {row.entities_error for row in rows} == {None}


def test_bad_rows_fail_alone_and_files_travel(spark, names):
    pipeline = ngalan.load("ceb", names=names, engine="names")
    names.unlink()
    frame = spark.createDataFrame([(None,), (b"x" * 21,), (b"\xff zorb",)], "raw binary")
    frame = frame.select(functions.col("raw").cast("string").alias("body"))
    tagged = with_entities(frame, pipeline, column="body", output="found", max_bytes=20)
    null, long, damaged = tagged.drop("body").collect()
    assert null == (None, "the text is null")
    assert long == (None, "the text has 21 bytes, and max_bytes is 20")
    assert [entity[:4] for entity in damaged.found] == [(2, 6, "zorb", "LOC")]


def test_wrong_columns_are_refused_at_once(spark, cebuano):
    with pytest.raises(TypeError, match="not strings"):
        with_entities(spark.range(1), cebuano, column="id")
    with pytest.raises(ValueError, match="already a column"):
        with_entities(spark.range(1), cebuano, output="ID")


def test_a_failing_grammar_costs_only_its_row(spark, pack):
    frame = spark.createDataFrame([("si blick",), ("boom " * 100,), ("blick",)], "text string")
    rows = with_entities(frame.coalesce(1), ngalan.load("ceb", pack=pack, engine="rules")).collect()
    assert [row.entities and row.entities[0].text for row in rows] == ["blick", None, "blick"]
    assert "too much work" in rows[1].entities_error
