"""Finding the header, the text and the labels of a table, whatever file it came from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ariel_core.errors import ArielError, Message, Option, quoted
from ariel_core.language.corpus import names
from ariel_core.language.corpus.options import AS_LINES, ChoiceNeeded, Entry, Options, Source

HEAD = 200  # the rows that are looked at to find the layout
_MOST_TITLES = 10

Cells = Sequence[str]


class Row(NamedTuple):
    number: int
    cells: Cells

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


def read_table(source: Source, rows: Iterable[Row], options: Options) -> Source:
    """Fill in a source from rows that may start with titles, and then a header."""
    rows = (row for row in rows if any(map(str.strip, row.cells)))
    head = list(islice(rows, HEAD))
    if not head:
        return source
    start = _first_full_row(head, options.column)
    if start:
        title = quoted(" ".join(head[0].cells).strip())
        source.notes.append(f"{source.unit} {head[0].number}, {title}, is taken for a title.")
    top, below = head[start].cells, head[start + 1 :]
    width = _width(head[start:])
    has_header = options.header
    if has_header is None:
        has_header = _is_header(top, columns_of(below, len(top)), options.column)
    if has_header:
        titles = [cell.strip() or str(i) for i, cell in enumerate(top, 1)]
    else:
        titles, below = [str(i + 1) for i in range(width)], head[start:]
    return read_columns(source, titles, chain(below, rows), options, is_named=has_header)


def read_columns(
    source: Source, titles: Cells, rows: Iterable[Row], options: Options, *, is_named: bool = True
) -> Source:
    """Fill in a source from rows whose columns are known."""
    rows = iter(rows)
    head = list(islice(rows, HEAD))
    columns = columns_of(head, len(titles))
    text = _text_column(titles, columns, options.column)
    label = _label_column(titles, columns, text, options.label)
    source.columns, source.column = titles, titles[text]
    source.label = None if label is None else titles[label]
    source.entries = _entries(source, chain(head, rows), text, label, is_named)
    return source


def columns_of(rows: Sequence[Row], width: int) -> list[Cells]:
    """The cells of each column that are not empty."""
    return [
        [row.cells[i].strip() for row in rows if i < len(row.cells) and row.cells[i].strip()]
        for i in range(width)
    ]


def is_prose(column: Cells) -> bool:
    return sum(map(names.is_phrase, column)) > len(column) / 2


def is_numeric(column: Cells) -> bool:
    return bool(column) and all(map(names.is_number, column))


def _width(rows: Sequence[Row]) -> int:
    """The commonest number of cells. Of equals, the larger."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda width: (counts[width], width))


def _first_full_row(head: Sequence[Row], chosen: str | None) -> int:
    """Past any titles: they stand above a header with a known name, or fill only one cell."""
    early, width = head[: _MOST_TITLES + 1], _width(head)
    for i, row in enumerate(early[:-1] or early):
        is_named = names.matching(
            row.cells, None if chosen is None or chosen.isdecimal() else chosen
        )
        if is_named and len(row.cells) >= width and _is_header_like(row, head[i + 1 :], chosen):
            return i
    is_wide = sum(row.filled > 1 for row in head) > len(head) / 2
    return next((i for i, row in enumerate(early) if is_wide and row.filled > 1), 0)


def _is_header_like(row: Row, below: Sequence[Row], chosen: str | None) -> bool:
    """A row of data may hold the word "question" too, as a label beside its sentence."""
    return not any(map(names.ends_a_sentence, row.cells)) and _is_header(
        row.cells, columns_of(below, len(row.cells)), chosen
    )


