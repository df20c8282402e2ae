"""The lab's charts."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from ariel_core.comparison.style import GREY, Look, looks_of
from ariel_core.lab.reports import grouped, point_set
from charts.style import Series, lines

_SCORINGS = {
    "language": "the language model as it is",
    "local": "tuned word by word",
    "global": "tuned against the beam",
}


def _of_rows(rows: Any, x: str, y: str, **options: Any) -> Series:
    notes = [f"temperature {row['temperature']}" if "temperature" in row else "" for row in rows]
    return Series([row[x] for row in rows], [row[y] for row in rows], text=notes, **options)


def ordering(result: Any) -> go.Figure:
    rows = grouped(result["rows"], "scoring")
    series = {name: _of_rows(rows[key], "width", "exact") for key, name in _SCORINGS.items()}
    xaxis = {"type": "log", "tickvals": [row["width"] for row in rows["local"]]}
    return lines(series, "width of the beam", "exactly right, %", xaxis=xaxis)


def errors(result: Any, method: str) -> go.Figure:
    sizes, rows, grey = result["sizes"], grouped(result["rows"], "method"), Look(GREY, "x")
    theory, plain = result["deviation"] / np.sqrt(sizes), {"look": grey, "mode": "lines"}
    series = {
        "σ/√n": Series(sizes, theory, line_dash="dash", **plain),
        "half of it: published for d = 1": Series(sizes, theory / 2, line_dash="dot", **plain),
        "independent": Series(sizes, rows["independent"][0]["errors"], look=grey, mode="markers"),
    }
    for row in rows[method]:
        if row["order"] == "shipped" or not row["d"]:
            series[point_set(row)] = Series(sizes, row["errors"])
    across, up = {"tickvals": sizes}, {"dtick": "D2", "tickformat": ".2~f"}
    axes = {"xaxis": across | {"type": "log"}, "yaxis": up | {"type": "log"}}
    return lines(series, "samples", "error of the mean length, tokens", 460, **axes)


def quality(result: Any) -> go.Figure:
    series = {}
    for name, rows in grouped(result["rows"], "generator").items():
        sizes = [17 if row["temperature"] == 1 else 8 for row in rows]
        series[name] = _of_rows(rows, "entropy", "quality", marker_size=sizes)
    return lines(series, "diversity: bits of choice at a word", "in the language, %")


def oracle(result: Any) -> go.Figure:
    sweep = [row for row in result["likelihood"] if row["temperature"] >= 0.6]
    series = {"maximum likelihood, by temperature": _of_rows(sweep, "entropy", "nats")}
    for name, runs in grouped(result["runs"], "arm").items():
        series[name] = _of_rows(runs, "entropy", "nats", mode="markers")
    titles = "diversity: nats a token", "oracle's nats (up is better)"
    return lines(series, *titles, yaxis_autorange="reversed")


def race(result: Any, valid: str) -> tuple[go.Figure, go.Figure]:
    """Plot each space's best reward so far, and its share of tries that are `valid`.

    A dotted line is random search in the space of its colour.
    """
    rewards, shares, rows = {}, {}, {row["space"]: row for row in result["rows"]}
    for name, look in looks_of(rows).items():
        row, style = rows[name], {"look": look, "legendgroup": name, "marker_maxdisplayed": 6}
        tries = result["generation"] * np.arange(1, len(row["sound"]) + 1)
        dotted = {"mode": "lines", "line_dash": "dot", "showlegend": False, **style}
        rewards[name] = Series(tries, row["so_far"], **style)
        rewards[f"{name}, at random"] = Series(tries, row["random_so_far"], **dotted)
        shares[name] = Series(tries, 100 * np.array(row["sound"]), **style)
    return (
        lines(rewards, "tries (dotted: random search)", "best reward so far", 340),
        lines(shares, "tries", f"{valid} tries, %", 340, yaxis_range=[-3, 103]),
    )
