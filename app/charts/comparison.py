"""The metrics of the four models. Ours are solid, and the published ones dotted or hollow."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ariel_core.comparison import noise
from ariel_core.comparison.style import MODEL_LOOKS, looks_of
from charts.style import styled

Scores = Mapping[str, Mapping[str, Any]]  # by model, then by metric


def radar(metrics: Sequence[str], ours: Scores, published: Scores) -> go.Figure:
    figure = go.Figure()
    around = [*metrics, metrics[0]]
    for scores, suffix, dash, width in (
        (ours, "", "solid", 3),
        (published, ", published", "dot", 1.5),
    ):
        for name, values in scores.items():
            figure.add_scatterpolar(
                r=[values[metric] for metric in around],
                theta=around,
                name=name + suffix,
                mode="lines" if suffix else "lines+markers",
                line={"color": MODEL_LOOKS[name].colour, "dash": dash, "width": width},
                marker={"symbol": MODEL_LOOKS[name].symbol, "size": 9},
            )
    polar = {"radialaxis": {"range": [0, 104], "tickfont_size": 11}, "bgcolor": "rgba(0,0,0,0)"}
    return styled(figure, 400, polar=polar, margin={"l": 70, "t": 30, "b": 30})


def survival(curves: noise.Curves) -> go.Figure:
    figure, nudges = go.Figure(), [100 * nudge for nudge in noise.NUDGES]
    for name, look in looks_of(curves).items():
        values, lows, highs = np.transpose(curves[name])
        figure.add_scatter(
            x=nudges,
            y=values,
            error_y={"array": highs - values, "arrayminus": values - lows, "thickness": 1},
            name=name,
            marker={"color": look.colour, "symbol": look.symbol, "size": 10},
            line={"color": look.colour, "width": 2.5},
        )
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
    for scores, suffix in ((published, ", published"), (ours, "")):
        for name, values in scores.items():
            symbol = MODEL_LOOKS[name].symbol + "-open" * bool(suffix)
            figure.add_scatter(
                x=[values[x]],
                y=[values[y]],
                name=name + suffix,
                mode="markers",
                legendrank=1 + bool(suffix),
                marker={
                    "color": MODEL_LOOKS[name].colour,
                    "symbol": symbol,
                    "size": 17,
                    "line_width": 2,
                },
                cliponaxis=False,
            )
    return styled(
        figure,
        400,
        xaxis={"title": f"{x}: sentences given back, %", "range": [-5, 105], "showgrid": True},
        yaxis={"title": f"{y} of random points, %", "rangemode": "tozero"},
    )
