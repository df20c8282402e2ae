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


class Maker(NamedTuple):
    """What a stored point says of the model that made it."""

    fingerprint: str
    revision: str
    borders: int  # their version

    def matches(self, fingerprint: str) -> bool:
        """A stored point may have only the digest of a hub model's fingerprint."""
        return self.fingerprint in (fingerprint, fingerprint.partition("-")[0])

    def refusal(self, fingerprint: str) -> ArielError:
        *flags, last = (f"--{label}" for label in LABELS.values())
        pin = f" For a hub model, write hf:NAME@REVISION; its revision was {quoted(self.revision)}."
        return ArielError(
            f"The point was made with another model (fingerprint {quoted(self.fingerprint)}; this "
            f"one has '{fingerprint}'). Name the model that encoded it with --model, and give the "
            f"same prompt, --max-tokens, {', '.join(flags)} and {last}.{self.revision and pin}"
        )


class Row(NamedTuple):
    point: list[Any]  # its coordinates are not checked yet
    maker: Maker | None = None


def read_rows(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Row]]:
    """Yield each point with its line number.

    Empty rows are passed over. So are a title and column names above the first point, with a note.
    """
    lines = ((number, line.strip("\ufeff ")) for number, line in lines)
    lines = ((number, line) for number, line in lines if line.strip(',;"\t '))
    head = list(islice(lines, _LOOKED_AT))
    headings: list[tuple[int, str]] | None = []
    has_index = False
    for i, (number, line) in enumerate(chain(head, lines)):
        is_json = line.lstrip().startswith("{")
        if headings is not None and not is_json and _is_heading(line, head[i + 1 :]):
            has_index = bool(re.match(r"""("")?[,;\t]""", line))
            headings.append((number, line))
            if len(headings) > _MAX_HEADINGS:
                break
            continue
        for skipped, heading in headings or ():
            click.echo(f"Line {skipped}: {quoted(heading)} is taken for a heading.", err=True)
        if headings and has_index:
            click.echo("The first column has no name, and is taken for row numbers.", err=True)
        headings = None
        with located(f"Line {number}"):
            row = _from_json(line) if is_json else Row(split_numbers(line)[has_index:])
        yield number, row
    if headings:
        number, line = headings[0]
        raise ArielError(
            f"Line {number}: {quoted(line)} is no point. Give a row of numbers from 0 to 1 "
            "on each line, or the output of `ariel encode`."
        )


def _is_heading(line: str, below: list[tuple[int, str]]) -> bool:
    """Words, or the numbers 0, 1, 2 … that pandas gives to columns without names.

    "0,1" is a point too. It is a header only above rows whose whole numbers have a decimal point.
    """
    if not _NUMBER_LIKE.search(line):
        return True
    cells = re.split("[,;\t]", line.replace('"', ""))
    has_index = cells[0] == ""
    names = cells[has_index:]
    if names != [str(i) for i in range(len(names))]:
        return False
    numbers = [cell for _, row in below for cell in split_numbers(row)[has_index:]]
    return bool(numbers) and (len(names) > 2 or not any(map(str.isdecimal, numbers)))


def _from_json(line: str) -> Row:
    try:
        record = json.loads(line, parse_float=str, parse_int=str)  # every digit is kept
    except (ValueError, RecursionError) as error:
        raise ArielError(f"This is not one whole JSON object ({error}).") from None
    if not isinstance(record.get("point"), list):
        raise ArielError(
            'There is no list under "point". Give lines as `ariel encode` writes them.'
        )
    if "model" not in record:
        return Row(record["point"])
    borders = 1 if record.get("borders", "1") == "1" else 2
    return Row(
        record["point"], Maker(str(record["model"]), str(record.get("revision", "")), borders)
    )
