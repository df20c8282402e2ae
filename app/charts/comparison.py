"""The metrics of the four models. Ours are solid, and the published ones dotted or hollow."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from ariel_core.comparison.style import MODEL_LOOKS, Look
from ariel_core.evaluation import noise
from charts.style import Series, lines, styled

Scores = Mapping[str, Mapping[str, Any]]  # by model, then by metric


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
    polar = {"radialaxis": {"range": [0, 104], "tickfont_size": 11}, "bgcolor": "rgba(0,0,0,0)"}
    room = {"y": [0.08, 1]}  # for the lowest name, above the legend
    margin = {"l": 45, "r": 45, "t": 30, "b": 30}
    return styled(figure, 480, polar=polar, polar_domain=room, margin=margin)


def survival(curves: noise.Curves) -> go.Figure:
    nudges = [100 * nudge for nudge in noise.NUDGES]
    series = {name: Series(nudges, [own[n] for n in noise.NUDGES]) for name, own in curves.items()}
    xaxis = {"type": "log", "tickvals": nudges, "ticktext": [f"{n:g}%" for n in nudges]}
    titles = "nudge, as a share of the space's spread", "sentences that survive, %"
    return lines(series, *titles, xaxis=xaxis, yaxis_range=[-4, 104])


def trade_off(x: str, y: str, ours: Scores, published: Scores) -> go.Figure:
    series = {name: Series([values[x]], [values[y]]) for name, values in ours.items()}
    for name, values in published.items():
        hollow = Look(MODEL_LOOKS[name].colour, f"{MODEL_LOOKS[name].symbol}-open")
        series[f"{name}, published"] = Series([values[x]], [values[y]], look=hollow)
    titles = f"{x}: sentences given back, %", f"{y} of random points, %"
    xaxis = {"range": [-5, 105], "showgrid": True}
    figure = lines(series, *titles, 480, xaxis=xaxis, yaxis_rangemode="tozero")
    marker = {"size": 17, "line_width": 2}
    return figure.update_traces(mode="markers", marker=marker, cliponaxis=False)
