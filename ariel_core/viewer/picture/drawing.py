"""Maps side by side as one picture: each with its title, boxes, labels, marks and axes; a key."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from string import ascii_uppercase
from typing import NamedTuple
from unicodedata import category

import shapely

from ariel_core.engine.probabilities import event_of
from ariel_core.errors import check_count
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.probability import measure
from ariel_core.probabilities.uniform import uniform_numbers
from ariel_core.probabilities.wording import in_short, percent
from ariel_core.search.window import Range
from ariel_core.text.normal_form import EMPTY_LABEL
from ariel_core.text.spelling import without_bytes
from ariel_core.viewer.picture import paints
from ariel_core.viewer.picture.colours import (
    Colours,
    Key,
    Region,
    Standing,
    area,
    colour,
    standings_of,
)
from ariel_core.viewer.picture.contents import (
    Contents,
    Place,
    add_changes,
    contents_of,
    place_of,
)
from ariel_core.viewer.picture.fonts import width_of
from ariel_core.viewer.picture.labels import Labeller
from ariel_core.viewer.picture.shapes import (
    ACCENT,
    FAINT_INK,
    LEADING,
    PIN,
    Block,
    Bounds,
    Dot,
    Line,
    Picture,
    Pixel,
    Text,
    wrapped,
)
from ariel_core.viewer.view import View

_USUAL_WIDTHS = {1: 640, 2: 880}  # by the number of maps
_STREETS = {0: 0, 1: 2.5, 2: 1.2}  # the gap around a box, by its level; later cuts leave 0.6
_FULL = 0.28  # the share of a map that type may cover
_LARGE = 0.04  # of the window: such a box holds no label but its own
_NAMED = 0.015  # of the window: the least area of a district with a name


class Subject(NamedTuple):
    language: TextModel
    view: View
    title: str


def draw(subjects: Sequence[Subject], width: int | None = None) -> Picture:
    """Type is 9 pixels in a column of a paper, and up to 12 in a wider picture."""
    width = _USUAL_WIDTHS[len(subjects)] if width is None else width
    width = check_count(width, "The width in pixels", 4000, least=240 * len(subjects))
    picture, column = Picture(width), width / len(subjects)
    size = min(max(column / 45, 9), 12)
    titles = [wrapped(_shown(each.title), (column - 2 * size) / size / 1.3) for each in subjects]
    top = size * (1.15 * LEADING * max(map(len, titles)) + 0.4)
    keys: dict[Key, None] = {}
    for i, (subject, title) in enumerate(zip(subjects, titles, strict=True)):
        frame = Bounds(i * column + 1.6 * size, top, column - 2 * size, 0.72 * column)
        picture.frames.append(frame)
        picture.texts.append(Text(tuple(title), (frame.x, top / 2), 1.15 * size, is_bold=True))
        contents = contents_of(subject.language, subject.view, (frame.width, frame.height))
        standings = standings_of(contents.regions)
        colours = _colours(subjects, i, contents.regions, standings)
        _paint(picture, frame, contents.regions, standings, colours)
        _write(picture, frame, size, subject.view, contents, standings)
        _caption_axes(picture, frame, size, subject, contents.shared)
        keys |= dict.fromkeys([Key(colours.title, "#ffffff")] * bool(colours.title) + colours.keys)
    picture.height = _key(picture, list(keys), (frame.y + frame.height + 1.9 * size), size)
    captions = filter(None, (subject.language.caption for subject in subjects))
    for credit in dict.fromkeys(caption.credit for caption in captions if caption.credit):
        _add_credit(picture, credit, 0.9 * size)
    return picture


def _colours(
    subjects: Sequence[Subject], i: int, regions: Sequence[Region], standings: Sequence[Standing]
) -> Colours:
    language, view, _ = subjects[i]
    if event := view.event:
        steps = 150 if language.is_slow else 2000
        results, _ = measure(language, event_of(language, event), steps, uniform_numbers())
        side = f" in {'AB'[i]}" * (len(subjects) > 1)
        names = [f"{p}: {in_short(r)}{side}" for p, r in zip(event.phrases, results, strict=True)]
        title = "Starts with" if event.relation == "starts" else "Contains"
        return paints.by_event(regions, names)._replace(title=title)
    if view.colour == "change":
        add_changes(regions, language, subjects[1 - i].language, is_second=bool(i))
        return paints.by_change(regions)
    return colour(regions, standings, view.colour)


def _shown(text: str) -> str:
    """On one line, and without what no font or XML file can hold."""
    text = without_bytes(text.replace("\n", " ↵ "))
    return "".join(" " if category(c) == "Zs" else c * c.isprintable() for c in text)


def _pixel(frame: Bounds, place: Place) -> Pixel:
    return frame.x + place[0] * frame.width, frame.y + (1 - place[1]) * frame.height


def _bounds(frame: Bounds, region: Region) -> Bounds:
    left, right, bottom, top = region["rect"]
    size = (right - left) * frame.width, (top - bottom) * frame.height
    return Bounds(*_pixel(frame, (left, top)), *size)


def _paint(
    picture: Picture,
    frame: Bounds,
    regions: Sequence[Region],
    standings: Sequence[Standing],
    colours: Colours,
) -> None:
    """The gaps between the blocks are the borders, and those of earlier cuts are wider."""

    def inset(start: float, length: float, around: tuple[float, float], street: float) -> Pixel:
        half, least, most = min(street, length / 4) / 2, around[0], sum(around)
        first = least if start <= least else start + half
        return first, (most if start + length >= most else start + length - half) - first

    plots: list[Bounds] = []  # what the streets leave of each region
    for region, (level, _), fill in zip(regions, standings, colours.fills, strict=True):
        box, street = _bounds(frame, region), _STREETS.get(level, 0.6)
        around = plots[region["parent"]] if region["parent"] >= 0 else frame
        x, width = inset(box.x, box.width, (around.x, around.width), street)
        y, height = inset(box.y, box.height, (around.y, around.height), street)
        plots.append(Bounds(x, y, width, height))
        block = Block(plots[-1], fill, region.get("ending") == "unexplored")
        if region.get("found") and region["kind"] != "parent":  # however thin, it must be seen
            thick = box.grown(max(0.6 - box.width, 0) / 2, max(0.6 - box.height, 0) / 2)
            picture.blocks.append(
                block._replace(bounds=thick) if min(width, height) < 0.6 else block
            )
        elif width > 0 and height > 0 and region["kind"] != "parent":
            picture.blocks.append(block)
        elif width > 0 and height > 0 and level == 2 and "found" not in region:
            picture.ground.append(block)
    picture.lines.append(Line(frame.outline, FAINT_INK, 0.7))


def _write(
    picture: Picture,
    frame: Bounds,
    size: float,
    view: View,
    contents: Contents,
    standings: Sequence[Standing],
) -> None:
    """The marks first, then the chosen sentence, the districts' names and the other sentences."""
    labeller = Labeller(picture, frame, size)
    _mark(picture, frame, size, view, labeller)

    def label(landmark: Region) -> str:
        has_a_share = contents.has_shares and area(landmark) >= 0.003 and landmark["bits"] < 13
        notes = [landmark.get("ending", ""), percent(2 ** -landmark["bits"]) * has_a_share]
        return " · ".join(filter(None, [_shown(landmark["text"]) or EMPTY_LABEL, *notes]))

    named = set()
    if contents.chosen and view.point:
        box, at = _bounds(frame, contents.chosen), _pixel(frame, place_of(view, view.point))
        picture.lines.append(Line(box.outline, ACCENT, 1.5))
        labeller.sentence(label(contents.chosen), box, ACCENT, at)
        labeller.reserve(box)
        named.add(contents.chosen["text"])
    for name, region in _names(contents, standings):
        labeller.name(name, _bounds(frame, region))
    for landmark in contents.landmarks:
        if labeller.covered < _FULL and landmark["text"] not in named:
            labeller.sentence(label(landmark), _bounds(frame, landmark))
            named.add(landmark["text"])
            if area(landmark) >= _LARGE:
                labeller.reserve(_bounds(frame, landmark))


