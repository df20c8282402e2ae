"""The marks and labels on one map, with none on top of another. All sizes are in pixels."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.transforms import Bbox, BboxTransformTo

from ariel_core.viewer.picture.files import POINTS_PER_PIXEL
from ariel_core.viewer.picture.fonts import width_of, wrapped
from ariel_core.viewer.picture.sheet import INK, LEADING, PIN, WHITE, Label, Picture, Pixel

_SPOTS = (0.5, 0.3, 0.7, 0.1, 0.9)  # along a box, for its dot
_LONGEST_LINE, _MOST_LINES = 17, 4  # the line in widths of an M


class Labeller:
    """Draws whatever finds room in one map's frame, first come first served."""

    def __init__(self, picture: Picture, frame: Bbox, size: float, **style: Any) -> None:
        self._picture, self._frame, self._size, self._style = picture, frame, size, style
        self.to_pixels = BboxTransformTo(frame).transform  # from shares of the frame
        self.taken: list[Bbox] = []  # where no label may go

    def box_of(self, rect: Sequence[float]) -> Bbox:
        """Return the box whose left, right, bottom and top are these shares of the frame."""
        return Bbox(self.to_pixels(np.reshape(rect, (2, 2)).T))

    def dot(self, at: Pixel, radius: float, colour: str) -> None:
        diameter = 2 * POINTS_PER_PIXEL * radius
        self._picture.axes.plot(*at, "o", color=colour, markersize=diameter, markeredgewidth=0)
        self.taken.append(Bbox([at, at]).padded(radius))

    def pin(self, name: str, at: Pixel, *, is_hollow: bool = False) -> None:
        fill, ink = (WHITE, PIN) if is_hollow else (PIN, WHITE)
        self.dot(at, 0.9 * self._size, ink)
        self.dot(at, 0.75 * self._size, fill)
        self._picture.write(Label([name], at, self._size, colour=ink, is_bold=True))

    def place(
        self, ways: Iterable[Label], room: Bbox, obstacles: Sequence[Bbox] = (), kind: str = ""
    ) -> bool:
        """Write the first of the ways that is free and in the room. Return whether any was."""
        for label in ways:
            bounds, dot = label.bounds, Bbox([label.anchor] * 2).padded(label.size / 5)
            if not (room.contains(*bounds.p0) and room.contains(*bounds.p1)):
                continue
            is_dot_covered = label.gap and dot.count_overlaps(self.taken)
            if is_dot_covered or bounds.count_overlaps([*self.taken, *obstacles]):
                continue
            self._picture.write(label, label=kind, **self._style)
            self.taken.append(bounds.padded(self._size / 2, self._size / 4))
            if label.gap:
                self.dot(label.anchor, label.size / 5, label.colour)
            return True
        return False

    def inside(self, text: str, box: Bbox, largest: float = 1.8) -> Iterator[Label]:
        """Yield the ways to write a text in its box, at up to `largest` times the usual size."""
        room, size = (box.width - 4) / self._size, self._size
        if max(map(width_of, text.split(" "))) <= room:
            lines = _lines(text, room)
            fit = min(
                size * room / max(*map(width_of, lines), 1), box.height / LEADING / len(lines)
            )
            for each in (min(0.7 * fit, largest * size), size):
                for share in (0.5, 0.25) if size <= each <= fit else ():
                    label = Label(lines, (box.x0 + share * box.width, centre(box)[1]), each)
                    if label.bounds.x0 >= box.x0:
                        yield label
        elif box.width >= 0.8 * size and size * width_of(text) <= box.height:
            yield Label([text], centre(box), size, is_vertical=True)

    def beside(
        self, text: str, dots: Sequence[Pixel], widest: float, colour: str = INK
    ) -> Iterator[Label]:
        """Yield the ways to write a text beside one of some dots, at most `widest` pixels wide."""
        for room in _LONGEST_LINE, min(widest / self._size - 2, _LONGEST_LINE / 2):
            lines, longest_word = _lines(text, room), max(map(width_of, text.split(" ")))
            if room < _LONGEST_LINE and (len(lines) > _MOST_LINES or longest_word > room):
                break  # a narrow label is not worth a broken word or a lost one
            if len(lines) > _MOST_LINES:
                lines[_MOST_LINES - 1 :] = [f"{lines[_MOST_LINES - 1]} …"]
            for dot, side in product(dots, (1, -1)):
                yield Label(lines, dot, self._size, side, colour, gap=self._size / 2)


def _lines(text: str, room: float) -> list[str]:
    """Wrap a label, without a "·" at either end of a line."""
    return [line.removesuffix(" ·").removeprefix("· ") for line in wrapped(text, room)]


def area_of(box: Bbox) -> float:
    return box.width * box.height


def centre(box: Bbox) -> Pixel:
    return box.x0 + box.width / 2, box.y0 + box.height / 2


def dots_in(box: Bbox) -> list[Pixel]:
    x, y = centre(box)
    if 6 * box.height > box.width:  # a label is wider than high, so such a box counts as tall
        return [(x, box.y1 - spot * box.height) for spot in _SPOTS]
    return [(box.x0 + spot * box.width, y) for spot in _SPOTS]
