"""Reading a file of points: the JSON lines of `ariel encode`, or rows of numbers."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import click

from ariel_core.coding.points import split_numbers
from ariel_core.coding.shaping import LABELS
from ariel_core.errors import ArielError, located, quoted

_NUMBER_LIKE = re.compile(r"\d[.,]\d|(^|[,;\t])\W*(\d|(nan|inf|infinity)\b)", re.IGNORECASE)
_MAX_HEADINGS = 10
_LOOKED_AT = 20  # lines


class Provenance(NamedTuple):
    """What a stored point says of the model that made it."""

    fingerprint: str
    revision: str
    borders: int  # their version

    def matches(self, fingerprint: str) -> bool:
        """Whether the point has this fingerprint or, for a hub model, the digest in it."""
        return self.fingerprint in (fingerprint, fingerprint.partition("-")[0])

    def refusal(self, fingerprint: str) -> ArielError:
        *flags, last = (f"--{label}" for label in LABELS.values())
        pin = f" For a hub model, write hf:NAME@REVISION; its revision was {quoted(self.revision)}."
        return ArielError(
            f"The point was made with another model (fingerprint {quoted(self.fingerprint)}; this "
            f"one has '{fingerprint}'). Name the model that encoded it with --model, and give the "
            f"same prompt, --max-tokens, {', '.join(flags)} and {last}.{self.revision and pin}"
        )


class PointRow(NamedTuple):
    point: list[Any]  # its coordinates are not checked yet
    provenance: Provenance | None = None


def read_rows(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, PointRow]]:
    """Yield each point with its line number.

    Empty rows are passed over. So are a title and column names above the first point, with a note.
    """
    lines = ((number, line.strip("\ufeff ")) for number, line in lines)
    lines = ((number, line) for number, line in lines if line.strip(',;"\t '))
    ahead, headings = list(islice(lines, _LOOKED_AT)), list[tuple[int, str]]()
    while ahead and len(headings) <= _MAX_HEADINGS and _is_heading(ahead[0][1], ahead[1:]):
        headings.append(ahead.pop(0))
    if headings and (not ahead or len(headings) > _MAX_HEADINGS):
        number, line = headings[0]
        raise ArielError(
            f"Line {number}: {quoted(line)} is no point. Give a row of numbers from 0 to 1 "
            "on each line, or the output of `ariel encode`."
        )
    for number, line in headings:
        click.echo(f"Line {number}: {quoted(line)} is taken for a heading.", err=True)
    first = 1 if headings and re.match(r"""("")?[,;\t]""", headings[-1][1]) else 0
    if first:
        click.echo("The first column has no name, and is taken for row numbers.", err=True)
    for number, line in chain(ahead, lines):
        with located(f"Line {number}"):
            row = _from_json(line) if _is_json(line) else PointRow(split_numbers(line)[first:])
        yield number, row


def _is_json(line: str) -> bool:
    return line.lstrip().startswith("{")


def _is_heading(line: str, below: list[tuple[int, str]]) -> bool:
    """Whether a line holds words, or the numbers 0, 1, 2 … that pandas names columns by.

    "0,1" is a point too. It is a header only above rows whose whole numbers have a decimal point.
    """
    if not _NUMBER_LIKE.search(line):
        return not _is_json(line)
    cells = re.split("[,;\t]", line.replace('"', ""))
    first = 1 if cells[0] == "" else 0  # a first column with no name holds row numbers
    names = cells[first:]
    if names != [str(i) for i in range(len(names))]:
        return False
    numbers = [cell for _, row in below for cell in split_numbers(row)[first:]]
    return bool(numbers) and (len(names) > 2 or not any(map(str.isdecimal, numbers)))


def _from_json(line: str) -> PointRow:
    try:
        record = json.loads(line, parse_float=str, parse_int=str)  # every digit is kept
    except (ValueError, RecursionError) as error:
        raise ArielError(f"This is not one whole JSON object ({error}).") from None
    if not isinstance(record.get("point"), list):
        raise ArielError(
            'There is no list under "point". Give lines as `ariel encode` writes them.'
        )
    if "model" not in record:
        return PointRow(record["point"])
    borders = 1 if record.get("borders", "1") == "1" else 2
    provenance = Provenance(str(record["model"]), str(record.get("revision", "")), borders)
    return PointRow(record["point"], provenance)
