"""A 2D slice of the cube as rectangles, found by walking the tree of prefixes level by level.

Each prefix has a box, and its next token cuts that box into slabs. What the cut looks like depends
on its axis. On an axis that is shown, the slabs lie side by side, and the walk follows every one
that is large enough. On any other, only the slab that holds the slice's anchor point is in view,
and the picture does not change.

Thousands of slabs are thinner than a pixel, so each run of those is reported as one *band*:

    slabs     │  a  │││││││    is    │││││││ what │
    regions   │  a  │ band│    is    │ band│ what │

To *open* a prefix is to ask the model for its next cut, which is the costly part. A lower `floor`
opens more prefixes, the largest first. So asking again with a lower one is a best-first search
whose steps the model can take in batches.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Slab
from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.coding.prefixes import LanguageModel, Prefixes
from ariel_core.coding.weights import heaviest_first
from ariel_core.probabilities.events import Phrases, Verdict
from ariel_core.recordings.replay import is_gap
from ariel_core.search.branches import Branch, Extent, Span
from ariel_core.search.window import Plane, Window

Explored = Callable[[tuple[int, ...]], list[int]]  # as `RecordedModel.explored`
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
    """A prefix that is large enough to be opened, if the budget allows."""

    region: Region
    parent: Branch
    row: int  # of the parent, among the prefixes of its length
    slab: Slab


def walk_slice(
    model: LanguageModel,
    plane: Plane,
    window: Window,
    detail: Detail,
    explored: Explored | None = None,
    event: Phrases | None = None,
) -> list[Region]:
    """The regions in the window, each parent before its children. A recording gives `explored`.

    A cut that leaves only one part makes no parent. So the first region has the tokens that
    everything in view starts with.
    """
    whole = Region("prefix", (), ((0.0, 1.0), (0.0, 1.0)), 0.0, -1)
    whole = whole._replace(verdict=Verdict.at_first(event) if event else None)
    level = [(whole, Branch(plane, window))]  # the opened prefixes of one length
    prefixes = Prefixes.empty(model)  # the model's weights for those, row by row
    regions: list[Region] = []
    steps = 0
    while True:
        candidates = []
        for row, (region, branch) in enumerate(level):
            allow_interrupt()
            is_cut_off = prefixes.length == model.max_length
            verdict = region.verdict
            judged = event.judge(verdict, is_cut_off=is_cut_off) if event and verdict else None
            notable = judged.notable if judged else None
            parts = list(_cut(prefixes.edges[row], region, branch, detail, notable))
            parent = region.parent
            if len(parts) > 1:
                parent = len(regions)
                regions.append(region._replace(kind="parent"))
            weights = prefixes.weights[row]
            known = explored and [token for token in explored(region.tokens) if weights[token]]
            for part in parts:
                child = _child(region, part, parent, model.end, known)
                if judged:
                    child = child._replace(verdict=judged.on(part.run, weights))
                if child.kind == "band" and child.has_room_for_a_name:
                    child = child._replace(likeliest=_likeliest(weights, part.run, bool(explored)))
                if len(parts) == 1:
                    child = child._replace(rank=region.rank)
                elif child.kind == "prefix" and child.has_room_for_a_name:
                    child = child._replace(rank=_rank(weights, part.slab.token, bool(explored)))
                if (
                    child.kind == "prefix"
                    and child.area >= detail.floor
                    and not child.is_unexplored
                ):
                    candidates.append(_Candidate(child, branch, row, part.slab))
                else:
                    regions.append(child)

        candidates.sort(key=lambda candidate: -candidate.region.area)
        budget = min(detail.breadth, detail.steps - steps)
        opened, left_closed = candidates[:budget], candidates[budget:]
        regions += [candidate.region for candidate in left_closed]
        if not opened:
            return regions
        steps += len(opened)
        level = [(each.region, each.parent.child(each.slab)) for each in opened]
        prefixes = prefixes.extend([c.row for c in opened], [c.slab.token for c in opened])


def _child(region: Region, part: _Part, parent: int, end: int, known: list[int] | None) -> Region:
    """`known` are the explored tokens of a recording's cut."""
    token, bits = part.slab.token, region.bits + part.slab.bits
    if token == end and not part.is_band:
        return Region("sentence", region.tokens, part.extents, bits, parent)
    is_unexplored = known is not None and not any(each in part.run for each in known)
    if part.is_band or (known is not None and is_gap(token)):
        return Region("band", region.tokens, part.extents, bits, parent, (), is_unexplored)
    return Region("prefix", (*region.tokens, token), part.extents, bits, parent, (), is_unexplored)


def _likeliest(weights: NDArray[np.int64], run: range, has_gaps: bool) -> tuple[int, ...]:
    """The three heaviest tokens of a band, which name it."""
    tokens = range(run.start | 1, run.stop, 2) if has_gaps else run
    return tuple(
        tokens[i] for i in heaviest_first(weights[tokens.start : run.stop : tokens.step], 3)
    )


def _rank(weights: NDArray[np.int64], token: int, has_gaps: bool) -> int:
    """How many tokens are likelier than this one. Ties go to the first. It chooses a hue.

    >>> [_rank(np.array([2, 0, 5, 2]), token, has_gaps=False) for token in (2, 0, 3)]
    [0, 1, 2]
    """
    own = weights[token]
    if has_gaps:
        weights, token = weights[1::2], token // 2
    return int(np.sum(weights[:token] >= own) + np.sum(weights[token:] > own))


def _cut(
    edges: NDArray[np.int64],
    region: Region,
    branch: Branch,
    detail: Detail,
    notable: NDArray[np.bool] | None,
) -> Iterator[_Part]:
    """The parts of a prefix's next cut that are in view. `edges` are the borders of all slabs.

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
    """The least width at which a slab stands alone, in a box that is `depth` long the other way.

    It must be wide enough to see, the more so in a shallow box, or else large enough to be opened.
    """
    visible = detail.thinnest[side] * max(1, detail.thinnest[1 - side] / depth)
    return min(visible, detail.floor / depth)


def _places(
    edges: NDArray[np.int64], total: int, span: Span, extent: Extent
) -> NDArray[np.float64]:
    """Where edges lie in the window, from 0 to 1. The first and last are clipped to `extent`.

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
