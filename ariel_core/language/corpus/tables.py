"""Texts from one column of a CSV or TSV file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ariel_core.errors import ArielError
from ariel_core.language.corpus import names
from ariel_core.language.lines import read_lines

HEAD = 50  # the lines that are looked at to find the layout
_SEPARATORS = "\t;,|"
_NUMBER = re.compile(r"[-+]?[\d.,]+")


class _Layout(NamedTuple):
    separator: str
    column: int
    width: int
    skip: int  # lines of title and header, not counting blank ones


def looks_like_one(head: Sequence[str]) -> bool:
    """Whether a file with no telling name is a table: it is full of tabs, or has a header."""
    if len(head) > 1 and all("\t" in line.strip() for line in head[len(head) // 4 :]):
        return True
    for separator in _SEPARATORS:
        rows = [_cells(line, separator) for line in head]
        widths = Counter(map(len, rows))
        headers = (row for row in rows[:5] if len(row) > 1 and names.matching(row, None))
        if any(widths[len(header)] > len(rows) / 2 for header in headers):
            return True
    return False


def texts(content: bytes, head: Sequence[str], column: str | None) -> Iterator[tuple[str, str]]:
    if not head:
        return
    layout = _layout(head, column)
    lines = list(read_lines(io.BytesIO(content)))[layout.skip :]
    separator = layout.separator if layout.width > 1 else "\0"  # a lone column's commas are text
    for number, cells in _rows(lines, separator):
        if any(cell.strip() for cell in cells[layout.width :]):
            raise ArielError(
                f"Line {number} has {len(cells)} cells, and the table has {layout.width} columns. "
                f"Put quotation marks round a cell that holds {layout.separator!r}."
            )
        if layout.column < len(cells):
            yield f"Line {number}", cells[layout.column]


def _rows(lines: Sequence[tuple[int, str]], separator: str) -> Iterator[tuple[int, list[str]]]:
    """A cell in quotation marks may run over several lines."""
    reader = csv.reader(
        (f"{line}\n" for _, line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    while reader.line_num < len(lines):
        start = reader.line_num
        number, line = lines[start]
        try:
            yield number, next(reader)
        except csv.Error as error:
            if separator not in "\t\0" or reader.line_num > start + 1:
                raise ArielError(
                    f"Line {number}: a cell is too long or its quotation marks do not pair up "
                    f"({error}). Write a quotation mark inside a cell twice."
                ) from None
            yield number, line.split(separator)  # plain TSV has no quoting


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True))


def _layout(head: Sequence[str], column: str | None) -> _Layout:
    tables = {separator: [_cells(line, separator) for line in head] for separator in _SEPARATORS}
    # The separator is the one that gives the most rows the same number of cells, two or more.
    shapes = {s: Counter(map(len, rows)).most_common()[0] for s, rows in tables.items()}
    separator = max(shapes, key=lambda s: shapes[s][1] if shapes[s][0] > 1 else 0)
    rows, (width, _) = tables[separator], shapes[separator]
    headers = [(i, row) for i, row in enumerate(rows[:10]) if names.matching(row, column)]
    if headers:
        i, row = next((header for header in headers if len(header[1]) == width), headers[0])
        found = names.matching(row, column)
        if len(found) > 1:
            raise names.unclear(row, column)
        return _Layout(separator, row.index(found[0]), len(row), i + 1)
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    first = next((i for i, n in enumerate(filled) if n >= min(width, 2)), 0)  # past any title
    columns = list(zip(*(row for row in rows[first:] if len(row) == width), strict=True))
    if column is not None and column.isascii() and column.isdecimal() and len(column) < 5:
        picks = [int(column) - 1] if 1 <= int(column) <= width else []
    else:
        picks = [i for i, cells in enumerate(columns) if column is None and _is_prose(cells)]
    if width == 1 and column is None and not _NUMBER.fullmatch(columns[0][-1].strip()):
        picks = [0]
    if len(picks) != 1:
        raise names.unclear(rows[first], column)
    return _Layout(separator, picks[0], width, first + _has_header(columns, picks[0]))


def _is_prose(cells: Sequence[str]) -> bool:
    return sum(bool(re.search(r"[^\W\d]\S* +\S", cell)) for cell in cells) > len(cells) / 2


def _has_header(columns: Sequence[Sequence[str]], text: int) -> bool:
    """A header shows as a word above a column of numbers, or a lone word above sentences."""
    for top, *rest in columns:
        if rest and all(_NUMBER.fullmatch(cell.strip()) for cell in rest if cell.strip()):
            return not _NUMBER.fullmatch(top.strip())
    return len(columns) > 1 and " " not in columns[text][0].strip()
