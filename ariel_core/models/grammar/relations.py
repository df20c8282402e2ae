"""Joins and sums on flat arrays, which give the same bits on every machine and in every batch.

A matrix product may add its terms in any order, or fuse a product with a sum, and so its last bit
depends on the CPU. Here each product is rounded by itself, as IEEE 754 prescribes, and
`np.bincount` then adds the terms one by one, in the order given.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.tree import Ints
from ariel_core.errors import ArielError
from ariel_core.models.runs import runs

Floats = NDArray[np.float64]
_MOST_PAIRS = 20_000_000  # in one join: this bounds the memory


def matches(keys: Ints, among: Ints) -> tuple[Ints, Ints]:
    """Every i and j with keys[i] == among[j], in order. `among` is sorted.

    >>> [side.tolist() for side in matches(np.array([7, 9, 5]), np.array([5, 7, 7]))]
    [[0, 0, 2], [1, 2, 0]]
    """
    firsts = among.searchsorted(keys)
    sizes = among.searchsorted(keys, "right") - firsts
    if sizes.sum() > _MOST_PAIRS:
        raise ArielError(
            "The grammar is too ambiguous to follow so many sentences at once. Ask for fewer at a "
            "time, or lower the length limit."
        )
    return np.arange(len(keys)).repeat(sizes), runs(firsts, sizes)


def sums(places: Ints, terms: Floats, size: int = 0) -> Floats:
    """The sum of the terms at each place."""
    return np.bincount(places, terms, size).astype(np.float64, copy=False)


def totals(keys: Ints, terms: Floats) -> tuple[Ints, Floats]:
    """Each key once, in order, and the sum of its terms."""
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, sums(places, terms)


class Relation(NamedTuple):
    """A sparse matrix: each source leads to some targets, each with a factor."""

    sources: Ints  # in order
    targets: Ints
    factors: Floats

    @classmethod
    def of(cls, sources: Ints, targets: Ints, factors: Floats) -> Self:
        """The factors of a pair that is given twice are added, and those of zero are left out."""
        size, is_kept = targets.max(initial=0) + 1, factors > 0
        pairs, summed = totals((sources * size + targets)[is_kept], factors[is_kept])
        return cls(pairs // size, pairs % size, summed)

    def follow(self, sources: Ints, amounts: Floats) -> tuple[Ints, Ints, Floats]:
        """For each link from sources[i]: that i, the target, and amounts[i] times the factor."""
        i, j = matches(sources, self.sources)
        return i, self.targets[j], amounts[i] * self.factors[j]
