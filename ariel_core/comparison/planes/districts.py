"""The districts of some squares, chosen for all at once so that each has one colour in all.

A district is all the sentences that begin with some words, less those of any longer district.
"""

import re
from collections import Counter
from collections.abc import Iterable
from zlib import crc32

from ariel_core.comparison.planes.grid import Grid

HUES = 9  # as many as the map has
_MOST = 7
_LEAST, _LARGE = 0.03, 0.2  # shares of the area: of any district, and of one that is divided

WordSequence = tuple[str, ...]


def words_of(text: str) -> WordSequence:
    """Return the words, each with the space before it, or the letters of a text without spaces.

    >>> words_of("is it red"), words_of("AB")
    (('is', ' it', ' red'), ('A', 'B'))
    """
    return tuple(re.findall(r"\s*\S+", text) if " " in text.strip() else text)


class Districts:
    def __init__(self, grids: Iterable[Grid]) -> None:
        """Choose up to seven districts. Each gets the hue that its name hashes to, or the next."""
        areas = Counter[WordSequence]()
        for grid in grids:
            areas.update(dict(zip(map(words_of, grid.texts), grid.areas.tolist(), strict=True)))
        self._hues: dict[WordSequence, int] = {}
        for prefix in _prefixes(areas):
            wished = crc32("".join(prefix).encode())
            hues = ((wished + step) % HUES for step in range(HUES))
            self._hues[prefix] = next(hue for hue in hues if hue not in self._hues.values())

    @property
    def key(self) -> list[tuple[str, int]]:
        """Each district's first words, and the number of its hue."""
        return sorted(("".join(prefix), hue) for prefix, hue in self._hues.items())

    def hue_of(self, text: str) -> int | None:
        """Return the number of the hue of a sentence's district, or None if it lies in none."""
        words = words_of(text)
        fitting = [prefix for prefix in self._hues if words[: len(prefix)] == prefix]
        return self._hues[max(fitting, key=len)] if fitting else None


def _prefixes(areas: Counter[WordSequence]) -> list[WordSequence]:
    """Return the districts, the largest first. The largest gives up its largest part, in turn."""
    total, members = areas.total(), {WordSequence(): areas}
    divisible = {WordSequence()}

    def size(prefix: WordSequence) -> float:
        return members[prefix].total()

    def chosen() -> list[WordSequence]:
        return [prefix for prefix in members if prefix and size(prefix) >= _LEAST * total]

    while divisible and len(chosen()) < _MOST:
        prefix = max(sorted(divisible), key=size)
        parts = Counter[WordSequence]()
        for words, area in members[prefix].items():
            if len(words) > len(prefix):
                parts[words[: len(prefix) + 1]] += area
        part, area = max(parts.items(), key=lambda item: item[1], default=(prefix, 0))
        if area <= _LEAST * total or (prefix and size(prefix) < _LARGE * total):
            divisible.remove(prefix)
            continue
        moved = [words for words in members[prefix] if words[: len(part)] == part]
        members[part] = Counter({words: members[prefix].pop(words) for words in moved})
        divisible.add(part)
    return sorted(chosen(), key=size, reverse=True)
