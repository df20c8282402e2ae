"""Choosing the text and the labels of a table, whatever file it came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, repeat, zip_longest
from typing import NamedTuple

from ariel_core.errors import ArielError, Message, Option, quoted
from ariel_core.language.corpus import check, header, names
from ariel_core.language.corpus.options import AS_LINES, EVERY_COLUMN, ChoiceNeeded, Options, ask
from ariel_core.language.corpus.table import HEAD, Merged, Row, Table, as_text, columns_of
from ariel_core.language.lines import not_utf8

_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!)")  # a formula's
Cells = Sequence[str]


class Entry(NamedTuple):
    number: int  # of its row
    text: str
    label: str


def entries(table: Table, options: Options) -> Iterator[Entry]:
    """Each text with its label. The first rows decide the columns, which the table is told."""
    rest = iter(table.rows)
    head = list(islice((row for row in rest if row.filled), HEAD))
    if not head:
        return
    keys = max((row.keys for row in head), key=len)
    top, head = (list(keys), head) if keys else header.find(table, head, options)
    titles, columns = _columns(table, top, [row for row in head if row.keys == keys])
    is_key = names.matching(table.found_under, options.column or "")
    if table.is_plain or (is_key and not names.matching(titles, options.column)):
        options = replace(options, column=None)  # it has been used, or has nothing to name
    text = _text_column(table, titles, columns, options.column)
    label = _label_column(table, titles, columns, text, options.label)
    table.label = None if label is None else titles[label]
    if not table.is_plain:
        table.columns, table.column = titles, titles[text]
    errors = []
    for row in chain(head, rest):
        if table.is_delimited:
            _check_width(table, row, least=0 if top else text + 1)
        try:
            i, j = (text, label) if row.keys == keys else _by_name(table, row, options)
            for words, name in _labelled(_cell(row, i), _cell(row, j), titles[text]):
                if _ERROR.fullmatch(words):
                    errors.append(row.number)
                else:
                    yield Entry(row.number, words, "" if _ERROR.fullmatch(name) else name)
        except UnicodeDecodeError:
            raise not_utf8(row.number) from None
        except ArielError as error:
            raise error.at(f"{table.unit} {row.number}") from None
    if errors:
        first = f"the first in {table.unit.lower()} {errors[0]}"
        table.notes.append(f"Skipped {len(errors):,} with an error such as #N/A, {first}.")


def _columns(table: Table, top: Cells | None, head: Sequence[Row]) -> tuple[Cells, list[Cells]]:
    """The columns' names, or else their numbers, and their first cells.

    A column that the header leaves out, and that is mostly empty, holds notes beside the table.
    """
    width = len(top) if top else header.width_of(head)
    if not table.is_delimited:
        width = max([width, *(len(row.cells) for row in head)])
    pairs = list(zip_longest(top or (), columns_of(head, width), fillvalue=""))
    titles = [title or str(i) for i, (title, _) in enumerate(pairs, 1)]
    return titles, [it if name or not top or len(it) >= len(head) / 2 else [] for name, it in pairs]


def _text_column(table: Table, titles: Cells, columns: Sequence[Cells], chosen: str | None) -> int:
    """The one with a usual name, unless it holds codes such as "Q1". Or else the one of prose."""
    if chosen is not None:
        return _chosen(titles, chosen, "column")
    usual = set(_text_keys(titles, None))
    named = [i for i, title in enumerate(titles) if title in usual]
    picks = (
        [i for i in named if not _holds_codes(columns[i])]
        or [i for i, column in enumerate(columns) if names.is_prose(column)]
        or [i for i, column in enumerate(columns) if any(map(names.is_phrase, column))]
        or named
    )
    filled = [i for i, column in enumerate(columns) if column]
    if not picks and len(filled) == 1 and not names.is_numeric(columns[filled[0]][1:]):
        picks = filled
    if len(picks) != 1:
        raise _unclear([*titles, EVERY_COLUMN] if table.may_be_all_text else titles, None)
    return picks[0]


def _holds_codes(column: Cells) -> bool:
    codes = [cell for cell in column if re.search(r"\d", cell) and not names.is_phrase(cell)]
    return len(codes) > len(column) * 2 / 3


def _text_keys(keys: Cells, chosen: str | None) -> list[str]:
    return names.matching(keys, chosen) or ([] if chosen else list(names.turn(keys).values()))


def _label_column(
    table: Table, titles: Cells, columns: Sequence[Cells], text: int, chosen: str | None
) -> int | None:
    """The first with a usual name, or else the only one whose values could be classes."""
    if chosen is not None and chosen.strip().lower() == "none":
        return None
    if chosen is not None and not table.is_plain:
        return _chosen(titles, chosen, "label")
    if chosen is not None and len(titles) == 1:
        cause = f"There is no column {quoted(chosen)}."
        raise ArielError(Message(cause, " Leave out the label column", Option("label"), "."))
    if usual := [title for title in names.for_labels(titles) if title != titles[text]]:
        return titles.index(usual[0])
    picks = [i for i, it in enumerate(columns) if i != text and _could_be_labels(titles[i], it)]
    return picks[0] if len(picks) == 1 else None


def _could_be_labels(title: str, column: Cells) -> bool:
    """Labels recur, though a few rows may not show it. So may an "image_id", which is no class."""
    if not column or re.search(r"(\b|_)ids?$", title.lower()):
        return False
    if names.is_numeric(column) or names.is_prose(column) or len(column) >= 20:
        return len(set(column)) <= len(column) / 2
    return not check.all_differ(column)


def _chosen(titles: Cells, chosen: str, option: str) -> int:
    """By name, or else by number."""
    found = names.matching(titles, chosen)
    if len(found) == 1:
        return titles.index(found[0])
    numbers = [str(i + 1) for i in range(len(titles))]
    if not found and chosen.strip() in numbers:
        return numbers.index(chosen.strip())
    raise _unclear(titles, chosen, option)


def _unclear(titles: Cells, chosen: str | None, option: str = "column") -> ChoiceNeeded:
    cause = "No column is obviously the text"
    if chosen is not None:
        cause = f"No single column is called {quoted(chosen)}"
    what = "label" if option == "label" else "text"
    return ask(f"{cause}. Choose the {what} column", option, titles)


def _by_name(table: Table, row: Row, options: Options) -> tuple[int | None, int | None]:
    """The places of the text and the label in a record whose keys differ from the table's."""
    column, label = options.column, options.label
    texts = names.matching(row.keys, table.column) or _text_keys(row.keys, column)
    if len(texts) != 1 and row.filled:
        raise _unclear(row.keys, column)
    labels = names.for_labels(row.keys, table.label or label) or names.for_labels(row.keys, label)
    table.label = table.label or next(iter(labels), None)
    i, j = (row.keys.index(found[0]) if found else None for found in (texts, labels))
    return i, j


