"""Maps side by side as one matplotlib figure: each with its title, boxes, labels and axes; a key.

The figure has one set of axes, whose unit is a pixel. The maps stand on the line y = 0.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from string import ascii_uppercase
from typing import NamedTuple
from unicodedata import category

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Bbox, BboxTransformTo

from ariel_core.coding.box import Point
from ariel_core.errors import check_count
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.wording import percent
from ariel_core.text.normal_form import EMPTY_LABEL
from ariel_core.text.spelling import without_bytes
from ariel_core.viewer.picture.answers import UNDECIDED, Bar, chart_of
from ariel_core.viewer.picture.colours import Key, Region, area
from ariel_core.viewer.picture.contents import Contents, Subject, colours_of, contents_of, place_of
from ariel_core.viewer.picture.files import PIXELS_PER_INCH, POINTS_PER_PIXEL, in_our_style, to_file
from ariel_core.viewer.picture.fonts import width_of, wrapped
from ariel_core.viewer.picture.labels import (
    FAINT_INK,
    LEADING,
    Label,
    Labeller,
    Pixel,
    Site,
    area_of,
    centre,
    write_paragraph,
)
from ariel_core.viewer.picture.paints import answer_fills
from ariel_core.viewer.view import View

_DEFAULT_WIDTHS = {1: 640, 2: 880}  # by the number of maps
ACCENT, PIN = "#d1491f", "#1d5fa8"
_GAPS = {0: 0, 1: 2.5, 2: 1.2}  # pixels between boxes, by their level; later cuts leave 0.6
_THINNEST = 0.6  # pixels of a painted box
_ROOM = 110  # to a label beside a dot, in squares of the text's size
_DISTRICT = 0.01  # of the window: the least area of a district that gets such labels
_NAMED = 0.015  # of the window: the least area of a district with a name

Rect = Sequence[float]  # left, right, bottom and top


class Picture(NamedTuple):
    figure: Figure
    frames: list[Bbox]  # where its maps stand

    def as_file(self, suffix: str) -> bytes:
        """Return the content of a ".png", ".svg" or ".pdf" file."""
        return to_file(self.figure, suffix[1:])


def crop(figure: Figure, width: float, bottom: float, top: float = 0) -> None:
    """Give a figure the size of what has been drawn, so that the unit of its axes is a pixel."""
    figure.axes[0].set(xlim=(0, width), ylim=(bottom, top))
    figure.axes[0].set_axis_off()
    figure.set_size_inches(width / PIXELS_PER_INCH, (top - bottom) / PIXELS_PER_INCH)


@in_our_style
def draw(subjects: Sequence[Subject], width: int | None = None) -> Picture:
    """Draw one map or a pair. Text is 9 pixels high in a column of a paper, and at most 12."""
    width = _DEFAULT_WIDTHS[len(subjects)] if width is None else width
    width = check_count(width, "The width in pixels", 4000, least=240 * len(subjects))
    figure, column = Figure(dpi=PIXELS_PER_INCH), width / len(subjects)
    axes, size = figure.add_axes((0, 0, 1, 1)), min(max(column / 45, 9), 12)
    left, inner, height = 1.6 * size, column - 2 * size, 0.72 * column
    frames = [Bbox.from_bounds(left + i * column, 0, inner, height) for i in range(len(subjects))]
    titles = [wrapped(printable(title), inner / size / 1.3) for *_, title in subjects]
    above = size * (1.15 * LEADING * max(map(len, titles)) + 0.4)
    keys: list[Key] = []
    languages, (first, *_), _ = zip(*subjects, strict=True)
    is_by_answer = first.colour == "answer" and not first.event
    answers, charts = chart_of(languages, first.choices) if is_by_answer else (None, [])
    for i, ((language, view, _), frame) in enumerate(zip(subjects, frames, strict=True)):
        contents = contents_of(language, view, (frame.width, frame.height), answers)
        colours = colours_of(contents.regions, subjects, i, answers)
        keys += colours.keys
        Label(titles[i], (frame.x0, height + above / 2), 1.15 * size, 1, is_bold=True).draw(axes)
        drawing = _MapDrawing(axes, frame, size, view)
        drawing.boxes(contents.regions, colours.fills)
        drawing.marks()
        drawing.labels(contents)
        drawing.axis_captions(language, contents.shared)
    bottom = -1.9 * size
    if answers:
        bottom = _draw_bars(axes, charts, answer_fills(answers, first.picked), frames, bottom, size)
    if keys:
        bottom = draw_key(axes, dict.fromkeys(keys), (left, bottom), width, size)
    captions = filter(None, (language.caption for language, *_ in subjects))
    for credit in dict.fromkeys(caption.credit for caption in captions if caption.credit):
        corner, room = (left, bottom), width - left - 0.9 * size
        bottom = write_paragraph(axes, printable(credit), corner, room, 0.9 * size, FAINT_INK) - 3
    crop(figure, width, bottom, height + above)
    return Picture(figure, frames)


class _MapDrawing:
    """Draws the parts of one map in its frame. What is drawn first has the first claim to room."""

    def __init__(self, axes: Axes, frame: Bbox, size: float, view: View) -> None:
        self._axes, self._frame, self._size, self._view = axes, frame, size, view
        self._labeller = Labeller(axes, frame, size)
        self._to_pixels = BboxTransformTo(frame).transform  # from shares of the window

    def boxes(self, regions: Sequence[Region], fills: Sequence[str]) -> None:
        """Fill the regions. Their borders are gaps, which are wider for earlier cuts."""
        across, up = (
            1 / self._frame.width,
            1 / self._frame.height,
        )  # a pixel, as a share of the window
        insets: list[Rect] = []  # what the gaps leave of each region
        layers = defaultdict(list)
        for region, fill in zip(regions, fills, strict=True):
            rect, gap = region["rect"], _GAPS.get(region["level"], 0.6)
            outer = insets[region["parent"]] if region["parent"] >= 0 else (0, 1, 0, 1)
            left, right = _inset(rect[:2], outer[:2], gap * across)
            bottom, top = _inset(rect[2:], outer[2:], gap * up)
            insets.append(shown := (left, right, bottom, top))
            thinness = min((right - left) / across, (top - bottom) / up)
            is_leaf = region["kind"] != "parent"
            is_background = region["level"] == 2 and "found" not in region
            if is_leaf and region.get("found") and thinness < _THINNEST:  # it must still be seen
                shown = *_widened(rect[:2], _THINNEST * across), *_widened(rect[2:], _THINNEST * up)
            elif thinness <= 0 or not (is_leaf or is_background):
                continue
            layers[is_leaf, fill, region.get("ending") == "unexplored"].append(shown)
        for (_, fill, is_hatched), rects in sorted(layers.items()):
            fill_rects(self._axes, self._frame, rects, fill, is_hatched)
        self._outline(self._frame, FAINT_INK, 0.7)

    def marks(self) -> None:
        """Draw the line and the pins, as far as they are in the window."""
        corners = self._view.line.corners if self._view.line else ()
        line = shapely.LineString(list(map(self._pixel, corners)))
        for part in shapely.get_parts(shapely.clip_by_rect(line, *self._frame.extents)):
            self._axes.plot(*part.xy, color=ACCENT, linewidth=2 * POINTS_PER_PIXEL)
        for name, at in zip(ascii_uppercase, map(self._pixel, self._view.pins), strict=False):
            if self._frame.contains(*at):
                self._labeller.dot(at, 0.7 * self._size, PIN)
                Label([name], at, self._size, colour="#ffffff", is_bold=True).draw(self._axes)

    def labels(self, contents: Contents) -> None:
        """Write the chosen sentence, those that fit in their boxes, the names, and then others."""
        labeller = self._labeller
        waiting = {sentence["text"]: sentence for sentence in contents.landmarks}
        if (chosen := contents.chosen) and self._view.point:
            box, text = self._bounds(chosen), _label(chosen, contents)
            is_thin = min(box.size) < 6  # a stroke on it would look like a drawn line
            self._outline(box.padded(3) if is_thin else box, ACCENT, 0.8 if is_thin else 1.5)
            labeller.sentence(text, box, ACCENT, self._pixel(self._view.point))
            labeller.taken.append(box)
            waiting.pop(chosen["text"], None)
        sentences = [(_label(each, contents), self._bounds(each)) for each in waiting.values()]
        left = [sentence for sentence in sentences if not labeller.inside(*sentence)]
        boxes = [box for _, box in sentences if min(box.size) >= 5]
        replies = boxes if contents.shows_percentages else []  # a name there would seem theirs
        for name, region in _district_names(contents):
            labeller.district(name, Site(self._bounds(region), replies))
        self._beside_dots(left, boxes, contents)

    def _beside_dots(
        self, sentences: list[tuple[str, Bbox]], boxes: list[Bbox], contents: Contents
    ) -> None:
        """Give each district its share of labels, which stay in it and off any larger box."""
        large = [r for r in contents.regions if r["level"] == 1 and area(r) >= _DISTRICT]
        # Where slivers take most of the view, as in a flat model, they count as one district.
        districts = list(map(self._bounds, large)) if sum(map(area, large)) > 0.5 else [self._frame]
        for district in districts:
            wanted = area_of(district) / (_ROOM * self._size**2)
            for text, box in sentences:
                if wanted > 0 and district.contains(*centre(box)):
                    larger = [b for b in boxes if area_of(b) > 1.001 * area_of(box)]
                    wanted -= self._labeller.beside(text, box, Site(district, larger))

    def axis_captions(self, language: TextModel, shared: int) -> None:
        """Say which token each axis decides: its first after the `shared` ones of the window."""
        view, size, (x, y) = self._view, self._size, centre(self._frame)
        anchors = (x, -0.9 * size), (self._frame.x0 - 0.8 * size, y)
        for side, axis in enumerate(view.plane.axes):
            token = f"{language.vocabulary.unit} {shared + (axis - shared) % view.dim + 1}"
            numerator, denominator = view.window[side].width.as_integer_ratio()
            share = Decimal(numerator) / denominator  # it may be too small for a float
            part = "" if share == 1 else f"{share:.2g} of "
            caption = f"{('across', 'up')[side]}: {token} ({part}axis {axis})"
            Label([caption], anchors[side], size, is_vertical=side == 1).draw(self._axes)

    def _pixel(self, point: Point) -> Pixel:
        x, y = self._to_pixels(place_of(self._view, point))
        return x, y

    def _bounds(self, region: Region) -> Bbox:
        return Bbox(self._to_pixels(np.reshape(region["rect"], (2, 2)).T))

    def _outline(self, box: Bbox, colour: str, width: float) -> None:
        corners = box.corners()[[0, 1, 3, 2, 0]]
        self._axes.plot(*corners.T, color=colour, linewidth=POINTS_PER_PIXEL * width)


def _inset(ends: Sequence[float], outer: Sequence[float], gap: float) -> tuple[float, float]:
    """Move both ends of a side in by half a gap, but for an end at the edge of the outer box."""
    (low, high), (least, most) = ends, outer
    half = min(gap, (high - low) / 4) / 2
    return least if low <= least else low + half, most if high >= most else high - half


def _widened(ends: Sequence[float], least: float) -> tuple[float, float]:
    low, high = ends
    more = max(least - (high - low), 0) / 2
    return low - more, high + more


def fill_rects(axes: Axes, frame: Bbox, rects: Sequence[Rect], fill: str, is_hatched: bool) -> None:
    """Fill rectangles, given as shares of a frame. As one shape, they show no seams."""
    corners = np.array(rects)[:, [(0, 2), (1, 2), (1, 3), (0, 3)]]
    shape = Path.make_compound_path_from_polys(corners).transformed(BboxTransformTo(frame))
    axes.add_artist(PathPatch(shape, facecolor=fill, hatch="//////" if is_hatched else None))


def cut_short(text: str, room: float) -> str:
    """Return a text on one line that is at most `room` wide, in type of one pixel."""
    line = printable(text[:300])
    if width_of(line) <= room:
        return line
    while width_of(line) > room - 1:
        line = line[:-1]
    return f"{line}…"


def draw_key(axes: Axes, keys: Iterable[Key], start: Pixel, right: float, size: float) -> float:
    """Draw the key in rows, each label on its colour, and return the y at which it ends."""
    height = 1.5 * size
    x, y = start[0], start[1] - height
    for label, fill, is_hatched in keys:
        width = size * (width_of(label := printable(label)) + 0.8)
        if x + width > right and x > start[0]:
            x, y = start[0], y - height - 2
        fill_rects(
            axes, box := Bbox.from_bounds(x, y, width, height), [(0, 1, 0, 1)], fill, is_hatched
        )
        Label([label], centre(box), size).draw(axes)
        x += width + 2
    return y - 3


def _draw_bars(
    axes: Axes,
    charts: list[list[Bar]],
    fills: dict[str, str],
    frames: list[Bbox],
    top: float,
    size: float,
) -> float:
    """Draw each map's answers below it, on one scale, and return the y at which they end."""
    full, bottom = max(bar.low for bars in charts for bar in bars), top
    for bars, frame in zip(charts, frames, strict=True):
        left, y = frame.x0 + 1.1 * size, top
        for bar in bars:
            room = (frame.x1 - left) / size - width_of(bar.figure) - 1.5
            lines = wrapped(printable(bar.name), room)
            height = size * (LEADING * len(lines) + 0.2)
            swatch = Bbox.from_bounds(
                frame.x0, y - height / 2 - 0.35 * size, 0.7 * size, 0.7 * size
            )
            length = (frame.x1 - left) * bar.low / full
            for box in swatch, Bbox.from_bounds(left, y - height, length, height):
                fill_rects(axes, box, [(0, 1, 0, 1)], fills[bar.name], bar.name == UNDECIDED)
            Label(lines, (left + 0.3 * size, y - height / 2), size, 1).draw(axes)
            Label([bar.figure], (frame.x1 - 0.3 * size, y - height / 2), size, -1).draw(axes)
            y -= height + 2
        bottom = min(bottom, y)
    return bottom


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


def printable(text: str) -> str:
    """Return a text on one line, without the characters that no font or XML file can hold."""
    letters = (" " if category(c) == "Zs" else c for c in without_bytes(text.replace("\n", " ↵ ")))
    return "".join(filter(str.isprintable, letters))
