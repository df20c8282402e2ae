"""JSON, and nested values from anywhere else, as a table with a row for each innermost record."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Any

from ariel_core.corpus import names
from ariel_core.corpus.labels import class_of
from ariel_core.corpus.options import AS_LINES, EVERY_COLUMN, Options, ask
from ariel_core.corpus.table import HEAD, Table, TableRow, as_text
from ariel_core.errors import Advice, ArielError, quoted

_LISTS = ("questions", "qas", "messages", "conversations", "chat_messages")  # keys of the records
_PARTS = ("text", "content", "message", "body", "text_entities")  # keys of one text in parts
_DEEPEST = 6  # keys around a list
Record = dict[str, Any]


def read(text: str, options: Options) -> Table:
    """Read JSON, or JSON lines if a second value follows the first with no comma between them."""
    if re.match(r'\s*+.*[]}"\d][ \t]*+\n\s*+[\[{"\d]', text):
        lines = enumerate(text.split("\n"), 1)
        items = ((n, _parsed(line, f"Line {n}: ")) for n, line in lines if line.strip())
        return fill(Table("JSON lines"), items, options)
    table = Table("JSON", unit="Item")
    return fill(table, enumerate(_items(_parsed(text), table, options), 1), options)


def _parsed(text: str, place: str = "") -> Any:
    try:
        return json.loads(text, object_hook=_as_chat)
    except ValueError as error:
        cause = f"{place}This is not valid JSON ({error}). Mend it. "
        raise ArielError(Advice(cause, AS_LINES)) from None


def _as_chat(record: Record) -> Record:
    """Rewrite a conversation or a turn of ChatGPT's export as `messages`, `role` and `parts`."""
    match record:
        case {"mapping": dict(nodes), "title": _}:
            turns = (node.get("message") for node in nodes.values() if isinstance(node, dict))
            return {"messages": [it for it in turns if it]}
        case {"author": {"role": role}, "content": {"content_type": _, **content}}:
            is_said = role != "tool" and record.get("recipient", "all") == "all"
            return {"role": role if is_said else "system", "parts": content.get("parts")}
    return record


def _items(whole: Any, table: Table, options: Options) -> list[Any]:
    """Return the items of a file's one value: a list, a layout of pandas, or either under a key."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    if items := _from_pandas(whole, options.column):
        return items
    holders = [key for key, value in whole.items() if _holds_texts(value)]
    chosen = names.matching(holders, str(options.sheet)) if options.sheet is not None else []
    key = "" if chosen else _text_key(whole, options.column)
    if not holders or (key and (key not in holders or _is_just_text(whole[key]))):
        return [whole]  # it is a record, and no wrapper
    key, *others = chosen or ([key] if key else holders)
    if others:
        raise ask("The file holds several tables. Choose one", "sheet", holders)
    if len(table.found_under) == _DEEPEST:
        raise RecursionError  # and so gets the message of a file that `json` finds too deep
    table.format += f", key {quoted(key)}"
    table.found_under.append(key)
    return _items(whole[key], table, options)


def _from_pandas(whole: Record, chosen: str | None) -> list[Any]:
    """Return the rows of what `to_json` or `to_dict` made of a DataFrame or a Series, or [].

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
    if all(isinstance(it, dict) and not _holds_texts(it) for it in values):
        index = dict.fromkeys(chain(*values))
        is_full = 2 * sum(map(len, values)) >= len(whole) * len(index)
        by_column = is_full and like_names(whole) > like_names(index)
        return [{key: whole[key].get(i) for key in whole} for i in index] if by_column else values
    lists = {key: it for key, it in whole.items() if isinstance(it, list)}
    is_even = len(set(map(len, lists.values()))) == 1 < len(lists)
    has_text = any(map(names.is_phrase, chain(*lists.values())))
    if is_even and has_text and _text_key(whole, chosen) in ("", *lists):
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    return values if all(map(str.isdecimal, whole)) else []


def _holds_texts(value: object) -> bool:
    """Whether it is, or wraps, a list of records, of arrays or of sentences."""
    if isinstance(value, dict):
        return any(map(_holds_texts, value.values()))
    head = value[:HEAD] if isinstance(value, list) else []
    return any(isinstance(item, list | dict) or names.is_phrase(item) for item in head)


def _is_just_text(value: object) -> bool:
    return all(map(_is_just_text, value[:HEAD])) if type(value) is list else names.is_phrase(value)


