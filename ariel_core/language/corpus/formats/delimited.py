"""CSV and TSV: which character parts the cells, and whether quotation marks mean anything."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ariel_core.errors import ArielError, Message, Option
from ariel_core.language.corpus import names
from ariel_core.language.corpus.options import AS_LINES, ChoiceNeeded, Options
from ariel_core.language.corpus.table import HEAD, Row, Table, columns_of

_SEPARATORS = {"\t": "TSV", ";": "CSV with semicolons", ",": "CSV", "|": "CSV with bars"}
_NONE = "\0"  # no text holds it, so it leaves each row as one cell


def looks_like_a_table(text: str) -> bool:
    """For a text whose name does not tell: it is full of tabs, or it starts with a header."""
    separator = _separator(text)
    head = _head(text, separator)
    if separator == "\t" and all(row.filled > 1 for row in head[len(head) // 4 :]):
        return len(head) > 1
    widths = Counter(len(row.cells) for row in head)
    return any(
        len(row.cells) > 1
        and names.matching(row.texts, None)
        and not any(map(names.ends_a_sentence, row.texts))
        and widths[len(row.cells)] > len(head) / 2
        for row in head[:5]
    )


def read(text: str, options: Options, *, is_named_a_table: bool) -> Table:
    separator = "\t" if options.format == "tsv" else _separator(text)
    head = _head(text, separator)
    if options.format is None and options.column is None and options.header is None:
        _refuse_punctuation(text, head, separator, is_named_a_table)
    is_quoted = separator not in ("\t", _NONE) or _is_quoted(text, separator)
    format = _SEPARATORS.get(separator, "a table of one column")
    return Table(format, _rows(text, separator, is_quoted), is_delimited=True)


def _rows(text: str, separator: str, is_quoted: bool, strict: bool = True) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)  # a long cell is refused later, where it can also be skipped
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )
    number = 1
    try:
        for cells in reader:
            yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        cause = f"Line {number}: its quotation marks do not pair up. "
        way_out = "Write a quotation mark inside a cell twice. "
        raise ArielError(Message(cause, way_out, AS_LINES)) from None


def _head(text: str, separator: str) -> list[Row]:
    start = text[:1_000_000].rpartition("\n")[0] if len(text) > 1_000_000 else text
    rows = _rows(start, separator, separator != "\t" or _is_quoted(start, "\t"), strict=False)
    return list(islice((row for row in rows if row.filled), HEAD))


def _separator(text: str) -> str:
    """The one that gives the most rows the same number of cells, two or more.

    A header says more than that: the commas below a lone name are part of the sentences.
    """
    heads = {separator: _head(text, separator) for separator in _SEPARATORS}

    def evenness(separator: str) -> tuple[bool, float]:
        head = heads[separator]
        widths = Counter(len(row.cells) for row in head if len(row.cells) > 1)
        headers = [
            row for row in head[:10] if len(row.cells) > 1 and names.matching(row.texts, None)
        ]
        return bool(headers), max(widths.values(), default=0) / max(len(head), 1)

    best = max(_SEPARATORS, key=evenness)
    is_named, share = evenness(best)
    first = heads[best][0].texts if heads[best] else [""]
    is_lone_name = (
        len(first) == 1 and not names.is_phrase(first[0]) and names.could_be_a_name(first[0])
    )
    is_punctuation = is_lone_name and _is_spaced(text, best)
    return best if is_named or (share >= 0.5 and not is_punctuation) else _NONE


def _is_quoted(text: str, separator: str) -> bool:
    """A spreadsheet quotes the cells of a TSV, but most programs leave quotation marks as text.

    They are text if they do not pair up, or if they would join lines that are each a whole row.
    """
    if '"' not in text:
        return False
    try:
        rows = sum(bool(row.filled) for row in _rows(text, separator, is_quoted=True))
    except ArielError:
        return False
    widths = Counter(
        len(row.cells) for row in _rows(text, separator, is_quoted=False) if row.filled
    )
    return separator == _NONE or rows == widths.total() or len(widths) > 1


def _is_spaced(text: str, separator: str) -> bool:
    """Whether a space follows nearly every separator, as it follows a comma in a sentence."""
    start = text[:100_000]
    return separator in ",;" and start.count(f"{separator} ") > 0.8 * start.count(separator)


def _refuse_punctuation(
    text: str, head: Sequence[Row], separator: str, is_named_a_table: bool
) -> None:
    """Commas may part cells, or just clauses. Numbers, labels that recur or a header settle it."""
    if not _is_spaced(text, separator):
        return
    columns = columns_of(head[1:], len(head[0].cells))
    if any(names.is_numeric(c) or (1 < len(set(c)) <= len(c) / 2) for c in columns):
        return
    for row in head[:10]:
        is_header = names.matching(row.texts, None) and all(map(names.could_be_a_name, row.texts))
        if is_header and (is_named_a_table or names.for_labels(row.texts)):
            return
    if all(len(row.cells) == 1 for row in head):
        return
    cause = f"Each {separator!r} here may part two cells, or be part of a sentence. "
    as_table = Message(" If this is a table, ", Option("format", "csv"), ".")
    raise ChoiceNeeded(Message(cause, AS_LINES, as_table))
