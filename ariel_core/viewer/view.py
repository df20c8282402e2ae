"""What Python knows of a map's view, and the few moves that it makes itself.

The viewer owns the view, and its link holds all of it. A move here changes some parts of that link
and leaves the others, such as the pins, as the viewer wrote them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Self
from urllib.parse import parse_qs, urlencode

from pydantic import Field, model_validator

from ariel_core.coding.box import HALF, Box, Point
from ariel_core.coding.points import decimal_text, shorten
from ariel_core.engine.engine import ModelSpec
from ariel_core.engine.framing import frame, telling_axes
from ariel_core.engine.paths import Path
from ariel_core.engine.questions import MAX_CORNERS, Coordinates, CubeSlice, Painted
from ariel_core.models.shapes import Schema
from ariel_core.probabilities.events import PhraseRelation
from ariel_core.recordings.making.explorer import Focus
from ariel_core.search.window import WHOLE, CubePlane, Window
from ariel_core.viewer.stage import write_window

_NEIGHBOURS = (5, 11)  # how many boxes of the same size fit across and up, as in the viewer
_USUAL = "probability"  # of the colourings
_RELATIONS: tuple[PhraseRelation, ...] = ("starts", "contains")  # of painted words
_ALONG = 9  # points of a line that are recorded
_OF_ONE_SIDE = (*ModelSpec.model_fields.keys() - {"name"}, "model", "window", "point")


class Other(Schema):
    """The second map of a pair, which shares the first one's plane."""

    model: ModelSpec
    slice: CubeSlice


class ViewReport(Schema):
    """The view as `web/hosts/python.ts` sends it."""

    moves: int = 0  # in a notebook, how often Python had moved the map
    link: str
    model: ModelSpec
    slice: CubeSlice
    point: Coordinates | None
    pins: Annotated[tuple[Coordinates, ...], Field(max_length=26)] = ()
    corners: Annotated[tuple[Coordinates, ...], Field(max_length=MAX_CORNERS)]
    lengths: tuple[int, ...]
    other: Other | None = None

    @model_validator(mode="after")
    def _check_marks(self) -> Self:
        points = filter(None, [self.point, *self.pins, *self.corners])
        if any(len(point) != len(self.slice.anchor) for point in points):
            raise ValueError("its points have different dimensions")
        if self.corners and (len(self.lengths) != len(self.corners) - 1 or min(self.lengths) < 1):
            raise ValueError("its line needs a length for each leg")
        return self


