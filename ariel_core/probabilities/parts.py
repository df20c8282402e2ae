"""A bound on the total variation that holds however two models split their texts into tokens.

Each model cuts its cube into parts, of which it knows either the whole text or how all texts begin.
For any set S of texts, the total variation is at least A(S) + B(not S) − 1. The best S takes, at
each beginning, all that begins so, or none of it, or decides for each longer beginning by itself.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.likeliest import LargestBoxes
from ariel_core.probabilities.spellings import Text
from ariel_core.probabilities.words import HALF_A_CHARACTER


class Part(NamedTuple):
    text: Text
    area: float  # at least


def parts_of(language: TextModel, search: LargestBoxes) -> list[Part]:
    """Return the whole texts that a search has met, and what is left of each prefix beside them."""
    decode, boxes = language.vocabulary.decode, search.opened | search.slabs
    left, parts = dict(boxes), list[Part]()
    for tokens, area in boxes.items():
        if tokens:
            left[tokens[:-1]] -= area
        if tokens in search.texts and not language.ending(tokens):
            left[tokens] -= search.texts[tokens]
            parts.append(Part(Text(decode(tokens), ends=True), search.texts[tokens]))
    for tokens, area in left.items():
        if area > 0:
            parts.append(Part(Text(HALF_A_CHARACTER.sub("", decode(tokens)), ends=False), area))
    return parts


@dataclass
class _Stem:
    """A string with which texts begin. Each list has an area for either model."""

    whole: list[float] = field(default_factory=lambda: [0.0, 0.0])  # of this very text
    inside: list[float] = field(default_factory=lambda: [0.0, 0.0])  # of all that begins so
    longer: float = 0.0  # the best A(S) + B(not S) within the longer beginnings

    @property
    def best(self) -> float:
        return max(*self.inside, self.longer + max(self.whole))


def least_distance(ours: Sequence[Part], theirs: Sequence[Part]) -> float:
    """Return the least that the total variation can be, given each model's parts.

    >>> least_distance([Part(Text("a", True), 1)], [Part(Text(t, False), 0.5) for t in ("", "b")])
    0.5
    """
    stems = defaultdict[str, _Stem](_Stem, {"": _Stem()})
    for side, parts in enumerate([ours, theirs]):
        for (text, ends), area in parts:
            stems[text].inside[side] += area
            stems[text].whole[side] += area if ends else 0
    for text in sorted(filter(None, stems), key=len, reverse=True):
        shorter = next(text[:n] for n in reversed(range(len(text))) if text[:n] in stems)
        inner, outer = stems[text], stems[shorter]
        outer.longer += inner.best
        outer.inside = [a + b for a, b in zip(outer.inside, inner.inside, strict=True)]
    return min(max(stems[""].best - 1, 0.0), 1.0)
