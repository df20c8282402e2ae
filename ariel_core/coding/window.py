"""Where the map is looking: a plane through the cube, and an exact window on that plane."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ariel_core.coding.box import ONE, ZERO, Point
from ariel_core.coding.points import shorten

_GRAIN = 100_000  # a rounded coordinate moves by at most 1/_GRAIN of the window


class Range(NamedTuple):
    """A window's reach on one axis. Both ends are finite decimals, so a link holds them exactly."""

    low: Fraction = ZERO
    high: Fraction = ONE

    @property
    def width(self) -> Fraction:
        return self.high - self.low

    @classmethod
    def around(cls, centre: Fraction, width: Fraction) -> "Range":
        """A range of about this width and centre, pushed inside [0, 1]."""
        if width >= 1:
            return cls()
        low = min(max(centre - width / 2, ZERO), 1 - width)
        return cls(shorten(low, width / _GRAIN), shorten(low + width, width / _GRAIN))

    def at(self, share: float | Fraction) -> Fraction:
        """The coordinate this share of the way along, kept inside [0, 1]."""
        exact = self.low + Fraction(share) * self.width
        return min(max(shorten(exact, self.width / _GRAIN), ZERO), ONE)

    def part(self, start: float, stop: float) -> "Range":
        """The range between two shares of this one: within 0 and 1 to zoom in, beyond to leave.

        >>> [float(end) for end in Range().part(0.25, 0.5).part(-1, 1)]
        [0.0, 0.5]
        """
        first, last = Fraction(start), Fraction(stop)
        return self.around(self.low + (first + last) / 2 * self.width, (last - first) * self.width)

    def spanning(self, other: "Range") -> "Range":
        """A range that holds both, with a margin."""
        low, high = min(self.low, other.low), max(self.high, other.high)
        return self.around((low + high) / 2, (high - low) * Fraction(5, 4))

    def share(self, x: Fraction, limit: int = 10**9) -> float:
        """How far along x lies. Far outside counts as `limit`, which a float can hold."""
        return float(min(max((x - self.low) / self.width, Fraction(-limit)), Fraction(limit)))


Window = tuple[Range, Range]  # across, then up
WHOLE: Window = (Range(), Range())


@dataclass(frozen=True)
class Plane:
    """The plane through `anchor` along `axes`: two of them, or one where the cube has no more."""

    anchor: Point
    axes: tuple[int, ...]

    def point(self, window: Window, shares: Sequence[float | Fraction]) -> Point:
        """The point of the cube at a place in the window."""
        point = list(self.anchor)
        for axis, reach, share in zip(self.axes, window, shares, strict=False):
            point[axis] = reach.at(share)
        return tuple(point)

    def shares(self, window: Window, point: Point) -> tuple[float, float]:
        """The place in the window of a point's shadow on the plane."""
        up = window[1].share(point[self.axes[1]]) if len(self.axes) > 1 else 0.5
        return window[0].share(point[self.axes[0]]), up

    def holds(self, point: Point) -> bool:
        return all(x == self.anchor[axis] for axis, x in enumerate(point) if axis not in self.axes)
