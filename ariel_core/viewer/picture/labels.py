"""Setting sentences and the names of districts on a picture, with none on top of another."""

import math
from collections.abc import Iterator

from ariel_core.viewer.picture.fonts import width_of
from ariel_core.viewer.picture.shapes import (
    FAINT_INK,
    INK,
    LEADING,
    Bounds,
    Dot,
    Picture,
    Pixel,
    Text,
    wrapped,
)

_SPOTS = (0.5, 0.3, 0.7, 0.1, 0.9)  # along a box, for its dot
_LONGEST_LINE, _MOST_LINES = 17, 3  # the line in widths of an M


class Labeller:
    """It adds to a picture whatever finds room in one map's frame, first come first served."""

    def __init__(self, picture: Picture, frame: Bounds, size: float) -> None:
        self._picture, self._frame, self._size = picture, frame, size
        self._taken: list[Bounds] = []
        self.covered = 0.0  # the share of the frame that holds type

    def reserve(self, bounds: Bounds) -> None:
        self._taken.append(bounds)

    def sentence(self, text: str, box: Bounds, colour: str = INK, at: Pixel | None = None) -> None:
        """Inside its box if it fits, or else beside a dot in the box, which is `at` if given."""
        for label in self._ways_inside(text, box):
            if self._claim(label):
                self._picture.sentences.append(label)
                return
        lines = wrapped(text, _LONGEST_LINE)
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [f"{lines[_MOST_LINES - 1]} …"]
        radius = self._size / 5
        for anchor in [at] if at else _along(box):
            dot = Bounds(*anchor, 0, 0).grown(radius, radius)
            for side in (1, -1) if self._is_free(dot) else ():
                label = Text(tuple(lines), anchor, self._size, side, colour, gap=2.5 * radius)
                if self._claim(label):
                    self._picture.sentences.append(label)
                    self._picture.dots.append(Dot(anchor, colour, radius))
                    self.reserve(dot)
                    return

    def name(self, text: str, box: Bounds) -> None:
        """At the top of its district, or upward in one that is tall and thin."""
        size = min(max(math.sqrt(box.width * box.height) / 13, self._size), 1.4 * self._size)
        level = Text((text,), (0, 0), size, 0, FAINT_INK, is_bold=True)
        for label in (level, level._replace(size=self._size, is_upright=True)):
            _, _, width, height = label.bounds
            label = label._replace(anchor=(box.centre[0], box.y + height / 2 + 3))
            if width <= box.width and height + 3 <= box.height and self._claim(label):
                self._picture.texts.append(label)
                return

    def _ways_inside(self, text: str, box: Bounds) -> Iterator[Text]:
        room = (box.width - 4) / self._size
        if box.height < self._size * LEADING or max(map(width_of, text.split(" "))) > room:
            return
        lines = tuple(line.removesuffix(" ·").removeprefix("· ") for line in wrapped(text, room))
        fit = min(
            room * self._size / max(*map(width_of, lines), 1), box.height / LEADING / len(lines)
        )
        if fit >= self._size:
            for size in (min(max(0.7 * fit, self._size), 1.8 * self._size), self._size):
                yield Text(lines, box.centre, size, 0)

    def _is_free(self, bounds: Bounds) -> bool:
        return self._frame.encloses(bounds) and not any(map(bounds.overlaps, self._taken))

    def _claim(self, label: Text) -> bool:
        bounds = label.bounds
        if not self._is_free(bounds):
            return False
        self.reserve(bounds.grown(self._size / 2, 1))
        self.covered += bounds.width * bounds.height / self._frame.width / self._frame.height
        return True


def _along(box: Bounds) -> list[Pixel]:
    x, y = box.centre
    if 6 * box.height > box.width:  # a label is wider than high, so such a box counts as tall
        return [(x, box.y + spot * box.height) for spot in _SPOTS]
    return [(box.x + spot * box.width, y) for spot in _SPOTS]
