"""Reading a corpus: ten times the text, against the text, in each format."""

import io
import json
import textwrap
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import openpyxl
import pyarrow.parquet

from ariel_core.language.corpus.options import Options
from ariel_core.language.corpus.reader import read_text
from benchmarks.speed.growth import Work, tenfold

SENTENCES = 10_000


def _excel(sentences: list[str]) -> bytes:
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for sentence in ["text", *sentences]:
        sheet.append([sentence])
    book.save(content)
    return content.getvalue()


def _parquet(sentences: list[str]) -> bytes:
    content = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table({"text": sentences}), content)
    return content.getvalue()


_FORMATS: dict[str, Callable[[list[str]], bytes]] = {
    "txt": lambda texts: "\n".join(texts).encode(),
    "prose": lambda texts: textwrap.fill(" ".join(texts)).encode(),
    "csv": lambda texts: "".join(f'"{text}",1\n' for text in ["text", *texts]).encode(),
    "jsonl": lambda texts: "\n".join(json.dumps({"text": text}) for text in texts).encode(),
    "xlsx": _excel,
    "parquet": _parquet,
}


def _reading(kind: str, n: int) -> Work:
    numbers = np.random.default_rng(0).integers(5000, size=(n, 3))
    content = _FORMATS[kind]([f"Room {a} has {b} chairs, and {c} lamps." for a, b, c in numbers])
    options = Options(split="sentences" if kind == "prose" else None)

    def work() -> None:
        assert len(read_text(io.BytesIO(content), f"a.{kind}", options).sentences) == n

    return work


def rows() -> Iterator[list[str]]:
    for kind in _FORMATS:
        cells = tenfold(partial(_reading, kind), SENTENCES)
        yield [f"read {10 * SENTENCES:,} sentences: {kind}", *cells]
