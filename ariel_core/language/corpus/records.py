"""Texts from JSON: strings, records, rows as arrays, chats, VQA's questions, GuessWhat?! games."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ariel_core.errors import ArielError, Message, Option, quoted
from ariel_core.language.corpus import names, tables
from ariel_core.language.corpus.options import AS_LINES, ChoiceNeeded, Entry, Options, Source

_LISTS = ("questions", "qas", "messages", "conversations")  # keys whose values hold the records
_TURNS = {"role": "content", "from": "value"}  # in a chat: who speaks, and what they say
_ONE_OF_MANY = "Extra data"  # what `json` says of a second value after the first
_DEEPEST = 6
EVERY_COLUMN = "all"

Numbered = tuple[int, object]


def read(text: str, options: Options) -> Source:
    """A file holds one value, or one on each line."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        if _ONE_OF_MANY not in str(error):
            raise _broken(error) from None
        return read_values(Source("JSON lines"), _lines(text), options)
    if isinstance(whole, dict):
        whole = next((whole[key] for key in _LISTS if isinstance(whole.get(key), list)), [whole])
    values = enumerate(whole if isinstance(whole, list) else [whole], 1)
    return read_values(Source("JSON", unit="Item"), values, options)


def _lines(text: str) -> Iterator[Numbered]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield number, json.loads(line)
        except (ValueError, RecursionError) as error:
            raise _broken(error).at(f"Line {number}") from None


def _broken(error: Exception) -> ArielError:
    cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
    return ArielError(Message(f"This is not valid JSON ({cause}). Mend it. ", AS_LINES))


def read_values(source: Source, values: Iterable[Numbered], options: Options) -> Source:
    values = iter(values)
    head = list(islice(values, tables.HEAD))
    values = chain(head, values)
    if options.column != EVERY_COLUMN and _is_a_table([value for _, value in head]):
        source.format += " with rows as arrays"
        rows = (tables.Row(number, _cells(source, number, value)) for number, value in values)
        try:
            return tables.read_table(source, rows, options)
        except ChoiceNeeded as error:
            way_out = " If every string is a sentence, ", Option("column", EVERY_COLUMN), "."
            choices = [*error.choices, EVERY_COLUMN]
            raise ChoiceNeeded(Message(*error.args, *way_out), error.option, choices) from None
    source.entries = _entries(source, values, options)
    return source


def holds_records(keys: Iterable[str], chosen: str | None) -> bool:
    """Whether one of some keys is usual for a list of records, and no column was chosen."""
    return chosen is None and any(key in _LISTS for key in keys)


def _is_a_table(values: Sequence[object]) -> bool:
    """Several flat arrays of one length, or a single one with a sentence and something else."""
    rows = [value for value in values if isinstance(value, list)]
    if not rows or len(rows) < len(values) or len(set(map(len, rows))) > 1 or len(rows[0]) < 2:
        return False
    cells = list(chain(*rows))
    if any(isinstance(cell, list | dict) for cell in cells):
        return False
    phrases = [isinstance(cell, str) and names.is_phrase(cell) for cell in cells]
    return any(phrases) and (len(rows) > 1 or not all(phrases))


def _cells(source: Source, number: int, value: object) -> list[str]:
    if not isinstance(value, list):
        raise ArielError(f"{source.unit} {number} is no array, as the rows before it are. Mend it.")
    return list(map(as_text, value))


def as_text(value: object) -> str:
    """A cell or a label, whatever its type."""
    if isinstance(value, list):
        return ", ".join(str(each) for each in value)
    return "" if value is None else str(value)


def _entries(source: Source, values: Iterable[Numbered], options: Options) -> Iterator[Entry]:
    for number, value in values:
        try:
            for text, label in _inside(source, value, options, "", depth=0):
                yield Entry(number, text, label)
        except ArielError as error:
            raise error.at(f"{source.unit} {number}") from None


def _inside(
    source: Source, value: object, options: Options, label: str, depth: int
) -> Iterator[tuple[str, str]]:
    """Each text in a value, with its label."""
    if isinstance(value, str):
        yield value, label
    elif isinstance(value, list) and depth < _DEEPEST:
        if _is_one_sentence(value):
            yield " ".join(value), label
        else:
            for item in value:
                yield from _inside(source, item, options, label, depth + 1)
    elif isinstance(value, dict) and depth < _DEEPEST:
        yield from _in_record(source, value, options, label, depth + 1)
    elif value is not None:
        cause = f"A sentence was expected, not {quoted(value)}."
        raise ArielError(Message(cause, " Choose another text column", Option("column"), "."))


def _is_one_sentence(items: Sequence[object]) -> bool:
    """Whether a list holds the words of a sentence, and not sentences such as "Yes." and "No."."""
    words = [item for item in items if isinstance(item, str) and not names.is_phrase(item)]
    ended = sum(len(word) > 2 and names.ends_a_sentence(word) for word in words)
    return len(words) == len(items) > 1 and ended <= len(words) / 2


def _in_record(
    source: Source, record: dict[str, object], options: Options, label: str, depth: int
) -> Iterator[tuple[str, str]]:
    if not record:
        raise ArielError("The record is empty. Remove it, or give it a text.")
    chosen = None if options.column == EVERY_COLUMN else options.column
    speaker = next((who for who, said in _TURNS.items() if {who, said} <= record.keys()), None)
    lists = [key for key in _LISTS if isinstance(record.get(key), list)]
    is_part = "type" in record and depth > 2  # of a message, such as a text or a picture
    keys = names.matching(record, chosen) if chosen is not None else []
    keys = keys or lists[:1] or names.matching(record, None if is_part else chosen)
    if not keys and speaker and (chosen is None or chosen in _LISTS):
        keys = [_TURNS[speaker]]
    if (is_part and not keys) or (speaker and record[speaker] == "system"):
        return  # what a chat model is told to be is nothing that was said
    if len(keys) != 1:
        raise names.unclear(list(record), chosen)
    (key,), texts = keys, record[keys[0]]
    label_key = _label_key(record, speaker, options.label)
    labels = record[label_key] if label_key else label
    if not is_part:
        source.columns, source.column = list(record), key
        source.label = label_key or source.label
    if key.lower().endswith("s") and isinstance(texts, list) and key.lower() != "tokens":
        items = texts  # as in "sentences", where even lone words are whole ones
    else:
        items = texts if isinstance(texts, list) and not _is_one_sentence(texts) else [texts]
    has_one_each = isinstance(labels, list) and len(labels) == len(items) > 1
    for i, item in enumerate(items):
        own = labels[i] if isinstance(labels, list) and has_one_each else labels
        yield from _inside(source, item, options, as_text(own), depth)


def _label_key(record: dict[str, object], speaker: str | None, chosen: str | None) -> str | None:
    if chosen is None:
        return next(iter(names.usual_for_labels(record)), speaker)
    return next(iter(names.matching(record, chosen)), None)
