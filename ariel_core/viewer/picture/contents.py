"""What a picture of a view shows, as the Python engine gives it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from ariel_core.coding.box import Point
from ariel_core.engine.answers import answer
from ariel_core.engine.questions import CubeSlice, Explored, Painted, Probe, Question, Scene
from ariel_core.engine.regions import Region
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.probability import measure
from ariel_core.probabilities.spellings import Text
from ariel_core.probabilities.texts import probabilities_of
from ariel_core.probabilities.uniform import uniform_numbers
from ariel_core.probabilities.wording import in_short
from ariel_core.search.window import CubePlane, Window
from ariel_core.viewer.picture.colours import Colours, add_districts, area, by_property
from ariel_core.viewer.picture.paints import UNEXPLORED, by_answer, by_change, by_event, change_of
from ariel_core.viewer.view import View

_THINNEST, _SMALLEST = 2, 80  # pixels of a slab that is drawn, and square ones of a box opened
_FAR = Fraction(1000)

WindowPlace = tuple[float, float]  # in the window, from its lower left
Subject = tuple[TextModel, View, str]  # one map of a picture, with its title


class Contents(NamedTuple):
    regions: list[Region]
    shared: int  # how many tokens all in view start with
    landmarks: list[Region]  # whole sentences, in the order in which they should get a label
    chosen: Region | None
    shows_percentages: bool  # in its labels, as a map of replies does


def contents_of(
    language: TextModel, view: View, size: tuple[float, float], answers: Painted | None = None
) -> Contents:
    """Ask the engine what a map of this size in pixels shows. A slow model is asked for less."""
    at = _slice(view.plane, view.window)
    ask: Callable[[Question], Any] = partial(answer, language)
    floor, breadth, steps = max(_SMALLEST / size[0] / size[1], 1e-4), 300, 1500
    if language.is_slow:
        floor, breadth, steps = 5e-3, 16, 64
    question = Scene(
        kind="scene",
        slice=at,
        thinnest=(_THINNEST / size[0], _THINNEST / size[1]),
        floor=floor,
        breadth=breadth,
        steps=steps,
        parse=view.colour in ("adjectives", "grammar"),
        event=view.event or answers,
    )
    scene = ask(question)
    add_districts(regions := scene["regions"])
    likely = (r for r in regions if r["kind"] == "sentence" and area(r) >= floor / 2)
    landmarks = sorted(likely, key=area, reverse=True)
    if language.has_gaps:
        landmarks += ask(Explored(kind="explored", slice=at, tiles=(5, 7)))
    elif any(region["kind"] in ("prefix", "band") for region in regions):
        places = _grid(2, 2) if language.is_slow else _grid(4, 9)
        landmarks += ask(Probe(kind="probe", slice=at, places=places))
    chosen = None
    if view.point and _is_in_view(view, view.point):
        through = _slice(CubePlane(view.point, view.plane.axes), view.window)
        exactly = _exact_place(view, view.point)  # a float could leave a thin box
        (chosen,) = ask(Probe.model_construct(slice=through, places=[exactly]))
    shows_percentages = language.has_gaps or language.vocabulary.unit == "token"
    return Contents(regions, len(scene["shared"]), landmarks, chosen, shows_percentages)


def colours_of(
    regions: Sequence[Region], subjects: Sequence[Subject], i: int, answers: Painted | None
) -> Colours:
    """Colour the regions of a picture's i-th map as its view says."""
    language, view, _ = subjects[i]
    if event := view.event:
        steps = 150 if language.is_slow else 2000
        results, _ = measure(language, event.for_model(language), steps, uniform_numbers())
        side = f" in {'AB'[i]}" if len(subjects) > 1 else ""
        names = [f"{p}: {in_short(r)}{side}" for p, r in zip(event.phrases, results, strict=True)]
        title = "Starts with" if event.relation == "starts" else "Contains"
        colours = by_event(regions, title, names)
    elif answers:
        colours = by_answer(regions, answers, view.picked)
    elif view.colour == "change":
        other, *_ = subjects[1 - i]
        add_changes(regions, language, other, is_second=i == 1)
        colours = by_change(regions)
    else:
        colours = by_property(regions, "probability" if view.colour == "answer" else view.colour)
    if any(region.get("ending") == "unexplored" for region in regions):
        colours.keys.append(UNEXPLORED)
    return colours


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
    for region, ours, theirs in sides:
        change = change_of(ours, theirs, region["bits"])
        region["change"] = -change if change and is_second else change


def place_of(view: View, point: Point) -> WindowPlace:
    """Return where a point's projection lies in the window. A far one is moved in, for floats."""
    across, up = (float(min(max(share, -_FAR), _FAR)) for share in _exact_place(view, point))
    return across, up


def _exact_place(view: View, point: Point) -> Any:
    pairs = zip(view.plane.axes, view.window, strict=False)
    return [*((point[axis] - at.low) / at.width for axis, at in pairs), Fraction(1, 2)][:2]


def _is_in_view(view: View, point: Point) -> bool:
    hidden = (axis for axis in range(view.dim) if axis not in view.plane.axes)
    is_on_the_plane = all(point[axis] == view.plane.anchor[axis] for axis in hidden)
    return is_on_the_plane and all(0 <= share <= 1 for share in place_of(view, point))


def _slice(plane: CubePlane, window: Window) -> CubeSlice:
    (left, right), (bottom, top) = window
    return CubeSlice(anchor=plane.anchor, axes=plane.axes, ends=(left, right, bottom, top))


def _grid(columns: int, rows: int) -> list[WindowPlace]:
    """Return staggered places, since the sentences of one column all start with the same word."""
    cells = product(range(columns), range(rows))
    return [((x + 0.1 + 0.8 * (0.618 * y % 1)) / columns, (y + 0.5) / rows) for x, y in cells]
