"""What a user may say of a file, and how they are asked for more."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.errors import Advice, ArielError, Option, quoted

Format = Literal["lines", "csv", "tsv", "json", "fasttext", "markdown", "html"]
Splitting = Literal["lines", "sentences"]
FORMATS, SPLITS = get_args(Format), get_args(Splitting)
EVERY_COLUMN = "all"
AS_LINES = Advice("If each line is one sentence, ", Option("format", "lines"), ".")


@dataclass(frozen=True)
class Options:
    """How to read a file. An option that is None is worked out from the file, or else asked for."""

    column: str | None = None  # the text's: a name, or a number from 1
    label: str | None = None  # the labels' column, or "none"
    split: str | None = None  # one of SPLITS
    language: str | None = None  # whose rules split prose
    format: str | None = None  # one of FORMATS
    header: bool | None = None  # whether a table's first full row names its columns
    sheet: str | int | None = None  # a name, or a number from 0 as in pandas
    skip_long: bool = False
    as_is: bool = False  # whether to leave out the last check

    def __post_init__(self) -> None:
        for value, known in [(self.split, SPLITS), (self.format, FORMATS)]:
            if value not in (None, *known):
                raise ArielError(f"{quoted(value)} is not one of {', '.join(known)}.")


@dataclass(frozen=True)
class FileLimits:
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
        allow_interrupt()
        if lines > self.lines:
            raise ArielError(f"The text has over {self.lines:,} {what}. Use a part of it.")


class ChoiceNeeded(ArielError):
    """A file can be read in several ways. A page can offer the choices."""

    def __init__(self, message: str, option: str = "", choices: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.option, self.choices = option, list(choices)


def ask(request: str, option: str, choices: Collection[str]) -> ChoiceNeeded:
    listed = ", ".join(map(quoted, list(choices)[:12]))
    message = Advice(request, Option(option), f" from: {listed}.")
    if option == "column" and EVERY_COLUMN in choices:
        message = Advice(message, " If every string is a sentence, ", Option(option, "all"), ".")
    return ChoiceNeeded(message, option, choices)
