"""Reading a corpus: ten times the text, against the text, in each format."""

import io
import json
import textwrap
import time
import tracemalloc
from collections.abc import Callable, Iterator

import numpy as np
import openpyxl
import pyarrow.parquet

from ariel_core.language.corpus.options import Options
from ariel_core.language.corpus.reader import read_text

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


def _cost(kind: str, n: int) -> tuple[float, int]:
    """The seconds of the quickest of three runs, and the most bytes that Python held at once."""
    numbers = np.random.default_rng(0).integers(5000, size=(n, 3))
    content = _FORMATS[kind]([f"Room {a} has {b} chairs, and {c} lamps." for a, b, c in numbers])
    options = Options(split="sentences" if kind == "prose" else None)

    def seconds() -> float:
        began = time.process_time()
        assert len(read_text(io.BytesIO(content), f"a.{kind}", options).sentences) == n
        return time.process_time() - began

    least = min(seconds() for _ in range(3))
    tracemalloc.start()
    seconds()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return least, peak


def rows() -> Iterator[list[str]]:
    for kind in _FORMATS:
        small, large = _cost(kind, SENTENCES), _cost(kind, 10 * SENTENCES)
        ratios = [f"{b / a:.1f}×" for a, b in zip(small, large, strict=True)]
        yield [f"read {10 * SENTENCES:,} sentences: {kind}", f"{SENTENCES:,}", "≤ 12×", *ratios]
