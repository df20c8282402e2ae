"""The lab's charts. Each series has its own marker as well as its own colour."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ariel_core.comparison.style import GREY, MODEL_LOOKS
from charts.style import styled

SCORINGS = {
    "language": "the language model as it is",
    "local": "tuned, normalised at each step",
    "global": "tuned against the beam",
}
_LEGEND = {"orientation": "h", "y": -0.2, "font_size": 14}


def _looks() -> Iterator[dict[str, Any]]:
    for colour, symbol in cycle(MODEL_LOOKS.values()):
        yield {"marker": {"color": colour, "symbol": symbol, "size": 10}, "line_color": colour}


def _bars(estimates: Sequence[Sequence[float]]) -> dict[str, Any]:
    """Values with their intervals."""
    values, lows, highs = np.transpose(estimates)
    return {"y": values, "error_y": {"array": highs - values, "arrayminus": values - lows}}


def ordering(rows: Sequence[Any]) -> go.Figure:
    figure = go.Figure()
    for (scoring, name), look in zip(SCORINGS.items(), _looks(), strict=False):
        own = [row for row in rows if row["scoring"] == scoring]
        widths = [row["width"] for row in own]
        figure.add_scatter(x=widths, name=name, **_bars([row["exact"] for row in own]), **look)
    xaxis = {"title": "width of the beam", "type": "log", "tickvals": widths}
    return styled(figure, 340, xaxis=xaxis, yaxis_title="exactly right, %", legend=_LEGEND)


def point_set(row: Any) -> str:
    name = row["method"].replace("sobol", "Sobol") + (f", d = {row['d']}" if row["d"] else "")
    return name if row["order"] == "shipped" else f"{name}, words {row['order']}"


def errors(result: Any, method: str) -> go.Figure:
    sizes, figure = result["sizes"], go.Figure()
    theory = result["deviation"] / np.sqrt(sizes)
    for name, share, dash in [("σ/√n", 1, "dash"), ("half of it: published for d = 1", 0.5, "dot")]:
        line = {"color": GREY, "dash": dash}
        figure.add_scatter(x=sizes, y=share * theory, name=name, mode="lines", line=line)
    plain = {"marker": {"color": GREY, "symbol": "x", "size": 10}, "mode": "markers"}
    figure.add_scatter(x=sizes, y=result["rows"][0]["errors"], name="independent", **plain)
    rows = [row for row in result["rows"] if row["method"] == method]
    rows = [row for row in rows if row["order"] == "shipped" or not row["d"]]
    for row, look in zip(rows, _looks(), strict=False):
        figure.add_scatter(x=sizes, y=row["errors"], name=point_set(row), **look)
    return styled(
        figure,
        420,
        xaxis={"title": "samples", "type": "log", "tickvals": sizes},
        yaxis={
            "title": "error of the mean length, tokens",
            "type": "log",
            "dtick": "D2",
            "tickformat": ".2~f",
        },
        legend=_LEGEND,
    )


def quality(rows: Sequence[Any]) -> go.Figure:
    figure = go.Figure()
    for name, look in zip(dict.fromkeys(row["generator"] for row in rows), _looks(), strict=False):
        own = [row for row in rows if row["generator"] == name]
        look["marker"]["size"] = [17 if row["temperature"] == 1 else 8 for row in own]
        figure.add_scatter(
            x=[row["entropy"] for row in own],
            text=[f"temperature {row['temperature']}" for row in own],
            name=name,
            **_bars([row["quality"] for row in own]),
            **look,
        )
    titles = {
        "xaxis_title": "diversity: bits of choice at a word",
        "yaxis_title": "in the language, %",
    }
    return styled(figure, 380, legend=_LEGEND, **titles)


def oracle(result: Any) -> go.Figure:
    figure, looks = go.Figure(), _looks()
    sweep = [row for row in result["likelihood"] if row["temperature"] >= 0.6]
    series = {"maximum likelihood, by temperature": sweep}
    for run in result["runs"]:
        series.setdefault(run["arm"], []).append(run)
    for name, rows in series.items():
        figure.add_scatter(
            x=[row["entropy"] for row in rows],
            y=[row["nats"] for row in rows],
            text=[f"temperature {row.get('temperature', 1)}" for row in rows],
            name=name,
            mode="lines+markers" if rows is sweep else "markers",
            **next(looks),
        )
    yaxis = {"title": "oracle's nats a token (up is better)", "autorange": "reversed"}
    return styled(figure, 380, xaxis_title="diversity: nats a token", yaxis=yaxis, legend=_LEGEND)


def _tries(race: Any) -> Any:
    return race["generation"] * np.arange(1, len(race["rows"][0]["sound"]) + 1)


def rewards(race: Any) -> go.Figure:
    """Means over the seeds; a dotted line is random search in the space of its colour."""
    figure, tries = go.Figure(), _tries(race)
    for row, look in zip(race["rows"], _looks(), strict=False):
        name, colour = row["space"], look["line_color"]
        look["marker"]["maxdisplayed"] = 6
        shared = {"x": tries, "legendgroup": name}
        figure.add_scatter(y=row["so_far"], name=name, mode="lines+markers", **shared, **look)
        dotted = {"line": {"color": colour, "dash": "dot"}, "showlegend": False}
        figure.add_scatter(y=row["random_so_far"], name=f"{name}, at random", **shared, **dotted)
    titles = {"xaxis_title": "tries", "yaxis_title": "best reward so far"}
    return styled(figure, 340, legend=_LEGEND, **titles)


def soundness(race: Any, title: str) -> go.Figure:
    figure = go.Figure()
    for row, look in zip(race["rows"], _looks(), strict=False):
        look["marker"]["maxdisplayed"] = 6
        shares = 100 * np.array(row["sound"])
        figure.add_scatter(
            x=_tries(race), y=shares, name=row["space"], mode="lines+markers", **look
        )
    yaxis = {"title": f"{title} tries, %", "range": [-3, 103]}
    return styled(figure, 340, xaxis_title="tries", yaxis=yaxis, legend=_LEGEND)
