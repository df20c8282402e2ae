"""The sentences of a unit square, found by decoding few of its points.

A coarse grid is decoded whole. Its step is then halved again and again, and a new point is decoded
only if the points around it differ. That is exact where regions are convex, as AriEL's boxes are.
Elsewhere it can miss a bulge or an island that is smaller than the step.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.spaces.protocol import Matrix

GridCells = NDArray[np.int64]
Decode = Callable[[Matrix], Sequence[str | None]]  # of places (n, 2); None is no sentence
SIDES = (17, 33, 65, 129, 257, 513)  # the points along one side, after each halving
NO_SENTENCE, _UNKNOWN = -1, -2
_EDGE = 1 / 1024  # the outermost points lie so far inside, since a cube's faces decode to junk
_BATCH = 500  # places between two chances to stop the work


@dataclass(frozen=True, eq=False)
class Grid:
    texts: list[str]  # each once
    cells: GridCells  # (side, side), the lowest row first: an index of `texts`, or NO_SENTENCE

    @classmethod
    def of(cls, decode: Decode, side: int = SIDES[0]) -> Self:
        """Decode the unit square, with `side` points along each side. It is one of SIDES.

        >>> grid = Grid.of(lambda places: ["left" if x < 0.3 else "right" for x, _ in places], 129)
        >>> grid.texts, grid.areas.round(2).tolist()
        (['left', 'right'], [0.3, 0.7])
        """
        grid = cls([], np.full((SIDES[0], SIDES[0]), _UNKNOWN))._completed(decode)
        while grid.side < side:
            grid = grid.refined(decode)
        return grid

    @property
    def side(self) -> int:
        return len(self.cells)

    @cached_property
    def areas(self) -> Matrix:
        """Each text's share of the square. A point on an edge stands for half as much."""
        along = np.full(self.side, 1 / (self.side - 1))
        along[[0, -1]] /= 2
        is_text = self.cells >= 0
        weights = np.outer(along, along)[is_text]
        return np.bincount(self.cells[is_text], weights, len(self.texts)).astype(np.float64)

    def refined(self, decode: Decode) -> Self:
        """Return the grid of half the step."""
        old, cells = self.cells, np.full((2 * self.side - 1, 2 * self.side - 1), _UNKNOWN)
        cells[::2, ::2] = old
        cells[::2, 1::2] = _agreed(old[:, :-1], old[:, 1:])
        cells[1::2, ::2] = _agreed(old[:-1], old[1:])
        cells[1::2, 1::2] = _agreed(cells[:-1:2, 1::2], cells[2::2, 1::2])
        return type(self)(self.texts, cells)._completed(decode)

    def _completed(self, decode: Decode) -> Self:
        """Return this grid with its unknown points decoded."""
        cells, numbers = self.cells.copy(), {text: i for i, text in enumerate(self.texts)}
        unknown = np.argwhere(cells == _UNKNOWN)
        for first in range(0, len(unknown), _BATCH):
            allow_interrupt()
            rows, columns = unknown[first : first + _BATCH].T
            texts = decode(places_of(rows, columns, self.side))
            cells[rows, columns] = [
                NO_SENTENCE if text is None else numbers.setdefault(text, len(numbers))
                for text in texts
            ]
        return type(self)(list(numbers), cells)


def places_of(rows: GridCells, columns: GridCells, side: int) -> Matrix:
    """Return where some points of a grid lie in the unit square, as (across, up)."""
    return np.clip(np.column_stack([columns, rows]) / (side - 1), _EDGE, 1 - _EDGE)


def _agreed(first: GridCells, second: GridCells) -> GridCells:
    """Return the sentence that both sides have. Between two that have none, there may be one."""
    return np.where((first == second) & (first >= 0), first, _UNKNOWN)
