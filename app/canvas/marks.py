"""Things drawn over the boxes. What is off the plane shows as its shadow, hollow or dashed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ariel_core.coding.box import Box, Point
from ariel_core.coding.window import Plane, Window

Mark = dict[str, Any]


@dataclass(frozen=True)
class Pen:
    plane: Plane
    window: Window

    def _mark(self, shape: str, points: Sequence[Point], label: str = "") -> Mark:
        return {
            "shape": shape,
            "at": [self.plane.shares(self.window, point) for point in points],
            "shadow": shape != "box" and not all(map(self.plane.holds, points)),
            "label": label,
        }

    def dot(self, point: Point) -> Mark:
        return self._mark("dot", [point])

    def pin(self, point: Point, label: str) -> Mark:
        return self._mark("pin", [point], label)

    def badge(self, point: Point, label: str) -> Mark:
        """A number that is left out if it would cover an earlier one."""
        return self._mark("badge", [point], label)

    def line(self, corners: Sequence[Point]) -> Mark:
        return self._mark("line", corners)

    def specks(self, points: Sequence[Point]) -> Mark:
        return self._mark("specks", points)

    def candidate(self, box: Box, label: str, *, kept: bool) -> Mark:
        """A numbered box: solid if a search kept it, and dashed if not."""
        return self.box(box) | {"shape": "candidate", "label": label, "shadow": not kept}

    def box(self, box: Box) -> Mark:
        mark = self._mark("box", [box.low, box.high])
        if len(self.plane.axes) == 1:
            mark["at"] = [(x, y) for y, (x, _) in enumerate(mark["at"])]
        return mark
