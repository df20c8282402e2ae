"""Maps side by side as one picture: each with its title, boxes, labels and axes; and a key."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain
from string import ascii_uppercase

import numpy as np
import shapely
from matplotlib.transforms import Bbox

from ariel_core.engine.regions import Region
from ariel_core.errors import check_count
from ariel_core.probabilities.wording import percent
from ariel_core.text.normal_form import EMPTY_LABEL
from ariel_core.viewer.picture.answers import UNDECIDED, Bar, chart_of
from ariel_core.viewer.picture.colours import Key, area
from ariel_core.viewer.picture.contents import Contents, Subject, colours_of, contents_of, place_of
from ariel_core.viewer.picture.files import in_our_style
from ariel_core.viewer.picture.fonts import cut_short, printable, width_of
from ariel_core.viewer.picture.labels import Labeller, area_of, centre, dots_in
from ariel_core.viewer.picture.paints import answer_fills
from ariel_core.viewer.picture.sheet import ACCENT, FAINT_INK, WHITE, Label, Picture
from ariel_core.viewer.view import View

_DEFAULT_WIDTHS = {1: 640, 2: 880}  # by the number of maps
_GAP, _STREETS = 0.6, {1: 2.5, 2: 1.2}  # pixels between any two boxes, and by the level of a cut
_ROOM = 110  # to a label beside a dot, in squares of the text's size
_DISTRICT = 0.01  # of the window: the least area of a district that gets such labels
_NAMED = 0.015  # of the window: the least area of a district with a name


@in_our_style
def draw(subjects: Sequence[Subject], width: int | None = None) -> Picture:
    """Draw one map or a pair. Text is 9 pixels high in a column of a paper, and at most 12."""
    width = _DEFAULT_WIDTHS[len(subjects)] if width is None else width
    width = check_count(width, "The width in pixels", 4000, least=240 * len(subjects))
    column, (languages, (first, *_), titles) = width / len(subjects), zip(*subjects, strict=True)
    picture = Picture(width, size := min(max(column / 45, 9), 12))
    inner, height, top = column - 2 * size, 0.72 * column, 0.0
    lefts = 1.6 * size + column * np.arange(len(subjects))
    for title, left in zip(titles, lefts, strict=True):
        picture.y = -2
        picture.paragraph(title, under=Bbox.from_bounds(left, 0, inner, 1), is_title=True)
        top = min(top, picture.y)
    picture.frames = [Bbox.from_bounds(left, top - height, inner, height) for left in lefts]
    is_by_answer = first.colour == "answer" and not first.event
    answers, charts = chart_of(languages, first.choices) if is_by_answer else (None, [])
    keys: list[Key] = []
    for i, ((language, view, _), frame) in enumerate(zip(subjects, picture.frames, strict=True)):
        contents = contents_of(language, view, (frame.width, frame.height), answers)
        colours = colours_of(contents.regions, subjects, i, answers)
        keys += colours.keys
        drawing = _MapDrawing(picture, frame, view)
        drawing.boxes(contents.regions, colours.fills)
        drawing.marks()
        drawing.labels(contents)
        drawing.axis_captions(language.vocabulary.unit, contents.shared)
    picture.y = top - height - 1.9 * size
    if answers:
        _draw_bars(picture, charts, answer_fills(answers, first.picked))
    picture.key(dict.fromkeys(keys))
    for credit in dict.fromkeys(it.caption.credit for it in languages if it.caption):
        if credit:
            picture.paragraph(credit, FAINT_INK)
    return picture.cropped()


class _MapDrawing(Labeller):
    """Draws the parts of one map in its frame."""

    def __init__(self, picture: Picture, frame: Bbox, view: View) -> None:
        super().__init__(picture, frame, picture.size)
        self._view = view

    def boxes(self, regions: Sequence[Region], fills: Sequence[str]) -> None:
        """Fill the regions. Their borders are gaps, which are wider for earlier cuts."""
        layers, streets = defaultdict(list), list[tuple[Bbox, float]]()
        for region, fill in zip(regions, fills, strict=True):
            box, level = self.box_of(region["rect"]), region["level"]
            gaps = np.minimum(_GAP, np.divide(box.size, 4))
            if level in _STREETS and min(box.size) > 4 * _STREETS[level]:
                streets.append((box, _STREETS[level]))
            if region.get("found"):  # it must be seen, however thin
                gaps = np.minimum(gaps, np.subtract(box.size, _GAP))
            if (is_leaf := region["kind"] != "parent") or (level == 2 and "found" not in region):
                is_hatched = region.get("ending") == "unexplored"
                layers[is_leaf, fill, is_hatched].append(box.padded(*-gaps / 2))
        for (_, fill, is_hatched), boxes in sorted(layers.items()):
            self._picture.fill(boxes, fill, is_hatched)
        for box, width in streets:
            self._picture.outline(box, WHITE, width)
        self._picture.outline(self._frame)

    def marks(self) -> None:
        """Draw the line and the pins, as far as they are in the window."""
        view = self._view
        corners = [place_of(view, corner) for corner in view.line.corners] if view.line else []
        for part in shapely.get_parts(
            shapely.clip_by_rect(shapely.LineString(corners), 0, 0, 1, 1)
        ):
            self._picture.line(self.to_pixels(part.coords), ACCENT, 2)
            along = self.to_pixels(shapely.segmentize(part, 0.02).coords)
            self.taken += (Bbox([at, at]).padded(2) for at in along)
        for name, pin in zip(ascii_uppercase, view.pins, strict=False):
            if self._frame.contains(*(at := tuple(self.to_pixels(place_of(view, pin))))):
                self.pin(name, at)

    def labels(self, contents: Contents) -> None:
        """Write the chosen sentence, those that fit in their boxes, the names, and then others."""
        frame, waiting = self._frame, {each["text"]: each for each in contents.landmarks}
        if (chosen := contents.chosen) and self._view.point:
            box, text = self.box_of(chosen["rect"]), _label(chosen, contents)
            is_thin = min(box.size) < 6  # a stroke on it would look like a drawn line
            self._picture.outline(
                box.padded(3) if is_thin else box, ACCENT, 0.8 if is_thin else 1.5
            )
            at = tuple(self.to_pixels(place_of(self._view, self._view.point)))
            ways = chain(self.inside(text, box), self.beside(text, [at], frame.width, ACCENT))
            self.place(ways, frame, kind="sentence")
            self.taken.append(box)
            waiting.pop(chosen["text"], None)
        sentences = [(_label(it, contents), self.box_of(it["rect"])) for it in waiting.values()]
        left = [it for it in sentences if not self.place(self.inside(*it), frame, kind="sentence")]
        boxes = [box for _, box in sentences if min(box.size) >= 5]
        replies = boxes if contents.shows_percentages else []  # a name there would seem theirs
        for name, region in _district_names(contents):
            self.place(self._at_the_top(name, box := self.box_of(region["rect"])), box, replies)
        # Each district gets its share of labels, which stay in it and off any larger box. Where
        # slivers take most of the view, as in a flat model, they count as one district.
        large = [r for r in contents.regions if r["level"] == 1 and area(r) >= _DISTRICT]
        is_divided = sum(map(area, large)) > 0.5
        for district in [self.box_of(r["rect"]) for r in large] if is_divided else [frame]:
            wanted = area_of(district) / (_ROOM * self._size**2)
            for text, box in left:
                if wanted > 0 and district.contains(*centre(box)):
                    larger = [b for b in boxes if area_of(b) > 1.001 * area_of(box)]
                    near = self.beside(text, dots_in(box), district.width)
                    wanted -= self.place(near, district, larger, "sentence")

    def axis_captions(self, unit: str, shared: int) -> None:
        """Say which token each axis decides: its first after the `shared` ones of the window."""
        view, size, frame, (x, y) = self._view, self._size, self._frame, centre(self._frame)
        anchors = (x, frame.y0 - 0.9 * size), (frame.x0 - 0.8 * size, y)
        for side, axis in enumerate(view.plane.axes):
            token = f"{unit} {shared + (axis - shared) % view.dim + 1}"
            numerator, denominator = view.window[side].width.as_integer_ratio()
            share = Decimal(numerator) / denominator  # it may be too small for a float
            part = "" if share == 1 else f"{share:.2g} of "
            caption = f"{('across', 'up')[side]}: {token} ({part}axis {axis})"
            self._picture.write(Label([caption], anchors[side], size, is_vertical=side == 1))

    def _at_the_top(self, name: str, box: Bbox) -> Iterator[Label]:
        """Yield a district's name horizontally, and then vertically."""
        size = min(max(math.sqrt(area_of(box)) / 13, self._size), 1.4 * self._size)
        horizontal = Label([name], (0, 0), size, 0, FAINT_INK, is_bold=True)
        for label in (horizontal, horizontal._replace(size=self._size, is_vertical=True)):
            yield label._replace(anchor=(centre(box)[0], box.y1 - label.bounds.height / 2 - 3))


