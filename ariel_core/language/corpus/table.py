"""The table of typed cells that every format turns a file into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

HEAD = 200  # the rows that are looked at to find the layout


class Row(NamedTuple):
    number: int  # of its line, row or item in the file
    cells: Sequence[object]  # strings, bytes, numbers, times, lists or None
    keys: tuple[str, ...] = ()  # the cells' names, in a format that needs no header

    @property
    def texts(self) -> list[str]:
        return [as_text(cell).strip() for cell in self.cells]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.texts))


class Merged(str):
    """A cell that is merged with the one above. It repeats a label, but not a sentence."""


@dataclass
class Table:
    format: str  # in the words of the report
    rows: Iterable[Row] = ()  # may be read only as they are needed
    unit: str = "Line"  # what a row's number counts
    is_plain: bool = False  # the file has no columns, and its rows' keys are ours
    is_delimited: bool = False  # a stray separator would shift the cells of a row
    is_running: bool = False  # a sentence of prose may go on in the next row
    may_be_all_text: bool = False  # its rows may be mere lists of sentences
    found_under: list[str] = field(default_factory=list)  # keys that `column` may name instead
    notes: list[str] = field(default_factory=list)
    columns: Sequence[str] = ()  # the chooser fills in these three
    column: str | None = None
    label: str | None = None


def as_text(cell: object) -> str:
    """None, NaN and a nested record have none."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, list):
        return ", ".join(filter(None, map(as_text, cell)))
    return "" if cell is None or cell != cell or isinstance(cell, dict) else str(cell)


def columns_of(rows: Sequence[Row], width: int) -> list[list[str]]:
    """The cells of each column that are not empty, as text."""
    texts = [row.texts for row in rows]
    return [[row[i] for row in texts if i < len(row) and row[i]] for i in range(width)]
