"""Opening a corpus file: its limits, its packing, and which of the formats it is in."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from ariel_core.errors import ArielError, check_each, located, quoted
from ariel_core.language.corpus import records, tables
from ariel_core.language.lines import read_lines
from ariel_core.language.vocabulary import check_text, split_words

_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*(\{|"))')


@dataclass(frozen=True)
class Limits:
    megabytes: int = 500  # of the file, and again of its unpacked content
    lines: int = 5_000_000  # and as many sentences


def read_sentences(
    file: BinaryIO,
    name: str = "",
    column: str | None = None,
    limits: Limits | None = None,
    *,
    verbatim: bool = False,
) -> list[str]:
    """A file's sentences, in their normal form unless they are wanted verbatim.

    `column` names a table's column or a JSON key.
    """
    limits = limits or Limits()
    sentences = []
    for place, text in _texts(_unpacked(file, limits), name, column):
        try:
            words = split_words(check_text(text))
        except ArielError as error:
            raise ArielError(f"{place}: {error}") from None
        if words:
            sentences.append(text if verbatim else " ".join(words))
        if len(sentences) > limits.lines:
            raise ArielError(f"There are over {limits.lines:,} sentences. Use a part of the file.")
    if not sentences:
        raise ArielError("There is no sentence in the text. Give one on each line.")
    return sentences


def read_files(
    files: Iterable[BinaryIO], column: str | None, *, verbatim: bool = False
) -> list[str]:
    sentences = []
    for file in files:
        name = str(getattr(file, "name", "<stdin>"))
        with located(name):
            sentences += read_sentences(file, name, column, verbatim=verbatim)
    return sentences


def read_path(path: Path, column: str | None) -> list[str]:
    """A file's sentences verbatim, as a program would have listed them."""
    try:
        with path.open("rb") as file:
            return read_files([file], column, verbatim=True)
    except OSError as error:
        raise ArielError(
            f"The file {quoted(path, 200)} cannot be read ({error.strerror}). Give the path of a "
            "text file, or a list of sentences, even for one."
        ) from error


def normal_sentences(texts: object) -> list[str]:
    """A program's list of sentences, as a file of them would be read."""
    words = check_each(texts, "sentence", lambda text: split_words(check_text(text)))
    return [" ".join(sentence) for sentence in words if sentence]


def _unpacked(file: BinaryIO, limits: Limits) -> bytes:
    most = limits.megabytes * 10**6
    content = file.read(most + 1)
    if len(content) <= most and content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(most + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ArielError(f"The gzip file is damaged ({error}). Pack it again.") from None
    if len(content) > most:
        raise ArielError(f"The text is over the limit of {limits.megabytes} MB. Use a part of it.")
    if max(content.count(b"\n"), content.count(b"\r")) > limits.lines:
        raise ArielError(f"The text has over {limits.lines:,} lines. Use a part of it.")
    if content.startswith(b"PK\x03\x04"):
        raise ArielError("This is a zip, Excel or Word file. Save it as UTF-8 text or 'CSV UTF-8'.")
    return content


def _texts(content: bytes, name: str, column: str | None) -> Iterator[tuple[str, str]]:
    """Each text, after the place that a message should name."""
    suffix = name.lower().removesuffix(".gz").rpartition(".")[2]
    is_table = suffix in ("csv", "tsv")
    if suffix in ("json", "jsonl", "ndjson") or (not is_table and _JSON_START.match(content)):
        return records.texts(content, column)
    head = [line for _, line in islice(read_lines(io.BytesIO(content)), tables.HEAD)]
    if is_table or column is not None or tables.looks_like_one(head):
        return tables.texts(content, head, column)
    return ((f"Line {number}", line) for number, line in read_lines(io.BytesIO(content)))
