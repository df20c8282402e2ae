"""AriEL, one sentence at a time: arithmetic coding that takes the axes in turn.

Token number i cuts the box along axis i mod d into one slab per vocabulary entry, each as wide as
its probability, and keeps its own. Nothing is rounded, so every sentence comes back. This file
gives up speed to stay plain; `batch.py` gets the same answers for many sentences at once.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Box, Point, Slab, cut_cube
from ariel_core.coding.prefixes import LanguageModel, Prefixes
from ariel_core.coding.weights import heaviest_first


class Step(NamedTuple):
    """One cut on the way from a point to its sentence."""

    axis: int
    edges: NDArray[np.int64]  # the borders of all the slabs
    position: Fraction  # where the point fell, as a share of the side
    slab: Slab  # the one that held it

    @property
    def entropy(self) -> float:
        """The mean bits of all the slabs, each weighted by its probability."""
        weights = np.diff(self.edges)
        shares = weights[weights > 0] / self.slab.total
        return float(shares @ np.log2(1 / shares))

    def alternatives(self, most: int = 8) -> list[int]:
        """Return the tokens of the widest other slabs."""
        widest = heaviest_first(np.diff(self.edges), most + 1)
        return [token for token in widest if token != self.slab.token][:most]


def encode(model: LanguageModel, tokens: Sequence[int], dim: int) -> Box:
    """Return the sentence's box. Any point in it will do as a code; the centre is the default."""
    prefix = Prefixes.empty(model)
    slabs = []
    for token in tokens:
        slabs.append(prefix.slab_of(token))
        prefix = prefix.extend([0], [token])
    slabs.append(prefix.slab_of(model.end))
    return cut_cube(slabs, dim)


def decode(model: LanguageModel, point: Point) -> Iterator[Step]:
    """Follow the slabs that hold the point, up to and including the end marker's."""
    prefix = Prefixes.empty(model)
    position = list(point)  # relative to the box that is left
    for i in count():
        axis = i % len(point)
        slab = prefix.slab_at(*position[axis].as_integer_ratio())
        yield Step(axis, prefix.edges[0], position[axis], slab)
        if slab.token == model.end:
            return
        position[axis] = (position[axis] * slab.total - slab.start) / slab.weight
        prefix = prefix.extend([0], [slab.token])
