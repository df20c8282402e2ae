"""A 2D slice of the cube as exact rectangles, found by walking the tree of prefixes.

On a shown axis the walk follows every slab that is wide enough to see; on any other it follows the
anchor point. Borders are found in integers and only then made floats, relative to the window, so
zoom has no floor.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Slab
from ariel_core.coding.prefixes import LanguageModel, Prefixes
from ariel_core.coding.window import Plane, Range, Window

Extent = tuple[float, float]  # within the window, which runs from 0 to 1
_SPECK = 1 / 30  # of the thinnest slab that is followed: anything thinner is not reported


@dataclass(frozen=True)
class Detail:
    """How far to open up the slice."""

    thinnest: tuple[float, float] = (0.016, 0.018)  # shares of the window, across and up
    breadth: int = 1200  # the most prefixes of one length to go on with, largest first
    steps: int = 12_000  # the most model steps in all
    breaks: Sequence[int] = ()  # tokens before which a band had better end


class Region(NamedTuple):
    """A rectangle of the slice, clipped to the window.

    A `sentence` is finished. A `prefix` was not opened up, a `parent` was, and a `band` is a run
    of slabs too thin to see: its tokens, followed by any token of `run`.
    """

    kind: Literal["sentence", "prefix", "parent", "band"]
    tokens: tuple[int, ...]
    extents: tuple[Extent, Extent]
    bits: float  # of the whole box, not of the part that is in view
    parent: int  # an index into the regions, or -1
    run: tuple[int, int, int] = (0, 0, 0)  # its first token, its last, and how many have a slab

    @property
    def area(self) -> float:
        return math.prod(high - low for low, high in self.extents)


class _Sight(NamedTuple):
    """The window's two ends on one axis, as low / scale and high / scale of a prefix's side."""

    low: int
    high: int
    scale: int

    @classmethod
    def of(cls, reach: Range) -> "_Sight":
        scale = math.lcm(reach.low.denominator, reach.high.denominator)
        return cls(int(reach.low * scale), int(reach.high * scale), scale)

    def inside(self, slab: Slab) -> "_Sight":
        offset = slab.start * self.scale
        low, high = self.low * slab.total - offset, self.high * slab.total - offset
        return _Sight(low, high, self.scale * slab.weight)


class _Node(NamedTuple):
    region: Region
    sights: tuple[_Sight, ...]  # by axis; on a hidden one both ends are the anchor
    row: int  # of the prefix that it grew from


def walk_slice(model: LanguageModel, plane: Plane, window: Window, detail: Detail) -> list[Region]:
    """The regions in the window, each parent before its children."""
    dim = len(plane.anchor)
    reaches = {axis: Range(x, x) for axis, x in enumerate(plane.anchor[: model.max_length + 1])}
    reaches |= {a: reach for a, reach in zip(plane.axes, window, strict=False) if a in reaches}
    whole = Region("prefix", (), ((0.0, 1.0), (0.0, 1.0)), 0.0, -1)
    nodes = [_Node(whole, tuple(map(_Sight.of, reaches.values())), 0)]
    prefixes = Prefixes.empty(model)
    regions: list[Region] = []
    steps = 0
    while nodes:
        axis = prefixes.length % dim
        growing = []
        for row, (region, sights, _) in enumerate(nodes):
            if axis in plane.axes:
                side = plane.axes.index(axis)
                parts = list(_cut(prefixes, row, region, sights[axis], side, detail))
            else:
                parts = [(prefixes.slab_at(sights[axis].low, sights[axis].scale, row), region)]
            if len(parts) > 1:
                regions.append(region._replace(kind="parent"))
                parts = [(slab, part._replace(parent=len(regions) - 1)) for slab, part in parts]
            for slab, (kind, tokens, extents, bits, parent, run) in parts:
                bits += slab.bits
                if kind == "band":
                    regions.append(Region(kind, tokens, extents, bits, parent, run))
                elif slab.token == model.end:
                    regions.append(Region("sentence", tokens, extents, bits, parent))
                else:
                    child = Region("prefix", (*tokens, slab.token), extents, bits, parent)
                    seen = (*sights[:axis], sights[axis].inside(slab), *sights[axis + 1 :])
                    growing.append(_Node(child, seen, row))
        room = min(detail.breadth, detail.steps - steps)
        if len(growing) > room:
            growing.sort(key=lambda node: -node.region.area)
            regions += [node.region for node in growing[room:]]
        if nodes := growing[:room]:
            steps += len(nodes)
            prefixes = prefixes.extend([n.row for n in nodes], [n.region.tokens[-1] for n in nodes])
    return regions


def common_prefix(regions: Sequence[Region]) -> tuple[int, ...]:
    """The tokens that everything in view starts with."""
    return regions[0].tokens


def _cut(
    prefixes: Prefixes, row: int, region: Region, sight: _Sight, side: int, detail: Detail
) -> Iterator[tuple[Slab, Region]]:
    """The visible slabs of a cut along a shown axis, with each run of thin ones as a band."""
    edges = prefixes.edges[row]
    first, places = _borders(edges, sight, region.extents[side])
    thinnest = min(detail.thinnest[side], (places[-1] - places[0]) / 2)
    for start, stop in pairwise(_groups(places, thinnest, [b - first for b in detail.breaks])):
        extent = (places.item(start), places.item(stop))
        if extent[1] - extent[0] < thinnest * _SPECK:
            continue
        run = edges[first + start : first + stop + 1]
        tokens = (first + start + np.flatnonzero(run[1:] > run[:-1])).tolist()
        slab = Slab(tokens[0], run.item(0), run.item(-1) - run.item(0), edges.item(-1))
        extents = (region.extents[0], extent) if side else (extent, region.extents[1])
        part = region._replace(extents=extents)
        if len(tokens) > 1:
            part = part._replace(kind="band", run=(tokens[0], tokens[-1], len(tokens)))
        yield slab, part


def _borders(
    edges: NDArray[np.int64], sight: _Sight, extent: Extent
) -> tuple[int, NDArray[np.float64]]:
    """The first token in the window, and the places there of its borders and those after it."""
    total = edges.item(-1)
    low, high = sight.low * total, sight.high * total
    first = int(edges.searchsorted(max(low // sight.scale, 0), "right")) - 1
    stop = int(edges.searchsorted(min(-(-high // sight.scale), total), "left"))
    inner = edges[first + 1 : stop]
    places = np.empty(len(inner) + 2)
    places[0], places[-1] = extent
    if len(inner):  # measured from a border in view, no number outgrows a float
        places[1:-1] = (inner.item(0) * sight.scale - low) / (high - low)
        if inner[-1] > inner[0]:
            places[1:-1] += (inner - inner[0]) * (sight.scale / (high - low))
    return first, places


def _groups(places: NDArray[np.float64], thinnest: float, breaks: Sequence[int]) -> list[int]:
    """Indexes of the borders to keep: around each wide slab, and at breaks with room both sides."""
    wide = np.flatnonzero(places[1:] - places[:-1] >= thinnest).tolist()
    kept = sorted({0, len(places) - 1, *wide, *(i + 1 for i in wide)})
    groups = [0]
    for stop in kept[1:]:
        for i in breaks:
            if groups[-1] < i < stop:
                room = min(places[i] - places[groups[-1]], places[stop] - places[i])
                if room >= thinnest:
                    groups.append(i)
        groups.append(stop)
    return groups
