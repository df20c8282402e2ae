"""Finding a table's header, below any titles. A header is a row that is unlike those below it."""

import re
from itertools import zip_longest

from ariel_core.corpus import names
from ariel_core.corpus.options import ChoiceNeeded, Options
from ariel_core.corpus.table import Table, TableRow, columns_of
from ariel_core.errors import Advice, Option, quoted

_SURVEY_MARK = re.compile(r"""\{\s*["']ImportId["']|Open-Ended Response$""")


def find(table: Table, head: list[TableRow], options: Options) -> tuple[list[str], list[TableRow]]:
    """Return the columns' names, if there are any, and the first rows of data."""
    chosen = None if (options.column or "").isdecimal() else options.column
    start = 0 if head[0].filled > 1 and _count_subheaders(head) else _count_titles(head, chosen)
    for row in head[:start]:
        title = quoted(" ".join(row.texts).strip())
        table.notes.append(f"{table.unit} {row.number}, {title}, is taken for a title.")
    top, *below = rows = head[start:]
    if options.header is not False and (count := _count_subheaders(rows)):
        table.notes += table.skipping([it.number for it in below[:count]], "as more of the header")
        return top.texts, below[count:]
    has_header = _has_header(rows, chosen) if options.header is None else options.header
    if has_header is None:
        cause = f"{quoted(max(top.texts, key=len))} may be a column's name or a sentence. "
        as_name = Advice("If it is a name, ", Option("header", True), ". ")
        raise ChoiceNeeded(Advice(cause, as_name, "If not, ", Option("header", False), "."))
    return (top.texts, below) if has_header else ([], rows)


def _count_subheaders(rows: list[TableRow]) -> int:
    """Count the one or two rows that a survey tool such as Qualtrics adds below the header.

    The last of them has the tool's mark. A single one without a mark needs two other signs.
    """
    marked = [i for i in (1, 2) if rows[i:] and any(map(_SURVEY_MARK.match, rows[i].texts))]
    if marked or len(rows) < 3 or any(names.is_numeric([it]) for r in rows[:2] for it in r.texts):
        return max(marked, default=0)
    cells = zip(rows[0].texts, rows[1].texts, columns_of(rows[2:]), strict=False)
    signs = [
        (
            bool(re.match(r"(?i)(q|qid|v)_?\d", name)),  # a code
            name.lower() == cell.lower().replace(" ", "") and cell not in column,  # "Start Date"
            names.is_numeric(column),  # below words
            _is_lone_question(cell, column, 1),
        )
        for name, cell, column in cells
        if name and cell
    ]
    return 1 if sum(map(any, zip(*signs, strict=True))) >= 2 else 0


def _count_titles(head: list[TableRow], chosen: str | None) -> int:
    """Count the titles: rows above a header with a known name, or of one cell in a wide table.

    Of two named rows, as "Answers" above "text", the first is a title. With no header below it, a
    lone cell that ends a sentence or stands past the first column is data with gaps.
    """
    early, is_wide = head[:10], sum(row.filled > 1 for row in head) >= len(head) / 2
    full = next((i for i, row in enumerate(early) if is_wide and row.filled > 1), 0)
    is_data = [not row.texts[0] or names.ends_a_sentence(row.texts[0]) for row in early]
    named = [i for i in range(len(early)) if _is_named(head[i:], chosen)]
    for i in named:
        is_late = sum(is_data[:i]) > 1 or sum(it.filled >= head[i].filled for it in head[:i]) > 2
        if not is_late and i + 1 not in named and (i >= full or not head[i].texts[0]):
            return i
    return 0 if any(is_data[:full]) and _has_header(head[full:], chosen) is False else full


def _below(rows: list[TableRow]) -> dict[str, list[str]]:
    """Return each cell of the first row that is not empty, with the column below it."""
    pairs = zip_longest(rows[0].texts, columns_of(rows[1:]))
    return {cell: column or [] for cell, column in pairs if cell}


def _is_named(rows: list[TableRow], chosen: str | None) -> bool:
    """Whether the first row has the chosen name, a usual one above prose, or pandas' 0, 1, …"""
    top = list(filter(None, rows[0].texts))
    found = top if chosen else [it for it, column in _below(rows).items() if names.is_prose(column)]
    return bool(names.matching(found, chosen, names.ALL)) or top == list(map(str, range(len(top))))


def _has_header(rows: list[TableRow], chosen: str | None) -> bool | None:
    """Whether the first row is a header, or None if in doubt. The surest signs are tried first."""
    below = _below(rows)
    words = [it for it in below if not names.is_numeric([it])]
    if _is_named(rows, chosen) or any(names.is_numeric(below[it]) for it in words):
        return True
    has_codes = any(names.are_codes([it]) and names.are_codes(below[it] or [it]) for it in below)
    if has_codes or any(it in below[it] for it in below):
        return False  # a cell is like those below it
    if names.matching(below, None, names.LABELS):
        return True if all(map(_is_short, below)) else None
    if not all(_is_short(it) or _is_lone_question(it, below[it], len(below)) for it in below):
        return False  # it holds a sentence
    if phrases := [it for it in below if names.is_prose([it])]:
        is_shorter = any(sum(map(_is_short, it)) <= len(it) / 2 for it in below.values())
        has_name = names.matching(" ".join(phrases).split(), None, names.ALL)  # as "Your answer"
        return None if is_shorter or has_name or not all(map(_is_short, phrases)) else False
    # Lone words are left. "said" is a name above "It rained.", but "Hi" may be a sentence.
    (word, column), *others = below.items()
    if others:
        is_name = not any(map(str.istitle, below)) or any(map(names.are_classes, below.values()))
    else:
        has_capitals = sum(cell[0].isupper() for cell in column) >= len(column) / 2 > 0
        is_name = "_" in word or (word.islower() and has_capitals)
    return True if is_name or names.matching(below, None, names.ALL) else None


def _is_short(cell: str) -> bool:
    return len(cell.split()) <= 4 and not names.ends_a_sentence(cell)


def _is_lone_question(cell: str, column: list[str], width: int) -> bool:
    """Whether a cell is a survey's question, with its answers below it or with none as yet."""
    asks = [it.endswith(("?", "？", "؟", ":")) for it in (cell, *column)]
    return asks[0] and sum(asks) == 1 and (len(column) >= 3 or (not column and width > 1))
