"""A prefix whose box shows in the window, and the part of the box that shows.

To walk down the tree of prefixes, the window is measured against each prefix's own box, in
integers. Only the results become floats, relative to the window, so zoom has no floor.
"""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Slab
from ariel_core.search.window import CubePlane, Range, Window

Extent = tuple[float, float]  # within the window, which runs from 0 to 1


class Span(NamedTuple):
    """The window's ends on one axis: low / scale and high / scale of the way along a box's side.

    They lie outside [0, 1] where the window is larger than the box. On an axis that is not shown,
    both ends are the anchor's coordinate.
    """

    low: int
    high: int
    scale: int

    @classmethod
    def of(cls, reach: Range) -> Self:
        scale = math.lcm(reach.low.denominator, reach.high.denominator)
        low, high = (end.numerator * (scale // end.denominator) for end in reach)
        return cls(low, high, scale)

    def inside(self, slab: Slab) -> "Span":
        """Return the same ends, measured along one slab of the side."""
        offset = slab.start * self.scale
        low, high = self.low * slab.total - offset, self.high * slab.total - offset
        return Span(low, high, self.scale * slab.weight)

    def tokens(self, edges: NDArray[np.int64]) -> range:
        """Return the tokens whose slabs lie between the ends, if the side has these edges."""
        total = edges.item(-1)
        low = min(max(self.low * total // self.scale, 0), total - 1)
        high = min(max(-(-self.high * total // self.scale), low + 1), total)
        return range(int(edges.searchsorted(low, "right")) - 1, int(edges.searchsorted(high)))

    def extent(self) -> Extent:
        """Return the part of the window that the side covers."""
        width = self.high - self.low
        return max(-self.low, 0) / width, min(self.scale - self.low, width) / width


class Branch(NamedTuple):
    """A prefix as a window sees it. `Branch(plane, window)` is the empty prefix."""

    plane: CubePlane
    window: Window
    tokens: tuple[int, ...] = ()
    bits: float = 0.0
    spans: tuple[Span, ...] = ()  # of the first axes; the others have not been cut

    @property
    def axis(self) -> int:
        """The axis that the next token cuts."""
        return len(self.tokens) % len(self.plane.anchor)

    def span(self, axis: int) -> Span:
        if axis < len(self.spans):
            return self.spans[axis]
        if axis in self.plane.axes:
            return Span.of(self.window[self.plane.axes.index(axis)])
        return Span.of(Range(self.plane.anchor[axis], self.plane.anchor[axis]))

    def child(self, slab: Slab) -> "Branch":
        axis = self.axis
        spans = (*self.spans[:axis], self.span(axis).inside(slab), *self.spans[axis + 1 :])
        tokens = (*self.tokens, slab.token)
        return Branch(self.plane, self.window, tokens, self.bits + slab.bits, spans)

    def extents(self) -> tuple[Extent, Extent]:
        """Return where the box lies in the window: across, then up. One axis gives a strip."""
        across, up, *_ = [*(self.span(axis).extent() for axis in self.plane.axes), (0.0, 1.0)]
        return across, up
