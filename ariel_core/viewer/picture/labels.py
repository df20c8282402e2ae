"""Text on a picture, with no label on top of another. All places and sizes are in pixels."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from ariel_core.viewer.picture.files import POINTS_PER_PIXEL
from ariel_core.viewer.picture.fonts import width_of, wrapped

LEADING = 1.3  # the room for a line, in times the text's size
INK, FAINT_INK = "#16202c", "#4c5868"
_SPOTS = (0.5, 0.3, 0.7, 0.1, 0.9)  # along a box, for its dot
_LONGEST_LINE, _MOST_LINES = 17, 3  # the line in widths of an M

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
        """Write a sentence in its box if it fits, or else beside a dot, which is `at` if given."""
        if any(self._place(label, "sentence") for label in self._ways_inside(text, box)):
            return
        lines, radius = wrapped(text, _LONGEST_LINE), self._size / 5
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [f"{lines[_MOST_LINES - 1]} …"]
        for anchor in [at] if at else _spots_along(box):
            for side in (1, -1) if self._is_free(Bbox([anchor, anchor]).padded(radius)) else ():
                label = Label(lines, anchor, self._size, side, colour, gap=2.5 * radius)
                if self._place(label, "sentence"):
                    self.dot(anchor, radius, colour)
                    return

    def district(self, name: str, box: Bbox) -> None:
        """Write a district's name at its top: horizontally if it fits, or else vertically."""
        size = min(max(math.sqrt(box.width * box.height) / 13, self._size), 1.4 * self._size)
        horizontal = Label([name], (0, 0), size, 0, FAINT_INK, is_bold=True)
        for label in (horizontal, horizontal._replace(size=self._size, is_vertical=True)):
            width, height = label.bounds.size
            label = label._replace(anchor=(centre(box)[0], box.y1 - height / 2 - 3))
            if width <= box.width and height + 3 <= box.height and self._place(label):
                return

    def _ways_inside(self, text: str, box: Bbox) -> Iterator[Label]:
        room = (box.width - 4) / self._size
        if box.height < self._size * LEADING or max(map(width_of, text.split(" "))) > room:
            return
        lines = [line.removesuffix(" ·").removeprefix("· ") for line in wrapped(text, room)]
        widest = max(*map(width_of, lines), 1)
        largest = min(room * self._size / widest, box.height / LEADING / len(lines))
        if largest >= self._size:
            for size in (min(max(0.7 * largest, self._size), 1.8 * self._size), self._size):
                yield Label(lines, centre(box), size)

    def _is_free(self, bounds: Bbox) -> bool:
        is_inside = self._frame.contains(*bounds.p0) and self._frame.contains(*bounds.p1)
        return is_inside and not bounds.count_overlaps(self.taken)

    def _place(self, label: Label, name: str = "") -> bool:
        """Draw a label if its place is free, and return whether it was."""
        if not self._is_free(bounds := label.bounds):
            return False
        label.draw(self._axes, name)
        self.taken.append(bounds.padded(self._size / 2, 1))
        self.covered += bounds.width * bounds.height / self._frame.width / self._frame.height
        return True


def centre(box: Bbox) -> Pixel:
    return box.x0 + box.width / 2, box.y0 + box.height / 2


def _spots_along(box: Bbox) -> list[Pixel]:
    x, y = centre(box)
    if 6 * box.height > box.width:  # a label is wider than high, so such a box counts as tall
        return [(x, box.y1 - spot * box.height) for spot in _SPOTS]
    return [(box.x0 + spot * box.width, y) for spot in _SPOTS]
