"""The largest boxes, and the likeliest texts.

A box lies inside its prefix's box. So once n texts are known, no prefix smaller than the least of
them need be opened, and if no larger one is left closed, those n are proven to be the likeliest.
Where a text can have several boxes, the proof must also bound what the closed ones could add.
"""

import heapq
import math
from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ariel_core.coding.prefixes import Shares, Tokens
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.areas import Area, walk_areas
from ariel_core.probabilities.spellings import Spellings, Text, text_of
from ariel_core.search.walk import Shortlist, largest

_SLABS, _THINNEST = 30, 1e-5  # of each cut, so many slabs are noted, if they have this area
_FINER = 10  # each try at a proof lowers the floor so many times
_FINEST = 1e-3  # of that floor: how far the spellings of the likeliest texts are followed


class Ranked(NamedTuple):
    text: Text
    tokens: Tokens  # of its largest box
    low: float  # the area of all its boxes that were found
    high: float  # the same, unless a recording is reshaped


class LargestBoxes:
    """A search for the `count` largest texts or, with `prefixes`, the largest boxes of any kind.

    Of a reshaped recording it takes the least that each area can be.
    """

    def __init__(self, language: TextModel, count: int, *, prefixes: bool = False) -> None:
        self._language, self._count, self._ranks_prefixes = language, count, prefixes
        self.texts: dict[Tokens, float] = {}  # finished or cut off
        self.opened: dict[Tokens, float] = {}
        self.slabs: dict[Tokens, float] = {}  # the largest boxes in each of those
        self._by_text = defaultdict[Text, float](float)
        self.steps, self.floor = 0, 0.0
        self.largest_closed = 0.0  # of the boxes that the latest run could not open

    def run(self, breadth: int, most_steps: float) -> None:
        """Open at most `breadth` prefixes of each length, the largest ones."""
        language, self.largest_closed = self._language, 0.0
        breadth = int(min(breadth, language.effort.breadth))
        shortlist = Shortlist(breadth, above=0)

        def visit(box: Area[None], lows: Shares, _: Shares) -> list[tuple[int, None]]:
            areas = box.low * lows
            self._note(box, areas)
            areas = np.where(language.explored(box.tokens) & (areas >= self.floor), areas, 0)
            tokens = shortlist.admit(areas)
            areas[tokens] = 0
            self.largest_closed = max(self.largest_closed, areas.max().item())
            return [(token, None) for token in tokens]

        def choose(level: list[Area[None]]) -> list[Area[None]]:
            shortlist.clear()
            self._raise_floor(level)
            level = [box for box in level if box.low >= self.floor]
            room = math.ceil(min(most_steps - self.steps, 2 * breadth) / 2)
            kept, closed = largest(level, room, lambda box: box.low)
            self.largest_closed = max([self.largest_closed, *(box.low for box in closed)])
            return kept

        walk_areas(language, None, visit, choose)
        self._raise_floor([])

    def _note(self, box: Area[None], areas: Shares) -> None:
        """Note a prefix as opened, and take its own text out of its areas."""
        language, end = self._language, self._language.model.end
        self.steps += 1
        self.opened[box.tokens] = box.low
        if areas[end] and box.tokens not in self.texts:
            self.texts[box.tokens] = areas.item(end)
            self._by_text[text_of(language, box.tokens)] += areas.item(end)
        areas[end] = 0
        if self._ranks_prefixes:
            areas = language.without_gaps(areas)  # a gap has no text
            for token in (-areas).argsort(kind="stable")[:_SLABS].tolist():
                if areas[token] > _THINNEST:
                    self.slabs[*box.tokens, token] = areas.item(token)

    def _raise_floor(self, level: list[Area[None]]) -> None:
        areas = list(self._by_text.values())
        if self._ranks_prefixes:
            areas += [*self.opened.values(), *(box.low for box in level)]
        if len(areas) >= self._count:
            self.floor = heapq.nlargest(self._count, areas)[-1]


def likeliest(language: TextModel, count: int, steps: int) -> tuple[list[Ranked], bool]:
    """Return the likeliest whole texts that so many steps find, and whether their order is proven.

    A beam search finds good ones quickly, and a second search looks at all that could beat them.
    """
    if language.has_gaps:  # all that is explored can be read
        spellings = Spellings(language)
        is_proven = _prove(spellings, count, 0)
        return _ranked(spellings)[:count], is_proven
    search = LargestBoxes(language, count)
    # A beam that is narrower than the list gives no floor, and would follow unlikely texts far.
    is_narrow = count > steps // 40 > 100
    search.run(max(min(count, steps // 40), 4), steps // 4 if is_narrow else steps)
    if search.largest_closed > search.floor and (left := steps - search.steps) > 0:
        # Far too many boxes above the floor would use up the steps on short prefixes.
        search.run(steps if search.floor * left > 0.1 else max(left // 10, 4), steps)
    left, floor = steps - search.steps, search.floor
    spellings = Spellings(language, left)
    for tokens, area in search.texts.items():
        spellings.boxes[text_of(language, tokens)][tokens] = area, area
    is_proven = search.largest_closed <= floor
    if is_proven and not spellings.is_single:
        is_proven, cost = False, 1
        while not is_proven and spellings.steps + 2 * cost <= left:
            before, floor = spellings.steps, floor / _FINER
            is_proven = _prove(spellings, count, floor)
            cost = spellings.steps - before
    return _ranked(spellings)[:count], is_proven


def _ranked(spellings: Spellings) -> list[Ranked]:
    rows = (
        Ranked(text, max(boxes, key=boxes.__getitem__), *spellings.found(text))
        for text, boxes in spellings.boxes.items()
    )
    return sorted(rows, key=lambda row: (-row.low, row.tokens))


def _prove(spellings: Spellings, count: int, floor: float) -> bool:
    """Open all boxes above a floor, and tell whether the closed ones cannot change the order."""
    closed = spellings.survey(floor)
    rows = _ranked(spellings)

    def on_the_way(letters: bytes) -> float:
        return sum(closed.get(letters[:length], 0) for length in range(len(letters) + 1))

    last = rows[count - 1].low if len(rows) >= count else 0
    if max(map(on_the_way, closed)) > last:  # a text that has not been met
        return False
    more = dict.fromkeys((row.text for row in rows), 0.0)  # the most that each can still gain
    if not spellings.is_single:
        letters = {row.text: spellings.letters_of(row.tokens) for row in rows}
        more = {text: on_the_way(each) for text, each in letters.items()}
        rivals = {row.text: letters[row.text] for row in rows if row.high + more[row.text] >= last}
        more |= spellings.follow(rivals, floor * _FINEST)
        rows = _ranked(spellings)
    # A text that only `follow` has met is at most `last`, as the check above has shown.
    highs = [row.high + more[row.text] if row.text in more else last for row in rows]
    most_after = list(accumulate(reversed([*highs, 0]), max))[::-1][1:]
    return all(row.low >= most for row, most in zip(rows[:count], most_after, strict=False))