def _is_header(top: Cells, below: Sequence[Cells], chosen: str | None) -> bool:
    """Whether the first full row names the columns. The surest signs come first."""
    pairs = [(cell.strip(), column) for cell, column in zip(top, below, strict=True)]
    if chosen is not None and not chosen.isdecimal() and names.matching(top, chosen):
        return True
    if any(is_numeric(column) and cell and not names.is_number(cell) for cell, column in pairs):
        return True
    if len(top) > 1 and [cell for cell, _ in pairs if cell] == list(
        map(str, range(sum(map(bool, top))))
    ):
        return True  # as pandas numbers columns that have no names
    if any(names.matching([cell], None) and is_prose(column) for cell, column in pairs):
        return True
    if any(names.is_number(cell) or (cell in column and len(top) > 1) for cell, column in pairs):
        return False  # it is like the rows below
    over_text = [(cell, column) for cell, column in pairs if any(map(names.is_phrase, column))]
    if not over_text:
        return bool(names.matching(top, None))
    cell, column = over_text[0]
    if cell in column or not all(names.could_be_a_name(each) for each, _ in over_text):
        return False
    if not any(names.is_phrase(each) for each, _ in over_text):  # a lone word above sentences
        if len(top) > 1 or names.looks_like_a_name(cell, column):
            return True
    elif not (names.matching(cell.split(), None) or names.usual_for_labels(top)):
        return False
    cause = f"{quoted(cell)} may be a column's name or a sentence. "
    as_name = Message("If it is a name, ", Option("header", True), ". ")
    raise ChoiceNeeded(Message(cause, as_name, "If not, ", Option("header", False), "."))


def _chosen(titles: Cells, chosen: str, option: str) -> int:
    """By name, or else by number."""
    found = names.matching(titles, chosen)
    if len(found) == 1:
        return titles.index(found[0])
    numbers = [str(i + 1) for i in range(len(titles))]
    if not found and chosen.strip() in numbers:
        return numbers.index(chosen.strip())
    raise names.unclear(titles, chosen, option)


def _text_column(titles: Cells, columns: Sequence[Cells], chosen: str | None) -> int:
    if chosen is not None:
        return _chosen(titles, chosen, "column")
    picks = [i for i, title in enumerate(titles) if names.matching([title], None)]
    picks = picks or [i for i, column in enumerate(columns) if is_prose(column)]
    picks = picks or [i for i, column in enumerate(columns) if any(map(names.is_phrase, column))]
    filled = [i for i, column in enumerate(columns) if column]
    if not picks and len(filled) == 1 and not is_numeric(columns[filled[0]][1:] or ["a"]):
        picks = filled
    if len(picks) != 1:
        raise names.unclear(titles, None)
    return picks[0]


def _label_column(
    titles: Cells, columns: Sequence[Cells], text: int, chosen: str | None
) -> int | None:
    """One with a usual name, or else the only one that holds neither prose nor serial numbers."""
    if chosen is not None:
        return None if chosen.strip().lower() == "none" else _chosen(titles, chosen, "label")
    others = [i for i, column in enumerate(columns) if i != text and column]
    picks = [i for i in others if names.usual_for_labels([titles[i]])]
    picks = picks or [i for i in others if _could_be_labels(columns[i])]
    return picks[0] if len(picks) == 1 else None


def _could_be_labels(column: Cells) -> bool:
    if is_numeric(column) or is_prose(column) or len(column) >= 20:
        return len(set(column)) <= len(column) / 2
    return True


def _entries(
    source: Source, rows: Iterable[Row], text: int, label: int | None, is_named: bool
) -> Iterator[Entry]:
    """A cell too many is a separator that was not quoted. With no header, so is one too few."""
    width = len(source.columns)
    for number, cells in rows:
        is_long = len(cells) > width and any(map(str.strip, cells[width:]))
        if is_long or (len(cells) <= text and not is_named):
            cause = (
                f"{source.unit} {number} has {len(cells)} cell{'s' * (len(cells) > 1)}, and the "
                f"table has {width}. Put quotation marks round a cell that holds the separator. "
            )
            raise ArielError(Message(cause, AS_LINES))
        if text < len(cells):
            labelled = cells[label].strip() if label is not None and label < len(cells) else ""
            yield Entry(number, cells[text], labelled)
