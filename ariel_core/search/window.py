"""Where the map is looking: a plane through the cube, and an exact window on that plane."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ariel_core.coding.box import ONE, ZERO, Point
from ariel_core.coding.points import shorten

_GRAIN = 100_000  # a rounded coordinate moves by at most 1/_GRAIN of the window


class Range(NamedTuple):
    """A window's ends on one axis. Both are finite decimals, so a link holds them exactly."""

    low: Fraction = ZERO
    high: Fraction = ONE

    @property
    def width(self) -> Fraction:
        return self.high - self.low

    @classmethod
    def around(cls, centre: Fraction, width: Fraction) -> "Range":
        """Return a range of about this width and centre, pushed inside [0, 1]."""
        if width >= 1:
            return cls()
        low = min(max(centre - width / 2, ZERO), 1 - width)
        return cls(shorten(low, width / _GRAIN), shorten(low + width, width / _GRAIN))


Window = tuple[Range, Range]  # across, then up
WHOLE: Window = (Range(), Range())


@dataclass(frozen=True)
class CubePlane:
    """The plane through `anchor` along `axes`: two of them, or one where the cube has no more."""

    anchor: Point
    axes: tuple[int, ...]

    def point(self, window: Window, shares: Sequence[float | Fraction]) -> Point:
        """Return the cube's point at a place in the window, which runs from 0 to 1 both ways."""
        point = list(self.anchor)
        for axis, reach, share in zip(self.axes, window, shares, strict=False):
            point[axis] = reach.low + Fraction(share) * reach.width
        return tuple(point)
