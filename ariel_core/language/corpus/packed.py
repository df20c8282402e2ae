"""Files that unpack to more than they hold: gzip, zip, Excel and Parquet. Limits hold for that."""

import gzip
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any

from ariel_core.errors import ArielError, Message, Option, quoted
from ariel_core.language.corpus import names, records, tables
from ariel_core.language.corpus.options import ChoiceNeeded, Limits, Options, Source

GZIP, ZIP, PARQUET, OLD_OFFICE = b"\x1f\x8b", b"PK\x03\x04", b"PAR1\x15", b"\xd0\xcf\x11\xe0"


@contextmanager
def _reading(kind: str) -> Iterator[None]:
    """Each library has errors of its own for a damaged file, and some of Python's besides."""
    try:
        yield
    except (ArielError, MemoryError):
        raise
    except Exception as error:
        cause = quoted(error, 100)
        raise ArielError(
            f"The {kind} file is damaged or locked ({cause}). Save it again."
        ) from None


def gunzip(content: bytes, limits: Limits) -> bytes:
    with _reading("gzip"):
        return gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.bytes + 1)


def is_excel(content: bytes) -> bool:
    """A workbook is a zip file too."""
    with _reading("zip or Excel"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        return "xl/workbook.xml" in archive.namelist()


def unzip(content: bytes, limits: Limits) -> tuple[bytes, str]:
    """The one file that is neither hidden nor a licence or the like, and its name."""
    with _reading("zip"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise ArielError("This is a Word, OpenDocument or like file. Save it as text or .xlsx.")
        files = [info for info in archive.infolist() if not _is_clutter(info)]
        if len(files) != 1:
            listed = "".join(f", {quoted(info.filename)}" for info in files[:5])
            raise ArielError(
                f"The zip file holds {len(files)} files{listed}. Unzip the one to read."
            )
        _check_members(files, limits)
        with archive.open(files[0]) as member:
            return member.read(limits.bytes + 1), files[0].filename


def _is_clutter(info: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(info.filename.lower())
    is_hidden = any(part.startswith((".", "__macosx")) for part in path.parts)
    return info.is_dir() or is_hidden or path.stem in ("readme", "license", "licence")


def _check_members(files: list[zipfile.ZipInfo], limits: Limits) -> None:
    """`zipfile` stops at a member's stated size, but for other methods only after a block."""
    limits.check_size(sum(info.file_size for info in files))
    if any(info.compress_type > zipfile.ZIP_DEFLATED for info in files):
        raise ArielError("The zip file is packed in an unusual way. Unzip it first.")


def read_excel(content: bytes, options: Options, limits: Limits) -> Source:
    import openpyxl  # slow to import

    with _reading("Excel"), warnings.catch_warnings(action="ignore"):  # of styles that it lacks
        _check_members(zipfile.ZipFile(io.BytesIO(content)).infolist(), limits)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        filled = {s.title: s for s in shown if any(row.filled for row in _sheet_rows(s, limits))}
    found = list(filled) if options.sheet is None else names.matching(filled, options.sheet)
    if filled and len(found) != 1:
        listed = ", ".join(map(quoted, list(filled)[:12]))
        message = Message("Choose a sheet", Option("sheet"), f" from: {listed}.")
        raise ChoiceNeeded(message, "sheet", filled)
    if not filled:
        return Source("Excel")
    source = Source(f"Excel, sheet {quoted(found[0])}", unit="Row")
    return tables.read_table(source, _sheet_rows(filled[found[0]], limits), options)


def _sheet_rows(sheet: Any, limits: Limits) -> Iterator[tables.Row]:
    """A sheet stores a repeated text once and no empty cell, so both are counted as they come."""
    sheet.reset_dimensions()  # the stated ones are often wrong
    size = width = 0
    with _reading("Excel"):
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = list(map(records.as_text, values))
            size += len(cells) + sum(map(len, cells))
            limits.check_size(size)
            limits.check_lines(number, "rows")
            width = max(width, len(cells))
            yield tables.Row(number, cells + [""] * (min(width, 100) - len(cells)))


def read_parquet(content: bytes, options: Options, limits: Limits) -> Source:
    import pyarrow.parquet  # slow to import

    with _reading("Parquet"):
        facts = pyarrow.parquet.read_metadata(io.BytesIO(content))
        groups = [facts.row_group(i) for i in range(facts.num_row_groups)]
        chunks = [group.column(i) for group in groups for i in range(group.num_columns)]
        limits.check_lines(facts.num_rows, "rows")
        limits.check_size(sum(max(c.total_uncompressed_size, c.num_values) for c in chunks))
        # A repeated text is stored once. It is left so until its repeats have been counted.
        paths = {chunk.path_in_schema for chunk in chunks}
        paths -= {c.path_in_schema for c in chunks if any("DELTA" in e for e in c.encodings)}
        file = pyarrow.parquet.ParquetFile(io.BytesIO(content), read_dictionary=list(paths))
    source, titles = Source("Parquet", unit="Row"), file.schema_arrow.names
    values = enumerate(_parquet_records(file, limits), 1)
    nested = [field.name for field in file.schema_arrow if field.type.num_fields]
    if names.matching(nested, options.column) or records.holds_records(nested, options.column):
        return records.read_values(source, values, options)
    rows = (tables.Row(n, list(map(records.as_text, record.values()))) for n, record in values)
    return tables.read_columns(source, titles, rows, options)


def _parquet_records(file: Any, limits: Limits) -> Iterator[dict[str, object]]:
    size = 0
    with _reading("Parquet"):
        for group in range(file.num_row_groups):
            for batch in file.iter_batches(1000, [group]):
                size += sum(map(_unpacked_size, batch.columns))
                limits.check_size(size)
                yield from batch.to_pylist()


def _unpacked_size(array: Any) -> int:
    import pyarrow
    import pyarrow.compute

    if pyarrow.types.is_dictionary(array.type):
        lengths = pyarrow.compute.binary_length(array.dictionary).take(array.indices)
        return int(pyarrow.compute.sum(lengths).as_py() or 0)
    if pyarrow.types.is_struct(array.type):
        return sum(map(_unpacked_size, array.flatten()))
    return _unpacked_size(array.values) if array.type.num_fields else int(array.nbytes)