def _check_width(table: Table, row: Row, least: int) -> None:
    """A cell too many is a separator that was not quoted. With no header, so is one too few."""
    count, width = len(row.cells), len(table.columns)
    if (count > width and any(row.texts[width:])) or (count < least and row.filled):
        cause = f"has {count} cell{'s' * (count > 1)}, and the table has {width}."
        way_out = " Put quotation marks round a cell that holds the separator. "
        raise ArielError(Message(f"{table.unit} {row.number} {cause}", way_out, AS_LINES))


def _cell(row: Row, place: int | None) -> object:
    return row.cells[place] if place is not None and place < len(row.cells) else None


def _labelled(cell: object, label: object, title: str) -> Iterable[tuple[str, str]]:
    """The texts in a cell, each with the row's label, or with its own from a list of as many."""
    is_plural = title.lower().endswith("s") and title.lower() != "tokens"
    texts = _texts(cell, is_plural)
    if isinstance(label, list) and len(label) == len(texts) > 1:
        return zip(texts, map(as_text, label), strict=True)
    return zip(texts, repeat(as_text(label).strip()))


def _texts(cell: object, is_plural: bool = False) -> list[str]:
    """A list holds one sentence's words or several sentences, as it does under a plural name."""
    match cell:
        case Merged():
            return []
        case bytes():
            return [cell.decode()]
        case list() if not is_plural and names.are_words(cell):
            return [" ".join(cell)]
        case list() if not any(isinstance(item, int | float) for item in cell):
            return [text for item in cell for text in _texts(item)]
        case {"type": _, **part}:  # of a chat's message, such as a text or a picture
            return _texts(part.get("text"))
        case list() | dict():
            cause = f"A sentence was expected, not {quoted(cell)}."
            raise ArielError(Message(cause, " Choose another text column", Option("column"), "."))
    return [as_text(cell)]
