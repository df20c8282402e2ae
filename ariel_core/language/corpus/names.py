"""What the name of a column and the look of a cell say of them."""

import re
from collections.abc import Iterable, Sequence

from ariel_core.errors import Message, Option, quoted
from ariel_core.language.corpus.options import ChoiceNeeded
from ariel_core.language.normal_form import is_unspaced

_TEXTS = {"text", "sentence", "question", "q", "utterance", "caption"}
_LABELS = {"label", "class", "category", "intent", "topic", "sentiment"}
_OTHER_TEXTS = {"body", "comment", "content", "description", "message", "review", "title", "tweet"}
_NUMBER = re.compile(r"\s*[-+]?[\d.,]+\s*")
_TWO_WORDS = re.compile(r"[^\W\d]\S*+\s++\S")
_ENDING = re.compile(r"[.!?…。！？।؟]\W*$")
_LOOKED_AT = 200  # characters of a cell


def matching(names: Iterable[str], chosen: str | None) -> list[str]:
    """The names that are the chosen one or, if none is chosen, are usual for text."""
    if chosen is not None:
        return [name for name in names if _plain(name) == _plain(chosen)]
    return [name for name in names if _plain(name).removesuffix("s") in _TEXTS]


def usual_for_labels(names: Iterable[str]) -> list[str]:
    return [name for name in names if {_plain(name), _plain(name).removesuffix("s")} & _LABELS]


def _plain(name: str) -> str:
    return name.strip().lower()


def unclear(names: Sequence[str], chosen: str | None, option: str = "column") -> ChoiceNeeded:
    listed = ", ".join(quoted(name, 25) for name in names[:12])
    cause = "No column is obviously the text"
    if chosen is not None:
        cause = f"No single column is called {quoted(chosen)}"
    what = "text" if option == "column" else option
    message = Message(f"{cause}. Choose the {what} column", Option(option), f" from: {listed}.")
    return ChoiceNeeded(message, "column", names)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_phrase(cell: str) -> bool:
    """Whether it has two words, or four characters of a script without spaces."""
    start = cell[:_LOOKED_AT]
    return bool(_TWO_WORDS.search(start)) or (
        not start.isascii() and sum(map(is_unspaced, start)) >= 4
    )


def ends_a_sentence(cell: str) -> bool:
    return bool(_ENDING.search(cell[-8:]))


def could_be_a_name(cell: str) -> bool:
    """Of a column."""
    return len(cell.split()) <= 4 and not ends_a_sentence(cell)


def looks_like_a_name(word: str, below: Sequence[str]) -> bool:
    """Whether a lone word is written as a column's name is, and not as a sentence such as "Hi"."""
    is_unlike = word.islower() and sum(cell[0].isupper() for cell in below) > len(below) / 2
    is_usual = _plain(word).removesuffix("s") in _TEXTS | _OTHER_TEXTS
    return is_unlike or is_usual or "_" in word
