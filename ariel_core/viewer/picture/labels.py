"""Text on a picture, with no label on top of another. All places and sizes are in pixels."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from ariel_core.viewer.picture.files import POINTS_PER_PIXEL
from ariel_core.viewer.picture.fonts import width_of, wrapped

LEADING = 1.3  # the room for a line, in times the text's size
INK, FAINT_INK = "#16202c", "#4c5868"
_SPOTS = (0.5, 0.3, 0.7, 0.1, 0.9)  # along a box, for its dot
_LONGEST_LINE, _MOST_LINES = 17, 4  # the line in widths of an M

Pixel = tuple[float, float]


class Label(NamedTuple):
    """Lines of text to the right of their anchor (`side` 1), to its left (-1) or around it (0)."""

    lines: Sequence[str]
    anchor: Pixel
    size: float
    side: int = 0
    colour: str = INK
    is_bold: bool = False
    is_vertical: bool = False
    gap: float = 0  # between the text and its anchor

    @property
    def bounds(self) -> Bbox:
        width = self.size * max(map(width_of, self.lines)) * (1.15 if self.is_bold else 1)
        height = self.size * LEADING * len(self.lines)
        if self.is_vertical:
            width, height = height, width
        x, y = self.anchor[0] + self.side * (self.gap + width / 2), self.anchor[1]
        return Bbox.from_bounds(x - width / 2, y - height / 2, width, height)

    def draw(self, axes: Axes, name: str = "") -> None:
        axes.annotate(
            "\n".join(self.lines),
            self.anchor,
            (POINTS_PER_PIXEL * self.side * self.gap, 0),
            textcoords="offset points",
            label=name,
            color=self.colour,
            size=POINTS_PER_PIXEL * self.size,
            weight="bold" if self.is_bold else "normal",
            horizontalalignment=("right", "center", "left")[self.side + 1],
            verticalalignment="center",
            rotation=90 if self.is_vertical else 0,
        )


def write_paragraph(
    axes: Axes,
    text: str,
    corner: Pixel,
    room: float,
    size: float,
    colour: str,
    *,
    is_bold: bool = False,
) -> float:
    """Write a text from its upper left corner, `room` wide. Return the y at which it ends."""
    lines = wrapped(text, room / size / (1.2 if is_bold else 1))
    (x, y), height = corner, size * LEADING * len(lines)
    Label(lines, (x, y - height / 2), size, 1, colour, is_bold).draw(axes)
    return y - height


class Site(NamedTuple):
    """Where a label may go: within the room, and on none of the obstacles."""

    room: Bbox
    obstacles: Sequence[Bbox] = ()

    def holds(self, bounds: Bbox) -> bool:
        is_inside = self.room.contains(*bounds.p0) and self.room.contains(*bounds.p1)
        return is_inside and not bounds.count_overlaps(self.obstacles)


class Labeller:
    """Draws whatever finds room in one map's frame, first come first served."""

    def __init__(self, axes: Axes, frame: Bbox, size: float) -> None:
        self._axes, self._frame, self._size = axes, frame, size
        self.taken: list[Bbox] = []  # where no label may go
        self.covered = 0.0  # the share of the frame that holds text

    def dot(self, at: Pixel, radius: float, colour: str) -> None:
        diameter = 2 * POINTS_PER_PIXEL * radius
        self._axes.plot(*at, "o", color=colour, markersize=diameter, markeredgewidth=0)
        self.taken.append(Bbox([at, at]).padded(radius))

    def sentence(self, text: str, box: Bbox, colour: str = INK, at: Pixel | None = None) -> None:
        """Write a sentence in its box if it fits, or else wherever there is room beside a dot."""
        if not self.inside(text, box):
            self.beside(text, box, Site(self._frame), colour, at)

    def inside(self, text: str, box: Bbox) -> bool:
        """Write a sentence in its box, and return whether it fitted."""
        return any(self._place(label, "sentence") for label in self._ways_inside(text, box))

    def beside(
        self, text: str, box: Bbox, site: Site, colour: str = INK, at: Pixel | None = None
    ) -> bool:
        """Write a sentence beside a dot, which is `at` if given, and return whether it had room."""
        radius = self._size / 5
        for room in _LONGEST_LINE, min(site.room.width / self._size - 2, _LONGEST_LINE / 2):
            lines, longest_word = _lines(text, room), max(map(width_of, text.split(" ")))
            if room < _LONGEST_LINE and (len(lines) > _MOST_LINES or longest_word > room):
                break  # a narrow label is not worth a broken word or a lost one
            if len(lines) > _MOST_LINES:
                lines[_MOST_LINES - 1 :] = [f"{lines[_MOST_LINES - 1]} …"]
            for anchor, side in product([at] if at else _spots_along(box), (1, -1)):
                label = Label(lines, anchor, self._size, side, colour, gap=2.5 * radius)
                is_fit = site.holds(label.bounds) and self._is_free(
                    Bbox([anchor] * 2).padded(radius)
                )
                if is_fit and self._place(label, "sentence"):
                    self.dot(anchor, radius, colour)
                    return True
        return False

    def district(self, name: str, site: Site) -> None:
        """Write a district's name at its top: horizontally if it fits, or else vertically."""
        box = site.room
        size = min(max(math.sqrt(area_of(box)) / 13, self._size), 1.4 * self._size)
        horizontal = Label([name], (0, 0), size, 0, FAINT_INK, is_bold=True)
        for label in (horizontal, horizontal._replace(size=self._size, is_vertical=True)):
            label = label._replace(anchor=(centre(box)[0], box.y1 - label.bounds.height / 2 - 3))
            if site.holds(label.bounds) and self._place(label):
                return

    def _ways_inside(self, text: str, box: Bbox) -> Iterator[Label]:
        room = (box.width - 4) / self._size
        if box.height < self._size * LEADING:
            return
        if max(map(width_of, text.split(" "))) > room:
            if box.width >= 0.8 * self._size and self._size * width_of(text) <= box.height:
                yield Label([text], centre(box), self._size, is_vertical=True)
            return
        lines = _lines(text, room)
        widest = max(*map(width_of, lines), 1)
        largest = min(room * self._size / widest, box.height / LEADING / len(lines))
        if largest >= self._size:
            for size in (min(max(0.7 * largest, self._size), 1.8 * self._size), self._size):
                yield Label(lines, centre(box), size)

    def _is_free(self, bounds: Bbox) -> bool:
        return Site(self._frame, self.taken).holds(bounds)

    def _place(self, label: Label, name: str = "") -> bool:
        """Draw a label if its place is free, and return whether it was."""
        if not self._is_free(bounds := label.bounds):
            return False
        label.draw(self._axes, name)
        self.taken.append(bounds.padded(self._size / 2, self._size / 4))
        self.covered += area_of(bounds) / area_of(self._frame)
        return True


def _lines(text: str, room: float) -> list[str]:
    """Wrap a label, without a "·" at either end of a line."""
    return [line.removesuffix(" ·").removeprefix("· ") for line in wrapped(text, room)]


def area_of(box: Bbox) -> float:
    return box.width * box.height


def centre(box: Bbox) -> Pixel:
    return box.x0 + box.width / 2, box.y0 + box.height / 2


def _spots_along(box: Bbox) -> list[Pixel]:
    x, y = centre(box)
    if 6 * box.height > box.width:  # a label is wider than high, so such a box counts as tall
        return [(x, box.y1 - spot * box.height) for spot in _SPOTS]
    return [(box.x0 + spot * box.width, y) for spot in _SPOTS]
