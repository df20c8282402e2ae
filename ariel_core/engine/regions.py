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

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Slab
from ariel_core.coding.prefixes import Tokens
from ariel_core.coding.weights import heaviest_first
from ariel_core.engine.questions import Scene
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.events import Verdict
from ariel_core.search.branches import Branch, Extent, Span
from ariel_core.search.walk import Slabs, largest, walk

Region = dict[str, Any]  # with the fields of `Region` in `web/engine/questions.ts`
Rect = tuple[float, float, float, float]  # left, right, bottom and top, as shares of the window

_SPECK = 1 / 30  # of the thinnest slab that is drawn: a thinner band is not reported
_NOTABLE = 1 / 16  # likewise: the least width of a slab that is painted on its own
_NAMED = 0.003  # of the window: a smaller prefix or band has no room for a name


class _Run(NamedTuple):
    """Neighbouring slabs that are drawn as one rectangle: a band, unless there is just one."""

    slab: Slab  # all of them together, with the heaviest one's token
    rect: Rect
    tokens: range
    is_band: bool = False


class _Openable(NamedTuple):
    """A prefix that is large enough to be opened."""

    tokens: Tokens
    branch: Branch
    region: Region
    verdict: Verdict | None  # on the event that is painted, if any


def walk_slice(language: TextModel, scene: Scene) -> tuple[Tokens, list[Region]]:
    """Return the tokens that everything in view starts with, and the regions in the window.

    Each parent comes before its children. A cut that leaves only one run in view makes no parent.
    A sentence's region has its tokens, but not yet its text.
    """
    vocabulary, end = language.vocabulary, language.model.end
    event = scene.event.for_model(language) if scene.event else None
    regions, shared, steps = list[Region](), Tokens(), 0

    def add(region: Region, tokens: Tokens, verdict: Verdict | None) -> None:
        nonlocal shared
        if not regions:
            shared = tokens
        if verdict:
            region |= {"found": verdict.found, "undecided": verdict.undecided}
        if region["kind"] == "sentence":
            region["tokens"] = tokens
        elif region["kind"] != "band" and _area(region["rect"]) >= _NAMED:
            region["text"] = vocabulary.decode(tokens)
        regions.append(region | {"length": len(tokens)})

    def children_of(node: _Openable, slabs: Slabs) -> Iterator[_Openable]:
        region, weights, verdicts, notable = node.region, slabs.weights, None, None
        if event and node.verdict:
            verdicts, notable = event.judge(node.verdict, bool(language.ending(node.tokens)))
        runs = list(_runs(slabs.edges, region["rect"], node.branch, scene, notable))
        # A lone child takes its parent's place, and with it the token that sets it apart.
        inherited: Region = {k: region[k] for k in ("parent", "token", "rank") if k in region}
        if len(runs) > 1:
            inherited = {"parent": len(regions), "token": -1}
            add(region | {"kind": "parent"}, node.tokens, node.verdict)
        named, known = language.without_gaps(weights), None
        if language.has_gaps:
            known = [t for t in language.explored(node.tokens).nonzero()[0].tolist() if weights[t]]
        for slab, rect, run, is_band in runs:
            child = inherited | {"rect": rect, "bits": region["bits"] + slab.bits}
            tokens, among = node.tokens, slice(run.start, run.stop)
            if is_band or language.is_gap(slab.token):
                child["kind"] = "band"
                if _area(rect) >= _NAMED and (likeliest := heaviest_first(named[among], 3)):
                    child["likeliest"] = [vocabulary.labels[run[i]] for i in likeliest]
            elif slab.token == end:
                child["kind"] = "sentence"
            else:
                child["kind"], tokens = "prefix", (*tokens, slab.token)
                if len(runs) > 1:
                    child["token"] = slab.token
                    if _area(rect) >= _NAMED:
                        child["rank"] = _rank(named, slab.token)
            if known is not None and child["kind"] != "sentence" and not _meets(known, run):
                child["ending"] = "unexplored"
            verdict = verdicts.together(among, weights) if verdicts else None
            if child["kind"] == "prefix" and _area(rect) >= scene.floor and "ending" not in child:
                yield _Openable(tokens, node.branch.child(slab), child, verdict)
            else:
                add(child, tokens, verdict)

    def choose(level: list[_Openable]) -> list[_Openable]:
        nonlocal steps
        room = int(min(scene.breadth, language.effort.breadth, scene.steps - steps))
        opened, closed = largest(level, room, lambda node: _area(node.region["rect"]))
        for node in closed:
            add(node.region, node.tokens, node.verdict)
        steps += len(opened)
        return opened

    whole = {"parent": -1, "token": -1, "rect": (0.0, 1.0, 0.0, 1.0), "bits": 0.0}
    root = _Openable((), scene.slice.root, whole, Verdict.at_first(event) if event else None)
    walk(language.model, root, children_of, choose)
    return shared, regions


