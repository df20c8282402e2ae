"""Whole sentences to label where the regions hold too few.

Most landmarks are simply the regions that are sentences. These searches fill the gaps.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ariel_core.coding.batch import Points, decode_all
from ariel_core.coding.box import Slab
from ariel_core.coding.prefixes import LanguageModel
from ariel_core.coding.weights import heaviest_first
from ariel_core.models.text_model import TextModel
from ariel_core.search.branches import Branch, Extent
from ariel_core.search.frontier import Tokens
from ariel_core.search.walk import Slabs, walk
from ariel_core.search.window import Plane, Window

_PLAUSIBLE_END = 0.05  # of a cut


class Landmark(NamedTuple):
    tokens: tuple[int, ...]
    extents: tuple[Extent, Extent]
    bits: float


class _InView(NamedTuple):
    """A prefix in view. Its own branch is made only when it is needed."""

    tokens: Tokens
    score: float
    parent: Branch
    slab: Slab | None  # the root has none

    def branch(self) -> Branch:
        return self.parent.child(self.slab) if self.slab else self.parent


def _child(score: float, parent: Branch, slab: Slab) -> _InView:
    return _InView((*parent.tokens, slab.token), score * (slab.weight / slab.total), parent, slab)


def _landmark(ended: Branch) -> Landmark:
    return Landmark(ended.tokens[:-1], ended.extents(), ended.bits)


def probe(
    model: LanguageModel, plane: Plane, window: Window, places: Sequence[tuple[float, float]]
) -> list[Landmark]:
    """Return the sentence at each place in the window."""
    found = []
    for slabs in decode_all(model, Points.of([plane.point(window, place) for place in places])):
        branch = Branch(plane, window)
        for slab in slabs:
            branch = branch.child(slab)
        found.append(_landmark(branch))
    return found


def beam(model: LanguageModel, plane: Plane, window: Window, count: int) -> list[Landmark]:
    """Beam search among the boxes that touch the window, however little of it they cover.

    Every prefix on the beam leads to a sentence in view, so this finds `count` sentences if the
    window holds as many, and all of them if not. Scores are probabilities relative to the best,
    not logarithms: every platform multiplies and divides alike, so ties fall the same way.
    """
    found: list[Landmark] = []

    def children_of(node: _InView, slabs: Slabs) -> Iterator[_InView]:
        branch = node.branch()
        shown = branch.span(branch.axis).tokens(slabs.edges)
        for i in heaviest_first(slabs.weights[shown.start : shown.stop], count - len(found)):
            yield _child(node.score, branch, slabs.of(shown[i]))

    def choose(level: list[_InView]) -> list[_InView]:
        kept = sorted(level, key=lambda node: -node.score)[: count - len(found)]
        found.extend(_landmark(node.branch()) for node in kept if node.tokens[-1] == model.end)
        going = [node for node in kept if node.tokens[-1] != model.end]
        return [node._replace(score=node.score / going[0].score) for node in going]

    walk(model, _InView((), 1.0, Branch(plane, window), None), children_of, choose)
    return found


def explored(
    language: TextModel, plane: Plane, window: Window, tiles: tuple[int, int]
) -> list[Landmark]:
    """Return the likeliest whole text in each tile of a grid, for a model with gaps.

    A probe would nearly always fall in a gap, so all that was explored in the window is searched.
    Every prefix has a slab for the end marker. Where that is a sliver, the text is passed over,
    since it would look like a reply that breaks off. The likeliest text comes first.
    """
    end, best = language.model.end, dict[tuple[int, ...], _InView]()

    def children_of(node: _InView, slabs: Slabs) -> Iterator[_InView]:
        branch = node.branch()
        shown = branch.span(branch.axis).tokens(slabs.edges)
        known = language.explored(node.tokens) | bool(language.ending(node.tokens))
        for token in np.flatnonzero(known & (slabs.weights > 0)).tolist():
            if token not in shown:
                continue
            child = _child(node.score, branch, slab := slabs.of(token))
            if token != end:
                yield child
            elif slab.weight / slab.total >= _PLAUSIBLE_END:
                middles = ((low + high) / 2 for low, high in child.branch().extents())
                tile = tuple(int(middle * n) for middle, n in zip(middles, tiles, strict=True))
                if tile not in best or child.score > best[tile].score:
                    best[tile] = child

    walk(language.model, _InView((), 1.0, Branch(plane, window), None), children_of)
    return [_landmark(node.branch()) for node in sorted(best.values(), key=lambda n: -n.score)]
