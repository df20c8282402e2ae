"""The slabs of many sentences, in arrays. A slab that several sentences share is held once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import HALF, Point, Slab, cut_cube


@dataclass(frozen=True)
class SlabArrays:
    slabs: NDArray[np.int64]  # four rows, for the fields of `Slab`
    picks: NDArray[np.int64]  # the sentences one after another, as columns of `slabs`
    bounds: NDArray[np.int64]  # where each sentence starts in `picks`, and where the last ends

    @classmethod
    def of(cls, sentences: Sequence[Sequence[Slab]]) -> Self:
        slabs = np.array([slab for slabs in sentences for slab in slabs], dtype=np.int64)
        bounds = np.array([0, *accumulate(map(len, sentences))])
        return cls(slabs.reshape(-1, 4).T, np.arange(len(slabs)), bounds)

    def __iter__(self) -> Iterator[Sequence[Slab]]:
        """Yield each sentence's slabs, the end marker's last."""
        return self._each(list(map(Slab, *self.slabs.tolist())))

    def sentences(self) -> list[tuple[int, ...]]:
        """Return each sentence's tokens, without the end marker."""
        tokens = tuple(self.slabs[0, self.picks].tolist())
        return [tokens[start : stop - 1] for start, stop in pairwise(self.bounds.tolist())]

    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.bounds) - 1

    def bits(self) -> NDArray[np.float64]:
        each = np.log2(self.slabs[3] / self.slabs[2])[self.picks]
        return np.add.reduceat(each, self.bounds[:-1])

    def centres(self, dim: int) -> list[Point]:
        """Return the boxes' centres. On an axis that is cut once, that is the middle of a slab."""
        if len(self.picks) > dim * (len(self.bounds) - 1):
            return [cut_cube(slabs, dim).centre for slabs in self]
        _, starts, weights, totals = self.slabs
        middles = map(Fraction, (2 * starts + weights).tolist(), (2 * totals).tolist())
        return [
            route + (HALF,) * (dim - len(route)) if len(route) <= dim else self._centre(i, dim)
            for i, route in enumerate(self._each(list(middles)))
        ]

    def _centre(self, item: int, dim: int) -> Point:
        own = self.slabs[:, self.picks[self.bounds[item] : self.bounds[item + 1]]]
        return cut_cube(map(Slab, *own.tolist()), dim).centre

    def _each(self, values: list[Any]) -> Iterator[tuple[Any, ...]]:
        """Yield for each sentence the values that belong to its slabs."""
        picked = tuple(map(values.__getitem__, self.picks.tolist()))
        return (picked[start:stop] for start, stop in pairwise(self.bounds.tolist()))
