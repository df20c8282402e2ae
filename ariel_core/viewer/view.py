"""What Python knows of a map's view, and the few moves that it makes itself.

The viewer owns the view, and its link holds all of it. A move here changes some parts of that link
and leaves the others, such as the pins, as the viewer wrote them.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self
from urllib.parse import parse_qs, urlencode

from ariel_core.coding.box import HALF, Box, Point
from ariel_core.coding.points import decimal_text, shorten
from ariel_core.mapping.engine import Choice
from ariel_core.mapping.framing import frame, telling_axes
from ariel_core.mapping.paths import Path
from ariel_core.mapping.questions import Coordinates, Slice
from ariel_core.mapping.window import WHOLE, Plane, Window
from ariel_core.models.shapes import Record
from ariel_core.viewer.stage import write_window

_NEIGHBOURS = (5, 11)  # how many boxes of the same size fit across and up, as in the viewer


class Report(Record):
    """The view as `web/hosts/notebook.ts` sends it."""

    moves: int
    link: str
    model: Choice
    slice: Slice
    point: Coordinates | None
    corners: tuple[Coordinates, ...]
    lengths: tuple[int, ...]


@dataclass(frozen=True)
class View:
    link: str
    model: Choice
    plane: Plane
    window: Window = WHOLE
    point: Point | None = None
    line: Path | None = None

    @classmethod
    def whole(cls, model: Choice, dim: int) -> Self:
        options = model.model_dump(exclude={"name"}, exclude_defaults=True)
        link = urlencode({"v": 3, "model": model.name, "d": dim, **options})
        plane = Plane((HALF,) * dim, (0, 1)[:dim])
        return cls(link, model, plane)._looking(plane, WHOLE)

    @classmethod
    def reported(cls, report: Report) -> Self:
        line = Path(report.corners, report.lengths) if report.corners else None
        at = report.slice
        return cls(report.link, report.model, at.plane, at.window, report.point, line)

    @property
    def dim(self) -> int:
        return len(self.plane.anchor)

    def around(self, point: Point, box: Box) -> Self:
        """The slice through the point, with its box among its neighbours."""
        axes = telling_axes(box) if self.dim > 2 else self.plane.axes
        return self._looking(Plane(point, axes), frame([box], axes, _NEIGHBOURS))

    def reading(self, point: Point | None) -> Self:
        return replace(self, point=point)._linking(point=[_written(point)] if point else [])

    def joining(self, ends: tuple[Point, Point], boxes: list[Box]) -> Self:
        axes = self.plane.axes
        moved = self.without_line()._looking(Plane(ends[0], axes), frame(boxes, axes))
        return replace(moved, line=Path(ends))._linking(end=list(map(_written, ends)))

    def without_line(self) -> Self:
        return replace(self, line=None)._linking(end=[], drawn=[], stroke=[])

    def _looking(self, plane: Plane, window: Window) -> Self:
        """A drawn line belongs to the slice that it was drawn on, and is left behind with it."""
        is_left = self.dim > 2 and "stroke" in parse_qs(self.link)
        view = replace(self.without_line() if is_left else self, plane=plane, window=window)
        axes = "_".join(map(str, plane.axes))
        return view._linking(
            at=[_written(plane.anchor)], axes=[axes], window=[write_window(window)]
        )

    def _linking(self, **parts: list[str]) -> Self:
        return replace(self, link=urlencode(parse_qs(self.link) | parts, doseq=True))


def as_decimals(point: Point, box: Box) -> Point:
    """A link holds finite decimals. A coordinate such as 1/3 moves up a little, within its box."""

    def finite(x: Fraction, high: Fraction) -> Fraction:
        if 10 ** x.denominator.bit_length() % x.denominator == 0:
            return x
        step = (high - x) / 10**6
        return shorten(x + step, step)

    return tuple(map(finite, point, box.high))


def _written(point: Point) -> str:
    return "_".join(map(decimal_text, point))
