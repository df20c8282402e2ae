"""Text files with no columns: lines, books, fastText's labelled lines and treebanks."""

import io
import re
from collections.abc import Iterable

from ariel_core.corpus.formats.packed import reading
from ariel_core.corpus.table import Table, TableRow

_LABEL = re.compile(r"(?<!\S)__label__(\S+)")
# Project Gutenberg's marks. A title may wrap, and the name of who typed the book may follow it.
_START = (
    r"[ *\xa0]*(START\sOF\s(THE\s|THIS\s)?(COPYRIGHTED\s)?PROJECT\sGUTENBERG"
    r"|END[ *]+THE SMALL PRINT).*"
    r"(\n.*\*\*\* *$)?(\s*\n(Produced|(This )?E-?(text|book) (was )?\w+ed) by .*(\n.+){,5})?"
)
_END = (
    r"[ *\xa0]*((?-i:E)ND\sOF\s(THE\s|THIS\s)?(COPYRIGHTED\s)?|Ende\sdiese?s?\s|Fin\sde\s)"
    r"PROJE[CK]T\sGUTENBERG"
)
_LICENCE = re.compile(
    rf"\A((?!{_END}|{_START}).*\n)*+{_START}|^{_END}(?s:.*?)(^{_START}|\Z)", re.I | re.M
)


def table_of_lines(lines: Iterable[str], format: str = "plain text", unit: str = "Line") -> Table:
    """Return a table of one column. Only a line or a cue may end in the middle of a sentence."""
    rows = (TableRow(number, [line], ("text",)) for number, line in enumerate(lines, 1))
    return Table(format, rows, unit, is_plain=True, is_running=unit in ("Line", "Cue"))


def read_book(text: str, format: str = "plain text", left_out: Iterable[str] = ()) -> Table:
    """Return the lines of a text or the paragraphs of a document, without Gutenberg's licence."""
    text, found = _LICENCE.subn(lambda it: "\n" * it[0].count("\n"), text)  # the numbers stay
    is_plain = format == "plain text"
    lines = text.split("\n" if is_plain else "\n\n")
    table = table_of_lines(lines, format, "Line" if is_plain else "Paragraph")
    table.left_out.update(left_out, ["Project Gutenberg's header and licence"] if found else [])
    return table


def looks_like_fasttext(text: str) -> bool:
    lines = [line for line in text[:100_000].split("\n") if line.strip()][:50]
    return sum(bool(_LABEL.search(line)) for line in lines) >= len(lines) / 2 > 0


def read_fasttext(text: str) -> Table:
    lines, keys = text.split("\n"), ("text", "__label__")
    cells = ([_LABEL.sub("", it).strip().removeprefix(", "), _LABEL.findall(it)] for it in lines)
    rows = (TableRow(number, pair, keys) for number, pair in enumerate(cells, 1))
    return Table("fastText's labelled lines", rows, is_plain=True)


def read_conllu(text: str) -> Table:
    """Return each sentence's `# text` comment or, without one, its words."""
    import conllu

    with reading("CoNLL-U"):
        lines = [
            tokens.metadata.get("text")
            or " ".join(token["form"] for token in tokens if isinstance(token["id"], int))
            for tokens in conllu.parse_incr(io.StringIO(text), fields=["id", "form"])
        ]
    return table_of_lines(lines, "CoNLL-U", "Sentence")
