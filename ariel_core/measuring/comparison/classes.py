"""The classes that dots are coloured by. A class looks the same in every panel."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ariel_core.language.normal_form import LATEST
from ariel_core.language.toy.grammar import adjective_count


class Look(NamedTuple):
    """Shapes tell the classes apart without colour. The symbols have Plotly's names."""

    colour: str
    symbol: str


LOOKS = (
    Look("#d99a00", "circle"),
    Look("#009e73", "triangle-up"),
    Look("#0072b2", "diamond"),
    Look("#9b4bbd", "square"),
    Look("#d5451b", "pentagon"),
    Look("#3fb3e0", "triangle-down"),
    Look("#7a5230", "star"),
    Look("#e569a8", "hexagon"),
)
OTHER, WRONG = Look("#8b95a1", "cross"), Look("#d5451b", "x")


class Classes(NamedTuple):
    looks: dict[str, Look]  # by the name of each class that occurs
    members: list[str]  # each sentence's class


def _ordered(members: list[str], looks: dict[str, Look]) -> Classes:
    used = set(members)
    return Classes({name: look for name, look in looks.items() if name in used}, members)


def by_adjectives(sentences: Sequence[str]) -> Classes:
    names = ["no adjective", "1 adjective", "2 adjectives", "3 adjectives"]
    counts = (adjective_count(LATEST.split(text)) for text in sentences)
    members = ["ungrammatical" if n is None else names[n] for n in counts]
    return _ordered(members, dict(zip(names, LOOKS, strict=False)) | {"ungrammatical": WRONG})


def words_of(text: str) -> list[str]:
    """Without punctuation.

    >>> words_of("Is it red, or 2?")
    ['is', 'it', 'red', 'or', '2']
    """
    return [word for word in LATEST.split(text) if any(map(str.isalnum, word))]


def by_length(sentences: Sequence[str]) -> Classes:
    """Up to four classes of about equal size."""
    lengths = [len(words_of(text)) for text in sentences]
    tops = sorted(set(np.quantile(lengths, [0.25, 0.5, 0.75, 1], method="lower").tolist()))
    lows = [min(lengths), *(top + 1 for top in tops)]
    spans = [f"{a}–{b}" if a < b else f"{b}" for a, b in zip(lows, tops, strict=False)]
    names = [f"{span} word{'s' * (span != '1')}" for span in spans]
    members = [names[i] for i in np.searchsorted(tops, lengths)]
    return _ordered(members, dict(zip(names, LOOKS, strict=False)))


def by_first_word(sentences: Sequence[str]) -> Classes:
    return by_label([f"{word} …" for s in sentences for word in words_of(s)[:1] or [""]], most=4)


def by_label(labels: Sequence[str], most: int = len(LOOKS)) -> Classes:
    """The commonest labels, and one class for the rest."""
    counts = Counter(filter(None, labels))
    looks = dict(zip(sorted(name for name, _ in counts.most_common(most)), LOOKS, strict=False))
    rest = "(other)" if len(counts) > most else "(no label)"
    return _ordered([name if name in looks else rest for name in labels], looks | {rest: OTHER})


def by_validity(valid: Sequence[bool], names: tuple[str, str]) -> Classes:
    """`names` are for the valid ones and for the others."""
    looks = {names[0]: LOOKS[2], names[1]: WRONG}
    return _ordered([names[not is_valid] for is_valid in valid], looks)
