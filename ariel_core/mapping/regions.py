"""A 2D slice of the cube as rectangles, found by walking the tree of prefixes level by level.

On a shown axis the walk follows every slab that is large enough; on any other it follows the
anchor point. A lower `floor` opens more prefixes, the largest first, so asking again with a lower
one is a best-first search whose steps the model can take in batches.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Slab
from ariel_core.coding.prefixes import LanguageModel, Prefixes
from ariel_core.mapping.branches import Branch, Extent, Span
from ariel_core.mapping.window import Plane, Window

_SPECK = 1 / 30  # of the thinnest slab that is drawn: a thinner band is not reported
_NAMED = 0.003  # of the window: a smaller prefix or band has no room for a name


@dataclass(frozen=True)
class Detail:
    """How far to open up the slice. All sizes are shares of the window."""

    thinnest: tuple[float, float]  # across and up: thinner slabs are joined into bands
    floor: float  # the least area of a prefix that is opened, however thin it is
    breadth: int  # the most prefixes of one length to open, largest first
    steps: int  # the most model steps in all


class Region(NamedTuple):
    """A rectangle of the slice, clipped to the window.

    A `sentence` is finished. A `prefix` was not opened up, a `parent` was, and a `band` is a run
    of slabs too thin to draw: its tokens, followed by any one of several.
    """

    kind: Literal["sentence", "prefix", "parent", "band"]
    tokens: tuple[int, ...]
    extents: tuple[Extent, Extent]
    bits: float  # of the whole box, not of the part that is in view
    parent: int  # an index into the regions, or -1
    likeliest: tuple[int, ...] = ()  # of a band's tokens, if it has room for a name

    @property
    def area(self) -> float:
        return math.prod(high - low for low, high in self.extents)

    @property
    def has_room_for_a_name(self) -> bool:
        return self.area >= _NAMED


class _Opening(NamedTuple):
    """A prefix that may be opened at the next level."""

    region: Region
    before: Branch
    row: int  # of `before`, in its level
    slab: Slab


def walk_slice(model: LanguageModel, plane: Plane, window: Window, detail: Detail) -> list[Region]:
    """The regions in the window, each parent before its children.

    A cut that leaves only one part makes no parent. So the first region has the tokens that
    everything in view starts with.
    """
    level = [(Region("prefix", (), ((0.0, 1.0), (0.0, 1.0)), 0.0, -1), Branch(plane, window))]
    prefixes = Prefixes.empty(model)
    regions: list[Region] = []
    steps = 0
    while level:
        openings = []
        for row, (region, branch) in enumerate(level):
            parts = list(_cut(prefixes.edges[row], region, branch, detail))
            if len(parts) > 1:
                regions.append(region._replace(kind="parent"))
            parent = len(regions) - 1 if len(parts) > 1 else region.parent
            for slab, extents, likeliest in parts:
                tokens, bits = region.tokens, region.bits + slab.bits
                if likeliest is not None:
                    regions.append(Region("band", tokens, extents, bits, parent, likeliest))
                elif slab.token == model.end:
                    regions.append(Region("sentence", tokens, extents, bits, parent))
                else:
                    child = Region("prefix", (*tokens, slab.token), extents, bits, parent)
                    if child.area >= detail.floor:
                        openings.append(_Opening(child, branch, row, slab))
                    else:
                        regions.append(child)
        openings.sort(key=lambda opening: -opening.region.area)
        room = min(detail.breadth, detail.steps - steps)
        regions += [opening.region for opening in openings[room:]]
        opened = openings[:room]
        if level := [(o.region, o.before.child(o.slab)) for o in opened]:
            steps += len(level)
            prefixes = prefixes.extend([o.row for o in opened], [o.slab.token for o in opened])
    return regions


def _cut(
    edges: NDArray[np.int64], region: Region, branch: Branch, detail: Detail
) -> Iterator[tuple[Slab, tuple[Extent, Extent], tuple[int, ...] | None]]:
    """The parts of a prefix's next cut that show: the slab, its extents and, for a band, its
    likeliest tokens."""
    span, total = branch.span(branch.axis), edges.item(-1)
    shown = span.tokens(edges)
    edges = edges[shown.start : shown.stop + 1]
    if len(shown) == 1:  # as on every axis that is not shown
        start, stop = edges.tolist()
        yield Slab(shown.start, start, stop - start, total), region.extents, None
        return
    side = branch.plane.axes.index(branch.axis)
    other = region.extents[1 - side]
    depth = other[1] - other[0]  # a slab of a shallow box must be wider to be worth drawing
    visible = detail.thinnest[side] * max(1, detail.thinnest[1 - side] / depth)
    thinnest = min(visible, detail.floor / depth)
    places, weights = _places(edges, total, span, region.extents[side]), np.diff(edges)
    wide = np.flatnonzero(np.diff(places) >= thinnest)
    for start, stop in pairwise(sorted({0, len(shown), *wide.tolist(), *(wide + 1).tolist()})):
        extent = (places.item(start), places.item(stop))
        if extent[1] - extent[0] < thinnest * _SPECK:
            continue
        extents = (other, extent) if side else (extent, other)
        run, weight = weights[start:stop], edges.item(stop) - edges.item(start)
        heaviest = int(run.argmax())
        slab = Slab(shown.start + start + heaviest, edges.item(start), weight, total)
        if run.item(heaviest) == weight:  # no other token of the run has a slab
            yield slab, extents, None
        elif region._replace(extents=extents).has_room_for_a_name:
            yield slab, extents, tuple(shown.start + start + i for i in heaviest_first(run, 3))
        else:
            yield slab, extents, ()


def heaviest_first(weights: NDArray[np.int64], most: int) -> list[int]:
    """The indexes of the largest weights above zero. Ties go to the first.

    >>> heaviest_first(np.array([2, 0, 5, 2]), 4)
    [2, 0, 3]
    """
    least = np.partition(weights, -most).item(-most) if most < len(weights) else 0
    kept = np.flatnonzero(weights >= max(least, 1))
    ranked: list[int] = kept[np.argsort(-weights[kept], kind="stable")[:most]].tolist()
    return ranked


def _places(
    edges: NDArray[np.int64], total: int, span: Span, extent: Extent
) -> NDArray[np.float64]:
    """Where edges lie in the window. The first and the last are clipped to the box's extent."""
    low, width = span.low * total, (span.high - span.low) * total
    inner = edges[1:-1]
    places = np.empty(len(edges))
    places[0], places[-1] = extent
    # Measured from an edge that is in view, no number outgrows a float.
    places[1:-1] = (inner.item(0) * span.scale - low) / width
    if inner[-1] > inner[0]:
        places[1:-1] += (inner - inner[0]) * (span.scale / width)
    return places
