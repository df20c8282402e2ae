"""Plain text: a sentence on each line, fastText's labelled lines, or running prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ariel_core.language.corpus import names
from ariel_core.language.corpus.options import Entry, Source

_LABEL = re.compile(r"(?<!\S)__label__(\S+)")
_WRAPPED = 200  # characters: a longer line is a paragraph of its own
_WINDOW = 10_000  # characters at a time, since the splitter's time grows with their square
_BOUNDARY = re.compile(r"""[^\W\d]{3}[.!?]["”’']? +["“‘']?([^\W\d])|[。！？।][」”]? ?\w""")


def numbered(text: str) -> Iterator[Entry]:
    return (Entry(number, line) for number, line in enumerate(text.split("\n"), 1))


def looks_like_fasttext(text: str) -> bool:
    lines = [line for line in text[:100_000].split("\n") if line.strip()][:50]
    return sum(bool(_LABEL.search(line)) for line in lines) >= len(lines) / 2 > 0


def read_fasttext(text: str) -> Source:
    entries = (
        Entry(
            number, _LABEL.sub("", line).strip().removeprefix(", "), ", ".join(_LABEL.findall(line))
        )
        for number, line, _ in numbered(text)
    )
    return Source("fastText's labelled lines", entries, label="__label__")


def looks_like_prose(lines: Sequence[str]) -> bool:
    """Many lines hold several sentences, or many long ones break off in the middle of one."""
    several = sum(
        any(not (found[1] or "").islower() for found in _BOUNDARY.finditer(line[:2000]))
        for line in lines
    )
    broken = sum(len(line) >= 40 and not names.ends_a_sentence(line) for line in lines)
    is_wrapped = broken >= len(lines) / 2 and any(map(names.ends_a_sentence, lines))
    return several >= len(lines) / 3 or is_wrapped


def paragraphs(lines: Iterable[Entry]) -> Iterator[Entry]:
    """Hard-wrapped lines joined up. A blank line ends a paragraph, and so does a very long one."""
    for is_short, run in groupby(lines, lambda line: 0 < len(line.text.strip()) <= _WRAPPED):
        if is_short:
            block = list(run)
            yield Entry(block[0].number, "\n".join(line.text.strip() for line in block))
        else:
            yield from run


def sentences_of(paragraph: Entry, *, counts_lines: bool) -> Iterator[Entry]:
    """By the sentencex library. With `counts_lines`, each has the number of its own first line."""
    number, text, label = paragraph
    start = 0
    for sentence in _segments(text.replace("\n", " ")):
        original = text[start : start + len(sentence)]
        unwrapped = re.sub(r"(?<=\w-)\n", "", original).replace("\n", " ")  # as in "well-⏎known"
        yield Entry(number, unwrapped.strip(), label)
        number += original.count("\n") * counts_lines
        start += len(sentence)


def _segments(text: str) -> Iterator[str]:
    """Pieces that add up to the text. The last of a window may go on, so it is split again."""
    from sentencex import segment

    start, size = 0, _WINDOW
    while start < len(text):
        pieces: list[str] = segment("en", text[start : start + size])
        if start + size >= len(text):
            yield from pieces
            return
        yield from pieces[:-1]
        done = sum(map(len, pieces[:-1]))
        start, size = start + done, _WINDOW if done else 2 * size
