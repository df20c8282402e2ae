"""A picture as a PNG, SVG or PDF file, drawn by matplotlib. In the last two, text stays text."""

import io
import warnings
from collections.abc import Sequence

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, PathPatch
from matplotlib.path import Path

from ariel_core.errors import quoted, warn
from ariel_core.viewer.picture.fonts import families_for, family_with
from ariel_core.viewer.picture.shapes import HATCH, LEADING, Block, Picture, Text

_PIXELS_PER_INCH, _POINTS_PER_PIXEL = 96, 0.75
_SHARPNESS = 2  # dots of a PNG to a pixel
_SETTINGS = {
    "svg.fonttype": "none",
    "svg.hashsalt": "ariel",  # with no date either, one picture always gives one file
    "pdf.fonttype": 42,  # TrueType, since journals refuse Type 3
    "text.parse_math": False,
    "text.hinting": "no_hinting",  # which would change the widths that were measured
    "hatch.linewidth": 0.5,
    "patch.linewidth": 0,
    "path.snap": False,  # which would widen thin boxes
}
_NO_DATE = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def missing_letters(picture: Picture) -> str:
    """Return the letters of the picture for which this machine has no font."""
    letters = {x for text in [*picture.sentences, *picture.texts] for x in "".join(text.lines)}
    return "".join(sorted(letter for letter in letters if not family_with(letter)))


def to_file(picture: Picture, format: str) -> bytes:
    """Return the file's content. `format` is "png", "svg" or "pdf"."""
    if format != "svg" and (missing := missing_letters(picture)):
        warn(
            f"No font on this machine has {quoted(missing)}, so boxes stand in their place. "
            "Install one, or save the picture as .svg."
        )
    content, dots = io.BytesIO(), _SHARPNESS * _PIXELS_PER_INCH
    with style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        _figure(picture).savefig(content, format=format, dpi=dots, metadata=_NO_DATE[format])
    return content.getvalue()


def _figure(picture: Picture) -> Figure:
    figure = Figure((picture.width / _PIXELS_PER_INCH, picture.height / _PIXELS_PER_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, picture.width), ylim=(picture.height, 0))
    axes.set_axis_off()
    for fill, blocks in picture.fills():
        axes.add_artist(PathPatch(_shape(blocks), facecolor=fill))
    if hatched := [block for block in picture.blocks if block.is_hatched]:
        axes.add_artist(PathPatch(_shape(hatched), fill=False, edgecolor=HATCH, hatch="//////"))
    for corners, colour, width in picture.lines:
        axes.plot(*zip(*corners, strict=True), color=colour, linewidth=_POINTS_PER_PIXEL * width)
    for at, colour, radius in picture.dots:
        axes.add_patch(Circle(at, radius, facecolor=colour, zorder=2))
    for text in [*picture.sentences, *picture.texts]:
        _write(axes, text)
    return figure


def _shape(blocks: Sequence[Block]) -> Path:
    return Path.make_compound_path_from_polys(np.array([b.bounds.outline[:4] for b in blocks]))


def _write(axes: Axes, text: Text) -> None:
    x, y = text.anchor
    for i, line in enumerate(text.lines):
        baseline = text.size * (0.35 + LEADING * (i - (len(text.lines) - 1) / 2))
        axes.text(
            *((x + baseline, y) if text.is_upright else (x + text.side * text.gap, y + baseline)),
            line,
            color=text.colour,
            family=[*families_for(line), "sans-serif"],
            size=_POINTS_PER_PIXEL * text.size,
            weight="bold" if text.is_bold else "normal",
            horizontalalignment=("right", "center", "left")[text.side + 1],
            rotation=90 if text.is_upright else 0,
            rotation_mode="anchor",
        )
