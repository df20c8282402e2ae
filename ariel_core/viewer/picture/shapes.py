"""What a picture is made of. All sizes are in pixels, from the top left."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ariel_core.viewer.picture.fonts import width_of

LEADING = 1.3
INK, FAINT_INK, ACCENT, PIN, HATCH = "#16202c", "#4c5868", "#d1491f", "#1d5fa8", "#b4bac3"

Pixel = tuple[float, float]


class Bounds(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Pixel:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def outline(self) -> list[Pixel]:
        x, y, right, bottom = self.x, self.y, self.x + self.width, self.y + self.height
        return [(x, y), (right, y), (right, bottom), (x, bottom), (x, y)]

    def overlaps(self, other: "Bounds") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height

    def encloses(self, other: "Bounds") -> bool:
        across = self.x <= other.x <= self.x + self.width - other.width
        return across and self.y <= other.y <= self.y + self.height - other.height

    def grown(self, across: float, up: float) -> "Bounds":
        return Bounds(self.x - across, self.y - up, self.width + 2 * across, self.height + 2 * up)


class Block(NamedTuple):
    bounds: Bounds
    fill: str
    is_hatched: bool = False


class Line(NamedTuple):
    corners: list[Pixel]
    colour: str
    width: float = 1


class Dot(NamedTuple):
    at: Pixel
    colour: str
    radius: float


class Text(NamedTuple):
    """It stands at the height of its anchor: to the right of it (1), left (-1) or around it (0)."""

    lines: tuple[str, ...]
    anchor: Pixel
    size: float
    side: Literal[-1, 0, 1] = 1
    colour: str = INK
    is_bold: bool = False
    is_upright: bool = False  # it is read upward, and must stand around its anchor
    gap: float = 0  # between it and the anchor

    @property
    def bounds(self) -> Bounds:
        width = self.size * max(map(width_of, self.lines)) * (1.15 if self.is_bold else 1)
        height = self.size * LEADING * len(self.lines)
        if self.is_upright:
            width, height = height, width
        x, y = self.anchor
        return Bounds(
            x + self.side * (self.gap + width / 2) - width / 2, y - height / 2, width, height
        )


@dataclass
class Picture:
    """Its parts, in the order of painting. `frames` are where its maps stand."""

    width: float
    height: float = 0
    frames: list[Bounds] = field(default_factory=list)
    ground: list[Block] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)  # no two of these overlap
    lines: list[Line] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    sentences: list[Text] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)  # names, titles, captions and the key

    def fills(self) -> Iterator[tuple[str, list[Block]]]:
        """Yield each colour with its blocks, the ground first. Each can be one shape."""
        for layer in (self.ground, self.blocks):
            by_fill = defaultdict(list)
            for block in layer:
                by_fill[block.fill].append(block)
            yield from by_fill.items()


def wrapped(text: str, room: float) -> list[str]:
    """Lines of at most this width, in type of one pixel. They break at spaces where they can.

    >>> wrapped("is the cat asleep?", 5), wrapped("我想喝茶", 3.5)
    (['is the cat', 'asleep?'], ['我想喝', '茶'])
    """
    lines = [""]
    for letter in text:
        lines[-1] += letter
        if letter != " " and len(lines[-1]) > 1 and width_of(lines[-1]) > room:
            head, space, rest = lines[-1].rpartition(" ")
            lines[-1:] = [head, rest] if space else [lines[-1][:-1], letter]
    return lines