def _area(rect: Rect) -> float:
    return (rect[1] - rect[0]) * (rect[3] - rect[2])


def _meets(ascending: list[int], run: range) -> bool:
    return bisect_left(ascending, run.start) < bisect_left(ascending, run.stop)


def _rank(weights: NDArray[np.int64], token: int) -> int:
    """Return how many tokens are likelier than this one, which chooses a hue. Ties go to the first.

    >>> [_rank(np.array([2, 0, 5, 2]), token) for token in (2, 0, 3)]
    [0, 1, 2]
    """
    own = weights[token]
    return int(np.count_nonzero(weights[:token] >= own) + np.count_nonzero(weights[token:] > own))


def _runs(
    edges: NDArray[np.int64],
    box: Rect,
    branch: Branch,
    scene: Scene,
    notable: NDArray[np.bool] | None,
) -> Iterator[_Run]:
    """Yield what is in view of a prefix's next cut. `edges` are the borders of all its slabs.

    The slab of a `notable` token stands alone even if it is rather thin.
    """
    span, total = branch.span(branch.axis), edges.item(-1)
    shown = span.tokens(edges)
    edges = edges[shown.start : shown.stop + 1]
    if len(shown) == 1:  # as on every axis that is not shown
        start, stop = edges.tolist()
        yield _Run(Slab(shown.start, start, stop - start, total), box, shown)
        return

    side = branch.plane.axes.index(branch.axis)  # 0 if the cut runs across, and 1 if upward
    divided, uncut = (box[2:], box[:2]) if side else (box[:2], box[2:])
    # To stand alone, a slab must be wide enough to see, the more so in a shallow box, or else
    # large enough to be opened.
    depth = uncut[1] - uncut[0]
    visible = scene.thinnest[side] * max(1, scene.thinnest[1 - side] / depth)
    thinnest = min(visible, scene.floor / depth)
    places, weights = _places(edges, total, span, divided), edges[1:] - edges[:-1]
    # A wide slab is a run of its own, and the thin ones between two wide ones make one run.
    least = 1 if notable is None else np.where(notable[shown.start : shown.stop], _NOTABLE, 1)
    (wide,) = (places[1:] - places[:-1] >= thinnest * least).nonzero()
    for start, stop in pairwise(sorted({0, len(shown), *wide.tolist(), *(wide + 1).tolist()})):
        extent = (places.item(start), places.item(stop))
        if extent[1] - extent[0] < thinnest * _SPECK:
            continue
        rect = uncut + extent if side else extent + uncut
        run, first = weights[start:stop], shown.start + start
        heaviest, weight = int(run.argmax()), edges.item(stop) - edges.item(start)
        slab = Slab(first + heaviest, edges.item(start), weight, total)
        is_band = run.item(heaviest) < weight  # or no other token of the run has a slab
        yield _Run(slab, rect, shown[start:stop], is_band)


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