def _mark(picture: Picture, frame: Bounds, size: float, view: View, labeller: Labeller) -> None:
    """The line and the pins, as far as they are in the window."""
    corners = [_pixel(frame, place_of(view, at)) for at in (view.line.corners if view.line else ())]
    inside = shapely.clip_by_rect(shapely.LineString(corners), *frame.outline[0], *frame.outline[2])
    for part in shapely.get_parts(inside):
        picture.lines.append(Line(list(part.coords), ACCENT, 2))
    for name, pin in zip(ascii_uppercase, view.pins, strict=False):
        at = _pixel(frame, place_of(view, pin))
        if frame.encloses(spot := Bounds(*at, 0, 0)):
            picture.dots.append(Dot(at, PIN, 0.7 * size))
            picture.texts.append(Text((name,), at, size, 0, "#ffffff", is_bold=True))
            labeller.reserve(spot.grown(0.7 * size, 0.7 * size))


def _names(contents: Contents, standings: Sequence[Standing]) -> Iterator[tuple[str, Region]]:
    """Each large district, by its last words. One that is all but one sentence needs no name."""
    regions = contents.regions
    sentences = [(r["text"], area(r)) for r in regions if r["kind"] == "sentence"]
    for region, (level, _) in zip(regions, standings, strict=True):
        text = region.get("text", "")
        if level != 1 or region["kind"] == "sentence" or not text or area(region) < _NAMED:
            continue
        if any(whole.startswith(text) and part > 0.75 * area(region) for whole, part in sentences):
            continue
        words = _shown(text).split()
        name = "… " * (len(words) > 3) + " ".join(words[-3:])
        share = f"{name}… {percent(2 ** -region['bits'])}"
        yield share if contents.has_shares else f"{name.upper()} …", region


