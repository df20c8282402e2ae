"""CSV, TSV and Anki's cards: which character parts the cells, and whether they are quoted."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ariel_core.corpus import names
from ariel_core.corpus.formats.documents import in_html
from ariel_core.corpus.options import AS_LINES, ChoiceNeeded, Options
from ariel_core.corpus.table import HEAD, Table, TableRow, columns_of
from ariel_core.errors import Advice, ArielError, Option

_SEPARATORS = {"\t": "TSV", ";": "CSV with semicolons", ",": "CSV", "|": "CSV with bars"}
_NONE = "\0"  # no text holds it, so it leaves each row as one cell
ANKI = re.compile(r"\s*+(?=(#.*\n){,9}#(separator|html):)(#.*\n)+")  # the lines above its cards
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_IN_A_CARD = re.compile(r"\[sound:[^][]*\]|\{\{c\d+::((?:(?!::)[^{}])*+)[^{}]*\}\}")  # a cloze


def looks_like_a_table(text: str, may_be_one_column: bool) -> bool:
    """Whether a text has a header, tabs throughout or a CSV's quoting."""
    separator, head = _layout(text)
    if separator == _NONE:
        is_escaped = bool(re.search(r'^"[^"\n]*""', text[:100_000], re.MULTILINE))
        return may_be_one_column and (is_escaped or _has_names(head[:2], 1))
    is_tabbed = separator == "\t" and all(row.filled > 1 for row in head[len(head) // 4 :])
    return (is_tabbed and len(head) > 1) or (_has_names(head, 2) and _evenness(head) > 0.5)


def read(text: str, options: Options, is_named_a_table: bool) -> Table:
    """Return the rows, but ask if no numbers, classes or header show that commas part cells."""
    if header := ANKI.match(text):
        return _read_anki(header[0], "\n" * header[0].count("\n") + text[header.end() :])
    separator, head = ("\t", []) if options.format == "tsv" else _layout(text)
    is_told = (options.format, options.column, options.header) != (None, None, None)
    has_data = any(names.is_numeric(it) or names.are_classes(it) for it in columns_of(head[1:]))
    has_labels = any(names.for_labels(row.texts) for row in head[:10])
    has_header = has_labels or (is_named_a_table and _has_names(head, 2))
    if _is_spaced(text, separator) and not (is_told or has_data or has_header):
        cause = f"Each {separator!r} here may part two cells, or be part of a sentence. "
        as_table = Advice(" If this is a table, ", Option("format", "csv"), ".")
        raise ChoiceNeeded(Advice(cause, AS_LINES, as_table))
    rows = _rows(text, separator, is_quoted=_is_quoted(text, separator))
    return Table(_SEPARATORS.get(separator, "a table of one column"), rows, is_delimited=True)


def _read_anki(header: str, text: str) -> Table:
    """Return the fields of Anki's cards, without the columns that its header gives another use."""
    told = {key: value.strip(" ") for key, value in re.findall("(?m)^#(.*?):(.*)", header)}
    separator = told.get("separator") or _layout(text)[0]
    separator = _NAMED.get(separator.lower(), separator[0])
    titles = dict(enumerate(told.get("columns", "").split(separator), 1))
    others = {value: key for key, value in told.items() if key.endswith(" column")}
    table = Table("Anki's cards", left_out={f"the {it}" for it in others.values()})

    def card(row: TableRow) -> TableRow:
        fields = {i: it for i, it in enumerate(map(str, row.cells), 1) if str(i) not in others}
        cells: list[Any] = [_IN_A_CARD.sub(r"\1", it).strip() for it in fields.values()]
        if told.get("html", "").lower() == "true":
            cells = [in_html(it.encode(), table.left_out) for it in cells]
        return TableRow(row.number, cells, tuple(titles.get(i) or str(i) for i in fields))

    table.rows = map(card, _rows(text, separator, _is_quoted(text, separator)))
    return table


def _layout(text: str) -> tuple[str, list[TableRow]]:
    """Return the separator that parts a header or gives the most even rows, and the first rows."""
    tried = {it: _rows(text[:1_000_000], it, strict=False) for it in (*_SEPARATORS, _NONE)}
    heads = {it: list(islice((row for row in tried[it] if row.filled), HEAD)) for it in tried}
    best = max(heads, key=lambda it: (_has_names(heads[it], 2), _evenness(heads[it])))
    head = heads[best]
    is_lone_word = any(len(row.cells) == 1 and not names.is_prose(row.texts) for row in head[:1])
    is_even = _evenness(head) >= 0.5 and not (is_lone_word and _is_spaced(text, best))
    return (best, head) if is_even or _has_names(head, 2) else (_NONE, heads[_NONE])


def _has_names(head: list[TableRow], width: int) -> bool:
    """Whether an early row of at least this width has a usual name, and no sentence."""
    rows = [row.texts for row in head[:10] if len(row.cells) >= width]
    named = [cells for cells in rows if names.matching(cells, None, names.ALL)]
    return any(not any(map(names.ends_a_sentence, cells)) for cells in named)


def _evenness(head: list[TableRow]) -> float:
    """Return the largest share of the rows that have the same number of cells, two or more."""
    widths = Counter(len(row.cells) for row in head if len(row.cells) > 1)
    return max(widths.values()) / len(head) if widths else 0


def _is_spaced(text: str, separator: str) -> bool:
    """Whether a space follows nearly every separator, as it follows a comma in a sentence."""
    return separator in ",;" and text.count(f"{separator} ") > 0.8 * text.count(separator)


def _is_quoted(text: str, separator: str) -> bool:
    """Whether cells are quoted. In a TSV or one column, marks that join rows are text instead."""
    if separator not in ("\t", _NONE) or '"' not in text:
        return True
    try:
        rows = sum(bool(row.filled) for row in _rows(text, separator))
    except ArielError:
        return False
    widths = Counter(line.count(separator) for line in text.split("\n") if line.strip())
    return separator == _NONE or rows == widths.total() or len(widths) > 1


def _rows(
    text: str, separator: str, is_quoted: bool = True, strict: bool = True
) -> Iterator[TableRow]:
    csv.field_size_limit(2**31 - 1)  # a long cell is refused later, where it can also be skipped
    file, mark, number = io.StringIO(text), '"' if is_quoted else None, 1
    reader = csv.reader(
        file, delimiter=separator, quotechar=mark, skipinitialspace=True, strict=strict
    )
    try:
        for cells in reader:
            yield TableRow(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        cause = f"Line {number}: its quotation marks do not pair up. Double each one in a cell. "
        raise ArielError(Advice(cause, AS_LINES)) from None
