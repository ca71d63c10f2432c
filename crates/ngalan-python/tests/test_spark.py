"""Spark, on two local cores."""

import shutil

import ngalan
import pytest
from ngalan.spark import with_entities
from pyspark.sql import functions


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


def test_nulls_keep_their_places_in_a_long_batch(spark, names):
    text = functions.expr("if(id % 7 = 3, null, repeat('zorb ', id % 3))")
    frame = spark.range(1200, numPartitions=1).withColumn("text", text)
    rows = with_entities(frame, ngalan.load("ceb", names=names, engine="names")).collect()
    found = [row.entities_error or len(row.entities) for row in rows]
    assert found == ["the text is null" if n % 7 == 3 else n % 3 for n in range(1200)]


def test_a_pack_travels_and_its_failing_grammar_costs_only_a_row(spark, pack):
    pipeline = ngalan.load("ceb", pack=pack, engine="rules")
    shutil.rmtree(pack.parent)
    frame = spark.createDataFrame([("si blick",), ("boom " * 100,), ("blick",)], "text string")
    rows = with_entities(frame.coalesce(1), pipeline).collect()
    assert [row.entities and row.entities[0].text for row in rows] == ["blick", None, "blick"]
    assert "too much work" in rows[1].entities_error
