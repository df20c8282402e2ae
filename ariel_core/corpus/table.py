"""The table of typed cells that every format turns a file into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

HEAD = 200  # the rows that are looked at to find the layout


class TableRow(NamedTuple):
    number: int  # of its line, row or item in the file
    cells: Sequence[object]  # strings, bytes, numbers, times, lists or None
    keys: tuple[str, ...] = ()  # the cells' names, in a format that needs no header

    @property
    def texts(self) -> list[str]:
        return [as_text(cell).strip() for cell in self.cells]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.texts))


class Passage(NamedTuple):
    number: int  # of its row
    text: str
    label: str


class Merged(str):
    """A cell that is merged with the one above. It repeats a label, but not a sentence."""


@dataclass
class Table:
    format: str  # in the words of the report
    rows: Iterable[TableRow] = ()  # may be read only as they are needed
    unit: str = "Line"  # what a row's number counts
    is_plain: bool = False  # the file has no columns, and its rows' keys are ours
    is_delimited: bool = False  # a stray separator would shift the cells of a row
    is_running: bool = False  # a sentence of prose may go on in the next row
    found_under: list[str] = field(default_factory=list)  # keys that `column` may name instead
    notes: list[str] = field(default_factory=list)
    left_out: set[str] = field(default_factory=set)  # what was not read, such as "1 hidden row"
    columns: Sequence[str] = ()  # the chooser fills in these three
    column: str | None = None
    label: str | None = None

    def skipping(self, numbers: Sequence[int], why: str) -> list[str]:
        """Return a note on the rows that were passed over, or none if there are none."""
        count, unit = len(numbers), self.unit.lower()
        return [f"Skipped {count:,} {why}, the first in {unit} {numbers[0]}."] if numbers else []


def as_text(cell: object) -> str:
    """Return a cell as a string, which is "" for None, NaN and a nested record."""
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, list):
        return ", ".join(filter(None, map(as_text, cell)))
    return "" if cell is None or cell != cell or isinstance(cell, dict) else str(cell)


def columns_of(rows: Sequence[TableRow]) -> list[list[str]]:
    """Return the cells of each column that are not empty, as text."""
    columns = [list[str]() for _ in range(max((len(row.cells) for row in rows), default=0))]
    for row in rows:
        for column, text in zip(columns, row.texts, strict=False):
            column += [text] if text else []
    return columns
