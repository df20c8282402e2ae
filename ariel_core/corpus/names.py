"""What the name of a column and the look of its cells say of it."""

import re
from collections.abc import Collection, Iterable

from ariel_core.text.normal_form import is_unspaced

TEXTS = {"text", "sentence", "question", "q", "utterance", "caption"}
LABELS = {"label", "__label__", "class", "category", "intent", "topic", "sentiment"}
# These too are names rather than sentences, but they do not settle which column is the text.
ALL = TEXTS | LABELS | {"answer", "body", "comment", "content", "description", "feedback"}
ALL |= {"message", "response", "review", "title", "tweet"}
_TURNS = {"content": "role", "parts": "role", "value": "from"}  # what is said, and by whom
_NUMBER = re.compile(r"[-+$€£]?[\d.,][-+\d\s.,:/%TZ]*([AP]M ?)?([A-Z]{1,3}[TC][-+\d:]*)?")


def matching(names: Iterable[str], chosen: str | None = None, usual: set[str] = TEXTS) -> list[str]:
    """Return the names that are the chosen one or, with no choice, usual ones or their plurals."""
    if chosen is not None:
        return [name for name in names if name.strip().lower() == chosen.strip().lower()]
    return [it for it in names if {(name := it.strip().lower()), name.removesuffix("s")} & usual]


def speakers(names: Collection[str]) -> list[str]:
    """Return the key that tells who speaks, if these are the keys of a turn in a chat."""
    return [who for said, who in _TURNS.items() if who in names and said in names]


def for_texts(names: Collection[str]) -> list[str]:
    return matching(names) or [it for it, who in _TURNS.items() if it in names and who in names]


def for_labels(names: Collection[str], chosen: str | None = None) -> list[str]:
    return matching(names, chosen, LABELS) or ([] if chosen else speakers(names))


def is_phrase(cell: object) -> bool:
    """Whether it has two words, or four characters of a script without spaces."""
    if not isinstance(cell, str) or _NUMBER.fullmatch(start := cell[:200]):
        return False
    return bool(re.search(r"[^\W\d]\S*+\s++\S", start)) or sum(map(is_unspaced, start)) >= 4


def ends_a_sentence(cell: str) -> bool:
    return bool(re.search(r"[.!?…。！？।؟]\W*$", cell[-8:]))


def is_prose(column: Collection[str]) -> bool:
    """Whether half of its cells are phrases, or sentences of one word such as "Yes."."""
    texts = (is_phrase(it) or (ends_a_sentence(it) and it[0].isalpha()) for it in column)
    return sum(texts) >= len(column) / 2 > 0


def is_numeric(column: Collection[str]) -> bool:
    """Whether all its cells are numbers, dates or times, such as "2026/03/01 10:15:00 AM GMT+1"."""
    return bool(column) and all(map(_NUMBER.fullmatch, column))


def are_codes(column: Collection[str]) -> bool:
    """Whether most of its cells are numbers, or words with digits such as "Q1"."""
    return sum(bool(re.search(r"\d", it)) and not is_phrase(it) for it in column) > len(column) / 2


def are_classes(column: Collection[str]) -> bool:
    return 1 < len(set(column)) <= len(column) / 2


def are_words(items: Collection[object]) -> bool:
    """Whether a list holds the words of a sentence, and not sentences such as "Yes." and "No."."""
    words = [item for item in items if isinstance(item, str) and not is_phrase(item)]
    return len(words) == len(items) > 1 and sum(is_prose([it]) for it in words) <= len(words) / 2


def all_differ(labels: Collection[str]) -> bool:
    """Whether there are five labels or more, and over nine in ten of them differ."""
    return len(labels) >= 5 and len(set(labels)) > 0.9 * len(labels)
