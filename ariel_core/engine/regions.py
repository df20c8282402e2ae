"""A 2D slice of the cube as rectangles, found by walking the tree of prefixes level by level.

Each prefix has a box, and its next token cuts that box into slabs. What the cut looks like depends
on its axis. On an axis that is shown, the slabs lie side by side, and the walk follows every one
that is large enough. On any other, only the slab that holds the slice's anchor point is in view,
and the picture does not change.

Thousands of slabs are thinner than a pixel, so each run of those is reported as one *band*:

    slabs     │  a  │││││││    is    │││││││ what │
    regions   │  a  │ band│    is    │ band│ what │

A lower `floor` opens more prefixes, the largest first, so the viewer asks again with a lower one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Slab
from ariel_core.coding.weights import heaviest_first
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.events import Phrases, Verdict
from ariel_core.search.branches import Branch, Extent, Span
from ariel_core.search.frontier import Tokens
from ariel_core.search.walk import Slabs, largest, walk
from ariel_core.search.window import Plane, Window

_SPECK = 1 / 30  # of the thinnest slab that is drawn: a thinner band is not reported
_NOTABLE = 1 / 16  # likewise: the least width of a slab that is painted on its own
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
    of slabs too thin to draw: its tokens, followed by any one of several. A recording's gap is a
    band too. A prefix or a band is unexplored if the recording knows nothing of what is inside.
    """

    kind: Literal["sentence", "prefix", "parent", "band"]
    tokens: tuple[int, ...]
    extents: tuple[Extent, Extent]
    bits: float  # of the whole box, not of the part that is in view
    parent: int  # an index into the regions, or -1
    likeliest: tuple[int, ...] = ()  # of a band's tokens, if it has room for a name
    is_unexplored: bool = False
    rank: int | None = None  # of the token that sets it apart, if it has room for a name
    verdict: Verdict | None = None  # on an event, if one is being painted

    @property
    def area(self) -> float:
        return math.prod(high - low for low, high in self.extents)

    @property
    def has_room_for_a_name(self) -> bool:
        return self.area >= _NAMED


class _Part(NamedTuple):
    """What a cut leaves in view: one token's slab, or a band as one slab of all its tokens."""

    slab: Slab
    extents: tuple[Extent, Extent]
    run: range  # the tokens whose slabs it is made of
    is_band: bool = False


class _Candidate(NamedTuple):
    """A prefix that is large enough to be opened. Its own branch is made only if it is."""

    region: Region
    parent: Branch
    slab: Slab | None  # the root has none

    @property
    def tokens(self) -> Tokens:
        return self.region.tokens


def walk_slice(
    language: TextModel, plane: Plane, window: Window, detail: Detail, event: Phrases | None = None
) -> list[Region]:
    """Return the regions in the window, each parent before its children.

    A cut that leaves only one part makes no parent. So the first region has the tokens that
    everything in view starts with.
    """
    regions: list[Region] = []
    steps = 0

    def children_of(node: _Candidate, slabs: Slabs) -> Iterator[_Candidate]:
        region, parent, weights = node.region, node.region.parent, slabs.weights
        branch = node.parent.child(node.slab) if node.slab else node.parent
        is_cut_off, verdict = len(node.tokens) == language.model.max_length, region.verdict
        judged = event.judge(verdict, is_cut_off=is_cut_off) if event and verdict else None
        parts = list(_cut(slabs.edges, region, branch, detail, judged.notable if judged else None))
        if len(parts) > 1:
            parent = len(regions)
            regions.append(region._replace(kind="parent"))
        explored, named = language.explored(node.tokens), language.without_gaps(weights)
        for part in parts:
            child, run = _child(language, region, part, parent), slice(part.run[0], part.run.stop)
            if child.kind != "sentence" and not weights[run].any(where=explored[run]):
                child = child._replace(is_unexplored=True)
            if judged:
                child = child._replace(verdict=judged.on(part.run, weights))
            if child.kind == "band" and child.has_room_for_a_name:
                likeliest = tuple(part.run[i] for i in heaviest_first(named[run], 3))
                child = child._replace(likeliest=likeliest)
            if len(parts) == 1:
                child = child._replace(rank=region.rank)
            elif child.kind == "prefix" and child.has_room_for_a_name:
                child = child._replace(rank=_rank(named, part.slab.token))
            if child.kind == "prefix" and child.area >= detail.floor and not child.is_unexplored:
                yield _Candidate(child, branch, part.slab)
            else:
                regions.append(child)

    def choose(level: list[_Candidate]) -> list[_Candidate]:
        nonlocal steps
        room = int(min(detail.breadth, language.effort.breadth, detail.steps - steps))
        opened, closed = largest(level, room, lambda node: node.region.area)
        regions.extend(node.region for node in closed)
        steps += len(opened)
        return opened

    whole = Region("prefix", (), ((0.0, 1.0), (0.0, 1.0)), 0.0, -1)
    whole = whole._replace(verdict=Verdict.at_first(event) if event else None)
    walk(language.model, _Candidate(whole, Branch(plane, window), None), children_of, choose)
    return regions


