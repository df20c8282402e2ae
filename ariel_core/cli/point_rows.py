"""Reading a file of points: the JSON lines of `ariel encode`, or rows of numbers."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import click

from ariel_core.coding.points import split_numbers
from ariel_core.errors import ArielError, located, quoted

_NUMBER_LIKE = re.compile(r"\d[.,]\d|(^|[,;\t])\W*(\d|(nan|inf|infinity)\b)", re.IGNORECASE)
_MAX_HEADINGS = 10


def read_rows(
    lines: Iterable[tuple[int, str]], fingerprint: str
) -> Iterator[tuple[int, list[Any]]]:
    """Each point's line number and unchecked coordinates.

    Empty rows are passed over. So are a title and column names above the first point, with a note.
    """
    headings: list[tuple[int, str]] | None = []
    for number, line in lines:
        line = line.strip("\ufeff ")
        if not line.strip(',;"\t '):
            continue
        is_json = line.lstrip().startswith("{")
        if headings is not None and not is_json and not _NUMBER_LIKE.search(line):
            headings.append((number, line))
            if len(headings) > _MAX_HEADINGS:
                break
            continue
        for skipped, heading in headings or ():
            click.echo(f"Line {skipped}: {quoted(heading)} is taken for a heading.", err=True)
        headings = None
        with located(f"Line {number}"):
            row = _from_json(line, fingerprint) if is_json else split_numbers(line)
        yield number, row
    if headings:
        number, line = headings[0]
        raise ArielError(
            f"Line {number}: {quoted(line)} is no point. Give a row of numbers from 0 to 1 "
            "on each line, or the output of `ariel encode`."
        )


def _revision(record: dict[str, Any]) -> str:
    if "revision" not in record:
        return ""
    return (
        f" For a hub model, write hf:NAME@REVISION; its revision was {quoted(record['revision'])}."
    )


def _from_json(line: str, fingerprint: str) -> list[Any]:
    try:
        record = json.loads(line, parse_float=str, parse_int=str)  # every digit is kept
    except (ValueError, RecursionError) as error:
        raise ArielError(f"This is not one whole JSON object ({error}).") from None
    if not isinstance(record.get("point"), list):
        raise ArielError(
            'There is no list under "point". Give lines as `ariel encode` writes them.'
        )
    if record.get("model", fingerprint) != fingerprint:
        raise ArielError(
            f"The point was made with another model (fingerprint {quoted(record['model'])}; this "
            f"one has '{fingerprint}'). Name the model that encoded it with --model, and give "
            f"the same prompt, --max-tokens, --temperature, --top-k and --top-p.{_revision(record)}"
        )
    return list(record["point"])
