"""A table as a CSV file in which a spreadsheet finds no formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"(?!-[0-9]+(\.[0-9]+)?\Z)\s*[-=+@]")  # a negative number is none


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Return UTF-8 with the BOM that Excel needs. Text that looks like a formula gets a quote."""
    out = io.StringIO()
    csv.writer(out).writerows(list(map(_inert, row)) for row in (header, *rows))
    return out.getvalue().encode("utf-8-sig", "replace")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
