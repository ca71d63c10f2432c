"""Tags a column of a Spark DataFrame. It needs the extra `ngalan[spark]`."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyspark.sql import DataFrame, functions, types

from ngalan import Pipeline, load

# In the order of `Entity`'s fields.
_FIELDS = [
    ("start", types.IntegerType(), pa.int32()),
    ("end", types.IntegerType(), pa.int32()),
    ("text", types.StringType(), pa.string()),
    ("label", types.StringType(), pa.string()),
    ("score", types.DoubleType(), pa.float64()),
    ("source", types.StringType(), pa.string()),
]
_SPARK_ENTITY = types.StructType([types.StructField(name, kind) for name, kind, _ in _FIELDS])
_ARROW_ENTITY = pa.struct([(name, kind) for name, _, kind in _FIELDS])


def with_entities(
    frame: DataFrame,
    pipeline: Pipeline | str,
    *,
    column: str = "text",
    output: str = "entities",
    max_bytes: int = 10_000_000,
) -> DataFrame:
    """Add the columns `output` and `output + "_error"` to `frame`.

    `pipeline` is a language, or what `ngalan.load` returns: its model, pack and names travel to the
    executors. A text that is null, longer than `max_bytes` or fatal to a grammar gets null
    entities, and the reason as its error.
    """
    loaded = load(pipeline) if isinstance(pipeline, str) else pipeline
    error = f"{output}_error"
    if {output.lower(), error.lower()} & {name.lower() for name in frame.columns}:
        raise ValueError(
            f"there is already a column `{output}` or `{error}`; choose another output"
        )
    kind = frame.select(column).schema[0].dataType
    if not isinstance(kind, types.StringType):
        raise TypeError(f"the column `{column}` holds {kind.simpleString()}, not strings")

    def tag(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            *kept, texts = batch.columns
            added = _tag_column(loaded, texts, max_bytes)
            yield pa.RecordBatch.from_arrays(kept + added, [*batch.schema.names, error])

    added_fields = [
        types.StructField(output, types.ArrayType(_SPARK_ENTITY)),
        types.StructField(error, types.StringType()),
    ]
    # As bytes, because Spark's strings may hold bad UTF-8, which would fail the whole batch.
    with_bytes = frame.withColumn(output, functions.col(column).cast("binary"))
    return with_bytes.mapInArrow(tag, types.StructType(frame.schema.fields + added_fields))


def _tag_column(pipeline: Pipeline, texts: pa.Array, max_bytes: int) -> list[pa.Array]:
    """The entities and the errors. It uses one thread, since Spark runs a task for each core."""
    lists, errors, count, fields = pipeline._native.tag_rows(texts.to_pylist(), max_bytes)
    children = [
        _array(field.type, count, [None, *buffers])
        for field, buffers in zip(_ARROW_ENTITY, fields, strict=True)
    ]
    entities = _array(_ARROW_ENTITY, count, [None], children)
    return [
        _array(pa.list_(_ARROW_ENTITY), len(texts), lists, [entities]),
        _array(pa.string(), len(texts), errors),
    ]


def _array(
    kind: pa.DataType,
    length: int,
    buffers: Iterable[bytes | None],
    children: list[pa.Array] | None = None,
) -> pa.Array:
    """The first buffer says which items are not null, and may be `None` if none is."""
    wrapped = [None if buffer is None else pa.py_buffer(buffer) for buffer in buffers]
    return pa.Array.from_buffers(kind, length, wrapped, children=children)
