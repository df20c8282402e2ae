"""Each thing that a visitor can do, as a function from a view to the next one."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from ariel_core import ArielError
from ariel_core.analysis.framing import frame, frame_prefix, prefix_box, telling_axes
from ariel_core.coding.batch import Points
from ariel_core.coding.box import Box, Point
from ariel_core.coding.points import DEFAULT_DIM, as_point, check_dim, short_centre, split_numbers
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.coding.window import WHOLE, Plane, Window
from explorer import models
from explorer.view import MAX_PINS, Model, Stroke, View

_FEW_BITS = 7  # a language of up to about 2^7 sentences is readable whole


def _box(model: Model, dim: int, sentence: str) -> Box:
    language = models.get(model)
    return language.boxes([language.tokens(sentence)], dim)[0]


def _look(view: View, plane: Plane, window: Window) -> View:
    """A stroke belongs to the plane that it was drawn on, and is left behind with it."""
    same = plane.axes == view.plane.axes and view.plane.holds(plane.anchor)
    line = view.line if same or not isinstance(view.line, Stroke) else None
    return replace(view, plane=plane, window=window, line=line)


def opening(model: Model, dim: int | None = None) -> View:
    """The model's example sentence among its neighbours. A table of counts fits in a square."""
    if model.shaping != PLAIN:  # the example may have been cut away, so read what took its place
        plain = opening(model._replace(shaping=PLAIN), dim)
        return _around(model, prefix_box(models.get(model).model, plain.plane.anchor))
    language = models.get(model)
    dim = check_dim((2 if language.is_counted else DEFAULT_DIM) if dim is None else dim)
    box = _box(model, dim, language.example)
    view = _around(model, box)
    return set_window(view) if language.is_counted and box.bits < _FEW_BITS else view


def _around(model: Model, box: Box) -> View:
    point, axes = short_centre(box), telling_axes(box)
    return View(model, Plane(point, axes), frame(box, axes), point=point)


def start(view: View) -> View:
    home = opening(view.model, view.dim)
    return _look(view, home.plane, home.window)


def set_model(view: View, name: str) -> View:
    """Points mean nothing under another model, so they stay behind."""
    fresh = opening(models.chosen(name))
    keeps_colour = view.colour in models.colourings(models.get(fresh.model))
    return replace(fresh, colour=view.colour) if keeps_colour else fresh


def set_option(view: View, option: str, value: Any) -> View:
    """A hub model's prompt or stop rule. Each moves every border, as a new model does."""
    return replace(opening(view.model._replace(**{option: value}), view.dim), colour=view.colour)


def set_shaping(view: View, option: str, value: float) -> View:
    """The borders move under a view that stays where it is. A top-k of 0 is none."""
    settings = view.model.shaping._asdict() | {option: value or None}
    return replace(view, model=view.model._replace(shaping=Shaping.checked(**settings)))


def set_dim(view: View, dim: int) -> View:
    """The sentences being read and pinned come along to the new cube."""
    language = models.get(view.model)
    ends = view.line if isinstance(view.line, tuple) else ()
    found = language.decode(Points.of([view.point or view.centre, *view.pins, *ends]))
    read, *boxes = language.boxes(found.sentences(), check_dim(dim))
    points = tuple(map(short_centre, boxes))
    line = (points[-2], points[-1]) if ends else None
    pins = points[: len(view.pins)]
    return replace(_around(view.model, read), colour=view.colour, pins=pins, line=line)


def set_axis(view: View, side: int, axis: int) -> View:
    """Turn the plane about the point being read. Choosing the other side's axis swaps the two."""
    axes = [view.plane.axes[side] if shown == axis else shown for shown in view.plane.axes]
    axes[side] = axis
    pivot = view.point if view.point and view.plane.holds(view.point) else view.centre
    box = prefix_box(models.get(view.model).model, pivot)
    return _look(view, Plane(pivot, tuple(axes)), frame(box, axes))


def set_coordinate(view: View, axis: int, value: float) -> View:
    anchor = view.plane.anchor
    moved = (*anchor[:axis], Fraction(str(round(value, 6))), *anchor[axis + 1 :])
    return _look(view, replace(view.plane, anchor=moved), view.window)


def set_colour(view: View, colour: str) -> View:
    return replace(view, colour=colour)


def set_window(view: View, window: Window = WHOLE) -> View:
    return replace(view, window=window)


def show_prefix(view: View, length: int) -> View:
    model = models.get(view.model).model
    return replace(view, window=frame_prefix(model, view.plane, view.window, length))


def visit(view: View, point: Point) -> View:
    """Read a point, with the plane through it and its box in the middle."""
    box = prefix_box(models.get(view.model).model, point)
    moved = _look(view, replace(view.plane, anchor=point), frame(box, view.plane.axes))
    return replace(moved, point=point)


def fly(view: View, sentence: str) -> View:
    if not sentence.strip():
        raise ArielError(f"Type a sentence first, such as “{models.get(view.model).example}”.")
    return visit(view, short_centre(_box(view.model, view.dim, sentence)))


def type_point(view: View, numbers: str) -> View:
    return visit(view, as_point(split_numbers(numbers), view.dim))


def click(view: View, shares: tuple[float, float]) -> View:
    return replace(view, point=view.plane.point(view.window, shares))


def set_line(view: View, line: Stroke | None) -> View:
    return replace(view, line=line)


def join(view: View, first: str, second: str) -> View:
    """The straight line between two sentences, with its shadow on the plane in view."""
    if not first.strip() or not second.strip():
        raise ArielError("A line needs a sentence at each end. Type both.")
    boxes = [_box(view.model, view.dim, sentence) for sentence in (first, second)]
    ends = short_centre(boxes[0]), short_centre(boxes[1])
    one, other = (frame(box, view.plane.axes) for box in boxes)
    window = one[0].spanning(other[0]), one[1].spanning(other[1])
    return replace(view, plane=replace(view.plane, anchor=ends[0]), window=window, line=ends)


def pin(view: View) -> View:
    if view.point is None or view.point in view.pins:
        return view
    if len(view.pins) == MAX_PINS:
        raise ArielError(f"The map holds {MAX_PINS} pins. Remove one first.")
    return replace(view, pins=(*view.pins, view.point))


def unpin(view: View, point: Point) -> View:
    return replace(view, pins=tuple(other for other in view.pins if other != point))
