"""Everything that the map page shows, as one immutable value."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ariel_core.coding.box import Point
from ariel_core.coding.paths import Path
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.coding.window import Plane, Window

COLOURINGS = {
    "probability": "Probability",
    "length": "Length",
    "adjectives": "Adjective count",
    "grammar": "Grammaticality",
}
MAX_PINS = 26
MAX_CORNERS = 200


class Model(NamedTuple):
    name: str
    prompt: str = ""  # these two are for hub models alone
    stop: bool = False
    shaping: Shaping = PLAIN


@dataclass(frozen=True)
class Stroke:
    """A path drawn on the plane: pixels from the lower left of a canvas that showed `window`."""

    window: Window
    size: tuple[int, int]
    corners: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class View:
    model: Model
    plane: Plane
    window: Window
    colour: str = "probability"
    point: Point | None = None  # the one being read
    pins: tuple[Point, ...] = ()
    line: Stroke | tuple[Point, Point] | None = None

    @property
    def dim(self) -> int:
        return len(self.plane.anchor)

    @property
    def settings(self) -> object:
        """What the controls above the map show."""
        return self.model, self.plane, self.colour

    @property
    def centre(self) -> Point:
        return self.plane.point(self.window, (0.5, 0.5))

    @property
    def path(self) -> Path | None:
        """The line in the cube. A stroke's legs count for their length on the screen."""
        if not isinstance(self.line, Stroke):
            return self.line and Path(self.line)
        (width, height), pixels = self.line.size, self.line.corners
        shares = [(Fraction(x, width), Fraction(y, height)) for x, y in pixels]
        return Path(
            corners=tuple(self.plane.point(self.line.window, share) for share in shares),
            lengths=tuple(max(1, round(100 * math.dist(a, b))) for a, b in pairwise(pixels)),
        )
