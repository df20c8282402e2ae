"""The three pictures of a small language: its frequencies, its segments and its boxes."""

from collections.abc import Mapping

import plotly.graph_objects as go

from ariel_core.coding.box import Box
from ariel_core.comparison.style import INK
from ariel_core.corpus.abc import COUNTS
from charts.style import styled

_SHADES = ("#bcd9f2", "#f6c98a", "#8cbdea", "#a9dcc6", "#7fc3da", "#fdf0b5", "#d9c4ea", "#f5a98a")
_COLOURS = dict(zip(COUNTS, _SHADES, strict=True))
_HEIGHT = 350
_PLAIN, _OUTLINED = {"color": INK, "width": 1}, {"color": "#d1491f", "width": 4}


def frequencies(counts: Mapping[str, int]) -> go.Figure:
    total = sum(counts.values())
    bars = go.Bar(
        x=list(counts),
        y=[count / total for count in counts.values()],
        marker={"color": [_COLOURS[s] for s in counts], "line": _PLAIN},
        texttemplate="%{y:.2~p}",
        hovertemplate="%{x}: %{y:.3~p}<extra></extra>",
    )
    return styled(go.Figure(bars), _HEIGHT, yaxis_tickformat=".0%", dragmode=False)


def boxes(sentences: Mapping[str, Box], chosen: str) -> go.Figure:
    """Draw the sentences' boxes in one or two dimensions, with the chosen one outlined."""
    figure = go.Figure()
    flat = sentences[chosen].dim == 1
    for sentence in sorted(sentences, key=lambda s: s == chosen):
        box = sentences[sentence]
        x0, x1 = float(box.low[0]), float(box.high[0])
        y0, y1 = (0.35, 0.65) if flat else (float(box.low[1]), float(box.high[1]))
        figure.add_scatter(
            x=[x0, x1, x1, x0, x0],
            y=[y0, y0, y1, y1, y0],
            mode="lines",
            fill="toself",
            fillcolor=_COLOURS[sentence],
            line=_OUTLINED if sentence == chosen else _PLAIN,
            text=f"{sentence}: {box.volume}",
            hoverinfo="text",
        )
        if min(x1 - x0, y1 - y0) > 0.03:
            figure.add_annotation(
                x=(x0 + x1) / 2,
                y=(y0 + y1) / 2,
                text=sentence,
                showarrow=False,
                textangle=-90 if flat or x1 - x0 < 0.1 else 0,
                font={"color": INK, "size": 17},
            )
    axis = {"range": [-0.01, 1.01], "showgrid": False, "zeroline": False, "dtick": 0.25}
    across, up = axis | {"title": "axis 0"}, axis | {"title": "axis 1", "visible": not flat}
    return styled(figure, _HEIGHT, showlegend=False, dragmode=False, xaxis=across, yaxis=up)