def _child(language: TextModel, region: Region, part: _Part, parent: int) -> Region:
    token, bits = part.slab.token, region.bits + part.slab.bits
    if part.is_band or language.is_gap(token):
        return Region("band", region.tokens, part.extents, bits, parent)
    if token == language.model.end:
        return Region("sentence", region.tokens, part.extents, bits, parent)
    return Region("prefix", (*region.tokens, token), part.extents, bits, parent)


def _rank(weights: NDArray[np.int64], token: int) -> int:
    """Return how many tokens are likelier than this one, which chooses a hue. Ties go to the first.

    >>> [_rank(np.array([2, 0, 5, 2]), token) for token in (2, 0, 3)]
    [0, 1, 2]
    """
    own = weights[token]
    return int(np.sum(weights[:token] >= own) + np.sum(weights[token:] > own))


def _cut(
    edges: NDArray[np.int64],
    region: Region,
    branch: Branch,
    detail: Detail,
    notable: NDArray[np.bool] | None,
) -> Iterator[_Part]:
    """Yield the parts of a prefix's next cut that are in view. `edges` are all slabs' borders.

    The slab of a `notable` token stands alone even if it is rather thin.
    """
    span, total = branch.span(branch.axis), edges.item(-1)
    shown = span.tokens(edges)
    edges = edges[shown.start : shown.stop + 1]
    if len(shown) == 1:  # as on every axis that is not shown
        start, stop = edges.tolist()
        yield _Part(Slab(shown.start, start, stop - start, total), region.extents, shown)
        return

    side = branch.plane.axes.index(branch.axis)  # 0 if the cut runs across, and 1 if upward
    uncut = region.extents[1 - side]
    thinnest = _thinnest(detail, side, uncut[1] - uncut[0])
    places, weights = _places(edges, total, span, region.extents[side]), np.diff(edges)
    # A wide slab is a run of its own, and the thin ones between two wide ones make one run.
    least = 1 if notable is None else np.where(notable[shown.start : shown.stop], _NOTABLE, 1)
    wide = np.flatnonzero(np.diff(places) >= thinnest * least)
    for start, stop in pairwise(sorted({0, len(shown), *wide.tolist(), *(wide + 1).tolist()})):
        extent = (places.item(start), places.item(stop))
        if extent[1] - extent[0] < thinnest * _SPECK:
            continue
        extents = (uncut, extent) if side else (extent, uncut)
        run, first = weights[start:stop], shown.start + start
        heaviest, weight = int(run.argmax()), edges.item(stop) - edges.item(start)
        slab = Slab(first + heaviest, edges.item(start), weight, total)
        is_band = run.item(heaviest) < weight  # or no other token of the run has a slab
        yield _Part(slab, extents, shown[start:stop], is_band)


def _thinnest(detail: Detail, side: int, depth: float) -> float:
    """Return the least width at which a slab stands alone, in a box `depth` long the other way.

    It must be wide enough to see, the more so in a shallow box, or else large enough to be opened.
    """
    visible = detail.thinnest[side] * max(1, detail.thinnest[1 - side] / depth)
    return min(visible, detail.floor / depth)


def _places(
    edges: NDArray[np.int64], total: int, span: Span, extent: Extent
) -> NDArray[np.float64]:
    """Return where edges lie in the window, from 0 to 1. The outer two are clipped to `extent`.

    In a deep zoom, the window's ends are integers of hundreds of digits. So just one edge is placed
    exactly, and the others by their distance from it, which a float can hold.
    """
    low, width = span.low * total, (span.high - span.low) * total
    inner = edges[1:-1]
    places = np.empty(len(edges))
    places[0], places[-1] = extent
    places[1:-1] = (inner.item(0) * span.scale - low) / width
    if inner[-1] > inner[0]:
        places[1:-1] += (inner - inner[0]) * (span.scale / width)
    return places
