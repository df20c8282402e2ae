"""Maps that a page sets up to show something, as the JSON that `web/view/stage.ts` reads.

What lies off the plane shows as its projection, hollow or dashed.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from ariel_core.coding.box import HALF, Box, Point
from ariel_core.coding.points import decimal_text, shorten
from ariel_core.engine.engine import ModelSpec
from ariel_core.search.window import CubePlane, Window

SQUARE = CubePlane(
    (HALF, HALF), (0, 1)
)  # at d = 2 the whole language is in view, and nothing off it
_GRAIN = 10**9  # an outline strays from its box by at most 1/_GRAIN of a side


class Overlay(NamedTuple):
    """Something drawn over the boxes. Its points must have finite decimals, as floats do.

    A `badge` is a number that is left out if it would cover an earlier one. A `pin` may have a
    `caption`, which is written beside it.
    """

    shape: Literal["box", "kept", "dropped", "line", "pin", "badge", "specks"]
    points: Sequence[Point]
    label: str = ""
    caption: str = ""


def outline(box: Box, shape: Literal["box", "kept", "dropped"] = "box", label: str = "") -> Overlay:
    """Return the outline of a box, which a search may have kept (solid) or dropped (dashed)."""
    tolerances = [(high - low) / _GRAIN for low, high in zip(box.low, box.high, strict=True)]
    corners = [tuple(map(shorten, corner, tolerances)) for corner in (box.low, box.high)]
    return Overlay(shape, corners, label)


class Pane(NamedTuple):
    model: ModelSpec
    title: str = ""
    overlays: Sequence[Overlay] = ()  # the map fades under them, so that they stand out


def describe(panes: Sequence[Pane], plane: CubePlane, home: Window) -> dict[str, Any]:
    """Return the JSON for panes that stand side by side, and share one window and one point."""
    return {
        "panes": [
            {
                "model": pane.model.model_dump(),
                "title": pane.title,
                "overlays": [
                    overlay._asdict() | {"points": list(map(_texts, overlay.points))}
                    for overlay in pane.overlays
                ],
                "isFaded": bool(pane.overlays),
            }
            for pane in panes
        ],
        "anchor": _texts(plane.anchor),
        "axes": list(plane.axes),
        "home": write_window(home),
    }


def write_window(window: Window) -> str:
    """Write a window as a link holds it: left, right, bottom and top."""
    return "_".join(decimal_text(end) for reach in window for end in reach)


def _texts(point: Point) -> list[str]:
    return list(map(decimal_text, point))
