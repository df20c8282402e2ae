"""The largest boxes.

A box lies inside its prefix's box. So once n texts are known, no prefix smaller than the least of
them need be opened, and if no larger one is left closed, those n are proven to be the likeliest.
"""

import heapq
import math
from collections.abc import Iterator
from typing import NamedTuple

from ariel_core.areas.walk import SLOW_BREADTH, Shares, Tokens, walk
from ariel_core.models.recorded.text_model import RecordedModel
from ariel_core.models.text_model import TextModel


class Box(NamedTuple):
    tokens: Tokens
    area: float


class Search:
    """It keeps the `count` largest of the texts that it meets or, with `prefixes`, of all boxes."""

    def __init__(self, language: TextModel, count: int, *, prefixes: bool = False) -> None:
        self._language, self._count, self._ranks_prefixes = language, count, prefixes
        self.texts: dict[Tokens, float] = {}  # finished or cut off
        self.opened: dict[Tokens, float] = {}
        self.steps, self.floor = 0, 0.0
        self.largest_closed = 0.0  # of the boxes that the latest run could not open

    def run(self, breadth: int, most_steps: float) -> None:
        """Open at most `breadth` prefixes of each length, the largest ones."""
        language, self.largest_closed = self._language, 0.0
        breadth = min(breadth, SLOW_BREADTH) if language.is_slow else breadth

        def open_box(box: Box, shares: Shares) -> Iterator[Box]:
            self.steps += 1
            self.opened[box.tokens] = box.area
            areas, end = box.area * shares, language.model.end
            if areas[end]:
                self.texts[box.tokens], areas[end] = areas.item(end), 0
            tokens = ((areas >= self.floor) & (areas > 0)).nonzero()[0]
            if isinstance(language, RecordedModel):
                explored = set(language.explored(box.tokens))
                self._leave_closed(max((areas[t] for t in tokens if t not in explored), default=0))
                tokens = tokens[[token in explored for token in tokens.tolist()]]
            if len(tokens) > breadth:
                ranked = tokens[(-areas[tokens]).argsort(kind="stable")]
                self._leave_closed(areas[ranked[breadth]])
                tokens = ranked[:breadth]
            return (Box((*box.tokens, t), areas.item(t)) for t in sorted(tokens.tolist()))

        def choose(level: list[Box]) -> list[Box]:
            self._raise_floor(level)
            level = [box for box in level if box.area >= self.floor]
            room = int(min(breadth, math.ceil(min(most_steps - self.steps, 2 * breadth) / 2)))
            ranked = sorted(level, key=lambda box: -box.area)
            self._leave_closed(ranked[room].area if room < len(ranked) else 0)
            kept = set(ranked[:room])
            return [box for box in level if box in kept]

        walk(language.model, Box((), 1.0), open_box, choose)
        self._raise_floor([])

    def _leave_closed(self, area: float) -> None:
        self.largest_closed = max(self.largest_closed, float(area))

    def _raise_floor(self, level: list[Box]) -> None:
        areas = list(self.texts.values())
        if self._ranks_prefixes:
            areas += [*self.opened.values(), *(box.area for box in level)]
        if len(areas) >= self._count:
            self.floor = heapq.nlargest(self._count, areas)[-1]


def likeliest(language: TextModel, count: int, steps: int) -> tuple[list[Box], bool]:
    """The largest boxes of whole texts that so many steps find, and whether none is larger.

    A beam search finds good ones quickly, and a second search looks at all that could beat them.
    """
    search = Search(language, count)
    if isinstance(language, RecordedModel):
        search.run(10**9, math.inf)
    else:
        search.run(max(min(count, steps // 40), 4), steps)
        if search.largest_closed > search.floor and search.steps < steps:
            search.run(steps, steps)
    ranked = sorted(search.texts.items(), key=lambda pair: (-pair[1], pair[0]))[:count]
    return [Box(*pair) for pair in ranked], search.largest_closed <= search.floor
