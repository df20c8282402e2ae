"""Where to point the map: which axes are worth showing, and how close to go."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ariel_core.coding import coder
from ariel_core.coding.box import Box, Point, cut_cube
from ariel_core.coding.prefixes import LanguageModel, Prefixes
from ariel_core.coding.window import Plane, Range, Window
from ariel_core.models.text_model import TextModel

_NEIGHBOURS = (5, 11)  # how many boxes of the same size fit across and up: labels are wide
_EXAMPLE_LENGTH = 16


def telling_axes(box: Box) -> tuple[int, ...]:
    """The two axes on which the box is thinnest, and so has the most neighbours."""
    widths = [high - low for low, high in zip(box.low, box.high, strict=True)]
    return tuple(sorted(sorted(range(box.dim), key=widths.__getitem__)[:2]))


def frame(box: Box, axes: Sequence[int], room: tuple[int, int] = _NEIGHBOURS) -> Window:
    """A window around the box that is `room` times its size."""
    low, high = box.low, box.high
    ranges = [
        Range.around((low[axis] + high[axis]) / 2, (high[axis] - low[axis]) * times)
        for axis, times in zip(axes, room, strict=False)
    ]
    return ranges[0], ranges[1] if len(ranges) > 1 else Range()


def frame_all(boxes: Sequence[Box], axes: Sequence[int] = (0, 1)) -> Window:
    """A window around all the boxes, with a margin."""
    lows, highs = [box.low for box in boxes], [box.high for box in boxes]
    across, up = (Range(min(x[a] for x in lows), max(x[a] for x in highs)) for a in axes)
    return across.spanning(across), up.spanning(up)


def prefix_boxes(language: TextModel, prefixes: Sequence[Sequence[int]], dim: int) -> list[Box]:
    """The box of all that starts with each. A prefix may hold an end marker, as its last token."""
    routes = language.encode(prefixes)
    return [cut_cube(slabs[: len(p)], dim) for p, slabs in zip(prefixes, routes, strict=True)]


def prefix_box(model: LanguageModel, point: Point, length: int | None = None) -> Box:
    """The box of the first `length` tokens at a point, or of its whole sentence."""
    return cut_cube([step.slab for step in islice(coder.decode(model, point), length)], len(point))


def frame_prefix(model: LanguageModel, plane: Plane, window: Window, length: int) -> Window:
    """A window filled by the first `length` tokens of the sentence in the middle of this one."""
    box = prefix_box(model, plane.point(window, (0.5, 0.5)), length)
    return frame(box, plane.axes, room=(1, 1))


@dataclass(frozen=True)
class AxisRole:
    """What an axis decides on the way to one point."""

    places: tuple[int, ...] = ()
    tokens: tuple[int, ...] = ()
    bits: float = 0.0  # the summed entropy of its cuts: it chooses among about 2^bits


def axis_roles(model: LanguageModel, point: Point, length: int | None) -> list[AxisRole]:
    """Each axis's part in the first `length` cuts, or in all of them."""
    roles = [AxisRole()] * len(point)
    for place, step in enumerate(islice(coder.decode(model, point), length)):
        shares = np.diff(step.edges) / step.slab.total
        shares = shares[shares > 0]
        role = roles[step.axis]
        roles[step.axis] = AxisRole(
            (*role.places, place),
            (*role.tokens, step.slab.token),
            role.bits - math.fsum(shares * np.log2(shares)),
        )
    return roles


def example(language: TextModel) -> str:
    """The model's own example or, if it has none, the start of its greedy sentence."""
    if language.example:
        return language.example
    model, tokens = language.model, list[int]()
    prefix = Prefixes.empty(model)
    while len(tokens) < min(_EXAMPLE_LENGTH, model.max_length):
        weights = prefix.weights[0].copy()
        token = int(weights.argmax())
        while not tokens and weights.any() and not _starts_well(language, token):
            weights[token] = 0
            token = int(weights.argmax())
        if token == model.end:
            break
        tokens.append(token)
        prefix = prefix.extend([0], [token])
    return language.vocabulary.decode(tokens)


def _starts_well(language: TextModel, token: int) -> bool:
    return token != language.model.end and language.vocabulary.decode([token]).strip().isalpha()
