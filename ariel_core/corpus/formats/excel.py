"""Excel's .xlsx, by openpyxl."""

import io
import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils import escape, range_boundaries
from openpyxl.xml.functions import iterparse

from ariel_core.corpus import names
from ariel_core.corpus.formats.packed import reading
from ariel_core.corpus.options import Limits, Options, ask
from ariel_core.corpus.table import Merged, Row, Table, as_text
from ariel_core.errors import quoted

Merges = dict[int, dict[int, int]]  # by first row and column from 0, a merged range's last row


def read(content: bytes, options: Options, limits: Limits) -> Table:
    with reading("Excel"), warnings.catch_warnings(action="ignore"):  # of styles that it lacks
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        filled = [it.title for it in shown if any(row.filled for row in _rows(it, {}, limits))]
        chosen = options.sheet
        if isinstance(chosen, int):
            chosen = dict(enumerate(book.sheetnames)).get(chosen, "")
        found = filled if chosen is None else names.matching(filled, chosen)
        if filled and len(found) != 1:
            raise ask("Choose a sheet", "sheet", filled)
        sheet = book[found[0]] if found else shown[0]
        merges, notes = _scan(sheet)
    rows = _rows(sheet, merges, limits)
    return Table(f"Excel, sheet {quoted(sheet.title)}", rows, "Row", notes=notes)


def _scan(sheet: Any) -> tuple[Merges, list[str]]:
    """What openpyxl leaves out when it streams: merged cells, and formulas that have no value."""
    merges, unknown = Merges(), []
    for _, element in iterparse(sheet._get_source()):
        if element.tag.endswith("}mergeCell"):
            left, top, _, bottom = range_boundaries(element.get("ref"))
            merges.setdefault(top, {})[left - 1] = bottom
        elif element.tag.endswith("}row"):
            formulas = (cell for cell in element.iterfind("*/{*}f/..") if cell.get("t") != "str")
            unknown += [cell.get("r") for cell in formulas if not cell.findtext("{*}v")]
            element.clear()
    if not unknown:
        return merges, []
    cause = f"Formulas with no stored value count as empty: {len(unknown):,}, from {unknown[0]} on."
    return merges, [f"{cause} To work them out, open the file in Excel and save it."]


def _rows(sheet: Any, merges: Merges, limits: Limits) -> Iterator[Row]:
    """A sheet stores a repeated text once and no empty cell, so both are counted as they come."""
    sheet.reset_dimensions()  # the stated ones are often wrong
    size, above = 0, dict[int, tuple[int, Merged]]()  # by column, a range's last row and value
    with reading("Excel"):
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = {i: _unescaped(value) for i, value in enumerate(values) if value is not None}
            for i, last in merges.get(number, {}).items():
                above[i] = last, Merged(as_text(cells.get(i)))
            if cells:
                cells = {i: value for i, (last, value) in above.items() if number <= last} | cells
            row = Row(number, [cells.get(i) for i in range(max(cells, default=-1) + 1)])
            size += len(values) + len(above) + len(row.cells) + sum(map(len, row.texts))
            limits.check_size(size)
            limits.check_lines(number, "rows")
            yield row


def _unescaped(value: object) -> object:
    """Excel stores a carriage return as "_x000D_"."""
    return escape.unescape(value).replace("\r\n", "\n") if isinstance(value, str) else value
