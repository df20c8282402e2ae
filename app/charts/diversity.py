"""Interpolation diversity against d."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from ariel_core.analysis.published import DIVERSITY_FLOOR
from ariel_core.language.toy.grammar import LONGEST
from charts.style import GREY, MODEL_COLOURS, MODEL_SYMBOLS, styled

Rows = Sequence[Mapping[str, Any]]
_TICKS = [2**n for n in range(10)]


def curves(rows: Rows, points: int) -> go.Figure:
    """All models for one number of points, and AriEL faintly for the other numbers."""
    figure = go.Figure()

    def column(model: str, n: int, name: str) -> list[Any]:
        return [row[name] for row in rows if row["name"] == model and row["points"] == n]

    colour, dims = MODEL_COLOURS["AriEL"], column("AriEL", points, "d")
    figure.add_scatter(
        x=dims + dims[::-1],
        y=column("AriEL", points, "high") + column("AriEL", points, "low")[::-1],
        fill="toself",
        fillcolor="rgba(29,95,168,0.18)",
        mode="none",
        name="95% interval",
        hoverinfo="skip",
    )
    for i, n in enumerate(sorted({row["points"] for row in rows})):
        figure.add_scatter(
            x=dims,
            y=column("AriEL", n, "value"),
            name=f"AriEL, {n} points",
            mode="lines+markers+text" if n == points else "lines+text",
            text=[""] * (len(dims) - 1) + [f"  {n} points"],
            textposition="bottom right" if i else "top right",
            line={"color": colour, "width": 3.5 if n == points else 1.3},
            showlegend=n == points,
        )
    for name in list(MODEL_COLOURS)[1:]:
        values, lows, highs = (column(name, points, part) for part in ("value", "low", "high"))
        figure.add_scatter(
            x=column(name, points, "d"),
            y=values,
            name=name,
            mode="markers",
            marker={"color": MODEL_COLOURS[name], "symbol": MODEL_SYMBOLS[name], "size": 14},
            error_y={
                "array": [high - v for high, v in zip(highs, values, strict=True)],
                "arrayminus": [v - low for low, v in zip(lows, values, strict=True)],
            },
        )
    guides = {
        f"published floor, {DIVERSITY_FLOOR}": ([1, 512], [DIVERSITY_FLOOR] * 2, "dash"),
        f"longest sentence, {LONGEST} words": ([LONGEST] * 2, [0, 1], "dot"),
    }
    for name, (x, y, dash) in guides.items():
        figure.add_scatter(x=x, y=y, name=name, mode="lines", line={"color": GREY, "dash": dash})
    return styled(
        figure,
        430,
        xaxis={"title": "d", "type": "log", "tickvals": _TICKS, "range": [-0.05, 3.15]},
        yaxis={"title": "distinct grammatical sentences / points", "range": [-0.02, 1.1]},
        legend={"orientation": "h", "y": -0.17},
    )
