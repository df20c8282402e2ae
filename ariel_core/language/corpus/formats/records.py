"""JSON, and nested values from anywhere else, as a table with a row for each innermost record."""

import json
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ariel_core.errors import ArielError, Message, quoted
from ariel_core.language.corpus import names
from ariel_core.language.corpus.options import AS_LINES, EVERY_COLUMN, Options, ask
from ariel_core.language.corpus.table import HEAD, Row, Table

_LISTS = ("questions", "qas", "messages", "conversations")  # keys whose values hold the records
_DEEPEST = 6  # keys around a list
Record = dict[str, Any]


def read(text: str, options: Options) -> Table:
    """A file holds one value, or one on each line."""
    try:
        whole = json.loads(text)
    except ValueError as error:
        if "Extra data" not in str(error):
            raise _broken(error) from None
        return fill(Table("JSON lines"), _lines(text), options)
    table = Table("JSON", unit="Item")
    return fill(table, enumerate(_items(whole, table, options), 1), options)


def _lines(text: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield number, json.loads(line)
        except ValueError as error:
            raise _broken(error).at(f"Line {number}") from None


def _broken(error: Exception) -> ArielError:
    return ArielError(Message(f"This is not valid JSON ({error}). Mend it. ", AS_LINES))


def _items(whole: Any, table: Table, options: Options) -> list[Any]:
    """The items of a file's one value: a list, a layout of pandas, or either under a key."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    if items := _from_pandas(whole, options.column):
        return items
    holders = [key for key, value in whole.items() if _holds_texts(value)]
    keys = names.matching(holders, str(options.sheet)) if options.sheet is not None else []
    if not keys and (key := _text_key(whole, options.column)) and not _holds_rows(key, whole[key]):
        return [whole]
    keys = keys or ([key] if key else holders)
    if len(keys) > 1:
        raise ask("The file holds several tables. Choose one", "sheet", holders)
    if not keys:
        return [whole]
    if len(table.found_under) == _DEEPEST:
        raise RecursionError  # and so gets the message of a file that `json` finds too deep
    table.format += f", key {quoted(keys[0])}"
    table.found_under += keys
    return _items(whole[keys[0]], table, options)


def _from_pandas(whole: Record, chosen: str | None) -> list[Any]:
    """The rows of what `to_json` or `to_dict` made of a DataFrame or a Series, if it is that.

    Of two levels of keys, the columns' are those that look more like names, or else the fewer.
    """

    def like_names(keys: Collection[str]) -> tuple[bool, bool, int]:
        return bool(names.matching(keys, chosen)), not all(map(str.isdecimal, keys)), -len(keys)

    match whole:
        case {"columns": list(keys), "data": list(rows)} if all(type(it) is list for it in rows):
            return [dict(zip(map(str, keys), row, strict=False)) for row in rows]
        case {"schema": {"fields": _}, "data": list(rows)}:
            return rows
    values = list(whole.values())
    if values and all(isinstance(it, dict) and not _holds_texts(it) for it in values):
        index = dict.fromkeys(chain(*values))
        is_full = 2 * sum(map(len, values)) >= len(whole) * len(index)
        if is_full and like_names(whole) > like_names(index):
            return [{key: whole[key].get(row) for key in whole} for row in index]
        return values
    if all(map(str.isdecimal, whole)):
        return values
    lists = {key: it for key, it in whole.items() if isinstance(it, list)}
    is_even = len(set(map(len, lists.values()))) == 1 < len(lists)
    is_text = _text_key(whole, chosen) in (None, *lists)
    if is_even and is_text and any(map(names.is_phrase, chain(*lists.values()))):
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    return []


def _holds_texts(value: object) -> bool:
    """Whether it is, or wraps, a list of records, of arrays or of sentences."""
    if isinstance(value, dict):
        return any(map(_holds_texts, value.values()))
    head = value[:HEAD] if isinstance(value, list) else []
    return any(isinstance(item, list | dict) or names.is_phrase(item) for item in head)


def _holds_rows(key: str, value: object) -> bool:
    """Not just sentences, nor the paragraphs of `{"sentences": [["A b.", "C d."], ...]}`."""
    match value:
        case [list(first), *_]:
            return not (names.matching([key], None) and all(map(names.is_phrase, first)))
        case [dict(), *_]:
            return True
    return isinstance(value, dict) and _holds_texts(value)


def _text_key(record: Record, chosen: str | None) -> str | None:
    """Where a record holds its text, or the records that do."""
    keys = names.matching(record, chosen) if chosen else []
    keys = keys or [key for key in _LISTS if isinstance(record.get(key), list)]
    return next(iter(keys or names.matching(record, chosen)), None)


def fill(table: Table, items: Iterable[tuple[int, Any]], options: Options) -> Table:
    """Give a table its rows, from numbered items that are arrays, records or texts."""
    items = iter(items)
    head = list(islice(items, HEAD))
    items, values = chain(head, items), [value for _, value in head]
    table.found_under += [EVERY_COLUMN]
    if options.column != EVERY_COLUMN and _are_arrays(values):
        table.format += ", with rows as arrays"
        table.is_delimited = table.may_be_all_text = True
        table.rows = (Row(n, it if isinstance(it, list) else [it]) for n, it in items)
        return table
    chosen = None if options.column == EVERY_COLUMN else options.column
    table.is_plain = not any(map(_has_records, values))
    table.found_under += {_inner_key(it, chosen) for it in values if isinstance(it, dict)} - {""}
    table.rows = (
        Row(number, list(record.values()), tuple(record))
        for number, item in items
        for record in _records(item, "text", chosen, options.label)
    )
    return table


def _are_arrays(values: list[Any]) -> bool:
    """Several flat arrays of one length, or a single one with a sentence and something else."""
    if not all(isinstance(it, list) and len(it) == len(values[0]) > 1 for it in values):
        return False
    cells = list(chain(*values))
    phrases = list(map(names.is_phrase, cells))
    is_flat = not any(isinstance(cell, list | dict) for cell in cells)
    return is_flat and any(phrases) and (len(values) > 1 or not all(phrases))


def _has_records(value: object) -> bool:
    return any(map(_has_records, value[:1])) if isinstance(value, list) else isinstance(value, dict)


def _inner_key(record: Record, chosen: str | None) -> str:
    """The key of the records inside a record, if any. A chat's turn has only parts of a text."""
    key = None if names.turn(record) else _text_key(record, chosen)
    return key if key and (key in _LISTS or _has_records(record[key])) else ""


def _records(value: Any, key: str, column: str | None, label: str | None) -> Iterator[Record]:
    """The innermost records. One that has no label takes that of the record around it."""
    if not _has_records(value):
        yield {key: value}
    elif isinstance(value, list):
        for item in value:
            yield from _records(item, key, column, label)
    elif any(value[speaker] == "system" for speaker in names.turn(value)):
        return  # what a chat model is told to be is nothing that was said
    elif inner := _inner_key(value, column):
        outer = {name: value[name] for name in names.for_labels(value, label)}
        for record in _records(value[inner], inner, column, label):
            yield record if names.for_labels(record, label) else record | outer
    else:
        yield value
