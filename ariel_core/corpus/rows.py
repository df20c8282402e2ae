"""The whole rows of a table file, with each cell as it is written, to fill in a template.

The caller names the columns that it needs. So the header is the row that has those names, and
nothing is guessed from the look of the cells.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, time
from itertools import islice, zip_longest
from pathlib import Path

from ariel_core.corpus import names
from ariel_core.corpus.options import AS_LINES, FileLimits, Options
from ariel_core.corpus.reader import open_table
from ariel_core.corpus.table import Table, TableRow, as_text
from ariel_core.corpus.text import counted
from ariel_core.errors import ArielError, listed, quoted

Row = dict[str, object]
MOST_ROWS = 100_000
_MOST_TITLES = 10  # rows above the header


def read_rows(
    path: Path, needed: Sequence[str], sheet: str | None = None
) -> tuple[list[object], list[str]]:
    """Return a dict for each row, or the items of a JSON list, and notes on what was left out."""
    try:
        with path.open("rb") as file:
            options = Options(column=needed[0], header=True, sheet=sheet)
            table = open_table(file, path.name, options, FileLimits())
        rows = list(islice(_rows(table, needed), MOST_ROWS + 1))
    except (OSError, RecursionError) as error:
        cause = getattr(error, "strerror", "it is nested too deeply")
        raise ArielError(f"It cannot be read ({cause}). Give a table file, or a list.") from None
    except ArielError as error:
        if str(error).endswith(AS_LINES):  # which is no way out here
            raise ArielError(str(error).removesuffix(AS_LINES).strip()) from None
        raise
    left_out = [f"Left out {listed(sorted(table.left_out))}."] if table.left_out else []
    return rows, left_out + table.notes


def cell_text(cell: object) -> str:
    """Return a cell as a string. A spreadsheet's date is stored as midnight, which is left out."""
    return (
        str(cell.date()) if isinstance(cell, datetime) and cell.time() == time() else as_text(cell)
    )


def _rows(table: Table, needed: Sequence[str]) -> Iterator[object]:
    if table.is_plain and not table.format.startswith("JSON"):
        raise ArielError(f"This is {table.format}, and no table. Save its rows as CSV or Excel.")
    rows = [row for row in table.rows if row.filled or row.keys]
    if not rows or rows[0].keys:
        for _, cells, keys in rows:
            texts = [it if isinstance(it, list | dict) else cell_text(it) for it in cells]
            yield texts[0] if table.is_plain else dict(zip(keys, texts, strict=True))
        return
    header = max(rows[: _MOST_TITLES + 1], key=lambda row: _likeness(row, needed))
    titles = [row.number for row in rows if row.number < header.number]
    table.notes += table.skipping(titles, "above the header")
    columns, body = header.texts, rows[len(titles) + 1 :]
    for name in needed:
        if columns.count(name) > 1:
            raise ArielError(f"Two columns are called {quoted(name)}. Rename one of them.")
    for row in body:
        is_short = any(names.matching(columns[len(row.cells) :], name) for name in needed)
        if table.is_delimited and (is_short or any(row.texts[len(columns) :])):
            raise ArielError(
                f"{table.unit} {row.number} has {counted(len(row.cells), 'cell')}, and the header "
                f"has {len(columns)}. Put quotation marks round a cell that holds the separator."
            )
        yield _named(columns, row)


def _likeness(row: TableRow, needed: Sequence[str]) -> tuple[int, int]:
    """Rank a row as the header: by the needed names that it has or, with none, by its width."""
    found = sum(bool(names.matching(row.texts, name)) for name in needed)
    return found, len(set(needed) & set(row.texts)) if found else row.filled


def _named(columns: Sequence[str], row: TableRow) -> Row:
    """Return a row's cells by name. A column with no name of its own gets its number."""
    cells: Row = {}
    for number, (name, cell) in enumerate(zip_longest(columns, map(cell_text, row.cells)), 1):
        if name or cell:
            cells[name if name and name not in cells else f"column {number}"] = cell or ""
    return cells
