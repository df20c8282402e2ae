"""`coder.py` for many sentences at once, with the same answers.

Decoding follows each point in floats, and knows how far they may have strayed. Only where that
leaves a doubt between two slabs does it go back to the exact coordinate.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.arrays import Ints
from ariel_core.coding.prefixes import LanguageModel, NoBoxError
from ariel_core.coding.slab_arrays import SlabArrays
from ariel_core.coding.tree import Level, Mapper, lead_to_the_end

_ROUNDING = 2.0**-50  # of a side: more than the float operations of one cut can be off by


class Points(NamedTuple):
    """Points as the nearest floats, with a way to the exact coordinate of an item on an axis."""

    near: NDArray[np.float64]  # (items, axes)
    exact: Callable[[int, int], Fraction | float]

    @classmethod
    def of(cls, points: Sequence[Sequence[Fraction]] | NDArray[np.float64]) -> Self:
        near = np.asarray(points, dtype=np.float64) if len(points) else np.empty((0, 1))
        return cls(near, lambda item, axis: points[item][axis])

    def chunks(self, size: int, axes: int) -> Iterator["Points"]:
        """Yield these points in chunks of `size`, with only their first `axes` coordinates."""
        for first in range(0, len(self.near), size):
            yield Points(self.near[first : first + size, :axes], partial(self._after, first))

    def _after(self, first: int, item: int, axis: int) -> Fraction | float:
        return self.exact(first + item, axis)


def encode_all(
    model: LanguageModel, sentences: Sequence[Sequence[int]], spread: Mapper = map
) -> SlabArrays:
    lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
    tokens = np.fromiter(chain(*sentences, [model.end]), np.int64, lengths.sum() + 1)
    starts = lengths.cumsum() - lengths

    def choose(level: Level, items: Ints, rows: Ints) -> Ints:
        own = tokens[np.where(level.place < lengths[items], starts[items] + level.place, -1)]
        weights = level.prefixes.weights[rows, own]
        if not weights.all():
            raise NoBoxError(level.place, sentences[items[weights.argmin()]])
        return np.asarray(rows * level.size + own)

    return lead_to_the_end(model, len(sentences), choose, spread)


def decode_all(model: LanguageModel, points: Points, spread: Mapper = map) -> SlabArrays:
    return lead_to_the_end(model, len(points.near), _Follower(points).choose, spread)


class _Follower:
    """Where each point lies in the box that is left to it, as shares of the sides."""

    def __init__(self, points: Points) -> None:
        self._points = points
        self._positions = points.near.T.copy()  # (axes, items)
        self._slack = np.zeros_like(self._positions)  # how far off each may be, beyond rounding
        self._kept: dict[int, Ints] = {}  # by place: each item's start, weight and total
        self._settled: dict[tuple[int, int], tuple[int, int, int]] = {}

    def choose(self, level: Level, items: Ints, rows: Ints) -> Ints:
        axis = level.place % len(self._positions)
        totals = level.totals[rows]
        marks = self._positions[axis, items] * totals
        slack = (self._slack[axis, items] + _ROUNDING) * totals
        cells = level.cells_at(rows, marks.astype(np.int64))
        slabs = level.slabs(cells)
        marks -= slabs[1]
        for i in np.flatnonzero((marks < slack) | (marks + slack >= slabs[2])).tolist():
            top, bottom = self._exactly(items.item(i), level.place)
            top *= totals.item(i)
            cells[[i]] = level.cells_at(rows[[i]], np.array([top // bottom]))
            slabs[:, [i]] = level.slabs(cells[[i]])
            marks[i], slack[i] = (top - slabs.item(1, i) * bottom) / bottom, 0
        self._positions[axis, items] = marks / slabs[2]
        self._slack[axis, items] = slack / slabs[2]
        if level.place not in self._kept:
            self._kept.setdefault(level.place, np.empty((3, len(self._points.near)), np.int64))
        self._kept[level.place][:, items] = slabs[1:]
        return cells

    def _exactly(self, item: int, place: int) -> tuple[int, int]:
        """Return the exact position before a cut. It is not reduced, since gcds are slow."""
        axes = len(self._positions)
        key = item, place % axes
        top, bottom, since = self._settled.get(key) or (
            *self._points.exact(*key).as_integer_ratio(),
            place % axes,
        )
        for earlier in range(since, place, axes):
            start, weight, total = self._kept[earlier][:, item].tolist()
            top, bottom = top * total - start * bottom, bottom * weight
        self._settled[key] = top, bottom, place
        return top, bottom
