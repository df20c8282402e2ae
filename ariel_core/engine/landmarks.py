"""Whole sentences to label where the regions hold too few.

Most landmarks are simply the regions that are sentences. These searches find more. Each
starts from the window's `root`, and returns branches whose last token is the end marker.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from ariel_core.coding.batch import Points, decode_all
from ariel_core.coding.prefixes import LanguageModel, Tokens
from ariel_core.models.text_model import TextModel
from ariel_core.search.branches import Branch
from ariel_core.search.walk import Shortlist, Slabs, walk

_PLAUSIBLE_END = 0.05  # of a cut


class _InView(NamedTuple):
    tokens: Tokens
    score: float
    branch: Callable[[], Branch]  # most candidates are dropped before theirs is needed


def _child(parent: Branch, slabs: Slabs, token: int) -> Branch:
    return parent.child(slabs.of(token))


def probe(model: LanguageModel, root: Branch, places: Sequence[Sequence[float]]) -> list[Branch]:
    """Return the sentence at each place in the window."""
    points = Points.of([root.plane.point(root.window, place) for place in places])
    return [reduce(Branch.child, slabs, root) for slabs in decode_all(model, points)]


def beam(model: LanguageModel, root: Branch, count: int) -> list[Branch]:
    """Return likely sentences whose boxes touch the window, however little of it they cover.

    Every prefix on the beam leads to a sentence in view, so this finds `count` sentences if the
    window holds as many, and all of them if not. Scores are probabilities relative to the best,
    not logarithms: every platform multiplies and divides alike, so ties fall the same way.
    """
    found, shortlist = list[Branch](), Shortlist(count, above=-1)

    def children_of(node: _InView, slabs: Slabs) -> Iterator[_InView]:
        branch = node.branch()
        shown = branch.span(branch.axis).tokens(slabs.edges)
        shares = slabs.weights[shown.start : shown.stop] / slabs.edges.item(-1)
        scores = np.where(shares > 0, node.score * shares, -1)
        for i in shortlist.admit(scores):
            child = partial(_child, branch, slabs, shown[i])
            yield _InView((*node.tokens, shown[i]), scores.item(i), child)

    def choose(level: list[_InView]) -> list[_InView]:
        shortlist.clear()
        kept = sorted(level, key=lambda node: -node.score)[: count - len(found)]
        found.extend(node.branch() for node in kept if node.tokens[-1] == model.end)
        going = [node for node in kept if node.tokens[-1] != model.end]
        return [node._replace(score=node.score / going[0].score) for node in going]

    walk(model, _InView((), 1.0, lambda: root), children_of, choose)
    return found


def explored(language: TextModel, root: Branch, tiles: tuple[int, int]) -> list[Branch]:
    """Return the likeliest whole text in each tile of a grid, for a model with gaps.

    A probe would nearly always fall in a gap, so all that was explored in the window is searched.
    Every prefix has a slab for the end marker. Where that is a sliver, the text is passed over,
    since it would look like a reply that breaks off. The likeliest text comes first.
    """
    end, best = language.model.end, dict[tuple[int, ...], _InView]()

    def children_of(node: _InView, slabs: Slabs) -> Iterator[_InView]:
        branch = node.branch()
        shown = branch.span(branch.axis).tokens(slabs.edges)
        for token in sorted({end, *np.flatnonzero(language.explored(node.tokens)).tolist()}):
            if token not in shown or not slabs.weights[token]:
                continue
            slab = slabs.of(token)
            score = node.score * slab.share
            child = _InView((*node.tokens, token), score, partial(branch.child, slab))
            if token != end:
                yield child
            elif slab.share >= _PLAUSIBLE_END:
                middles = ((low + high) / 2 for low, high in child.branch().extents())
                tile = tuple(int(middle * n) for middle, n in zip(middles, tiles, strict=True))
                if tile not in best or child.score > best[tile].score:
                    best[tile] = child

    walk(language.model, _InView((), 1.0, lambda: root), children_of)
    return [node.branch() for node in sorted(best.values(), key=lambda n: -n.score)]
