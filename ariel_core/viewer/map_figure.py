"""A view of the map as a Plotly figure: districts in colour, and landmarks that do not overlap."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import cycle, product

import plotly.graph_objects as go
from plotly.colors import qualitative

from ariel_core.coding.batch import Points
from ariel_core.coding.box import Point
from ariel_core.language.normal_form import EMPTY_LABEL
from ariel_core.language.spelling import without_bytes
from ariel_core.mapping.answers import explored_in
from ariel_core.mapping.landmarks import Landmark, probe, recorded
from ariel_core.mapping.regions import Detail, Region, walk_slice
from ariel_core.mapping.window import Range
from ariel_core.measuring.comparison.style import INK, PAPER, as_label
from ariel_core.models.text_model import TextModel
from ariel_core.viewer.view import View

_WIDTH, _HEIGHT = 1000, 600  # of the map, in pixels
_LETTER, _LINE = 6.6, 15  # the room for one of each, in type of 12 pixels
_THINNEST = (3 / _WIDTH, 3 / _HEIGHT)
_DETAIL = Detail(_THINNEST, floor=1e-4, breadth=300, steps=1500)
_SLOW_DETAIL = Detail(_THINNEST, floor=2e-3, breadth=20, steps=80)
_LEAST_DISTRICT = 0.01  # of the window: a smaller one is grey
_OUTLINED = 5  # pixels: the borders of thinner boxes would only bleach their district
_FAR = Fraction(1000)
_ACCENT = "#d1491f"

Place = tuple[float, float]  # in the window, from 0 to 1


@dataclass
class _FreeSpace:
    """Keeps the room that labels have taken, as their left, right, bottom and top in pixels."""

    taken: list[tuple[float, float, float, float]] = field(default_factory=list)

    def claim(self, place: Place, lines: Sequence[str], side: int) -> bool:
        """Room to the right of a place (1), to its left (-1) or around it (0), if it is free."""
        width, height = _LETTER * max(map(len, lines)) + 12, _LINE * len(lines)
        left = place[0] * _WIDTH + (side - 1) * width / 2 - 4 * side
        bottom = place[1] * _HEIGHT - height / 2
        right, top = left + width, bottom + height
        if left < -4 or right > _WIDTH + 4 or bottom < 0 or top > _HEIGHT:
            return False
        if any(left < r and a < right and bottom < t and b < top for a, r, b, t in self.taken):
            return False
        self.taken.append((left, right, bottom, top))
        return True


def draw(language: TextModel, view: View) -> go.Figure:
    detail = _SLOW_DETAIL if language.is_slow else _DETAIL
    regions = walk_slice(language.model, view.plane, view.window, detail, explored_in(language))
    districts, free, figure = _districts(regions), _FreeSpace(), go.Figure()
    colours = cycle(qualitative.Pastel1[:-1])
    for head, members in districts.items():
        name = _text(language, head.tokens)
        name += " …" * (head.kind != "sentence")
        figure.add_traces(_district(head, members, as_label(name), next(colours)))
        (left, right), (_, top) = head.extents
        across, up = (left + right) / 2, top - 12 / _HEIGHT
        has_room = (right - left) * _WIDTH > 8 * len(name) and head.kind != "sentence"
        if has_room and free.claim((across, up), [" " * (5 * len(name) // 4)], 0):
            font = {"color": "#4c5868", "size": 12, "textcase": "upper", "weight": "bold"}
            figure.add_annotation(x=across, y=up, text=as_label(name), font=font, showarrow=False)
    if unexplored := [region for region in regions if region.is_unexplored]:
        hatch = {
            "shape": "/",
            "size": 7,
            "solidity": 0.15,
            "fgcolor": "#8b95a3",
            "bgcolor": "white",
        }
        style = {"mode": "none", "fill": "toself", "fillpattern": hatch, "hoveron": "fills"}
        figure.add_scatter(**_rectangles(unexplored), **style, name="unexplored")
    if view.line:
        x, y = zip(*(_place(view, corner) for corner in view.line.corners), strict=True)
        figure.add_scatter(x=x, y=y, name="line", mode="lines", line_color=_ACCENT)
    figure.add_trace(_labels(language, list(_landmarks(language, view, regions)), free, view))
    axes = [*view.plane.axes, None]
    return figure.update_layout(
        **PAPER,
        width=_WIDTH + 80,
        height=_HEIGHT + 70,
        margin={"l": 60, "r": 20, "t": 15, "b": 55, "autoexpand": False},
        showlegend=False,
        plot_bgcolor="#e6e8eb",
        xaxis=_axis(axes[0], view.window[0]),
        yaxis=_axis(axes[1], view.window[1]),
    )


def _text(language: TextModel, tokens: Sequence[int]) -> str:
    return without_bytes(language.vocabulary.decode(tokens)) or EMPTY_LABEL


def _districts(regions: Sequence[Region]) -> dict[Region, list[Region]]:
    """The districts, the largest first, each with those parts that are wide enough to outline.

    A district is a child of the last region that fills nearly all of the window.
    """
    heads: list[Region | None] = []
    members: dict[Region, list[Region]] = {}
    for region in regions:
        is_child = region.parent < 0 or regions[region.parent].area >= 0.9
        is_district = region.kind != "band" and region.area >= _LEAST_DISTRICT
        heads.append((region if is_district else None) if is_child else heads[region.parent])
        (left, right), (bottom, top) = region.extents
        if heads[-1] and not (region.kind == "parent" and region.area >= 0.9):
            is_wide = min((right - left) * _WIDTH, (top - bottom) * _HEIGHT) >= _OUTLINED
            members.setdefault(heads[-1], []).extend([region] * is_wide)
    return dict(sorted(members.items(), key=lambda pair: -pair[0].area))


def _district(head: Region, parts: Sequence[Region], name: str, colour: str) -> list[go.Scatter]:
    style = {"name": name, "mode": "lines", "hoverinfo": "skip", "line_color": "white"}
    return [
        go.Scatter(**_rectangles([head]), **style, line_width=2, fill="toself", fillcolor=colour),
        go.Scatter(**_rectangles(parts), **style, line_width=0.7),
    ]


def _rectangles(regions: Sequence[Region]) -> dict[str, list[float | None]]:
    """One trace holds many if gaps part them."""
    extents = [[[round(end, 5) for end in side] for side in region.extents] for region in regions]
    x = [x for (left, right), _ in extents for x in (left, right, right, left, left, None)]
    y = [y for _, (low, high) in extents for y in (low, low, high, high, low, None)]
    return {"x": x, "y": y}


def _landmarks(
    language: TextModel, view: View, regions: Sequence[Region]
) -> Iterator[tuple[Sequence[int], Place]]:
    """The chosen sentence, the largest in view, and one from the middle of each tile of a grid."""
    if view.point:
        (tokens,) = language.decode(Points.of([view.point])).sentences()
        yield tokens, _place(view, view.point)
    sentences = (region for region in regions if region.kind == "sentence")
    for region in sorted(sentences, key=lambda region: -region.area):
        yield region.tokens, _centre(region)
    if explored := explored_in(language):
        texts = recorded(language.model, explored, view.plane, view.window, (7, 7))
        yield from ((landmark.tokens, _centre(landmark)) for landmark in texts)
        return
    tiles = 3 if language.is_slow else 7
    middles = list(product([(i + 0.5) / tiles for i in range(tiles)], repeat=2))
    found = probe(language.model, view.plane, view.window, [(x, y) for x, y in middles])
    yield from ((landmark.tokens, (x, y)) for landmark, (x, y) in zip(found, middles, strict=True))


def _labels(
    language: TextModel,
    landmarks: Sequence[tuple[Sequence[int], Place]],
    free: _FreeSpace,
    view: View,
) -> go.Scatter:
    placed: dict[str, tuple[float, float, str, str, str]] = {}
    for i, (tokens, place) in enumerate(landmarks):
        text = _text(language, tokens) + " (cut off)" * (language.ending(tokens) == "cut off")
        lines = textwrap.wrap(text, 34, max_lines=3, placeholder=" …") or [repr(text)]
        sides = {1: "middle right", -1: "middle left"} if text not in placed else {}
        if side := next((sides[s] for s in sides if free.claim(place, lines, s)), None):
            colour = _ACCENT if view.point and i == 0 else INK
            placed[text] = (*place, "<br>".join(map(as_label, lines)), side, colour)
    x, y, texts, positions, colours = ([row[i] for row in placed.values()] for i in range(5))
    return go.Scatter(
        x=x,
        y=y,
        name="landmarks",
        mode="markers+text",
        text=texts,
        textposition=positions,
        textfont={"size": 12, "color": colours},
        marker={"size": 5, "color": colours},
        hoverinfo="text",
    )


def _centre(region: Region | Landmark) -> Place:
    (left, right), (bottom, top) = region.extents
    return (left + right) / 2, (bottom + top) / 2


def _place(view: View, point: Point) -> Place:
    """Of its shadow on the slice. Far outside counts as a distance that a float can hold."""
    pairs = zip(view.plane.axes, view.window, strict=False)
    shares = [float(min(max((point[a] - r.low) / r.width, -_FAR), _FAR)) for a, r in pairs]
    return shares[0], shares[1] if len(shares) > 1 else 0.5


def _axis(axis: int | None, reach: Range) -> dict[str, object]:
    """The figure is in shares of the window, since a deep one is thinner than a float can tell."""
    width = Decimal(reach.width.numerator) / reach.width.denominator
    part = f": a stretch of {width:.2g}, from {float(reach.low):.6g}" if width < 1 else ""
    ticks = {"showticklabels": width == 1, "ticks": "outside" if width == 1 else ""}
    title = {"text": f"axis {axis}{part}", "standoff": 5}
    return {"range": [0, 1], "visible": axis is not None, "title": title, "mirror": True, **ticks}