def _draw_bars(picture: Picture, charts: list[list[Bar]], fills: dict[str, str]) -> None:
    """Draw each map's answers below it, on one scale."""
    full, size = max(bar.low for bars in charts for bar in bars), picture.size
    for bars, frame in zip(charts, picture.frames, strict=True):
        left, room = frame.x0 + 1.1 * size, frame.width - 1.1 * size
        for row, bar in enumerate(bars):
            y = picture.y - 1.7 * size * (row + 0.5)
            swatch = Bbox.from_bounds(frame.x0, y - 0.35 * size, 0.7 * size, 0.7 * size)
            box = Bbox.from_bounds(left, y - 0.75 * size, room * bar.low / full, 1.5 * size)
            picture.fill([box, swatch], fills[bar.name], bar.name == UNDECIDED)
            name = cut_short(bar.name, room / size - width_of(bar.figure) - 1.5)
            picture.write(Label([name], (left + 0.3 * size, y), size, 1))
            picture.write(Label([bar.figure], (frame.x1 - 0.3 * size, y), size, -1))
    picture.y -= 1.7 * size * max(map(len, charts))


def _label(sentence: Region, contents: Contents) -> str:
    """Return a sentence with how it ends, if not by itself, and the percentage of a large one."""
    parts = [printable(sentence["text"]) or EMPTY_LABEL, sentence.get("ending")]
    if contents.shows_percentages and area(sentence) >= 0.003 and sentence["bits"] < 13:
        parts.append(percent(2 ** -sentence["bits"]))
    return " · ".join(filter(None, parts))


def _district_names(contents: Contents) -> Iterator[tuple[str, Region]]:
    """Yield each large district with its last words, unless it is nearly all one sentence."""
    sentences = [(r["text"], area(r)) for r in contents.regions if r["kind"] == "sentence"]
    for region in contents.regions:
        text, level = region.get("text", ""), region["level"]
        if level != 1 or region["kind"] == "sentence" or not text or area(region) < _NAMED:
            continue
        if any(whole.startswith(text) and part > 0.75 * area(region) for whole, part in sentences):
            continue
        words = printable(text).split()
        name = " ".join(words if len(words) <= 3 else ["…", *words[-3:]])
        with_percentage = f"{name}… {percent(2 ** -region['bits'])}"
        yield with_percentage if contents.shows_percentages else f"{name.upper()} …", region
