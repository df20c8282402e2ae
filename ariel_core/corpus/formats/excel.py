"""Excel's .xlsx, by openpyxl."""

import io
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import openpyxl
from openpyxl.utils import escape, range_boundaries
from openpyxl.xml.functions import iterparse

from ariel_core.corpus import names
from ariel_core.corpus.formats.packed import check_xml, reading
from ariel_core.corpus.options import FileLimits, Options, ask
from ariel_core.corpus.table import Merged, Table, TableRow, as_text
from ariel_core.corpus.text import counted
from ariel_core.errors import quoted

_COLUMNS = 16_384  # the most that a sheet has


@dataclass
class _Layout:
    """What openpyxl leaves out when it streams a sheet. Rows count from 1, and columns from 0."""

    merges: dict[int, dict[int, int]] = field(default_factory=dict)  # last row, by top and left
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def read(content: bytes, options: Options, limits: FileLimits) -> Table:
    with reading("Excel"), warnings.catch_warnings(action="ignore"):  # of styles that it lacks
        check_xml(content)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        filled = [it.title for it in shown if any(r.filled for r in _rows(it, _Layout(), limits))]
        chosen = options.sheet
        if isinstance(chosen, int):
            chosen = dict(enumerate(book.sheetnames)).get(chosen, "")
        found = filled if chosen is None else names.matching(filled, chosen)
        if filled and len(found) != 1:
            raise ask("Choose a sheet", "sheet", filled)
        sheet = book[found[0]] if found else shown[0]
        table = Table(f"Excel, sheet {quoted(sheet.title)}", unit="Row")
        layout = _scan(sheet, table.notes)
    hidden = {"row": len(layout.hidden_rows), "column": len(layout.hidden_columns)}
    hidden["sheet"] = len(book.worksheets) - len(shown)
    table.left_out = {counted(count, f"hidden {noun}") for noun, count in hidden.items() if count}
    table.rows = _rows(sheet, layout, limits)
    return table


def _scan(sheet: Any, notes: list[str]) -> _Layout:
    """Find the merged and the hidden cells, and add a note if formulas have no value."""
    layout, unknown, number = _Layout(), list[str](), 0
    for _, element in iterparse(sheet._get_source()):
        size = float(element.get("ht") or element.get("width") or 1)
        is_hidden = element.get("hidden") in ("1", "true") or size == 0
        if element.tag.endswith("}mergeCell"):
            left, top, _, bottom = range_boundaries(element.get("ref"))
            layout.merges.setdefault(top, {})[left - 1] = bottom
        elif element.tag.endswith("}col") and is_hidden:
            first, last = int(element.get("min")), int(element.get("max"))
            layout.hidden_columns.update(range(_COLUMNS)[first - 1 : last])
        elif element.tag.endswith("}row"):
            number = int(float(element.get("r", number + 1)))
            if is_hidden and len(element):
                layout.hidden_rows.add(number)
            formulas = (cell for cell in element.iterfind("*/{*}f/..") if cell.get("t") != "str")
            unknown += [cell.get("r") for cell in formulas if not cell.findtext("{*}v")]
            element.clear()
    if unknown:
        cause = f"Formulas with no stored value count as empty: {len(unknown):,}, from {unknown[0]}"
        notes.append(f"{cause} on. To work them out, open the file in Excel and save it.")
    return layout


def _rows(sheet: Any, layout: _Layout, limits: FileLimits) -> Iterator[TableRow]:
    """Yield the visible cells. Their size is counted here, as a sheet stores repeats only once."""
    sheet.reset_dimensions()  # the stated ones are often wrong
    size, above = 0, dict[int, tuple[int, Merged]]()  # by column, a range's last row and value
    with reading("Excel"):
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            shown = ((i, it) for i, it in enumerate(values) if i not in layout.hidden_columns)
            cells = {i: _unescaped(value) for i, value in shown if value is not None}
            for i, last in layout.merges.get(number, {}).items():
                above[i] = last, Merged(as_text(cells.get(i)))
            if cells:
                cells = {i: value for i, (last, value) in above.items() if number <= last} | cells
            row = TableRow(number, [cells.get(i) for i in range(max(cells, default=-1) + 1)])
            size += len(values) + len(above) + len(row.cells) + sum(map(len, row.texts))
            limits.check_size(size)
            limits.check_lines(number, "rows")
            if number not in layout.hidden_rows:
                yield row


def _unescaped(value: object) -> object:
    """Undo Excel's escapes, such as "_x000D_" for a carriage return."""
    return escape.unescape(value).replace("\r\n", "\n") if isinstance(value, str) else value
