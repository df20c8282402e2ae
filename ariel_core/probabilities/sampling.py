"""Choosing a few of many boxes, each with a weight, so that they stand for all of them.

A box's expected weight is the one that it had, and the weights that are chosen add up to those
that were given. So chance moves no weight in or out, but only from box to box.
"""

from collections.abc import Sequence

import numpy as np

from ariel_core.coding.prefixes import Shares


def resampled(weights: Shares, places: Sequence[float]) -> dict[int, float]:
    """Return one box for each place, by its index, with its new weight. `weights` is overwritten.

    This is Fearnhead and Clifford's method. A box that is sure to be chosen keeps its weight, and
    the others share what is left equally. The places are random numbers from 0 to 1.

    >>> resampled(np.array([1.0, 1, 8, 2]), [0.4, 0.4])
    {2: 8.0, 1: 4.0}
    """
    chosen = dict[int, float]()
    while (count := len(places) - len(chosen)) and (ends := weights.cumsum())[-1]:
        each = ends.item(-1) / count
        if count == 1:
            return chosen | {int(ends.searchsorted(places[-1] * each, "right")): each}
        if not (sure := np.flatnonzero(weights >= each).tolist()):
            return chosen | dict.fromkeys(_holding_points(ends / each, places[-count:]), each)
        for box in sure[:count]:
            chosen[box], weights[box] = weights.item(box), 0
    return chosen


def _holding_points(ends: Shares, places: Sequence[float]) -> list[int]:
    """Sample boxes in a row by Deville's method, given a place from 0 to 1 for each stretch.

    A box's chance is its size. One that reaches from a stretch into the next is not taken twice.

    >>> _holding_points(np.array([0.5, 1.25, 1.5, 2.0]), [0.9, 0.1])
    [1, 2]
    """
    taken: list[int] = []
    for stretch, place in enumerate(places):
        box = int(ends.searchsorted(stretch, "right"))
        before, inside = stretch - (ends.item(box - 1) if box else 0), ends.item(box) - stretch
        chance = 0 if box in taken[-1:] else inside / (1 - before)
        if place < chance:
            taken.append(box)
        elif (point := ends.item(box) + (place - chance) / (1 - chance) * (1 - inside)) < ends[-1]:
            taken.append(int(ends.searchsorted(point, "right")))
    return taken
