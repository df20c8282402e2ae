"""Finding a table's header, below any titles."""

from collections import Counter
from collections.abc import Sequence

from ariel_core.errors import Message, Option, quoted
from ariel_core.language.corpus import names
from ariel_core.language.corpus.options import ChoiceNeeded, Options
from ariel_core.language.corpus.table import Row, Table, columns_of

_MOST_TITLES = 10


def find(table: Table, head: list[Row], options: Options) -> tuple[list[str] | None, list[Row]]:
    """The columns' names, if there are any, and the first rows of data."""
    chosen = None if (options.column or "").isdecimal() else options.column
    start = _first_full_row(head, chosen)
    if start:
        title = quoted(" ".join(head[0].texts).strip())
        table.notes.append(f"{table.unit} {head[0].number}, {title}, is taken for a title.")
    top, *below = head[start:]
    has_header = _is_header(top.texts, below, chosen) if options.header is None else options.header
    return (top.texts, below) if has_header else (None, head[start:])


def width_of(rows: Sequence[Row]) -> int:
    """The commonest number of cells. Of equals, the larger."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda width: (counts[width], width))


def _first_full_row(head: Sequence[Row], chosen: str | None) -> int:
    """Past any titles: they stand above a header with a known name, or fill only one cell."""
    early, width = head[: _MOST_TITLES + 1], width_of(head)
    for i, cells in enumerate(row.texts for row in early[:-1] or early):
        is_series = cells == ["0"] and not any(names.ends_a_sentence(r.texts[0]) for r in head[:i])
        is_named = (names.matching(cells, chosen) or is_series) and len(cells) >= width
        is_data = any(map(names.ends_a_sentence, cells))  # "question" may be a sentence's label
        if is_named and not is_data and _is_header(cells, head[i + 1 :], chosen):
            return i
    is_wide = sum(row.filled > 1 for row in head) > len(head) / 2
    return next((i for i, row in enumerate(early) if is_wide and row.filled > 1), 0)


def _is_header(top: Sequence[str], below: Sequence[Row], chosen: str | None) -> bool:
    """Whether a row names the columns. The surest signs come first, and in doubt it asks."""
    pairs = list(zip(top, columns_of(below, len(top)), strict=True))
    if chosen is not None and names.matching(top, chosen):
        return True
    if any(names.is_numeric(column) and it and not names.is_number(it) for it, column in pairs):
        return True
    if (filled := list(filter(None, top))) == list(map(str, range(len(filled)))):
        return True  # as pandas numbers columns that have no names
    if any(names.matching([cell], None) and names.is_prose(column) for cell, column in pairs):
        return True
    if len(top) > 1 and any(names.is_number(cell) or cell in column for cell, column in pairs):
        return False  # it is like the rows below
    over_text = {cell: column for cell, column in pairs if any(map(names.is_phrase, column))}
    if not over_text:
        return bool(names.matching(top, None) or names.for_labels(top))
    cell, column = next(iter(over_text.items()))
    if cell in column:
        return False
    has_usual_word = any(map(names.looks_like_a_name, cell.split()))
    if not all(map(names.could_be_a_name, over_text)):  # unless a survey asks, and people answer
        if not _asks(cell) or len(column) < 3 or any(map(_asks, column)):
            return False
    elif not any(map(names.is_phrase, over_text)):  # a lone word above sentences
        if len(top) > 1 or names.looks_like_a_name(cell, column):
            return True
    elif not (has_usual_word or names.for_labels(top) or _asks(cell)):
        return False
    cause = f"{quoted(cell)} may be a column's name or a sentence. "
    as_name = Message("If it is a name, ", Option("header", True), ". ")
    raise ChoiceNeeded(Message(cause, as_name, "If not, ", Option("header", False), "."))


def _asks(cell: str) -> bool:
    return cell.endswith(("?", "？", "؟", ":"))
