"""Where to point a map that a page sets up: which axes are worth showing, and how close to go."""

from collections.abc import Sequence
from fractions import Fraction

from ariel_core.coding.box import Box, cut_cube
from ariel_core.models.text_model import TextModel
from ariel_core.search.window import Range, Window


def telling_axes(box: Box) -> tuple[int, ...]:
    """Return the two axes on which the box is thinnest, and so has the most neighbours."""
    widths = [high - low for low, high in zip(box.low, box.high, strict=True)]
    return tuple(sorted(sorted(range(box.dim), key=widths.__getitem__)[:2]))


def frame(
    boxes: Sequence[Box], axes: Sequence[int] = (0, 1), room: Sequence[float] = (1.25, 1.25)
) -> Window:
    """Return a window around all the boxes, `room` times as wide and as high as they are."""
    lows, highs = [box.low for box in boxes], [box.high for box in boxes]
    hulls = [Range(min(x[axis] for x in lows), max(x[axis] for x in highs)) for axis in axes]
    ranges = [
        Range.around((hull.low + hull.high) / 2, hull.width * Fraction(times))
        for hull, times in zip(hulls, room, strict=False)
    ]
    return ranges[0], ranges[1] if len(ranges) > 1 else Range()


def prefix_boxes(language: TextModel, prefixes: Sequence[Sequence[int]], dim: int) -> list[Box]:
    """Return the box of each prefix, whose last token may be the end marker."""
    routes = language.encode(prefixes)
    return [cut_cube(slabs[: len(p)], dim) for p, slabs in zip(prefixes, routes, strict=True)]
