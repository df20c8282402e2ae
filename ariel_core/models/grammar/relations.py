"""Joins and sums on flat arrays, which give the same bits on every machine and in every batch.

A matrix product may add its terms in any order, or fuse a product with a sum, and so its last bit
depends on the CPU. Here each product is rounded by itself, as IEEE 754 prescribes, and
`np.bincount` then adds the terms one by one, in the order given.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ariel_core.coding.arrays import Floats, Ints


def sums(places: Ints, terms: Floats, size: int = 0) -> Floats:
    """Return the sum of the terms at each place."""
    return np.bincount(places, terms, size).astype(np.float64, copy=False)


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """Return each key once, in order, and the place of every key among those.

    >>> [side.tolist() for side in distinct(np.array([2, 0, 2]))]
    [[0, 2], [1, 0, 1]]
    """
    if keys.max(initial=0) > 4 * len(keys) + 4096:
        return np.unique(keys, return_inverse=True)
    is_present = np.bincount(keys) > 0  # small keys need no sorting
    return is_present.nonzero()[0], (is_present.cumsum() - 1)[keys]


def totals(keys: Ints, terms: Floats) -> tuple[Ints, Floats]:
    """Return each key once, in order, and the sum of its terms."""
    keys, places = distinct(keys)
    return keys, sums(places, terms)


@dataclass(frozen=True, eq=False)
class Relation:
    """A sparse matrix: each source leads to some targets, each with a factor."""

    sources: Ints  # in order
    targets: Ints
    factors: Floats

    @classmethod
    def of(cls, sources: Ints, targets: Ints, factors: Floats) -> Self:
        """Build a relation from links. Repeated pairs are added up, and zeros are left out."""
        size, is_kept = targets.max(initial=0) + 1, factors > 0
        pairs, summed = totals((sources * size + targets)[is_kept], factors[is_kept])
        return cls(pairs // size, pairs % size, summed)

    def links_from(self, sources: Ints) -> tuple[Ints, Ints]:
        """Return for each source the place of its first link and the number of its links."""
        firsts, sizes = self._index
        return firsts.take(sources, mode="clip"), sizes.take(sources, mode="clip")

    @cached_property
    def _index(self) -> tuple[Ints, Ints]:
        """Each source's first link and number of links. The last entry serves larger sources."""
        sizes = np.append(np.bincount(self.sources), 0)
        return sizes.cumsum() - sizes, sizes
