"""The pictures of a comparison as one Plotly figure, for a paper or a notebook."""

import math
import textwrap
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
    for i, panel in enumerate(pictures.panels.values()):
        cell = {"row": i // columns + 1, "col": i % columns + 1}
        _add_panel(figure, pictures, panel, alpha, cell)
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
        hoverlabel={"bgcolor": INK, "font_color": "white"},
        legend={"itemsizing": "constant", "tracegroupgap": 0},
    )


def _add_panel(
    figure: go.Figure, pictures: Pictures, panel: Panel, alpha: float, cell: dict[str, Any]
) -> None:
    for group in panel.groups:
        look, paths = pictures.looks[group.name], group.shape.outline(alpha).paths
        is_new = all(trace.legendgroup != group.name for trace in figure.data)
        shared = cell | {"name": as_label(group.name), "legendgroup": group.name}
        corners = [corner for path in paths for corner in [*path, (None, None)]]  # None is a gap
        figure.add_scatter(
            x=[x for x, _ in corners],
            y=[y for _, y in corners],
            mode="lines",
            fill="none" if group.is_spread else "toself",
            fillcolor="rgba({},{},{},0.15)".format(*hex_to_rgb(look.colour)),
            line={"color": look.colour, "width": 1.5},
            opacity=0.25 if group.is_spread else 1,
            hoverinfo="skip",
            showlegend=False,
            **shared,
        )
        x, y = panel.places[group.rows].round(4).T.tolist()
        figure.add_scatter(
            x=x,
            y=y,
            mode="markers",
            marker={"color": look.colour, "symbol": look.symbol, "size": 5.5},
            text=[as_label(panel.sentences[row][:200]) for row in group.rows],
            hoverinfo="text",
            showlegend=is_new,
            legendrank=list(pictures.looks).index(group.name),
            **shared,
        )
