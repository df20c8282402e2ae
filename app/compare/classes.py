"""The classes that dots are coloured by. A class looks the same in every panel."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ariel_core.language.normal_form import LATEST
from ariel_core.language.toy.grammar import adjective_count


class Look(NamedTuple):
    colour: str
    corners: int  # of its marker; 8 is a cross
    symbol: str


LOOKS = (
    Look("#d99a00", 16, "●"),
    Look("#009e73", 3, "▲"),
    Look("#0072b2", 4, "◆"),
    Look("#8e44ad", 5, "⬟"),
    Look("#d5451b", 8, "✦"),
)
_LAST = len(LOOKS) - 1


class Classes(NamedTuple):
    labels: dict[int, str]  # by index into LOOKS
    members: list[int]  # a sentence's class


def by_adjectives(sentences: Sequence[str]) -> Classes:
    counts = (adjective_count(text.split()) for text in sentences)
    labels = ["no adjective", "1 adjective", "2", "3", "ungrammatical"]
    return Classes(dict(enumerate(labels)), [_LAST if n is None else n for n in counts])


def by_length(sentences: Sequence[str]) -> Classes:
    """Up to four classes of about equal size."""
    lengths = [len(LATEST.split_normal(text)) for text in sentences]
    tops = sorted(set(np.quantile(lengths, [0.25, 0.5, 0.75, 1], method="lower").tolist()))
    lows = [min(lengths), *(top + 1 for top in tops)]
    labels = [f"{a}–{b}" if a < b else f"{b}" for a, b in zip(lows, tops, strict=False)]
    labels[0] += " words"
    return Classes(dict(enumerate(labels)), np.searchsorted(tops, lengths).tolist())


def by_first_word(sentences: Sequence[str]) -> Classes:
    firsts = ["".join(LATEST.split_normal(text)[:1]) for text in sentences]
    common = [word for word, _ in Counter(firsts).most_common(_LAST)]
    labels = {i: f"{word} …" for i, word in enumerate(common)} | {_LAST: "other"}
    return Classes(labels, [common.index(word) if word in common else _LAST for word in firsts])


def by_novelty(known: Sequence[bool]) -> Classes:
    return Classes({2: "a training sentence", 0: "a new one"}, [2 if k else 0 for k in known])
