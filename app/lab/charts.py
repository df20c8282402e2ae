"""The lab's charts. Each series has its own marker as well as its own colour."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ariel_core.comparison.style import GREY, Look, add_series, looks_of
from charts.style import styled

SCORINGS = {
    "language": "the language model as it is",
    "local": "tuned word by word",
    "global": "tuned against the beam",
}
_LEGEND = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "font_size": 14}


def _chart(figure: go.Figure, height: int, across: str, up: str, **layout: Any) -> go.Figure:
    return styled(figure, height, xaxis_title=across, yaxis_title=up, legend=_LEGEND, **layout)


def ordering(rows: Sequence[Any]) -> go.Figure:
    figure = go.Figure()
    for scoring, look in looks_of(SCORINGS).items():
        exact = {row["width"]: row["exact"] for row in rows if row["scoring"] == scoring}
        add_series(figure, SCORINGS[scoring], look, [*exact], [*exact.values()])
    xaxis = {"type": "log", "tickvals": [*exact]}
    return _chart(figure, 340, "width of the beam", "exactly right, %", xaxis=xaxis)


def point_set(row: Any) -> str:
    name = row["method"].replace("sobol", "Sobol") + (f", d = {row['d']}" if row["d"] else "")
    return name if row["order"] == "shipped" else f"{name}, words {row['order']}"


def errors(result: Any, method: str) -> go.Figure:
    sizes, figure = result["sizes"], go.Figure()
    theory = result["deviation"] / np.sqrt(sizes)
    for name, share, dash in [("σ/√n", 1, "dash"), ("half of it: published for d = 1", 0.5, "dot")]:
        line = {"color": GREY, "dash": dash}
        figure.add_scatter(x=sizes, y=share * theory, name=name, mode="lines", line=line)
    independent, *rows = result["rows"]
    add_series(figure, "independent", Look(GREY, "x"), sizes, independent["errors"], mode="markers")
    rows = [row for row in rows if row["method"] == method]
    shown = {point_set(row): row for row in rows if row["order"] == "shipped" or not row["d"]}
    for name, look in looks_of(shown).items():
        add_series(figure, name, look, sizes, shown[name]["errors"])
    figure.update_xaxes(type="log", tickvals=sizes)
    figure.update_yaxes(type="log", dtick="D2", tickformat=".2~f")
    return _chart(figure, 420, "samples", "error of the mean length, tokens")


def quality(rows: Sequence[Any]) -> go.Figure:
    figure = go.Figure()
    for name, look in looks_of(row["generator"] for row in rows).items():
        own = [row for row in rows if row["generator"] == name]
        sizes = [17 if row["temperature"] == 1 else 8 for row in own]
        _add_sweep(figure, name, look, own, "quality", marker_size=sizes)
    return _chart(figure, 380, "diversity: bits of choice at a word", "in the language, %")


def oracle(result: Any) -> go.Figure:
    figure, sweep = go.Figure(), [row for row in result["likelihood"] if row["temperature"] >= 0.6]
    series = {"maximum likelihood, by temperature": sweep}
    for run in result["runs"]:
        series.setdefault(run["arm"], []).append(run)
    for name, look in looks_of(series).items():
        mode = "lines+markers" if series[name] is sweep else "markers"
        _add_sweep(figure, name, look, series[name], "nats", mode=mode)
    figure.update_yaxes(autorange="reversed")
    return _chart(figure, 380, "diversity: nats a token", "oracle's nats a token (up is better)")


def _add_sweep(figure: go.Figure, name: str, look: Look, rows: Any, key: str, **style: Any) -> None:
    """Plot one figure of a generator's rows against their entropy."""
    x, y = [row["entropy"] for row in rows], [row[key] for row in rows]
    temperatures = [f"temperature {row.get('temperature', 1)}" for row in rows]
    add_series(figure, name, look, x, y, text=temperatures, **style)


def race(result: Any, valid: str) -> tuple[go.Figure, go.Figure]:
    """Plot each space's best reward so far, and its share of tries that are `valid`.

    A dotted line is random search in the space of its colour.
    """
    rewards, shares, rows = go.Figure(), go.Figure(), {row["space"]: row for row in result["rows"]}
    for name, look in looks_of(rows).items():
        row, style = rows[name], {"legendgroup": name, "marker_maxdisplayed": 6}
        tries = result["generation"] * np.arange(1, len(row["sound"]) + 1)
        dotted = {"mode": "lines", "line_dash": "dot", "showlegend": False, **style}
        add_series(rewards, name, look, tries, row["so_far"], **style)
        add_series(rewards, f"{name}, at random", look, tries, row["random_so_far"], **dotted)
        add_series(shares, name, look, tries, 100 * np.array(row["sound"]), **style)
    return (
        _chart(rewards, 340, "tries", "best reward so far"),
        _chart(shares, 340, "tries", f"{valid} tries, %", yaxis_range=[-3, 103]),
    )
