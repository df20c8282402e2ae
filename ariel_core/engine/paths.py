"""The sentences along a path through the cube, each with its exact share of the way.

Every word keeps a slab at every cut, so nearly every line crosses more boxes than could ever be
listed, most of them slivers. The path is therefore probed: first at even steps, then in the widest
gaps that the boxes found so far leave open. Where a box is entered and left is exact.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from ariel_core.coding.batch import Points, decode_all
from ariel_core.coding.box import ONE, ZERO, Box, Point, cut_cube
from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.coding.prefixes import LanguageModel

_LISTABLE = Fraction(4, 5)  # if even probes cover less of the path, there are too many boxes
_SLIVER = Fraction(1, 2000)  # a narrower gap is left alone
_ROUNDS = 4


@dataclass(frozen=True)
class Path:
    """Straight legs between corners. A leg's share of the path is its share of `lengths`.

    With corners of thousands of digits, the arithmetic here takes longer than the model does.
    """

    corners: tuple[Point, ...]
    lengths: tuple[int, ...] = (1,)

    @cached_property
    def _times(self) -> list[Fraction]:
        return [Fraction(s, sum(self.lengths)) for s in accumulate(self.lengths, initial=0)]

    def _leg(self, t: Fraction) -> int:
        return min(bisect_right(self._times, t), len(self.lengths)) - 1

    def at(self, t: Fraction) -> Point:
        allow_interrupt()
        leg = self._leg(t)
        share = (t - self._times[leg]) / (self._times[leg + 1] - self._times[leg])
        ends = zip(self.corners[leg], self.corners[leg + 1], strict=True)
        return tuple(a if a is b or a == b else a + share * (b - a) for a, b in ends)

    def stay(self, box: Box, t: Fraction, axes: int) -> tuple[Fraction, Fraction]:
        """Return the times at which the path enters and leaves a box that holds it at time t.

        Only the first `axes` axes of the box have been cut.
        """
        low, high = box.low[:axes], box.high[:axes]
        first = last = self._leg(t)
        start, stop = self._clip(first, low, high)
        while start == self._times[first] and first > 0:
            before = self._clip(first - 1, low, high)
            if not before[0] < before[1] == start:
                break
            first, start = first - 1, before[0]
        while stop == self._times[last + 1] and last + 1 < len(self.lengths):
            after = self._clip(last + 1, low, high)
            if not stop == after[0] < after[1]:
                break
            last, stop = last + 1, after[1]
        return start, stop

    def _clip(self, leg: int, low: Point, high: Point) -> tuple[Fraction, Fraction]:
        """Return the times between which one leg is inside a box, reversed if it never is."""
        allow_interrupt()
        enter, leave = ZERO, ONE
        for a, b, lo, hi in zip(*self.corners[leg : leg + 2], low, high, strict=False):
            if a != b:
                near, far = sorted([(lo - a) / (b - a), (hi - a) / (b - a)])
                enter, leave = max(enter, near), min(leave, far)
            elif not (lo <= a < hi or a == hi == 1):  # a box has a high face only at 1
                return ONE, ZERO
        begin, end = self._times[leg : leg + 2]
        return begin + enter * (end - begin), begin + leave * (end - begin)


class Stretch(NamedTuple):
    """One visit to one sentence's box, between two times of a path that runs from 0 to 1."""

    start: Fraction
    stop: Fraction
    tokens: tuple[int, ...]
    bits: float

    @property
    def share(self) -> Fraction:
        return self.stop - self.start


class Crossing(NamedTuple):
    stretches: list[Stretch]  # in the path's order
    selection: bool  # too many boxes to list: these hold evenly spaced points

    @property
    def covered(self) -> Fraction:
        return sum((stretch.share for stretch in self.stretches), ZERO)


def walk_path(model: LanguageModel, path: Path, probes: int = 101, most: int = 300) -> Crossing:
    """Return up to `most` boxes that a path crosses, or an even selection, from end to end."""
    found = _probe(model, path, [Fraction(i, probes - 1) for i in range(probes)])
    if sum(stretch.share for stretch in found) < _LISTABLE:
        return Crossing(sorted(found), selection=True)
    for _ in range(_ROUNDS):
        gaps = [(b.start - a.stop, a.stop) for a, b in pairwise(sorted(found))]
        widest = sorted((gap for gap in gaps if gap[0] >= _SLIVER), reverse=True)
        times = [start + width / 2 for width, start in widest[: max(0, most - len(found))]]
        found |= _probe(model, path, times)
    return Crossing(sorted(found), selection=False)


def _probe(model: LanguageModel, path: Path, times: Sequence[Fraction]) -> set[Stretch]:
    found: list[Stretch] = []
    routes = decode_all(model, Points.of([path.at(t) for t in times]))
    for t, slabs, tokens in zip(times, routes, routes.sentences(), strict=True):
        if not (found and found[-1].tokens == tokens and found[-1].start <= t <= found[-1].stop):
            box = cut_cube(slabs, len(path.corners[0]))
            found.append(Stretch(*path.stay(box, t, len(slabs)), tokens, box.bits))
    # A box that is only touched in passing does not count, unless the path ends in it.
    return {stretch for stretch in found if stretch.share or stretch.start in (0, 1)}