def _caption_axes(
    picture: Picture, frame: Bounds, size: float, subject: Subject, shared: int
) -> None:
    """An axis decides every d-th token. Name the first of those on which the view is undecided."""
    view, (middle_x, middle_y) = subject.view, frame.centre
    anchors = (middle_x, frame.y + frame.height + 0.9 * size), (frame.x - 0.8 * size, middle_y)
    for side, axis in enumerate(view.plane.axes):
        place = axis + view.dim * max(0, -((axis - shared) // view.dim))
        what = f"{subject.language.vocabulary.unit} {place + 1}"
        caption = f"{('across', 'up')[side]}: {what} ({_stretch(axis, view.window[side])})"
        picture.texts.append(Text((caption,), anchors[side], size, 0, is_upright=bool(side)))


def _stretch(axis: int, reach: Range) -> str:
    """A deep window is thinner than a float can tell."""
    width = Decimal(reach.width.numerator) / reach.width.denominator
    return f"axis {axis}" if width == 1 else f"{width:.2g} of axis {axis}"


def _add_credit(picture: Picture, credit: str, size: float) -> None:
    """Below all else, which makes the picture taller."""
    left = picture.frames[0].x
    lines = wrapped(_shown(credit), (picture.width - left - size) / size)
    height = size * LEADING * len(lines)
    picture.texts.append(
        Text(tuple(lines), (left, picture.height + height / 2), size, 1, FAINT_INK)
    )
    picture.height += height + 3


def _key(picture: Picture, keys: Sequence[Key], top: float, size: float) -> float:
    """Set the key in rows, each word on its colour, and give the height at which it ends."""
    left, height = picture.frames[0].x, 1.5 * size
    x, y = left, top
    for label, fill, is_hatched in keys:
        width = size * (width_of(label := _shown(label)) + 0.8)
        if x + width > picture.width and x > left:
            x, y = left, y + height + 2
        picture.blocks.append(Block(box := Bounds(x, y, width, height), fill, is_hatched))
        picture.texts.append(Text((label,), box.centre, size, 0))
        x += width + 2
    return y + height + 3
