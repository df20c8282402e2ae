"""Parquet, by pyarrow."""

import io
import json
from collections.abc import Iterator
from typing import Any

import pyarrow.compute
import pyarrow.parquet

from ariel_core.corpus.formats.packed import reading
from ariel_core.corpus.formats.records import fill
from ariel_core.corpus.options import FileLimits, Options
from ariel_core.corpus.table import Table


def read(content: bytes, options: Options, limits: FileLimits) -> Table:
    return fill(Table("Parquet", unit="Row"), enumerate(_records(content, limits), 1), options)


def _records(content: bytes, limits: FileLimits) -> Iterator[dict[str, object]]:
    with reading("Parquet"):
        facts = pyarrow.parquet.read_metadata(io.BytesIO(content))
        groups = [facts.row_group(i) for i in range(facts.num_row_groups)]
        chunks = [group.column(i) for group in groups for i in range(group.num_columns)]
        limits.check_lines(facts.num_rows, "rows")
        limits.check_size(sum(max(c.total_uncompressed_size, c.num_values) for c in chunks))
        # A repeated text is stored once. It is left so until its repeats have been counted.
        paths = {chunk.path_in_schema for chunk in chunks}
        paths -= {c.path_in_schema for c in chunks if any("DELTA" in e for e in c.encodings)}
        file = pyarrow.parquet.ParquetFile(io.BytesIO(content), read_dictionary=list(paths))
        size, classes = 0, _class_names(file.schema_arrow)
        for batch in (it for i in range(len(groups)) for it in file.iter_batches(1000, [i])):
            size += sum(map(_unpacked_size, batch.columns))
            limits.check_size(size)
            for row in batch.to_pylist():
                yield row | {key: names.get(row[key], row[key]) for key, names in classes.items()}


def _class_names(schema: Any) -> dict[str, dict[int, str]]:
    """Return the names that Hugging Face's `datasets` stored for each number. -1 is no class."""
    about = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
    features = about.get("info", {}).get("features", {})
    return {
        key: dict(enumerate(["", *feature["names"]], -1))
        for key, feature in features.items()
        if key in schema.names and "names" in feature and feature.get("_type") == "ClassLabel"
    }


def _unpacked_size(array: Any) -> int:
    if pyarrow.types.is_dictionary(array.type):
        lengths = pyarrow.compute.binary_length(array.dictionary).take(array.indices)
        return int(pyarrow.compute.sum(lengths).as_py() or 0)
    if pyarrow.types.is_struct(array.type):
        return sum(map(_unpacked_size, array.flatten()))
    return _unpacked_size(array.values) if array.type.num_fields else int(array.nbytes)
