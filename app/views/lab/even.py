"""Even point sets on the map, and how much steadier they make an estimate."""

from fractions import Fraction
from statistics import fmean, stdev

import numpy as np
import streamlit as st

from ariel_core import lab
from ariel_core.analysis.verdicts import of_gain
from ariel_core.mapping.engine import Choice
from ariel_core.search.even import POINT_SETS
from ariel_core.viewer.stage import Overlay, Pane
from charts import style
from jobs.turns import shared
from lab import figures, page
from maps import component
from widgets import address, text

REPEATS = 16

page.head(
    "Even points give steadier samples",
    "Independent points clump and leave holes, so some boxes get more than their share. An even "
    "set is as random point by point, but gives each large box nearly its due.",
)
with page.controls():
    name, _ = page.language("questions", "toy")
    method = address.choice("Even set", "method", ["lattice", "Sobol"]).lower()
    n = int(address.choice("Points", "n", ["16", "64", "128"], default=1))
    seed = address.number("Seed", "seed", 0, 0, 9999, width=130)

ways, panes = ("independent", method), []
for way in ways:
    places = POINT_SETS[way](n, 2, np.random.default_rng(seed))
    specks = Overlay("specks", [tuple(map(Fraction, place)) for place in places])
    panes.append(Pane(Choice(name=name), way.title(), [specks]))
component.staged("twins", panes)
for column, way in zip(st.columns(2), ways, strict=True):
    with column, text.alerting():
        sets = (  # the first is the one on the map
            shared(lab.even_sample, page.space(name), n, method=way, seed=seed + i)
            for i in range(REPEATS)
        )
        means = [fmean(len(sentence.split()) for sentence in sentences) for sentences in sets]
        text.block(
            "notice",
            f"Mean length here: {means[0]:.2f} words and marks. Over {REPEATS} such sets it "
            f"varies by ±{stdev(means):.2f}, itself a rough figure.",
        )

st.subheader("The error of the estimate", anchor=False)
result = page.stored("even", name)
chart, words = st.columns([60, 40], gap="medium")
with chart:
    shown = address.choice("Chart", "chart", ["Sobol", "lattice", "sorted"]).lower()
    style.show(figures.errors(result, shown), "even-sampling")
with words:
    margin = result["margin"]
    lines = []
    for row in result["rows"][1:]:
        verdict = of_gain(1 - row["ratio"] * (1 + margin), 1 - row["ratio"] * (1 - margin))
        lines.append((figures.point_set(row), f"{row['ratio']:.2f}", f"{verdict} them"))
    text.table(["point set", "relative error", "independent points"], lines)
    page.source(
        "even",
        name,
        "“Sorted” picks its points one axis at a time, spreading those that face a like choice. "
        f"Each error is over {result['repeats']} sets. One relative to σ/√n is ±{margin:.0%}.",
    )
