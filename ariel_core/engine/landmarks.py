"""Whole sentences to label where the regions hold too few.

Most landmarks are simply the regions that are sentences. These searches fill the gaps.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ariel_core.coding.batch import Points, decode_all
from ariel_core.coding.box import Slab
from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.coding.prefixes import LanguageModel, Prefixes
from ariel_core.coding.weights import heaviest_first
from ariel_core.engine.regions import Explored
from ariel_core.search.branches import Branch, Extent
from ariel_core.search.window import Plane, Window

_PLAUSIBLE_END = 0.05  # of a cut


class Landmark(NamedTuple):
    tokens: tuple[int, ...]
    extents: tuple[Extent, Extent]
    bits: float


def _landmark(ended: Branch) -> Landmark:
    return Landmark(ended.tokens[:-1], ended.extents(), ended.bits)


def probe(
    model: LanguageModel, plane: Plane, window: Window, places: Sequence[tuple[float, float]]
) -> list[Landmark]:
    """The sentence at each place in the window."""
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
    level, prefixes = [(1.0, Branch(plane, window))], Prefixes.empty(model)
    found: list[Landmark] = []
    while level:
        room = count - len(found)
        choices: list[tuple[float, int, Slab]] = []
        for row, (score, branch) in enumerate(level):
            allow_interrupt()
            shown = branch.span(branch.axis).tokens(prefixes.edges[row])
            for i in heaviest_first(prefixes.weights[row, shown.start : shown.stop], room):
                slab = prefixes.slab_of(shown.start + i, row)
                choices.append((score * (slab.weight / slab.total), row, slab))
        kept = sorted(choices, key=lambda choice: -choice[0])[:room]
        children = [(score, row, level[row][1].child(slab)) for score, row, slab in kept]
        found += [_landmark(child) for _, _, child in children if child.tokens[-1] == model.end]
        going = [entry for entry in children if entry[2].tokens[-1] != model.end]
        if level := [(score / going[0][0], child) for score, _, child in going]:
            rows = [row for _, row, _ in going]
            prefixes = prefixes.extend(rows, [child.tokens[-1] for _, child in level])
    return found


def recorded(
    model: LanguageModel, explored: Explored, plane: Plane, window: Window, tiles: tuple[int, int]
) -> list[Landmark]:
    """The likeliest whole text of a recording in each tile of a grid, the likeliest first.

    A probe would nearly always fall in a gap, so all that was explored in the window is searched.
    Every prefix has a slab for the end marker. Where that is a sliver, the text is passed over,
    since it would look like a reply that breaks off.
    """
    best: dict[tuple[int, ...], tuple[float, Landmark]] = {}
    waiting = [(1.0, Branch(plane, window), Prefixes.empty(model))]
    while waiting:
        allow_interrupt()
        score, branch, prefix = waiting.pop()
        is_last = prefix.length == model.max_length
        shown = branch.span(branch.axis).tokens(prefix.edges[0])
        for token in [model.end] if is_last else explored(branch.tokens):
            if token not in shown or not prefix.weights[0, token]:
                continue
            slab = prefix.slab_of(token)
            share, child = slab.weight / slab.total, branch.child(slab)
            if token != model.end:
                waiting.append((score * share, child, prefix.extend([0], [token])))
            elif share >= _PLAUSIBLE_END:
                found = _landmark(child)
                middles = ((low + high) / 2 for low, high in found.extents)
                tile = tuple(int(middle * n) for middle, n in zip(middles, tiles, strict=True))
                if tile not in best or score * share > best[tile][0]:
                    best[tile] = score * share, found
    return [found for _, found in sorted(best.values(), key=lambda entry: -entry[0])]
