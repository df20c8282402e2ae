"""Text files with no columns: lines, fastText's labelled lines, subtitles and treebanks."""

import html
import io
import re
from collections.abc import Iterable

from ariel_core.corpus.formats.packed import reading
from ariel_core.corpus.prose import unwrapped
from ariel_core.corpus.table import Row, Table

_LABEL = re.compile(r"(?<!\S)__label__(\S+)")


def read_lines(lines: Iterable[str], format: str = "plain text", unit: str = "Line") -> Table:
    """A line or a cue may end in the middle of a sentence. An item of another unit cannot."""
    rows = (Row(number, [line], ("text",)) for number, line in enumerate(lines, 1))
    return Table(format, rows, unit, is_plain=True, is_running=unit in ("Line", "Cue"))


def looks_like_fasttext(text: str) -> bool:
    lines = [line for line in text[:100_000].split("\n") if line.strip()][:50]
    return sum(bool(_LABEL.search(line)) for line in lines) >= len(lines) / 2 > 0


def read_fasttext(text: str) -> Table:
    lines, keys = text.split("\n"), ("text", "__label__")
    cells = ([_LABEL.sub("", it).strip().removeprefix(", "), _LABEL.findall(it)] for it in lines)
    rows = (Row(number, pair, keys) for number, pair in enumerate(cells, 1))
    return Table("fastText's labelled lines", rows, is_plain=True)


def read_subtitles(text: str, format: str) -> Table:
    """Each cue is a line, without its times and its styles."""
    import webvtt

    with reading("subtitle"):
        lines = map(str.strip, text.strip().split("\n"))
        cues = webvtt.from_buffer(lines, format, strict=True).captions
    texts = (html.unescape(re.sub(r"\{\\[^{}]*\}", "", cue.text)) for cue in cues)  # as {\an8}
    table = read_lines(map(unwrapped, texts), "subtitles", "Cue")
    if lost := len(re.findall(r"^[\d:,. ]+-->", text, re.MULTILINE)) - len(cues):
        table.notes.append(f"Skipped {lost:,} of the cues, as empty or without proper times.")
    return table


def read_conllu(text: str) -> Table:
    """A sentence is its `# text` comment or, without one, its words."""
    import conllu

    with reading("CoNLL-U"):
        lines = [
            tokens.metadata.get("text")
            or " ".join(token["form"] for token in tokens if isinstance(token["id"], int))
            for tokens in conllu.parse_incr(io.StringIO(text), fields=["id", "form"])
        ]
    return read_lines(lines, "CoNLL-U", "Sentence")
