"""A copy of a still picture for Plotly."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from matplotlib.colors import to_hex
from matplotlib.transforms import BboxTransformFrom
from PIL import Image

from ariel_core.comparison.style import as_label
from ariel_core.viewer.picture.files import POINTS_PER_PIXEL
from ariel_core.viewer.picture.sheet import Picture

_FAMILY = 'Arial, "Liberation Sans", Helvetica, sans-serif'  # none is wider than was measured
_HATCHING = {"shape": "/", "size": 5, "solidity": 0.15, "fgcolor": "#b4bac3", "fillmode": "overlay"}
_SIDES = {"left": "middle right", "center": "middle center", "right": "middle left"}


def to_plotly(picture: Picture) -> go.Figure:
    """Return the figure, with coordinates that run from 0 to 1 over the first map's window."""
    axes: Any = picture.axes
    figure, to_window = go.Figure(), BboxTransformFrom(picture.frames[0]).transform

    def add(pixels: Any, hoverinfo: str = "skip", **style: Any) -> None:
        x, y = to_window(np.reshape(pixels, (-1, 2))).T.tolist()
        figure.add_scatter(x=x, y=y, hoverinfo=hoverinfo, **style)

    for patch in axes.patches:
        boxes = patch.get_path().vertices.reshape(-1, 5, 2)[:, [0, 1, 2, 3, 0]]
        outlines = np.insert(boxes, 5, np.nan, axis=1)  # NaN makes a gap between two boxes
        hatching: Any = (
            {"name": "unexplored", "fillpattern": _HATCHING} if patch.get_hatch() else {}
        )
        fill = to_hex(patch.get_facecolor())
        add(outlines, mode="none", fill="toself", fillcolor=fill, **hatching)
    for image, frame in zip(axes.images, picture.frames, strict=False):
        (x, y), source = to_window((frame.x0, frame.y1)), Image.fromarray(image.get_array()[::-1])
        place = {"x": x, "y": y, "sizex": 1, "sizey": 1, "xref": "x", "yref": "y"}
        figure.add_layout_image(source=source, sizing="stretch", layer="below", **place)
    for line in axes.lines:
        add(
            line.get_xydata(),
            mode="markers" if line.get_marker() == "o" else "lines",
            line={"color": line.get_color(), "width": line.get_linewidth() / POINTS_PER_PIXEL},
            marker_size=line.get_markersize() / POINTS_PER_PIXEL,
        )
    sentences = [t for t in axes.texts if t.get_label() == "sentence" and not t.get_rotation()]
    add(
        [text.xy for text in sentences],
        hoverinfo="text",
        name="landmarks",
        mode="markers+text",  # the text keeps its distance from a marker, which is not seen
        marker={"opacity": 0, "size": [abs(t.xyann[0]) / POINTS_PER_PIXEL for t in sentences]},
        text=list(map(_markup, sentences)),
        textposition=[_SIDES[text.get_horizontalalignment()] for text in sentences],
        textfont_size=[text.get_size() / POINTS_PER_PIXEL for text in sentences],
        textfont_color=[text.get_color() for text in sentences],
    )
    across, up = to_window(axes.viewLim.get_points()).T.tolist()
    return figure.update_layout(
        template="none",
        width=picture.figure.bbox.width,
        height=picture.figure.bbox.height,
        margin=dict.fromkeys("lrtb", 0),
        font_family=_FAMILY,
        showlegend=False,
        annotations=[_annotation(t, *to_window(t.xy)) for t in axes.texts if t not in sentences],
        xaxis={"range": across, "visible": False},
        yaxis={"range": up, "visible": False},
    )


def _markup(text: Any) -> str:
    return "<br>".join(map(as_label, text.get_text().split("\n")))


def _annotation(text: Any, x: float, y: float) -> go.layout.Annotation:
    size, side = text.get_size() / POINTS_PER_PIXEL, text.get_horizontalalignment()
    return go.layout.Annotation(
        x=x,
        y=y,
        text=_markup(text),
        font={"size": size, "color": text.get_color(), "weight": text.get_weight()},
        textangle=-text.get_rotation(),
        xanchor=side,
        align=side,
        bgcolor="rgba(255, 255, 255, 0.75)" if text.get_bbox_patch() else None,
        borderpad=0,
        showarrow=False,
    )
