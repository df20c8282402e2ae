"""Even point sets on the map, and how much steadier they make an estimate."""

from fractions import Fraction
from statistics import fmean

import numpy as np
import streamlit as st

from ariel_core import lab
from ariel_core.engine.engine import ModelSpec
from ariel_core.lab.methods.even_sampling import POINT_SETS
from ariel_core.lab.verdicts import of_gain
from ariel_core.viewer.stage import Overlay, Pane
from charts import style
from jobs.turns import shared
from lab import charts, page
from maps import component
from widgets import address, text

METHODS = {"lattice": "lattice", "sobol": "Sobol"}
CHARTS = {"sobol": "Sobol", "lattice": "lattice", "sorted": "sorted"}

page.head(
    "When do even points steady an estimate?",
    "Independent points clump and leave holes, so some boxes get more than their share. An even "
    "set is as random point by point, but gives each large box nearly its due.",
)
with page.controls():
    name, _ = page.language()
    method = address.choice("Even set", "method", METHODS)
    n = int(address.choice("Points", "n", ["16", "64", "128"], default=1))
    seed = address.number("Seed", "seed", 0, 0, 9999, width=130)
    address.example("Where it fails", model="questions", n=16)

square = page.stored("even", name)["square"]
(stored,) = (row for row in square["rows"] if row["n"] == n)
ratio, margin = stored[method], square["margin"]
outcome = "steadier" if ratio * (1 + margin) < 1 else "not clearly steadier"
text.block(
    "finding",
    f"Here the {METHODS[method]} set is {outcome}: over {square['repeats']} sets, the error of its "
    f"mean length is {ratio:.0%} of that of independent points. It can only even out large cells, "
    f"and which of {n} cells a point is in explains {stored['explained']:.0%} of the variance "
    "in length.",
)

truth, panes = square["words"], []
for way in ("independent", method):
    places = POINT_SETS[way](n, 2, np.random.default_rng(seed))
    specks = Overlay("specks", [tuple(map(Fraction, place)) for place in places])
    sentences = shared(lab.even_sample, page.space(name), n, method=way, seed=seed)
    mean = fmean(len(sentence.split()) for sentence in sentences)
    title = f"{way.title()}: mean length {mean:.2f} (true mean {truth['mean']:.2f})"
    panes.append(Pane(ModelSpec(name=name), title, [specks]))
component.staged("twins", panes)
text.note(f"The true mean is from {truth['points']:,} points, and good to ±{truth['margin']:.2f}.")

st.subheader("Where it fails", anchor=False)
text.note(
    "The first words choose the cell. In toy they also go far to settle the length. In questions "
    "the later words do, and those lie in boxes too small for so few points to cover evenly."
)
errors = [f"error, {title}" for title in METHODS.values()]
text.table(
    ["model", "points", "variance explained by the cell", *errors],
    [
        (model, row["n"], *(f"{row[key]:.0%}" for key in ("explained", *METHODS)))
        for model in ("toy", "questions")
        for row in page.stored("even", model)["square"]["rows"]
    ],
)
text.note(f"An error is a share of that of independent points, and is good to ±{margin:.0%}.")

st.subheader("More points, and more axes", anchor=False)
result = page.stored("even", name)
chart, words = st.columns([60, 40], gap="medium")
with chart:
    shown = address.choice("Chart", "chart", CHARTS)
    style.show(charts.errors(result, shown), "even-sampling")
with words:
    margin = result["margin"]
    lines = []
    for row in result["rows"][1:]:
        verdict = of_gain(1 - row["ratio"] * (1 + margin), 1 - row["ratio"] * (1 - margin))
        lines.append((charts.point_set(row), f"{row['ratio']:.2f}", f"{verdict} them"))
    text.table(["point set", "relative error", "independent points"], lines)
    page.source(
        "even",
        name,
        "“Sorted” picks its points one axis at a time, spreading those that face a like choice. "
        f"Each error is over {result['repeats']} sets. One relative to σ/√n is ±{margin:.0%}.",
    )