def _has_records(value: object) -> bool:
    return any(map(_has_records, value[:1])) if isinstance(value, list) else isinstance(value, dict)


def _text_key(record: Record, chosen: str | None) -> str:
    """Return the key under which a record holds its text or further records, or ""."""
    keys = names.matching(record, chosen)
    lists = [key for key in _LISTS if isinstance(record.get(key), list)]
    return next(iter(keys + lists if chosen else lists + keys), "")


def fill(table: Table, items: Iterable[tuple[int, Any]], options: Options) -> Table:
    """Give a table its rows, from numbered items that are arrays, records or texts."""
    head = list(islice(items := iter(items), HEAD))
    items, values = chain(head, items), [value for _, value in head]
    chosen = None if options.column == EVERY_COLUMN else options.column
    table.found_under += [EVERY_COLUMN, *{_inner_key(it, chosen) for it in values} - {""}]
    if options.column != EVERY_COLUMN and _are_arrays(values):
        table.format, table.is_delimited = f"{table.format}, with rows as arrays", True
        table.rows = (TableRow(n, it if isinstance(it, list) else [it]) for n, it in items)
    else:
        table.is_plain = not any(map(_has_records, values))
        records = ((n, it) for n, item in items for it in _records(item, "text", chosen, options))
        table.rows = (_row(number, record, table) for number, record in records)
    return table


def _row(number: int, record: Record, table: Table) -> TableRow:
    """Return a record's row. That of a chat's system turn is empty, as nobody said it."""
    if any(class_of(str(record[key])) == "system" for key in names.speakers(record)):
        table.left_out.add("the system's turns")
        return TableRow(number, ())
    cells = [_joined(it) if _are_parts(key, it) else it for key, it in record.items()]
    return TableRow(number, cells, tuple(record))


def _are_parts(key: str, value: object) -> bool:
    """Whether a cell is one text in parts, as in ["The ", {"type": "bold", "text": "room"}]."""
    kinds = set(map(type, value)) if isinstance(value, list) else set()
    if not isinstance(value, list) or key == "parts" or kinds == {str, dict}:
        return bool(kinds)
    if kinds == {str}:  # parts bring their own spaces, and a list of sentences does not
        joints = (
            a[-1:] + b[:1] for a, b in pairwise(value) if not names.ends_a_sentence(a.strip())
        )
        return key in _PARTS and any(" " in joint for joint in joints)
    return key in _PARTS and kinds == {dict} and all("type" in part for part in value)


def _joined(parts: list[Any]) -> str:
    """Join the parts' texts. Where one ends a sentence and the next begins one, add a space."""
    texts = (as_text(part.get("text") if isinstance(part, dict) else part) for part in parts)
    pairs = pairwise(["", *filter(None, texts)])
    return "".join(f" {b}" if a.endswith(tuple(".!?:")) and b[0].isupper() else b for a, b in pairs)


def _are_arrays(values: list[Any]) -> bool:
    """Whether they are rows: flat, of one length below the first, and more than lists of words."""
    if not all(isinstance(it, list) for it in values) or len(set(map(len, values[1:]))) > 1:
        return False
    cells = list(chain(*values))
    is_flat = not any(isinstance(cell, list | dict) for cell in cells)
    has_header = len(values) > 1 and bool(names.matching(map(str, values[0]), None, names.ALL))
    has_text = any(map(names.is_phrase, cells)) and (len(values) > 1 or not _is_just_text(cells))
    return is_flat and (has_text or has_header)


def _inner_key(value: object, chosen: str | None) -> str:
    """Return the key of the records inside a record, or "". The parts of a text are no records."""
    if not isinstance(value, dict) or names.speakers(value):
        return ""
    key = _text_key(value, chosen)
    has_records = _has_records(value.get(key)) and not _are_parts(key, value.get(key))
    return key if key in _LISTS or has_records else ""


def _records(value: Any, key: str, column: str | None, options: Options) -> Iterator[Record]:
    """Yield the innermost records. One that has no label takes that of the record around it."""
    if not _has_records(value):
        yield {key: value}
    elif isinstance(value, list):
        yield from (it for item in value for it in _records(item, key, column, options))
    elif inner := _inner_key(value, column):
        outer = {name: value[name] for name in names.for_labels(value, options.label)}
        for record in _records(value[inner], inner, column, options):
            yield record if names.for_labels(record, options.label) else record | outer
    else:
        yield value
