"""The three pictures of a small language: its frequencies, its segments and its boxes."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from ariel_core.coding.box import Box
from ariel_core.comparison.style import INK
from ariel_core.corpus.abc import COUNTS
from charts.style import styled

_SHADES = ("#bcd9f2", "#f6c98a", "#8cbdea", "#a9dcc6", "#7fc3da", "#fdf0b5", "#d9c4ea", "#f5a98a")
_COLOURS = dict(zip(COUNTS, _SHADES, strict=True))
_HEIGHT, _LAYOUT = 350, {"dragmode": False, "margin_t": 30}  # with room for the camera
_PLAIN, _OUTLINED = {"color": INK, "width": 1}, {"color": "#d1491f", "width": 4}


def frequencies(counts: Mapping[str, int]) -> go.Figure:
    total = sum(counts.values())
    bars = go.Bar(
        x=list(counts),
        y=[count / total for count in counts.values()],
        marker={"color": [_COLOURS[s] for s in counts], "line": _PLAIN},
        texttemplate="%{y:.2~p}",
        textposition="outside",
        cliponaxis=False,
        hovertemplate="%{x}: %{y:.3~p}<extra></extra>",
    )
    return styled(go.Figure(bars), _HEIGHT, yaxis_tickformat=".0%", **_LAYOUT)


def boxes(sentences: Mapping[str, Box], chosen: str) -> go.Figure:
    """Draw the sentences' boxes in one or two dimensions, with the chosen one outlined."""
    names = sorted(sentences, key=lambda name: name == chosen)
    corners = np.array([(sentences[name].low, sentences[name].high) for name in names], float)
    low, sides, flat = corners[:, 0], corners[:, 1] - corners[:, 0], sentences[chosen].dim == 1
    outlines = [_OUTLINED if name == chosen else _PLAIN for name in names]
    bars = go.Bar(
        x=low[:, 0] + sides[:, 0] / 2,
        width=sides[:, 0],
        base=0.35 if flat else low[:, 1],
        y=[0.3] * len(names) if flat else sides[:, 1],
        marker_color=[_COLOURS[name] for name in names],
        marker_line={key: [each[key] for each in outlines] for key in _PLAIN},
        text=names,
        textposition="inside",
        insidetextanchor="middle",
        textfont={"color": INK, "size": 17},
        hovertext=[f"{name}: {sentences[name].volume}" for name in names],
        hoverinfo="text",
    )
    axis = {"range": [-0.01, 1.01], "showgrid": False, "zeroline": False, "dtick": 0.25}
    across, up = axis | {"title": "axis 0"}, axis | {"title": "axis 1", "visible": not flat}
    return styled(go.Figure(bars), _HEIGHT, xaxis=across, yaxis=up, **_LAYOUT)
