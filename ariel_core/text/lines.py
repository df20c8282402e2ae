"""Numbered lines of text from a file, however it was saved."""

import io
import re
from collections.abc import Iterator
from itertools import count
from typing import BinaryIO

from ariel_core.errors import ArielError

MAX_LINE = 1_000_000  # characters
NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # what UTF-16 and the legacy encodings turn into
INNER_BOM = re.compile("^\ufeff(?=.*\\w)", re.MULTILINE)  # where two files were joined


def not_utf8(line: int) -> ArielError:
    return ArielError(
        f"Line {line} is not UTF-8 text. Save the file again as UTF-8 (in Excel, as 'CSV UTF-8')."
    )


def read_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """Yield each numbered line that is not blank, without its line break. The file is left open."""
    text = io.TextIOWrapper(file, "utf-8-sig", errors="surrogateescape")
    try:
        for number in count(1):
            line = text.readline(MAX_LINE + 1)
            if not line:
                return
            if NOT_TEXT.search(line):
                raise not_utf8(number)
            if len(line) > MAX_LINE:
                raise ArielError(
                    f"Line {number} is over the limit of {MAX_LINE:,} characters. "
                    "Put each item on a line of its own."
                )
            if line.strip():
                yield number, INNER_BOM.sub("", line.rstrip("\n"))
    finally:
        if not file.closed:
            text.detach()
