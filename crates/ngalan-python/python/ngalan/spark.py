"""Tags a column of a Spark DataFrame. It needs the extra `ngalan[spark]`."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyspark.sql import DataFrame, functions, types

from ngalan import Entity, GrammarError, Pipeline, load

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
            entities, errors = _tag_rows(loaded, texts.to_pylist(), max_bytes)
            added = [pa.array(entities, pa.list_(_ARROW_ENTITY)), pa.array(errors, pa.string())]
            yield pa.RecordBatch.from_arrays(kept + added, [*batch.schema.names, error])

    added_fields = [
        types.StructField(output, types.ArrayType(_SPARK_ENTITY)),
        types.StructField(error, types.StringType()),
    ]
    # As bytes, because Spark's strings may hold bad UTF-8, which would fail the whole batch.
    with_bytes = frame.withColumn(output, functions.col(column).cast("binary"))
    return with_bytes.mapInArrow(tag, types.StructType(frame.schema.fields + added_fields))


def _tag_rows(
    pipeline: Pipeline, rows: list[bytes | None], max_bytes: int
) -> tuple[list[list[Entity] | None], list[str | None]]:
    entities: list[list[Entity] | None] = [None] * len(rows)
    errors: list[str | None] = [None] * len(rows)
    texts = {}
    for index, row in enumerate(rows):
        if row is None:
            errors[index] = "the text is null"
        elif len(row) > max_bytes:
            errors[index] = f"the text has {len(row)} bytes, and max_bytes is {max_bytes}"
        else:
            texts[index] = row.decode(errors="replace")
    try:
        # Spark runs a task for each core already.
        for index, document in zip(texts, pipeline.pipe(texts.values(), threads=1), strict=True):
            entities[index] = document.entities
    except GrammarError:
        for index in (index for index in texts if entities[index] is None):
            try:
                entities[index] = pipeline(texts[index]).entities
            except GrammarError as failure:
                errors[index] = str(failure)
    return entities, errors
