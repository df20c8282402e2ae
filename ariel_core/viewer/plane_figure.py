"""Planes side by side as one matplotlib figure, whose unit is a pixel. Its top is at y = 0."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import compress, product

import numpy as np
import plotly.graph_objects as go
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, BboxTransformFrom, BboxTransformTo
from numpy.typing import NDArray
from PIL import Image

from ariel_core.comparison.planes.grid import NO_SENTENCE, Cells, Grid
from ariel_core.comparison.planes.panels import PlanePanel
from ariel_core.comparison.planes.slices import ANCHORS, LETTERS
from ariel_core.comparison.planes.square import Square
from ariel_core.errors import check_count
from ariel_core.text.normal_form import EMPTY_LABEL
from ariel_core.viewer.picture.colours import HUES, tint
from ariel_core.viewer.picture.drawing import (
    ACCENT,
    PIN,
    Picture,
    crop,
    cut_short,
    fill_rects,
    printable,
)
from ariel_core.viewer.picture.files import PIXELS_PER_INCH, POINTS_PER_PIXEL, in_our_style
from ariel_core.viewer.picture.fonts import width_of
from ariel_core.viewer.picture.labels import (
    FAINT_INK,
    INK,
    LEADING,
    Label,
    Labeller,
    Pixel,
    write_paragraph,
)
from ariel_core.viewer.picture.plotly_figure import to_plotly

_NARROWEST, _GAP = 200, 14  # pixels of a panel, and between two
_DOTS = 771  # along the side of a panel's bitmap
_WHITE, _JUNK, _STRIPE = "#ffffff", "#39414d", "#5d6673"
_FULL, _MOST_DOTS = 0.13, 2  # the share of a panel under text, and its labels beside a dot
_WHOLE = "Each square is a whole space, in which area is the probability of a random point."


@in_our_style
def draw(
    sentences: Sequence[str],
    grids: Mapping[str, Grid],
    panels: Mapping[str, PlanePanel],
    width: int | None,
) -> Picture:
    """Draw the panels in as few rows as fit, and below them the key and a caption."""
    width = max(260 * min(len(panels), 4), 420) if width is None else width
    width = check_count(width, "The width in pixels", 4000, least=_NARROWEST + _GAP)
    rows = math.ceil(len(panels) / (width // (_NARROWEST + _GAP)))
    columns = math.ceil(len(panels) / rows)
    side = width / columns - _GAP
    size = min(max(side / 23, 9), 14)
    figure = Figure(dpi=PIXELS_PER_INCH)
    axes, frames, top, bottom = figure.add_axes((0, 0, 1, 1)), [], 0.0, 0.0
    for i, (name, panel) in enumerate(panels.items()):
        top = top if i % columns else bottom - size / 2
        left = _GAP / 2 + i % columns * (side + _GAP)
        Label(
            [cut_short(name, side / size / 1.6)], (left, top - size), 1.35 * size, 1, INK, True
        ).draw(axes)
        frames.append(frame := Bbox.from_bounds(left, top - 2 * size - side, side, side))
        axes.imshow(
            _bitmap(grids[name].cells, panel["square"]),
            extent=(*frame.intervalx, *frame.intervaly),
            origin="lower",
            aspect="auto",
            interpolation="antialiased",
        )
        axes.plot(*frame.corners()[[0, 1, 3, 2, 0]].T, color=FAINT_INK, linewidth=0.5)
        _label(axes, frame, size, panel, len(sentences))
        y = frame.y0 - size / 3
        for fact in panel["facts"]:
            Label([fact.figure], (frame.x1, y - size * LEADING / 2), size, -1, INK, True).draw(axes)
            y = write_paragraph(axes, fact.name, (left, y), side, size, FAINT_INK)
        for letter, copy in panel["lost"]:
            y = write_paragraph(
                axes, f"{letter} comes back as “{_shown(copy)}”", (left, y), side, size, ACCENT
            )
        bottom = min(bottom, y)
    bottom = _key(axes, list(panels.values()), (_GAP / 2, bottom - 1.5 * size), width, size)
    named = ",  ".join(
        f"{x}: “{_shown(text)}”" for x, text in zip(LETTERS, sentences, strict=False)
    )
    points = next(iter(grids.values())).side
    caption = f"The plane through {named}." if sentences else _WHOLE
    caption += f" Counts are those found on a grid of {points} × {points} points."
    bottom = write_paragraph(axes, caption, (_GAP / 2, bottom), width - _GAP, size, INK)
    crop(figure, width, bottom - size / 2)
    return Picture(figure, frames)


def as_plotly(picture: Picture) -> go.Figure:
    """Return a copy for Plotly, whose coordinates are places of the first panel."""
    figure, to_places = to_plotly(picture), BboxTransformFrom(picture.frames[0]).transform
    for image, frame in zip(picture.figure.axes[0].images, picture.frames, strict=True):
        x, y = to_places((frame.x0, frame.y1))
        source = Image.fromarray(np.asarray(image.get_array())[::-1])
        place = {"x": x, "y": y, "sizex": 1, "sizey": 1, "xref": "x", "yref": "y"}
        figure.add_layout_image(source=source, sizing="stretch", layer="below", **place)
    backing = "rgba(255, 255, 255, 0.8)"
    return figure.update_annotations(bgcolor=backing, selector=lambda a: a.font.color != _WHITE)


def _fill_of(hue: int | None, shade: int) -> str:
    return tint(None if hue is None else HUES[hue], 0.3 + 0.1 * shade)


def _validity(square: Square) -> list[bool]:
    return square["valid"] or [True] * len(square["texts"])


def _bitmap(cells: Cells, square: Square) -> NDArray[np.uint8]:
    """Paint the regions, with the smooth borders of `web/figures/planes/painting.ts`."""
    at = (np.arange(_DOTS) + 0.5) / _DOTS * (len(cells) - 1)
    off, nearest = at - at.round(), at.round().astype(int)
    points = [(nearest + step).clip(0, len(cells) - 1) for step in (-1, 0, 1)]
    weights = np.array([(0.5 - off) ** 2 / 2, 0.75 - off**2, (0.5 + off) ** 2 / 2], np.float32)
    near = np.array([cells[np.ix_(*pair)] for pair in product(points, repeat=2)], np.int32)
    shares = np.array([np.outer(*pair) for pair in product(weights, repeat=2)])
    votes = np.array([shares.sum(axis=0, where=near == each) for each in near])
    texts = np.take_along_axis(near, votes.argmax(axis=0)[None], axis=0)[0]
    # Each of these has one more entry at its end, for NO_SENTENCE.
    fills = [*map(_fill_of, square["hues"], square["shades"]), _WHITE]
    is_junk = ~np.array([*_validity(square), True])[texts]
    is_large = (np.bincount(cells.ravel() % len(fills)) > 12)[texts % len(fills)]
    colours = np.array(list(map(to_rgb, fills)))[texts]
    is_border = (texts != np.roll(texts, 1, axis=0)) | (texts != np.roll(texts, 1, axis=1))
    colours[is_border & is_large] = to_rgb(_WHITE)
    is_stripe = np.subtract(*np.indices(texts.shape)) % 16 < 4
    colours[is_junk], colours[is_junk & is_stripe] = to_rgb(_JUNK), to_rgb(_STRIPE)
    return np.asarray(255 * colours, np.uint8)


def _label(axes: Axes, frame: Bbox, size: float, panel: PlanePanel, anchors: int) -> None:
    """Mark the three sentences, hollow if they are lost, and label the roomiest regions."""
    square, to_pixels = panel["square"], BboxTransformTo(frame).transform
    labeller, lost = Labeller(axes, frame, 0.85 * size), dict(panel["lost"])
    for letter, (x, y) in zip(LETTERS[:anchors], map(to_pixels, ANCHORS), strict=False):
        fill, ink = (_WHITE, PIN) if letter in lost else (PIN, _WHITE)
        labeller.dot((x, y), 0.85 * size, ink)
        labeller.dot((x, y), 0.72 * size, fill)
        Label([letter], (x, y - size / 12), size, colour=ink, is_bold=True).draw(axes)
    marks = len(axes.lines)
    for i, room in square["rooms"]:
        box, before = Bbox(to_pixels(np.reshape(room, (2, 2)).T)), len(axes.texts)
        if labeller.covered > _FULL or len(axes.lines) - marks == _MOST_DOTS:
            break
        box = box.expanded(*np.minimum((8 * size, 3.6 * size) / np.add(box.size, 1), 1))
        text = "outside the cube" if i == NO_SENTENCE else _shown(square["texts"][i])
        if i != NO_SENTENCE and not _validity(square)[i]:
            text = f"✗\N{NO-BREAK SPACE}{text}"
        labeller.sentence(re.sub(r" (\W)$", "\N{NO-BREAK SPACE}\\1", text), box)
        for label in axes.texts[before:]:
            style = "italic" if i == NO_SENTENCE else "normal"
            label.set(label="", style=style, size=0.85 * size * POINTS_PER_PIXEL)
            label.set_bbox({"facecolor": _WHITE, "alpha": 0.8, "boxstyle": "round,pad=0.12"})
    for dot in axes.lines[marks:]:  # which may lie on junk
        dot.set(markeredgecolor=_WHITE, markeredgewidth=0.5, markersize=size / 3)


def _key(
    axes: Axes, panels: Sequence[PlanePanel], start: Pixel, right: float, size: float
) -> float:
    """Draw the key in rows, and return the y at which it ends."""
    keys = {
        f"{cut_short(words, 16)} …": _fill_of(hue, 3) for words, hue in panels[0]["square"]["key"]
    }
    if any(
        None in compress(panel["square"]["hues"], _validity(panel["square"])) for panel in panels
    ):
        keys["other"] = _fill_of(None, 3)
    keys |= {panel["wrong"]: _JUNK for panel in panels if not all(_validity(panel["square"]))}
    x, y = start
    for text, fill in keys.items():
        needed = size * (width_of(text) + 2.3)
        if x + needed > right and x > start[0]:
            x, y = start[0], y - size * LEADING
        fill_rects(
            axes,
            Bbox.from_bounds(x, y - 0.4 * size, size, 0.9 * size),
            [(0, 1, 0, 1)],
            fill,
            fill == _JUNK,
        )
        Label([text], (x + 1.3 * size, y), size, 1).draw(axes)
        x += needed
    return y - size


def _shown(text: str) -> str:
    return printable(text) or EMPTY_LABEL
