"""The metrics of the four models. Ours are solid, and the published ones dotted or hollow."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from ariel_core.comparison.style import MODEL_LOOKS, Look, add_series, looks_of
from ariel_core.evaluation import noise
from charts.style import styled

Scores = Mapping[str, Mapping[str, Any]]  # by model, then by metric
_BELOW = {"orientation": "h", "y": 0, "yref": "container"}  # a legend beside would fill a phone


def radar(metrics: Sequence[str], ours: Scores, published: Scores) -> go.Figure:
    figure, around = go.Figure(), [*metrics, metrics[0]]
    for scores in (ours, published):
        for name, values in scores.items():
            colour, symbol = MODEL_LOOKS[name]
            line = {"width": 3} if scores is ours else {"width": 1.5, "dash": "dot"}
            figure.add_scatterpolar(
                r=[values[metric] for metric in around],
                theta=around,
                name=name if scores is ours else f"{name}, published",
                mode="lines+markers" if scores is ours else "lines",
                line={"color": colour, **line},
                marker={"symbol": symbol, "size": 9},
            )
    polar: dict[str, Any] = {
        "radialaxis": {"range": [0, 104], "tickfont_size": 11},
        "bgcolor": "rgba(0,0,0,0)",
    }
    polar["domain"] = {"y": [0.08, 1]}  # the lowest name needs room above the legend
    return styled(
        figure, 480, polar=polar, legend=_BELOW, margin={"l": 45, "r": 45, "t": 30, "b": 30}
    )


def survival(curves: noise.Curves) -> go.Figure:
    figure, nudges = go.Figure(), [100 * nudge for nudge in noise.NUDGES]
    for name, look in looks_of(curves).items():
        add_series(figure, name, look, nudges, [curves[name][size] for size in noise.NUDGES])
    across = {"type": "log", "tickvals": nudges, "ticktext": [f"{n:g}%" for n in nudges]}
    return styled(
        figure,
        380,
        xaxis={"title": "nudge, as a share of the space's spread", **across},
        yaxis={"title": "sentences that survive, %", "range": [-4, 104]},
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        showlegend=True,
    )


def trade_off(x: str, y: str, ours: Scores, published: Scores) -> go.Figure:
    figure = go.Figure()
    for name, (colour, symbol) in looks_of(published).items():
        hollow, values = Look(colour, f"{symbol}-open"), published[name]
        add_series(figure, f"{name}, published", hollow, [values[x]], [values[y]], legendrank=2)
    for name, look in looks_of(ours).items():
        add_series(figure, name, look, [ours[name][x]], [ours[name][y]], legendrank=1)
    figure.update_traces(mode="markers", marker={"size": 17, "line_width": 2}, cliponaxis=False)
    return styled(
        figure,
        480,
        legend=_BELOW,
        xaxis={"title": f"{x}: sentences given back, %", "range": [-5, 105], "showgrid": True},
        yaxis={"title": f"{y} of random points, %", "rangemode": "tozero"},
    )