@dataclass(frozen=True)
class View:
    link: str
    model: ModelSpec
    plane: CubePlane
    window: Window = WHOLE
    point: Point | None = None
    line: Path | None = None
    pins: tuple[Point, ...] = ()
    other: tuple[ModelSpec, Window] | None = None  # the second map of a pair

    @classmethod
    def whole(cls, model: ModelSpec, dim: int) -> Self:
        options = model.model_dump(exclude={"name"}, exclude_defaults=True)
        link = urlencode({"v": 5, "model": model.name, "d": dim, "colour": _USUAL, **options})
        plane = CubePlane((HALF,) * dim, (0, 1)[:dim])
        return cls(link, model, plane)._looking_at(plane, WHOLE)

    @classmethod
    def reported(cls, report: ViewReport) -> Self:
        line = Path(report.corners, report.lengths) if report.corners else None
        at, second = report.slice, report.other
        other = (second.model, second.slice.window) if second else None
        marks = report.point, line, report.pins
        return cls(report.link, report.model, at.plane, at.window, *marks, other)

    @property
    def dim(self) -> int:
        return len(self.plane.anchor)

    @property
    def colour(self) -> str:
        return parse_qs(self.link).get("colour", [_USUAL])[0]

    @property
    def choices(self) -> tuple[str, ...]:
        """The answers to colour by. With none, each text is its own answer."""
        return tuple(parse_qs(self.link).get("choice", ()))

    @property
    def picked(self) -> str | None:
        """The name of the bar whose boxes are picked out, if any is."""
        return parse_qs(self.link).get("pick", [None])[0]

    @property
    def event(self) -> Painted | None:
        """The event that is painted, if any is."""
        parts = parse_qs(self.link)
        relation = next((name for name in _RELATIONS if name in parts), None)
        return relation and Painted(relation=relation, phrases=tuple(parts[relation]))

    @property
    def focus(self) -> Focus:
        """What a recording must cover: the window, the marked points, and some along the line."""
        times = [Fraction(i, _ALONG - 1) for i in range(_ALONG)]
        along = list(map(self.line.at, times)) if self.line else []
        return Focus(self.plane, self.window, [*filter(None, [self.point]), *self.pins, *along])

    def painting(self, event: Painted | None) -> Self:
        parts: dict[str, list[str]] = {name: [] for name in _RELATIONS}
        if event:
            parts |= {event.relation: list(event.phrases), "panel": ["measure"]}
        return self._with_link(**parts)

    def by_answer(self, choices: Sequence[str]) -> Self:
        """Colour by answer. With no `panel`, the one with the bars opens."""
        parts = {"colour": ["answer"], "choice": list(choices), "pick": [], "panel": []}
        return self.painting(None)._with_link(**parts)

    def beside(self, other: "View") -> Self:
        """Pair this map with another of the whole square, and colour both by what changed."""
        parts = {f"b_{name}": v for name, v in parse_qs(other.link).items() if name in _OF_ONE_SIDE}
        return replace(self, other=(other.model, other.window))._with_link(
            **parts, colour=["change"]
        )

    def swapped(self) -> Self:
        """Swap the two maps of a pair. The point, line and pins are then in the link alone."""
        if not self.other:
            return self
        names = {name: f"b_{name}" for name in _OF_ONE_SIDE}
        names |= {second: first for first, second in names.items()}
        parts = {names.get(name, name): texts for name, texts in parse_qs(self.link).items()}
        link, (model, window) = urlencode(parts, doseq=True), self.other
        return type(self)(link, model, self.plane, window, other=(self.model, self.window))

    def recorded_as(self, name: str) -> Self:
        """Move to the same place in a recording that was made with this prompt and reshaping."""
        options: dict[str, list[str]] = {option: [] for option in ModelSpec.model_fields}
        return replace(self, model=ModelSpec(name=name))._with_link(**options, model=[name])

    def without_a_parser(self) -> Self:
        """Drop any colouring by a grammar, which a page with no Python cannot do."""
        needs_one = self.colour in ("adjectives", "grammar")
        return self._with_link(colour=[_USUAL]) if needs_one else self

    def around(self, point: Point, box: Box) -> Self:
        """Look at the slice through a point, with its box among its neighbours."""
        axes = telling_axes(box) if self.dim > 2 else self.plane.axes
        return self._looking_at(CubePlane(point, axes), frame([box], axes, _NEIGHBOURS))

    def reading(self, point: Point | None) -> Self:
        return replace(self, point=point)._with_link(point=[_write_point(point)] if point else [])

    def joining(self, ends: tuple[Point, Point], boxes: list[Box]) -> Self:
        """Draw a line, and frame the boxes of its ends. With no `panel`, the line's own opens."""
        axes = self.plane.axes
        moved = self.without_line()._looking_at(CubePlane(ends[0], axes), frame(boxes, axes))
        return replace(moved, line=Path(ends))._with_link(
            end=list(map(_write_point, ends)), panel=[]
        )

    def without_line(self) -> Self:
        return replace(self, line=None)._with_link(end=[], drawn=[], stroke=[])

    def _looking_at(self, plane: CubePlane, window: Window) -> Self:
        """Move to a window of a slice. A freehand line stays behind on the slice that it is on."""
        is_left = self.dim > 2 and "stroke" in parse_qs(self.link)
        view = replace(self.without_line() if is_left else self, plane=plane, window=window)
        axes = "_".join(map(str, plane.axes))
        return view._with_link(
            at=[_write_point(plane.anchor)], axes=[axes], window=[write_window(window)]
        )

    def _with_link(self, **parts: list[str]) -> Self:
        """Replace parts of the link. An empty list removes one."""
        return replace(self, link=urlencode(parse_qs(self.link) | parts, doseq=True))


def as_decimals(point: Point, box: Box) -> Point:
    """Return a point in finite decimals, for a link. 1/3 moves up a little, within its box."""

    def finite(x: Fraction, high: Fraction) -> Fraction:
        if 10 ** x.denominator.bit_length() % x.denominator == 0:
            return x
        step = (high - x) / 10**6
        return shorten(x + step, step)

    return tuple(map(finite, point, box.high))


def _write_point(point: Point) -> str:
    return "_".join(map(decimal_text, point))
