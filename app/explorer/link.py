"""A view as the query of a URL, exactly. `docs/formats.md` describes the format."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import TypeVar
from urllib.parse import urlencode

from ariel_core import ArielError
from ariel_core.coding.box import Point
from ariel_core.coding.points import MAX_DIM, as_point, check_dim, coordinate, decimal_text
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.coding.window import Plane, Range, Window
from ariel_core.errors import located, quoted
from explorer import models, moves
from explorer.view import MAX_CORNERS, MAX_PINS, Model, Stroke, View

T = TypeVar("T")
Query = dict[str, list[str]]
VERSION = 2  # a view that version 1 can hold is still written in it
MAX_LENGTH = 60_000  # characters; the server turns a request of 64 KB away


def write(view: View) -> Query:
    settings = view.model.shaping._asdict().items()
    shaping = {name: [str(value)] for name, value in settings if value != getattr(PLAIN, name)}
    query = {
        "v": ["2" if shaping else "1"],
        "model": [view.model.name],
        "prompt": [view.model.prompt] if view.model.prompt else [],
        "stop": ["1"] if view.model.stop else [],
        **shaping,
        "d": [str(view.dim)],
        "axes": [_join(view.plane.axes)],
        "colour": [view.colour],
        "window": [write_window(view.window)],
        "at": [_write_point(view.plane.anchor)],
        "point": [_write_point(view.point)] if view.point else [],
        "pin": [_write_point(pin) for pin in view.pins],
    }
    if isinstance(view.line, Stroke):
        query["drawn"] = [write_window(view.line.window)]
        query["stroke"] = [_join(n for pair in (view.line.size, *view.line.corners) for n in pair)]
    elif view.line:
        query["end"] = [_write_point(end) for end in view.line]
    query = {name: values for name, values in query.items() if values}
    _check_length(query, "That would make this view's link", "Remove some pins, or zoom out.")
    return query


def read(query: Mapping[str, list[str]]) -> View:
    """The view of a link. What a link leaves out is as in the opening view."""
    _check_length(query, "The link is", "Copy it afresh.")

    def each(name: str, parse: Callable[[str], T], most: int = 1) -> list[T]:
        with located(f"The link's '{name}' is broken"):
            if len(query.get(name, [])) > most:
                raise ArielError(f"there are more than {most} of it.")
            return [parse(text) for text in query.get(name, [])]

    def one(name: str, parse: Callable[[str], T], default: T) -> T:
        return (each(name, parse) or [default])[0]

    def point(text: str) -> Point:
        return _read_point(text, view.dim)

    one("v", _check_version, None)
    dim = one("d", lambda text: check_dim(*_integers(text, 1)), None)
    model = Model(one("model", str, "toy"))
    if models.is_hub(model.name):
        model = Model(model.name, one("prompt", str, ""), one("stop", _read_switch, False))
    shaping = {name: value for name in PLAIN._fields for value in each(name, _read_number)}
    with located("The link is broken"):
        model = model._replace(shaping=Shaping.checked(**shaping))
    view = moves.opening(model, dim)
    view = one("sentence", lambda text: moves.fly(view, text), view)
    axes = one("axes", lambda text: _read_axes(text, view.dim), view.plane.axes)
    drawn = one("drawn", read_window, None)
    ends = each("end", point, most=2)
    if len(ends) == 1:
        raise ArielError("The link's 'end' is broken: a line has two ends, and one is missing.")
    stroke = one("stroke", lambda text: read_stroke(text, drawn), None)
    return replace(
        view,
        plane=Plane(one("at", point, view.plane.anchor), axes),
        window=one("window", read_window, view.window),
        colour=one("colour", lambda text: _read_colour(text, view.model), view.colour),
        point=one("point", point, None if "at" in query else view.point),
        pins=tuple(dict.fromkeys(each("pin", point, MAX_PINS))),
        line=(ends[0], ends[1]) if ends else stroke,
    )


def write_window(window: Window) -> str:
    return _join(decimal_text(end) for reach in window for end in reach)


def read_window(text: str) -> Window:
    ends = [coordinate(end) for end in text.split("_")]
    if len(ends) != 4 or ends[0] >= ends[1] or ends[2] >= ends[3]:
        raise ArielError("a window is four numbers: left below right, then bottom below top.")
    return Range(*ends[:2]), Range(*ends[2:])


def read_stroke(text: str, window: Window | None) -> Stroke:
    numbers = _integers(text)
    if window is None:
        raise ArielError("'drawn', the window that it was drawn in, is missing.")
    if len(numbers) % 2 or not 6 <= len(numbers) <= 2 * MAX_CORNERS + 2 or 0 in numbers[:2]:
        raise ArielError(f"a stroke is a canvas size and then from 2 to {MAX_CORNERS} corners.")
    size, *corners = zip(numbers[::2], numbers[1::2], strict=True)
    return Stroke(window, size, tuple(corners))


def _join(items: Iterable[object]) -> str:
    return "_".join(map(str, items))


def _write_point(point: Sequence[Fraction]) -> str:
    runs = ((decimal_text(x), len(list(same))) for x, same in groupby(point))
    return _join(text if times == 1 else f"{text}x{times}" for text, times in runs)


def _read_point(text: str, dim: int) -> Point:
    values: list[str] = []
    for run in text.split("_"):
        value, repeated, times = run.partition("x")
        values += [value] * (_integers(times, 1)[0] if repeated else 1)
        if len(values) > MAX_DIM:
            raise ArielError(f"a point has {dim} coordinates, and this has over {MAX_DIM}.")
    return as_point(values, dim)


def _integers(text: str, count: int | None = None) -> list[int]:
    parts = text.split("_")
    if count not in (None, len(parts)) or not all(re.fullmatch("[0-9]{1,5}", n) for n in parts):
        expected = "a whole number" if count == 1 else f"{count or 'a row of'} whole numbers"
        raise ArielError(f"{quoted(text)} is not {expected} below 100,000.")
    return [int(part) for part in parts]


def _read_axes(text: str, dim: int) -> tuple[int, ...]:
    axes = _integers(text, min(dim, 2))
    if max(axes) >= dim or len(set(axes)) < len(axes):
        raise ArielError(f"the axes must differ, and be from 0 to {dim - 1}.")
    return tuple(axes)


def _read_number(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,10}(\.[0-9]{0,20})?(e-[0-9]{1,3})?", text):
        raise ArielError(f"{quoted(text)} is not a number.")
    return int(text) if text.isdigit() else float(text)


def _read_switch(text: str) -> bool:
    if text not in ("0", "1"):
        raise ArielError(f"{quoted(text)} is neither 0 nor 1.")
    return text == "1"


def _read_colour(name: str, model: Model) -> str:
    choices = models.colourings(models.get(model))
    if name not in choices:
        raise ArielError(f"{quoted(name)} is not one of {', '.join(choices)}.")
    return name


def _check_version(text: str) -> None:
    if not 1 <= _integers(text, 1)[0] <= VERSION:
        raise ArielError(f"this release reads versions 1 to {VERSION}. Upgrade AriEL Explorer.")


def _check_length(query: Mapping[str, list[str]], subject: str, way_out: str) -> None:
    if len(urlencode(query, doseq=True)) > MAX_LENGTH:
        raise ArielError(f"{subject} longer than the limit of {MAX_LENGTH:,} characters. {way_out}")
