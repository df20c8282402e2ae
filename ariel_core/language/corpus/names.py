"""What the name of a column and the look of a cell say of them."""

import re
from collections.abc import Collection, Sequence

from ariel_core.language.normal_form import is_unspaced

_TEXTS = {"text", "sentence", "question", "q", "utterance", "caption"}
_LABELS = {"label", "__label__", "class", "category", "intent", "topic", "sentiment"}
_OTHER_TEXTS = {"body", "comment", "content", "description", "message", "review", "title", "tweet"}
_OTHER_TEXTS |= {"answer", "feedback", "response"}
_TURNS = {"role": "content", "from": "value"}  # in a chat: who speaks, and what they say
_NUMBER = re.compile(r"[-+$€£]?[\d.,][-+\d\s.,:/%TZ]*([AP]M ?)?([A-Z]{1,3}[TC][-+\d:]*)?")
_TWO_WORDS = re.compile(r"[^\W\d]\S*+\s++\S")
_ENDING = re.compile(r"[.!?…。！？।؟]\W*$")
_LOOKED_AT = 200  # characters of a cell


def matching(names: Collection[str], chosen: str | None) -> list[str]:
    """The names that are the chosen one or, if none is chosen, are usual for text."""
    if chosen is not None:
        return [name for name in names if _plain(name) == _plain(chosen)]
    return [name for name in names if _plain(name).removesuffix("s") in _TEXTS]


def for_labels(names: Collection[str], chosen: str | None = None) -> list[str]:
    """The names that are the chosen one or, if none is chosen, are usual for labels."""
    if chosen is not None:
        return matching(names, chosen)
    usual = [name for name in names if {_plain(name), _plain(name).removesuffix("s")} & _LABELS]
    return usual or list(turn(names))


def turn(names: Collection[str]) -> dict[str, str]:
    """If these are the keys of a turn in a chat, the speaker's key with that of the words."""
    return {who: said for who, said in _TURNS.items() if who in names and said in names}


def _plain(name: str) -> str:
    return name.strip().lower()


def is_number(cell: str) -> bool:
    """A date or a time counts too, such as "2026/03/01 10:15:00 AM GMT+1"."""
    return bool(_NUMBER.fullmatch(cell))


def is_phrase(cell: object) -> bool:
    """Whether it has two words, or four characters of a script without spaces."""
    if not isinstance(cell, str) or is_number(start := cell[:_LOOKED_AT]):
        return False
    return bool(_TWO_WORDS.search(start)) or sum(map(is_unspaced, start)) >= 4


def is_prose(column: Sequence[str]) -> bool:
    return sum(map(is_phrase, column)) > len(column) / 2


def is_numeric(column: Sequence[str]) -> bool:
    return bool(column) and all(map(is_number, column))


def ends_a_sentence(cell: str) -> bool:
    return bool(_ENDING.search(cell[-8:]))


def could_be_a_name(cell: str) -> bool:
    """Of a column."""
    return len(cell.split()) <= 4 and not ends_a_sentence(cell)


def looks_like_a_name(word: str, below: Sequence[str] = ()) -> bool:
    """Whether a lone word is written as a column's name is, and not as a sentence such as "Hi"."""
    is_unlike = word.islower() and sum(cell[0].isupper() for cell in below) > len(below) / 2
    is_usual = _plain(word).removesuffix("s") in _TEXTS | _OTHER_TEXTS
    return is_unlike or is_usual or "_" in word


def are_words(items: Sequence[object]) -> bool:
    """Whether a list holds the words of a sentence, and not sentences such as "Yes." and "No."."""
    words = [item for item in items if isinstance(item, str) and not is_phrase(item)]
    ended = sum(len(word) > 2 and ends_a_sentence(word) for word in words)
    return len(words) == len(items) > 1 and ended <= len(words) / 2
