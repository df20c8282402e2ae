"""Boxes of the unit cube, held as integers so that none is ever too thin."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ariel_core.coding.numbers import coordinate, coordinates_of, fraction, number
from ariel_core.errors import ArielError, quoted

Point = tuple[Fraction, ...]
ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)


class Slab(NamedTuple):
    """A token's part of a cut: from start / total to (start + weight) / total of the side."""

    token: int
    start: int
    weight: int
    total: int

    @property
    def share(self) -> float:
        return self.weight / self.total

    @property
    def bits(self) -> float:
        return math.log2(self.total / self.weight)


class Side(NamedTuple):
    """The interval from start / scale to (start + width) / scale."""

    start: int = 0
    width: int = 1
    scale: int = 1

    def narrow(self, slab: Slab) -> "Side":
        start = self.start * slab.total + self.width * slab.start
        return Side(start, self.width * slab.weight, self.scale * slab.total)

    def holds(self, x: Fraction | float) -> bool:
        """Return whether x is in the interval, which has its upper end only if that is 1."""
        top, bottom = x.as_integer_ratio()
        stop = self.start + self.width
        if top == bottom:
            return stop == self.scale
        return self.start * bottom <= top * self.scale < stop * bottom


@dataclass(frozen=True, repr=False)
class Box:
    """A box of [0, 1]^dim, whose `low`, `high` and `centre` are exact. `point in box` works.

    It holds its low faces, and a high face only where that is at 1.
    """

    dim: int
    _sides: tuple[Side, ...] = ()  # of the first axes; the others have not been cut

    def _at(self, share: Fraction) -> Point:
        """Return the point that lies this share of the way along every side."""
        top, bottom = share.as_integer_ratio()
        cut = (fraction(s.start * bottom + s.width * top, s.scale * bottom) for s in self._sides)
        return (*cut, *[share] * (self.dim - len(self._sides)))

    @property
    def low(self) -> Point:
        return self._at(ZERO)

    @property
    def centre(self) -> Point:
        return self._at(HALF)

    @property
    def high(self) -> Point:
        return self._at(ONE)

    @property
    def volume(self) -> Fraction:
        """The sentence's probability."""
        widths = math.prod(side.width for side in self._sides)
        return fraction(widths, math.prod(side.scale for side in self._sides))

    @property
    def bits(self) -> float:
        """-log2 of the volume, which may be far too small for a float."""
        return sum(math.log2(side.scale) - math.log2(side.width) for side in self._sides)

    def __contains__(self, point: object) -> bool:
        """Return whether a point, in any form that `decode` takes, lies in this box."""
        values = coordinates_of(point)
        for value in values:
            read = value if isinstance(value, float) else number(value)
            if read is None:
                raise ArielError(f"A point is a list of numbers, and this one has {quoted(value)}.")
            if not 0 <= read <= 1:
                return False
        sides = map(Side.holds, self._sides, map(coordinate, values))
        return len(values) == self.dim and all(sides)

    def __repr__(self) -> str:
        return f"Box(dim={self.dim}, bits={self.bits:.2f})"


def cut_cube(slabs: Iterable[Slab], dim: int) -> Box:
    """Return what is left of the cube when cut number i, along axis i mod dim, keeps slab i."""
    sides: dict[int, Side] = {}
    for i, slab in enumerate(slabs):
        sides[i % dim] = sides.get(i % dim, Side()).narrow(slab)
    return Box(dim, tuple(sides.values()))
