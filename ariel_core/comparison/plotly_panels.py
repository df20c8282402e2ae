"""The pictures of a comparison as one Plotly figure, for a paper or a notebook."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import plotly.graph_objects as go
from plotly.colors import hex_to_rgb
from plotly.subplots import make_subplots

from ariel_core.comparison.pictures import MARGIN, Panel, Pictures
from ariel_core.comparison.style import INK, PAPER, as_label

_SIDE = 400  # of a panel, in pixels


def panels(pictures: Pictures, alpha: float, caption: str) -> go.Figure:
    """Draw a panel for each space. A click on a class in the legend hides it in all of them."""
    count = len(pictures.panels)
    columns = count if count <= 3 else 2 if count == 4 else 3
    rows = math.ceil(count / columns)
    titles = [f"<b>{as_label(name)}</b>" for name in pictures.panels]
    figure = make_subplots(
        rows, columns, subplot_titles=titles, horizontal_spacing=0.08, vertical_spacing=0.26 / rows
    )
    in_legend: set[str] = set()
    for i, panel in enumerate(pictures.panels.values()):
        cell = {"row": i // columns + 1, "col": i % columns + 1}
        traces = _traces(pictures, panel, alpha, in_legend)
        figure.add_traces(traces, rows=cell["row"], cols=cell["col"])
        axis = {"range": [-MARGIN, 1 + MARGIN], "tickvals": [0, 1], "mirror": True}
        figure.update_xaxes(title={"text": panel.axis_names[0], "standoff": 0}, **axis, **cell)
        figure.update_yaxes(title={"text": panel.axis_names[1], "standoff": 0}, **axis, **cell)
    width = _SIDE * columns + 190
    lines = textwrap.wrap(caption, width // 8)
    top = 50 + 19 * len(lines)
    title = {"text": "<br>".join(map(as_label, lines)), "font_size": 14, "x": 0.02}
    return figure.update_layout(
        **PAPER,
        width=width,
        height=_SIDE * rows + top,
        margin={"l": 50, "r": 10, "t": top, "b": 50},
        title=title | {"y": 1, "yanchor": "top", "pad": {"t": 22}},
        legend={"itemsizing": "constant", "tracegroupgap": 0},
    )


def _traces(pictures: Pictures, panel: Panel, alpha: float, in_legend: set[str]) -> list[Any]:
    outlines, dots = [], []
    for group in panel.groups:
        look, outline = pictures.looks[group.name], group.shape.outline(alpha)
        shared = {"name": as_label(group.name), "legendgroup": group.name}
        outlines.append(
            go.Scatter(
                **_joined([*outline.rings, *outline.lines]),
                **shared,
                mode="lines",
                fill="none" if group.is_spread else "toself",
                fillcolor="rgba({},{},{},0.15)".format(*hex_to_rgb(look.colour)),
                line={"color": look.colour, "width": 1.5},
                opacity=0.25 if group.is_spread else 1,
                hoverinfo="skip",
                showlegend=False,
            )
        )
        x, y = panel.places[group.rows].round(4).T.tolist()
        dots.append(
            go.Scatter(
                x=x,
                y=y,
                **shared,
                mode="markers",
                marker={"color": look.colour, "symbol": look.symbol, "size": 5.5},
                text=[as_label(panel.sentences[row][:200]) for row in group.rows],
                hoverinfo="text",
                hoverlabel={"bgcolor": INK, "font_color": "white"},
                showlegend=group.name not in in_legend,
                legendrank=list(pictures.looks).index(group.name),
            )
        )
        in_legend.add(group.name)
    return outlines + dots


def _joined(paths: Iterable[Sequence[Sequence[float]]]) -> dict[str, list[float | None]]:
    """Return the x and y of one trace that draws all these paths, with a gap after each."""
    corners = [corner for path in paths for corner in [*path, (None, None)]]
    return {"x": [x for x, _ in corners], "y": [y for _, y in corners]}
