"""Reading a corpus: ten times the text, against the text, in each format."""

import io
import json
import textwrap
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import docx
import numpy as np
import pandas as pd

from ariel_core.corpus.options import Options
from ariel_core.corpus.reader import read_text
from benchmarks.speed.timing import Work, tenfold

SENTENCES = 10_000


def _by_pandas(method: str, **options: object) -> Callable[[list[str]], bytes]:
    def write(sentences: list[str]) -> bytes:
        getattr(pd.DataFrame({"text": sentences}), method)(content := io.BytesIO(), **options)
        return content.getvalue()

    return write


def _word(sentences: list[str]) -> bytes:
    document, content = docx.Document(), io.BytesIO()
    last = document.add_paragraph()  # each further `add_paragraph` would search the whole body
    for sentence in sentences:
        last.insert_paragraph_before(sentence)
    document.save(content)
    return content.getvalue()


def _rolling(sentences: list[str]) -> bytes:
    cues = (f"00:01.000 --> 00:02.000\n{a}\n{b}\n\n" for a, b in pairwise([" ", *sentences]))
    return "".join(["WEBVTT\n\n", *cues]).encode()


def _telegram(sentences: list[str]) -> bytes:
    parts = ([{"type": "bold", "text": text[:4]}, text[4:]] for text in sentences)
    return json.dumps({"messages": [{"text": it} for it in parts]}).encode()


def _packed(**compression: str) -> Callable[[list[str]], bytes]:
    return _by_pandas("to_csv", index=False, compression=compression)


def _each(form: str, start: str = "") -> Callable[[list[str]], bytes]:
    """A format in which every sentence, `{1}`, stands in the same form with its number, `{0}`."""
    return lambda texts: (start + "".join(form.format(*it) for it in enumerate(texts, 1))).encode()


_FORMATS: dict[str, Callable[[list[str]], bytes]] = {
    "txt": _each("{1}\n"),
    "prose": lambda texts: textwrap.fill(" ".join(texts)).encode(),
    "ebook": _each("{1}\n\n", "Terms.\n*** START OF THE PROJECT GUTENBERG EBOOK ROOMS ***\n"),
    "md": _each("- **{1}**\n"),
    "html": _each("<div><p><b>{1}</b></p></div>\n"),
    "docx": _word,
    "anki": _each("<b>{1}</b>\t{0}\n", "#separator:tab\n#html:true\n"),
    "csv": _each('"{1}",1\n', "text,1\n"),
    "fasttext": _each("__label__room {1}\n"),
    "json": lambda texts: json.dumps({"text": dict(enumerate(texts))}).encode(),
    "jsonl": lambda texts: "\n".join(json.dumps({"text": text}) for text in texts).encode(),
    "telegram": _telegram,
    "xlsx": _by_pandas("to_excel", index=False),
    "parquet": _by_pandas("to_parquet"),
    "srt": _each("{0}\n00:00:01,000 --> 00:00:02,000\n{1}\n\n"),
    "vtt": _each("00:01.000 --> 00:02.000\n{1}\n\n", "WEBVTT\n\n"),
    "rolling": _rolling,
    "ass": _each(
        "Dialogue: 0,0:00:01.00,0:00:02.00,,,0,0,0,,{{\\i1}}{1}\n", "[Script Info]\n[Events]\n"
    ),
    "conllu": _each("# text = {1}\n1\tRoom" + "\t_" * 8 + "\n\n"),
    "zip": _packed(method="zip", archive_name="a.csv"),
    "tar.gz": _packed(method="tar", archive_name="a.csv", mode="w:gz"),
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
