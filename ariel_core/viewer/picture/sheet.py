"""What all still pictures are drawn on: a matplotlib figure whose unit is a pixel."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from ariel_core.viewer.picture.colours import Key
from ariel_core.viewer.picture.files import PIXELS_PER_INCH, POINTS_PER_PIXEL, to_file
from ariel_core.viewer.picture.fonts import cut_short, printable, width_of, wrapped

LEADING = 1.3  # the room for a line, in times the text's size
INK, FAINT_INK, ACCENT, PIN, WHITE = "#16202c", "#4c5868", "#d1491f", "#1d5fa8", "#ffffff"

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


class Picture:
    """A sheet of some width, with text of some `size`. It is filled from y = 0 downward."""

    def __init__(self, width: float, size: float) -> None:
        self.figure = Figure(dpi=PIXELS_PER_INCH)
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.width, self.size = width, size
        self.y = -2.0  # where the next paragraph or key begins
        self.frames: list[Bbox] = []  # where its maps or panels stand

    def write(self, label: Label, /, **style: Any) -> None:
        self.axes.annotate(
            "\n".join(label.lines),
            label.anchor,
            (POINTS_PER_PIXEL * label.side * label.gap, 0),
            textcoords="offset points",
            color=label.colour,
            size=POINTS_PER_PIXEL * label.size,
            weight="bold" if label.is_bold else "normal",
            horizontalalignment=("right", "center", "left")[label.side + 1],
            verticalalignment="center",
            rotation=90 if label.is_vertical else 0,
            **style,
        )

    def paragraph(
        self, text: str, colour: str = INK, under: Bbox | None = None, *, is_title: bool = False
    ) -> None:
        """Write a text across the sheet, or else within the width of a frame."""
        left, room = (under.x0, under.width) if under else (6, self.width - 12)
        size = (1.15 if is_title else 1) * self.size
        lines = wrapped(printable(text), room / size / (1.15 if is_title else 1))
        height = size * LEADING * len(lines)
        self.write(Label(lines, (left, self.y - height / 2), size, 1, colour, is_title))
        self.y -= height + 1

    def key(self, keys: Iterable[Key]) -> None:
        """Draw the key in rows, with each label after a swatch of its colour."""
        size, x = self.size, self.width
        for text, fill, is_hatched in keys:
            label, indent = cut_short(text, self.width / size - 3), 1.3 * size if fill else 0
            if x + indent + size * width_of(label) > self.width:
                x, self.y = 6, self.y - 1.5 * size
            if fill:
                self.fill([Bbox.from_bounds(x, self.y + size / 4, size, size)], fill, is_hatched)
            self.write(Label([label], (x + indent, self.y + 0.7 * size), size, 1))
            x += indent + size * (width_of(label) + 0.8)

    def fill(self, boxes: Sequence[Bbox], colour: str, is_hatched: bool = False) -> None:
        """Fill some boxes. As one shape, they show no seams."""
        corners = np.array([box.corners()[[0, 2, 3, 1]] for box in boxes])
        shape, hatch = Path.make_compound_path_from_polys(corners), "//////" if is_hatched else None
        self.axes.add_artist(PathPatch(shape, facecolor=colour, hatch=hatch))

    def line(self, corners: Any, colour: str, width: float, **style: Any) -> None:
        x, y = np.transpose(corners)
        self.axes.plot(x, y, color=colour, linewidth=POINTS_PER_PIXEL * width, **style)

    def outline(self, box: Bbox, colour: str = FAINT_INK, width: float = 0.7) -> None:
        self.line(box.corners()[[0, 1, 3, 2, 0]], colour, width)

    def cropped(self) -> "Picture":
        """Give the figure the size of what has been drawn, and return the picture."""
        self.axes.set(xlim=(0, self.width), ylim=(self.y - 4, 0))
        self.axes.set_axis_off()
        self.figure.set_size_inches(self.width / PIXELS_PER_INCH, (4 - self.y) / PIXELS_PER_INCH)
        return self

    def as_file(self, suffix: str) -> bytes:
        """Return the content of a ".png", ".svg" or ".pdf" file."""
        return to_file(self.figure, suffix[1:])
