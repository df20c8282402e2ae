"""Interpolation diversity against d, as the Plotly figure that the library returns."""

import textwrap
from collections.abc import Sequence

import plotly.graph_objects as go

from ariel_core.comparison.random_lines import Row, by_name, is_curve
from ariel_core.comparison.style import PAPER, as_label, looks_of

_MOST_TICKS = 10


def curves(measured: Sequence[Row], measure: str, caption: str) -> go.Figure:
    """The names stand in a legend below, where they cannot cover one another or be cut off."""
    figure, named = go.Figure(), by_name(measured)
    for name, look in looks_of(named).items():
        rows, is_joined = named[name], is_curve(named[name])
        figure.add_scatter(
            x=[row.d for row in rows],
            y=[row.value for row in rows],
            name=as_label(name),
            mode="lines+markers" if is_joined else "markers",
            marker={"color": look.colour, "symbol": look.symbol, "size": 10 if is_joined else 13},
            line={"color": look.colour, "width": 2.5},
            error_y={
                "array": [row.high - row.value for row in rows],
                "arrayminus": [row.value - row.low for row in rows],
                "thickness": 1.2,
            },
            hovertemplate="d = %{x}: %{y:.2f}",
            cliponaxis=False,
        )
    dims = sorted({row.d for row in measured})
    ticks = dims if len(dims) <= _MOST_TICKS else [d for d in dims if d.bit_count() == 1] or dims
    title = "<br>".join(textwrap.wrap(caption, 80))
    return figure.update_layout(
        **PAPER,
        title={"text": title, "font_size": 14, "x": 0.02},
        height=460,
        margin={"l": 60, "r": 20, "t": 60, "b": 50},
        xaxis={"title": "d, the number of axes", "type": "log", "tickvals": ticks},
        yaxis={"title": f"{measure} per point", "range": [-0.05, 1.05], "showgrid": True},
        legend={"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
        showlegend=True,
    )
