"""What a picture of a view shows, as the Python engine gives it."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from ariel_core.coding.box import Point
from ariel_core.engine import questions
from ariel_core.engine.answers import answer
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.spellings import Text
from ariel_core.probabilities.texts import probabilities_of
from ariel_core.search.window import Plane, Window
from ariel_core.viewer.picture.colours import Region, area
from ariel_core.viewer.picture.paints import change_of
from ariel_core.viewer.view import View

_THINNEST, _SMALLEST = 2, 80  # pixels of a slab that is drawn, and square ones of a box opened
_FAR = Fraction(1000)

Place = tuple[float, float]  # in the window, from its lower left


class Contents(NamedTuple):
    regions: list[Region]
    shared: int  # how many tokens all in view start with
    landmarks: list[Region]  # whole sentences, in the order in which they should get a label
    chosen: Region | None
    has_shares: bool  # as on a map of replies, whose labels give percentages


def contents_of(language: TextModel, view: View, size: tuple[float, float]) -> Contents:
    """`size` is the map's, in pixels. A slow model gets a coarser picture."""
    at = _slice(view.plane, view.window)

    def ask(question: questions.Question) -> Any:
        return answer(language, question)

    floor, breadth, steps = max(_SMALLEST / size[0] / size[1], 1e-4), 300, 1500
    if language.is_slow:
        floor, breadth, steps = 5e-3, 16, 64
    scene = ask(
        questions.Scene(
            kind="scene",
            slice=at,
            thinnest=(_THINNEST / size[0], _THINNEST / size[1]),
            floor=floor,
            breadth=breadth,
            steps=steps,
            parse=view.colour in ("adjectives", "grammar"),
            event=view.event,
        )
    )
    regions = scene["regions"]
    likely = (r for r in regions if r["kind"] == "sentence" and area(r) >= floor / 2)
    landmarks = sorted(likely, key=area, reverse=True)
    if language.has_gaps:
        landmarks += ask(questions.Explored(kind="recorded", slice=at, tiles=(5, 7)))
    elif any(region["kind"] in ("prefix", "band") for region in regions):
        places = _grid(2, 2) if language.is_slow else _grid(4, 9)
        landmarks += ask(questions.Probe(kind="probe", slice=at, places=places))
    chosen = None
    if view.point and _is_in_view(view, view.point):
        through = _slice(Plane(view.point, view.plane.axes), view.window)
        exactly = _shares(view, view.point)  # a float could leave a thin box, so it is not checked
        (chosen,) = ask(questions.Probe.model_construct(slice=through, places=[exactly]))
    has_shares = language.has_gaps or language.vocabulary.unit == "token"
    return Contents(regions, len(scene["shared"]), landmarks, chosen, has_shares)


def add_changes(
    regions: Sequence[Region], own: TextModel, other: TextModel, *, is_second: bool
) -> None:
    """Give the largest regions with a text their `change` from the first map to the second.

    It is the change of the text, of which a box may be just one spelling.
    """
    named = sorted((region for region in regions if "text" in region), key=area, reverse=True)
    named = named[: 40 if other.is_slow else 500]
    texts = [Text(r["text"], r["kind"] == "sentence" and "ending" not in r) for r in named]
    sides = zip(named, probabilities_of(own, texts), probabilities_of(other, texts), strict=True)
    for region, (ours, _), theirs in sides:
        change = change_of(-math.log2(ours) if ours else region["bits"], theirs)
        region["change"] = -change if change and is_second else change


def place_of(view: View, point: Point) -> Place:
    """Of a point's shadow on the slice. Far outside counts as a distance that a float can hold."""
    across, up = (float(min(max(share, -_FAR), _FAR)) for share in _shares(view, point))
    return across, up


def _shares(view: View, point: Point) -> Any:
    pairs = zip(view.plane.axes, view.window, strict=False)
    return [*((point[axis] - at.low) / at.width for axis, at in pairs), Fraction(1, 2)][:2]


def _is_in_view(view: View, point: Point) -> bool:
    hidden = (axis for axis in range(view.dim) if axis not in view.plane.axes)
    is_on_the_plane = all(point[axis] == view.plane.anchor[axis] for axis in hidden)
    return is_on_the_plane and all(0 <= share <= 1 for share in place_of(view, point))


def _slice(plane: Plane, window: Window) -> questions.Slice:
    (left, right), (bottom, top) = window
    return questions.Slice(anchor=plane.anchor, axes=plane.axes, ends=(left, right, bottom, top))


def _grid(columns: int, rows: int) -> list[Place]:
    """It is staggered, since the sentences of one column would all start with the same word."""
    cells = product(range(columns), range(rows))
    return [((x + 0.1 + 0.8 * (0.618 * y % 1)) / columns, (y + 0.5) / rows) for x, y in cells]
