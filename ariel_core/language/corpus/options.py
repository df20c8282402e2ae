"""What a user may say of a file, and what a reader makes of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ariel_core.errors import ArielError, Message, Option, quoted

FORMATS = ("lines", "csv", "tsv", "json", "fasttext")
SPLITS = ("lines", "sentences")
AS_LINES = Message("If each line is one sentence, ", Option("format", "lines"), ".")


@dataclass(frozen=True)
class Options:
    """Each that is None is worked out from the file, or else asked for."""

    column: str | None = None  # the text's: a name, or a number from 1
    label: str | None = None  # the labels' column, or "none"
    split: str | None = None  # one of SPLITS
    format: str | None = None  # one of FORMATS
    header: bool | None = None  # whether a table's first full row names its columns
    sheet: str | None = None
    skip_long: bool = False

    def __post_init__(self) -> None:
        for value, known in [(self.split, SPLITS), (self.format, FORMATS)]:
            if value not in (None, *known):
                raise ArielError(f"{quoted(value)} is not one of {', '.join(known)}.")


@dataclass(frozen=True)
class Limits:
    megabytes: int = 500  # of a file, and again of all that it unpacks to
    lines: int = 5_000_000  # and as many rows or sentences

    @property
    def bytes(self) -> int:
        return self.megabytes * 10**6

    def check_size(self, size: int) -> None:
        if size > self.bytes:
            raise ArielError(
                f"The text is over the limit of {self.megabytes} MB. Use a part of it."
            )

    def check_lines(self, lines: int, what: str = "lines") -> None:
        if lines > self.lines:
            raise ArielError(f"The text has over {self.lines:,} {what}. Use a part of it.")


class Entry(NamedTuple):
    """One line, cell or string of a file."""

    number: int  # of its line, row or item
    text: str
    label: str = ""


@dataclass
class Source:
    """A file as one of the formats reads it. The entries may be read only as they are needed."""

    format: str
    entries: Iterable[Entry] = ()
    unit: str = "Line"  # what an entry's number counts
    columns: Sequence[str] = ()  # all that there are
    column: str | None = None
    label: str | None = None
    notes: list[str] = field(default_factory=list)


class ChoiceNeeded(ArielError):
    """A file can be read in several ways. A page can offer the choices."""

    def __init__(self, message: str, option: str = "", choices: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.option, self.choices = option, list(choices)
